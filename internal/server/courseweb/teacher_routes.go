package courseweb

func (s *Server) teacherRoutes() []route { return nil }
