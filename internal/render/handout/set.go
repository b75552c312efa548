package handout

import (
	"cmp"
	"context"
	_ "embed" // for printCSS and fitScript
	"errors"
	"fmt"
	"html/template"
	"io"
	"slices"
	"strings"

	"github.com/onlinejudge/onlinejudge/internal/files/juryfolder"
	"github.com/onlinejudge/onlinejudge/internal/judging/sample"
	"github.com/onlinejudge/onlinejudge/internal/render/chromium"
	"github.com/onlinejudge/onlinejudge/internal/render/statement"
	"github.com/onlinejudge/onlinejudge/internal/render/style"
	"github.com/onlinejudge/onlinejudge/internal/text/escape"
	"github.com/onlinejudge/onlinejudge/judge"
)

const maxStatementPDF = 64 << 20

//go:embed print.css
var printCSS string

//go:embed fit.js
var fitScript string

// Paper is a size of paper, by its name in CSS.
type Paper string

// The sizes of paper.
const (
	A4     Paper = "a4"
	Letter Paper = "letter"
)

// ParsePaper takes "" for A4.
func ParsePaper(name string) (Paper, error) {
	paper := Paper(strings.ToLower(cmp.Or(name, string(A4))))
	if paper != A4 && paper != Letter {
		return "", fmt.Errorf("unknown paper %.40q; give a4 or letter", name)
	}
	return paper, nil
}

// Set is what a problem set holds.
type Set struct {
	// Cover has no Title for a set without a cover.
	Cover    juryfolder.Cover
	Paper    Paper
	Problems []*Problem
}

// Document is a problem set as one HTML file that needs no other.
type Document struct {
	HTML []byte
	// Policy is its content security policy, which lets it load nothing, and run only its own script.
	Policy string
	// Warnings say what is not printed, apart from what each statement warns of.
	Warnings []string
	// undrawn says why some statements are in the HTML only as PDF files to open, which paper would lose.
	undrawn error
}

type setView struct {
	Set
	Title, Policy string
	CSS           template.CSS
	Script        template.JS
	Sheets        []sheet
}

// sheet is one problem of a set.
type sheet struct {
	*Problem
	Anchor string
	Body   template.HTML
	// File is a statement that is only a PDF, and Pages are its pages as images. Each is a data URI.
	File  template.URL
	Pages []template.URL
}

// Render lays the set out. engine draws the statements that are PDF files.
func (s Set) Render(ctx context.Context, engine *judge.Engine) (*Document, error) {
	d := &Document{}
	view := setView{Set: s, Title: s.Cover.Title}
	for i, p := range s.Problems {
		next := sheet{Problem: p, Anchor: fmt.Sprintf("problem-%d", i+1)}
		var err error
		if p.IsOnlyPDF() {
			err = d.addPDF(ctx, engine, &next)
		} else {
			d.warnOf(p)
			next.Body, err = p.body(p.printedSamples, statement.DataURI, "")
		}
		if err != nil {
			return nil, fmt.Errorf("problem %s: %w", p.Source.ID, err)
		}
		view.Sheets = append(view.Sheets, next)
		if view.Title == "" {
			view.Title = p.Title()
		}
	}
	view.CSS = template.CSS(style.CSS + statement.CSS + CSS + printCSS + view.pageRules())
	view.Script = template.JS(fitScript)
	d.Policy = "default-src 'none'; style-src " + style.HashSource(string(view.CSS)) +
		"; script-src " + style.HashSource(fitScript) + "; img-src data:; form-action 'self'; base-uri 'none'"
	view.Policy = d.Policy
	page, err := execute("set", view)
	d.HTML = []byte(page)
	return d, errors.Join(err, ctx.Err())
}

func (d *Document) warnOf(p *Problem) {
	if strings.TrimSpace(p.Written.Text) == "" {
		d.Warnings = append(d.Warnings, "problem "+p.Source.ID+" has no statement")
	}
	for _, s := range p.printedSamples {
		if slices.ContainsFunc(s.Blocks, func(b sample.Block) bool {
			return b.Cut && b.Role != sample.InteractorInput
		}) {
			d.Warnings = append(d.Warnings,
				fmt.Sprintf("problem %s: the sample %s is too large to print whole, and is cut", p.Source.ID, s.Name))
		}
	}
}

// addPDF takes a statement as it is. The package format has such a statement hold its own samples.
func (d *Document) addPDF(ctx context.Context, engine *judge.Engine, s *sheet) error {
	file, err := s.Written.PDF.Open()
	if err != nil {
		return err
	}
	defer file.Close()
	data, err := io.ReadAll(io.LimitReader(file, maxStatementPDF+1))
	if len(data) > maxStatementPDF {
		return errors.New("its statement is past the limit of 64 MiB for a PDF: make it smaller")
	}
	if err != nil {
		return err
	}
	s.File = template.URL(statement.DataURI(statement.Figure{MediaType: "application/pdf", Data: data}))
	pages, err := statement.Pages(ctx, engine, data)
	if err != nil {
		err = fmt.Errorf("problem %s: its statement is a PDF, whose pages cannot be drawn: %w", s.Source.ID, err)
		d.undrawn = errors.Join(d.undrawn, err)
		d.Warnings = append(d.Warnings, err.Error())
	}
	for _, page := range pages {
		s.Pages = append(s.Pages, template.URL(statement.DataURI(page)))
	}
	return nil
}

// PDF prints the document. It fails rather than leave a statement out.
func (d *Document) PDF(ctx context.Context, printer chromium.Browser) ([]byte, error) {
	if d.undrawn != nil {
		return nil, d.undrawn
	}
	return printer.PDF(ctx, d.HTML)
}

// HasColours reports whether colours tell the problems apart. BAPCtools makes every new problem black.
func (v setView) HasColours() bool {
	return slices.ContainsFunc(v.Problems, func(p *Problem) bool { return p.Source.Color != v.Problems[0].Source.Color })
}

// pageRules sets the paper, and puts the contest and the problem in the margins of each page.
func (v setView) pageRules() string {
	var b strings.Builder
	fmt.Fprintf(&b, "@page { size: %s; @top-left { content: %s; } }\n", v.Paper, marginText(v.Cover.Title))
	for _, s := range v.Sheets {
		fmt.Fprintf(&b, "#%s { page: %[1]s; }\n@page %[1]s { @top-right { content: %s; } }\n",
			s.Anchor, marginText(s.Name()))
		if len(s.Pages) > 0 { // Those have margins of their own.
			fmt.Fprintf(&b, "@page %s { margin: 13mm; }\n", s.Anchor)
		}
	}
	return b.String()
}

// Name is the label and the title.
func (s sheet) Name() string {
	if s.Label == "" {
		return s.Title()
	}
	return "Problem " + s.Label + ": " + s.Title()
}

// marginText returns a short CSS string. Every character is escaped, so that none can end it or the stylesheet.
func marginText(text string) string {
	const maxLength = 55
	runes := []rune(escape.Name(text))
	if len(runes) > maxLength {
		runes = append(runes[:maxLength-1], '…')
	}
	var b strings.Builder
	for _, r := range runes {
		fmt.Fprintf(&b, `\%06x`, r)
	}
	return `"` + b.String() + `"`
}
