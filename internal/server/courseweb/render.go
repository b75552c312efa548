package courseweb

import (
	"bytes"
	"cmp"
	"embed"
	"html/template"
	"net/http"
	"time"

	"github.com/onlinejudge/onlinejudge/internal/course/marks"
	"github.com/onlinejudge/onlinejudge/internal/server/course"
	"github.com/onlinejudge/onlinejudge/internal/server/site"
)

//go:embed templates static
var files embed.FS

// loadTemplates adds the course's functions to those of [site.LoadTemplates].
func loadTemplates(c *course.Course) site.Templates {
	return site.LoadTemplates(files, template.FuncMap{
		"when":           func(t time.Time) string { return c.State().FormatTime(t) },
		"exactly":        func(t time.Time) string { return formatExactly(t, c.State().Config.Zone) },
		"points":         marks.Format,
		"assignmentPath": assignmentPath,
		"staffPath":      staffPath,
		"markingPath":    markingPath,
		"handInPath":     handInPath,
		"viewAs":         viewAs,
	})
}

// formatExactly is [course.State.FormatTime] with the seconds.
func formatExactly(t time.Time, zone *time.Location) string {
	return t.In(zone).Format("Mon 2 Jan 2006, 15:04:05 MST")
}

// layout is what surrounds a page's own content.
type layout struct {
	Template, Title string
	// Section is the path of the link in the header that is current.
	Section string
	// Trail leads from the section to this page, which is not in it.
	Trail []link
	// Failure is why the form that was just sent was refused, if it was.
	Failure site.Failure
	Wide    bool
	// Refreshes makes the script fetch the page again until this is false, and update each element that has an id
	// and the attribute data-live.
	Refreshes bool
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
	course.View
	layout
	site.SentForm
	Header header
	Data   any
}

// Link returns the address of a student's page that keeps the view.
func (p page) Link(path string) string { return linkIn(p.View, path) }

func render(s *Server, x *exchange, l layout, data any) error {
	l.Refreshes = l.Refreshes && x.R.Method == http.MethodGet // The reply to a form cannot be fetched again.
	p := page{View: x.View, layout: l, SentForm: x.SentForm(), Header: headerOf(x), Data: data}
	var body bytes.Buffer
	if err := s.pages[l.Template].ExecuteTemplate(&body, "layout", p); err != nil {
		return err
	}
	x.SendStatus(cmp.Or(l.Failure.Code, http.StatusOK), site.HTMLText, body.Bytes())
	return nil
}
