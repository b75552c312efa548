package courseweb

func (s *Server) markerRoutes() []route {
	const base = "/staff/assignments/{a}"
	found := &similarCache{byAssignment: map[string]similarPairs{}}
	return []route{
		{"GET " + base, staff, s.overviewPage},
		{"GET " + base + "/groups", staff, s.groupsPage},
		{"POST " + base + "/groups", staff, s.commentOnGroup},
		{"GET " + base + "/similar", staff, func(x *exchange) error { return s.similarPage(x, found) }},
		{"GET " + base + "/next", staff, s.startMarking},
		{"GET " + base + "/students/{student}", staff, s.markingPage},
		{"POST " + base + "/students/{student}", staff, s.saveMarking},
	}
}
