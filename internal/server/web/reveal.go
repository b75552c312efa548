package web

import (
	"html/template"
)

func (s *Server) revealPage(x *exchange) error {
	return render(s, x, layout{Template: "reveal", Title: "Reveal", Wide: true},
		template.HTML(s.publicBoard(x.View).table.body))
}
