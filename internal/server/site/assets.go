package site

import (
	"io/fs"

	"github.com/onlinejudge/onlinejudge/internal/render/handout"
	"github.com/onlinejudge/onlinejudge/internal/render/markup"
	"github.com/onlinejudge/onlinejudge/internal/render/statement"
	"github.com/onlinejudge/onlinejudge/internal/render/style"
)

// Assets are the files below /static, by name.
type Assets map[string]*Payload

// LoadAssets joins this package's stylesheet and scripts with those in the folder static of own, into site.css and
// site.js. extraCSS styles the fragments that other packages render.
func LoadAssets(own fs.FS, extraCSS string) Assets {
	css := style.CSS + join(files, ".css") + join(own, ".css") + extraCSS + markup.CSS + statement.CSS + handout.CSS
	return Assets{
		"site.css": NewPayload("text/css; charset=utf-8", []byte(css)),
		"site.js":  NewPayload("text/javascript; charset=utf-8", []byte(join(files, ".js")+join(own, ".js"))),
		"icon.svg": NewPayload("image/svg+xml", []byte(join(files, ".svg"))),
	}
}

// join returns the text of the static files with an extension: first the one named site, then the others by name.
func join(source fs.FS, extension string) string {
	first := "static/site" + extension
	text, _ := fs.ReadFile(source, first)             // It may be absent.
	paths, _ := fs.Glob(source, "static/*"+extension) // The pattern is valid.
	for _, path := range paths {
		if path != first {
			data, _ := fs.ReadFile(source, path) // The files are embedded.
			text = append(text, data...)
		}
	}
	return string(text)
}

// Send answers the route "GET /static/{name}".
func (a Assets) Send(x Exchange) error {
	asset := a[x.R.PathValue("name")]
	if asset == nil {
		return x.NotFound()
	}
	x.SendPayload(asset)
	return nil
}
