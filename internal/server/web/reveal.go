package web

import (
	"html/template"
	"net/http"
)

func (s *Server) revealPage(x *exchange) error { return s.showReveal(x, nil) }

// reveal takes a step. The browser may be on a projector, so a refusal shows the board and not an error page.
func (s *Server) reveal(x *exchange) error {
	if err := s.contest.Reveal(x.Viewer); err != nil {
		x.View = s.contest.View(x.Viewer)
		return s.showReveal(x, err)
	}
	return x.redirect("/jury/reveal")
}

func (s *Server) showReveal(x *exchange, err error) error {
	l := s.withFailure(x, layout{Template: "reveal", Title: "Reveal", Wide: true}, err)
	if l.Failure.Code == http.StatusConflict {
		l.Failure.Message = "" // The page says why.
	}
	return render(s, x, l, template.HTML(s.publicBoard(x.View).table.body))
}
