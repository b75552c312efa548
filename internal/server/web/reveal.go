package web

import (
	"html/template"

	"github.com/onlinejudge/onlinejudge/internal/server/refusal"
)

func (s *Server) revealPage(x *exchange) error {
	return render(s, x, layout{Template: "reveal", Title: "Reveal", Wide: true},
		template.HTML(s.publicBoard(x.View).table.Body))
}

// reveal takes a step. The page's own form may be on a projector, so a refusal leads back to the page, which says
// why it waits. A script gets the refusal.
func (s *Server) reveal(x *exchange) error {
	if err := x.ParseForm(); err != nil {
		return err
	}
	err := s.contest.Reveal(x.Viewer)
	if refusal.Is(err, refusal.Conflict) && x.R.PostForm.Has("page") {
		err = nil
	}
	return x.RedirectUnlessFailed(err, "/jury/reveal")
}
