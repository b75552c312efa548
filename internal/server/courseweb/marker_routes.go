package courseweb

func (s *Server) markerRoutes() []route { return nil }
