package web

import (
	"github.com/onlinejudge/onlinejudge/internal/server/contest"
)

func (s *Server) roomRoutes() []route { return nil }

// roomLinks lists the pages for balloons and printouts that the viewer has.
func roomLinks(contest.View) []link { return nil }

// roomStamp changes with what a team is shown of its printouts.
func roomStamp(contest.View) string { return "" }
