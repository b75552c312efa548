// Package pages writes a graded class as HTML pages that need no other file, and offers their
// parts to a server as fragments.
//
// A template sees only a view made for it, never the marks themselves. So what
// is hidden from students is left out in one place, and all text has been
// through [line] or [block].
package pages

import (
	"bufio"
	"embed"
	"html/template"
	"io"
	"sync"

	"github.com/onlinejudge/onlinejudge/internal/course/marks"
	"github.com/onlinejudge/onlinejudge/internal/course/similar"
	"github.com/onlinejudge/onlinejudge/internal/render/markup"
	"github.com/onlinejudge/onlinejudge/internal/render/style"
)

// WriteStudent writes the page that is handed back to a student. It is safe for concurrent use.
func WriteStudent(w io.Writer, class *marks.Class, student marks.Student) error {
	view, err := viewStudent(class, student)
	if err != nil {
		return err
	}
	return write(w, studentLayout(), view)
}

// WriteIndex writes the teacher's page, which links to each student's as students/PAGE.
func WriteIndex(w io.Writer, class *marks.Class, pairs []similar.Pair) error {
	view, err := viewIndex(class, pairs)
	if err != nil {
		return err
	}
	return write(w, indexLayout(), view)
}

//go:embed assets
var assets embed.FS

var (
	studentLayout = sync.OnceValue(func() layout { return newLayout("student", "") })
	indexLayout   = sync.OnceValue(func() layout { return newLayout("index", asset("grid.js")) })
)

// layout is what all pages of one kind have in common.
type layout struct {
	template *template.Template
	Style    template.CSS
	Script   template.JS
	// Policy lets the browser use Style and Script, and nothing else.
	Policy string
}

func newLayout(name, script string) layout {
	css := style.CSS + asset("parts.css") + asset("common.css") + markup.CSS + asset(name+"_parts.css") +
		asset(name+".css")
	policy := "default-src 'none'; base-uri 'none'; form-action 'none'; style-src " + style.HashSource(css)
	if script != "" {
		policy += "; script-src " + style.HashSource(script)
	}
	t := template.Must(template.ParseFS(assets, "assets/common.html", "assets/"+name+".html"))
	return layout{t, template.CSS(css), template.JS(script), policy}
}

func asset(name string) string {
	data, err := assets.ReadFile("assets/" + name)
	if err != nil {
		panic(err)
	}
	return string(data)
}

func write[View studentView | indexView](w io.Writer, l layout, view View) error {
	buffered := bufio.NewWriterSize(w, 32<<10)
	page := struct {
		Layout layout
		View   View
	}{l, view}
	if err := l.template.Execute(buffered, page); err != nil {
		return err
	}
	return buffered.Flush()
}
