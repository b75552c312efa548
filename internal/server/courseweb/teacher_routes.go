package courseweb

import "slices"

func (s *Server) teacherRoutes() []route {
	return slices.Concat(
		s.staffHomeRoutes(), s.accountRoutes(), s.manageRoutes(), s.extensionRoutes(), s.uploadForRoutes(),
		s.regradeRoutes(), s.releaseRoutes(), s.inboxRoutes(), s.logRoutes(), s.exportRoutes(), s.fillRoutes(),
	)
}
