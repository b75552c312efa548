package web

import (
	"bytes"
	"cmp"
	"embed"
	"html/template"
	"net/http"
	"time"

	"github.com/onlinejudge/onlinejudge/internal/server/board"
	"github.com/onlinejudge/onlinejudge/internal/server/clics"
	"github.com/onlinejudge/onlinejudge/internal/server/contest"
	"github.com/onlinejudge/onlinejudge/internal/server/site"
	"github.com/onlinejudge/onlinejudge/problems"
)

//go:embed templates static
var files embed.FS

func loadTemplates(c *contest.Contest) site.Templates {
	return site.LoadTemplates(files, template.FuncMap{
		"clock":     func(d time.Duration) string { return clics.RelTime(d).String() },
		"seconds":   func(d time.Duration) string { return clics.RelTime(d.Truncate(time.Second)).String() },
		"points":    board.Points,
		"verdict":   func(v problems.Verdict) string { return contest.TypeOf(v).Name },
		"verdicts":  func() []clics.JudgementType { return contest.JudgementTypes },
		"language":  c.Language,
		"languages": func() []string { return languageIDs(c) },
	})
}

func languageIDs(c *contest.Contest) (ids []string) {
	for _, l := range c.Languages {
		ids = append(ids, l.ID)
	}
	return ids
}

func (s *Server) asset(x *exchange) error { return s.assets.Send(x.Exchange) }

// layout is what surrounds a page's own content.
type layout struct {
	Template, Title string
	// Section is the path of the link in the header that is current.
	Section string
	// Failure is why the form that was just sent was refused, if it was.
	Failure clics.Failure
	Wide    bool
}

// withFailure returns the layout with err as its Failure, unless err is nil.
func (s *Server) withFailure(x *exchange, l layout, err error) layout {
	if err != nil {
		l.Failure = s.failures.Of(x.Exchange, err)
	}
	return l
}

// page is what a template is given. It is not generic, because the compiler would then copy all the methods of
// the embedded types for each type of Data, which makes this package several times as slow to compile.
type page struct {
	contest.View
	layout
	// Header is set when the page is executed.
	Header header
	Stamp  stamp
	// Fixed marks an error page or the reply to a form, which the script must not refresh.
	Fixed bool
	site.SentForm
	Data any
}

func render(s *Server, x *exchange, l layout, data any) error {
	fixed := x.R.Method != http.MethodGet || l.Failure.Code != 0
	body, err := execute(s, page{
		View:     x.View,
		layout:   l,
		Stamp:    stamp{Page: s.pageStamp(x.View)},
		Fixed:    fixed,
		SentForm: x.SentForm(),
		Data:     data,
	})
	if err == nil {
		x.SendStatus(cmp.Or(l.Failure.Code, http.StatusOK), site.HTMLText, body)
	}
	return err
}

func execute(s *Server, p page) ([]byte, error) {
	p.Header = headerOf(p.View, p.layout)
	var b bytes.Buffer
	err := s.pages[p.Template].ExecuteTemplate(&b, "layout", p)
	return b.Bytes(), err
}
