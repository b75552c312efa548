package courseweb

func (s *Server) studentRoutes() []route { return nil }
