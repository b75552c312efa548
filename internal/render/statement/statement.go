// Package statement renders a problem's statement as HTML that needs no script,
// no inline style and no other site. Maths becomes MathML Core. What a browser cannot draw, such as TikZ and PDF
// figures, becomes SVG by the host's programs.
package statement

import (
	"context"
	_ "embed" // for CSS
	"encoding/base64"
	"html"
	"html/template"
	"net/url"
	"strings"

	"github.com/onlinejudge/onlinejudge/judge"
	"github.com/onlinejudge/onlinejudge/problems"
)

// CSS styles the HTML, all under the class .statement.
// The caller must wrap each piece of HTML in <div class="statement" lang="…">, with [Rendered.Language].
//
//go:embed statement.css
var CSS string

// Rendered is a statement in one language, without its title. It does not change, and is safe for concurrent use.
type Rendered struct {
	// Language is a tag such as "fr", for the attribute lang; empty when it is not known.
	Language string
	// Title is the problem's name in that language.
	Title string
	// Figures are the images that the HTML shows, by name. Only these may be published.
	Figures map[string]Figure
	// Warnings say what is not shown. Each starts with its file and line.
	Warnings []string

	sections []section
}

// Figure is an image that a browser can show, or a file that the statement links to.
type Figure struct {
	// Name is a relative path. Two languages of a problem give one name only to the same image.
	Name      string
	MediaType string
	Data      []byte
}

// Samples says which samples go at a place in a statement.
type Samples int

const (
	// NextSample is the first sample that has not been shown, if there is one.
	NextSample Samples = iota + 1
	// RemainingSamples is all the samples that have not been shown.
	RemainingSamples
)

// Part is a piece of a statement, and the samples that follow it. Its HTML is whole elements, or empty.
type Part struct {
	HTML template.HTML
	Then Samples
}

// Render renders the problem's statement in a language, as [problems.Problem.StatementIn] chooses it. It may take
// seconds, so call it once for each load of the problem. It never fails: what cannot be shown becomes a notice and
// a warning. engine runs the host's programs and caches their results. If it is nil, none are run.
// \timelimit shows problem.Limits.Time, and \problemlabel problem.Label.
func Render(
	ctx context.Context, engine *judge.Engine, problem *problems.Problem, language string, others ...Neighbour,
) *Rendered {
	source := problem.StatementIn(language)
	d := newDocument(problem, source, &converter{ctx: ctx, engine: engine})
	d.others = others
	text := withoutMarks(source.Text)
	var page string
	if source.Format == problems.LaTeX {
		page = d.latex(text)
	} else {
		page = d.markdown(text)
	}
	return &Rendered{
		Language: source.Language, Title: source.Title,
		Figures: d.figuresIn(page), Warnings: d.warningTexts(), sections: splitAtSamples(page),
	}
}

// MarkdownAsHTML returns what [Render] shows of a Markdown statement, for a translation into another markup. A formula
// is its TeX, with its dollar signs, in an element <tex>. Images and links keep the addresses that they are written with.
func MarkdownAsHTML(problem *problems.Problem, source problems.Statement) string {
	d := newDocument(problem, source, &converter{})
	d.keepsSource = true
	var page strings.Builder
	for _, section := range splitAtSamples(d.markdown(withoutMarks(source.Text))) {
		page.WriteString(section.html)
	}
	return page.String()
}

// Parts returns the statement, split where it places samples. There is at least one part, and the last is followed
// by [RemainingSamples]. address gives the URL of a figure; see [Under] and [DataURI].
func (r *Rendered) Parts(address func(Figure) string) []Part {
	var parts []Part
	for _, section := range r.sections {
		pieces := strings.Split(section.html, mark)
		for i := 1; i < len(pieces); i += 2 {
			pieces[i] = html.EscapeString(address(r.Figures[html.UnescapeString(pieces[i])]))
		}
		parts = append(parts, Part{template.HTML(strings.Join(pieces, "")), section.then})
	}
	return parts
}

// Under gives each figure the address of its name below prefix, which ends in "/".
func Under(prefix string) func(Figure) string {
	return func(f Figure) string { return prefix + (&url.URL{Path: f.Name}).EscapedPath() }
}

// DataURI is an address that holds the figure itself.
func DataURI(f Figure) string {
	return "data:" + f.MediaType + ";base64," + base64.StdEncoding.EncodeToString(f.Data)
}
