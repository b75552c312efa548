// Package statement renders a problem's statement as HTML that needs no script,
// no inline style and no other site. Maths becomes MathML Core.
package statement

import (
	_ "embed" // for CSS
	"html"
	"html/template"
	"maps"
	"net/url"
	"path"
	"slices"
	"strings"

	"github.com/onlinejudge/onlinejudge/problems"
)

// CSS styles what HTML writes, all under the class .statement.
// The caller must wrap the HTML in <div class="statement">.
//
//go:embed statement.css
var CSS string

// HTML renders the problem's statement, without its title.
// figures is the URL prefix (ending in "/") under which the keys of problem.Figures are served.
func HTML(problem *problems.Problem, figures string) template.HTML {
	d := &document{figures: map[string]string{}, labels: map[string]string{}}
	for _, name := range slices.Sorted(maps.Keys(problem.Figures)) {
		address := figures + (&url.URL{Path: name}).EscapedPath()
		d.figures[name] = address
		d.figures[strings.TrimSuffix(name, path.Ext(name))] = address // LaTeX may leave the extension out
	}
	source := strings.ToValidUTF8(problem.Statement, "\ufffd")
	if problem.StatementFormat == problems.LaTeX {
		return template.HTML(d.latex(source))
	}
	return template.HTML(d.markdown(source, problem.Title))
}

// document is what the parts of one statement share.
type document struct {
	figures map[string]string // from a name as written to its URL
	labels  map[string]string // what \ref shows
	numbers map[string]int    // how many figures and tables have had a caption
	number  string            // the number of the last caption
	macros  map[string]macro
	// expanded counts the bytes that macros have made.
	expanded int
	// depth is how deeply the group being rendered is nested.
	depth int
}

// image renders a figure. For a missing one it renders the alt text, or else a placeholder.
func (d *document) image(name, alt, class string) string {
	switch address, found := d.figures[path.Clean(name)]; {
	case found:
		return `<img` + attribute("src", address) + ` alt="` + html.EscapeString(alt) + `"` +
			attribute("class", class) + `>`
	case alt != "":
		return html.EscapeString(alt)
	}
	return element(`span class="missing"`, html.EscapeString("[image: "+name+"]"))
}

// link returns the start tag of a link, or "" unless the target is a figure, a web page or a mailbox.
func (d *document) link(target string) string {
	address, found := d.figures[path.Clean(target)]
	if !found {
		scheme, _, hasScheme := strings.Cut(strings.ToLower(target), ":")
		if !hasScheme || !slices.Contains([]string{"http", "https", "mailto"}, scheme) {
			return ""
		}
		address = target
	}
	return "a" + attribute("href", address) + ` rel="noreferrer"`
}

// element wraps HTML in a tag, which may have attributes. An empty tag wraps nothing.
func element(tag, inner string) string {
	if tag == "" {
		return inner
	}
	return "<" + tag + ">" + inner + endTag(tag)
}

func endTag(tag string) string {
	name, _, _ := strings.Cut(tag, " ")
	return "</" + name + ">"
}

func attribute(name, value string) string {
	if value == "" {
		return ""
	}
	return " " + name + `="` + html.EscapeString(value) + `"`
}
