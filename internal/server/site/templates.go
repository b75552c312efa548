package site

import (
	"embed"
	"html/template"
	"io/fs"
	"path"
	"strings"
	"time"
	"unicode"
	"unicode/utf8"

	"github.com/onlinejudge/onlinejudge/internal/render/markup"
	"github.com/onlinejudge/onlinejudge/internal/render/style"
	"github.com/onlinejudge/onlinejudge/internal/text/escape"
	"github.com/onlinejudge/onlinejudge/internal/text/units"
)

//go:embed templates static
var files embed.FS

// Templates are by page, such as "login" for templates/login.html.
type Templates map[string]*template.Template

// LoadTemplates parses this package's pages and those in the folder templates of own. Each page also has the
// templates of own's layout.html and of both folders parts. own must define "time", which shows a [time.Time].
func LoadTemplates(own fs.FS, functions template.FuncMap) Templates {
	shared := template.New("").Funcs(template.FuncMap{
		"duration":     units.FormatDuration,
		"size":         units.FormatSize,
		"since":        func(t time.Time) time.Duration { return time.Since(t).Round(time.Second) },
		"line":         escape.Name,
		"prose":        escape.Prose,
		"text":         escape.Text,
		"sentence":     sentence,
		"diff":         markup.Diff,
		"verdictClass": style.VerdictClass,
	}).Funcs(functions)
	template.Must(shared.ParseFS(files, "templates/parts/*.html"))
	template.Must(shared.ParseFS(own, "templates/layout.html", "templates/parts/*.html"))
	pages := Templates{}
	for _, source := range []fs.FS{files, own} {
		paths, _ := fs.Glob(source, "templates/*.html") // The pattern is valid.
		for _, file := range paths {
			name := strings.TrimSuffix(path.Base(file), ".html")
			clone := template.Must(shared.Clone())
			pages[name] = template.Must(clone.ParseFS(source, file))
		}
	}
	return pages
}

// sentence turns the text of an error into one for a page.
func sentence(text string) string {
	first, size := utf8.DecodeRuneInString(text)
	if word, _, _ := strings.Cut(text, " "); !strings.ContainsAny(word, "./:") {
		text = string(unicode.ToUpper(first)) + text[size:]
	}
	return escape.Text(text) + "."
}
