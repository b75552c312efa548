// Package handout renders what contestants are given: a problem with its limits and samples, for the server's page,
// and a problem set for print.
package handout

import (
	"cmp"
	"context"
	"embed"
	"fmt"
	"html/template"
	"maps"
	"slices"
	"strings"
	"sync"

	"github.com/onlinejudge/onlinejudge/internal/judging/sample"
	"github.com/onlinejudge/onlinejudge/internal/render/statement"
	"github.com/onlinejudge/onlinejudge/internal/text/escape"
	"github.com/onlinejudge/onlinejudge/internal/text/units"
	"github.com/onlinejudge/onlinejudge/judge"
	"github.com/onlinejudge/onlinejudge/problems"
)

// CSS styles the samples in [Problem.Body].
//
//go:embed samples.css
var CSS string

//go:embed *.html
var templateFiles embed.FS

var templates = sync.OnceValue(func() *template.Template {
	return template.Must(template.New("").Funcs(template.FuncMap{
		"duration": units.FormatDuration,
		"size":     units.FormatSize,
		"notes":    sample.LanguageNotes,
		"line":     escape.Name,
		"lines":    func(text string) []string { return slices.Collect(strings.Lines(text)) },
	}).ParseFS(templateFiles, "*.html"))
})

// A sample is cut to these sizes. On paper that is about two pages.
var (
	screenLimit = sample.Limit{Bytes: 16 << 10}
	paperLimit  = sample.Limit{Bytes: 6 << 10, Lines: 100}
)

// Problem is a problem in one language, ready to show. It does not change, and is safe for concurrent use.
type Problem struct {
	Label  string
	Source *problems.Problem
	// Statement is rendered from Written.
	Statement *statement.Rendered
	Written   problems.Statement
	// Samples are cut for a screen.
	Samples []sample.Sample

	printedSamples []sample.Sample
}

// Load renders a problem's statement and reads its samples, which may take seconds. The problem must have its time
// limit, and no samples left to compute; see [sample.Prepared]. others are the problems of its contest.
func Load(
	ctx context.Context, engine *judge.Engine, source *problems.Problem, label, language string,
	others ...statement.Neighbour,
) (p *Problem, err error) {
	labelled := *source
	labelled.Label = label
	p = &Problem{
		Label: label, Source: source,
		Statement: statement.Render(ctx, engine, &labelled, language, others...), Written: source.StatementIn(language),
	}
	if p.Samples, err = sample.Read(source, screenLimit); err == nil {
		p.printedSamples, err = sample.Read(source, paperLimit)
	}
	if err != nil {
		return nil, fmt.Errorf("problem %s: %w", source.ID, err)
	}
	return p, ctx.Err()
}

// Title is the problem's name in its language.
func (p *Problem) Title() string { return cmp.Or(p.Statement.Title, p.Source.ID) }

// IsOnlyPDF reports whether the statement is a PDF, and has no text.
func (p *Problem) IsOnlyPDF() bool {
	return p.Written.PDF != nil && strings.TrimSpace(p.Written.Text) == ""
}

// Attachments lists their names in order.
func (p *Problem) Attachments() []string { return slices.Sorted(maps.Keys(p.Source.Attachments)) }

// Facts is a line with the limits and the kind of the problem.
func (p *Problem) Facts() (template.HTML, error) { return execute("facts", p.Source) }

// Body is the statement with each sample in its place, for a page that serves the figures under base + "figures/"
// and the samples' files under base + "samples/".
func (p *Problem) Body(base string) (template.HTML, error) {
	return p.body(p.Samples, statement.Under(base+"figures/"), base+"samples/")
}

// part is a piece of the statement, and the samples that follow it.
type part struct {
	HTML     template.HTML
	Language string
	Samples  []sampleView
}

// body is for paper if downloads, the address of the samples' files, is empty.
func (p *Problem) body(samples []sample.Sample, address func(statement.Figure) string, downloads string) (
	template.HTML, error,
) {
	views := viewSamples(samples, downloads)
	var parts []part
	for _, piece := range p.Statement.Parts(address) {
		count := len(views)
		if piece.Then == statement.NextSample {
			count = min(count, 1)
		}
		parts = append(parts, part{template.HTML(strings.TrimSpace(string(piece.HTML))), p.Statement.Language, views[:count]})
		views = views[count:]
	}
	return execute("body", parts)
}

func execute[T any](name string, data T) (template.HTML, error) {
	var b strings.Builder
	err := templates().ExecuteTemplate(&b, name, data)
	return template.HTML(b.String()), err
}
