package board

import (
	"cmp"
	"html/template"
	"strings"
)

// Color is a problem's colour, as #rrggbb and in words. Either may be empty.
type Color struct{ RGB, Name string }

// Swatch draws the colour as an outlined dot, so that no text has to be read against it. It is SVG, whose
// attributes the content policy allows. Without RGB, the browser paints the name if it knows it.
func (c Color) Swatch() template.HTML {
	if c == (Color{}) {
		return ""
	}
	fill := c.RGB
	if fill == "" {
		fill = strings.Map(func(r rune) rune {
			if r < 'a' || r > 'z' {
				return -1
			}
			return r
		}, strings.ToLower(c.Name))
	}
	return template.HTML(`<svg class="swatch" viewBox="0 0 16 16" role="img"><title>` + text(cmp.Or(c.Name, c.RGB)) +
		`</title><circle cx="8" cy="8" r="7" fill="` + text(fill) + `"/></svg>`)
}
