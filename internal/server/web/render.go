package web

import (
	"bytes"
	"cmp"
	"embed"
	"html/template"
	"io/fs"
	"net/http"
	"net/url"
	"path"
	"strings"
	"time"
	"unicode"
	"unicode/utf8"

	"github.com/onlinejudge/onlinejudge/internal/render/handout"
	"github.com/onlinejudge/onlinejudge/internal/render/markup"
	"github.com/onlinejudge/onlinejudge/internal/render/statement"
	"github.com/onlinejudge/onlinejudge/internal/render/style"
	"github.com/onlinejudge/onlinejudge/internal/server/board"
	"github.com/onlinejudge/onlinejudge/internal/server/clics"
	"github.com/onlinejudge/onlinejudge/internal/server/contest"
	"github.com/onlinejudge/onlinejudge/internal/text/escape"
	"github.com/onlinejudge/onlinejudge/internal/text/units"
	"github.com/onlinejudge/onlinejudge/problems"
)

//go:embed templates static
var files embed.FS

// templates are by page. Each also has those of layout.html and of the folder parts.
type templates map[string]*template.Template

func loadTemplates(c *contest.Contest) templates {
	shared := template.Must(template.New("").Funcs(template.FuncMap{
		"clock":        func(d time.Duration) string { return clics.RelTime(d).String() },
		"seconds":      func(d time.Duration) string { return clics.RelTime(d.Truncate(time.Second)).String() },
		"duration":     units.FormatDuration,
		"size":         units.FormatSize,
		"since":        func(t time.Time) time.Duration { return time.Since(t).Round(time.Second) },
		"points":       board.Points,
		"line":         escape.Name,
		"prose":        escape.Prose,
		"text":         escape.Text,
		"sentence":     sentence,
		"diff":         markup.Diff,
		"verdict":      func(v problems.Verdict) string { return contest.TypeOf(v).Name },
		"verdictClass": style.VerdictClass,
		"verdicts":     func() []clics.JudgementType { return contest.JudgementTypes },
		"language":     c.Language,
		"languages":    func() []string { return languageIDs(c) },
	}).ParseFS(files, "templates/layout.html", "templates/parts/*.html"))
	paths, _ := fs.Glob(files, "templates/*.html")
	pages := templates{}
	for _, file := range paths {
		name := strings.TrimSuffix(path.Base(file), ".html")
		clone := template.Must(shared.Clone())
		pages[name] = template.Must(clone.ParseFS(files, file))
	}
	return pages
}

func languageIDs(c *contest.Contest) (ids []string) {
	for _, l := range c.Languages {
		ids = append(ids, l.ID)
	}
	return ids
}

// sentence turns the text of an error into one for a page.
func sentence(text string) string {
	first, size := utf8.DecodeRuneInString(text)
	if word, _, _ := strings.Cut(text, " "); !strings.ContainsAny(word, "./:") {
		text = string(unicode.ToUpper(first)) + text[size:]
	}
	return escape.Text(text) + "."
}

func loadAssets() map[string]*payload {
	read := func(name string) string {
		data, _ := files.ReadFile("static/" + name)
		return string(data)
	}
	// join returns the file site+extension, and after it the other files with that extension.
	join := func(extension string) string {
		text := read("site" + extension)
		entries, _ := files.ReadDir("static")
		for _, entry := range entries {
			if name := entry.Name(); path.Ext(name) == extension && name != "site"+extension {
				text += read(name)
			}
		}
		return text
	}
	css := style.CSS + join(".css") + board.CSS + markup.CSS + statement.CSS + handout.CSS
	return map[string]*payload{
		"site.css": newPayload("text/css; charset=utf-8", []byte(css)),
		"site.js":  newPayload("text/javascript; charset=utf-8", []byte(join(".js"))),
		"icon.svg": newPayload("image/svg+xml", []byte(read("icon.svg"))),
	}
}

func (s *Server) asset(x *exchange) error {
	asset := s.assets[x.r.PathValue("name")]
	if asset == nil {
		return notFound(x)
	}
	x.sendPayload(asset)
	return nil
}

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
		l.Failure = s.failureOf(x, err)
	}
	return l
}

// page is what a template is given.
type page[T any] struct {
	contest.View
	layout
	// Header is set when the page is executed.
	Header header
	Stamp  stamp
	// Fixed marks an error page or the reply to a form, which the script must not refresh.
	Fixed bool
	// sent is the form that was refused, if one was.
	sent url.Values
	Data T
}

// Typed returns what a refused form had in a field, so that it can be shown again. Otherwise it returns initial.
func (p page[T]) Typed(field, initial string) string {
	if p.sent.Has(field) {
		return p.sent.Get(field)
	}
	return initial
}

func render[T any](s *Server, x *exchange, l layout, data T) error {
	fixed := x.r.Method != http.MethodGet || l.Failure.Code != 0
	body, err := execute(s, page[T]{
		View:   x.View,
		layout: l,
		Stamp:  stamp{Page: s.pageStamp(x.View)},
		Fixed:  fixed,
		sent:   x.r.PostForm,
		Data:   data,
	})
	if err == nil {
		x.sendStatus(cmp.Or(l.Failure.Code, http.StatusOK), htmlText, body)
	}
	return err
}

func execute[T any](s *Server, p page[T]) ([]byte, error) {
	p.Header = headerOf(p.View, p.layout)
	var b bytes.Buffer
	err := s.pages[p.Template].ExecuteTemplate(&b, "layout", p)
	return b.Bytes(), err
}
