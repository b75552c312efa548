package export

import (
	"cmp"
	"context"
	"fmt"
	"regexp"
	"strings"

	"github.com/onlinejudge/onlinejudge/internal/render/statement"
	"github.com/onlinejudge/onlinejudge/problems"
)

const statementFolder = "problem_statement/"

// addStatements writes the statement in each language as LaTeX, for Kattis, and the default one for DOMjudge.
func (p *plan) addStatements(ctx context.Context) error {
	examples, err := p.examplesInLaTeX()
	if err != nil {
		return err
	}
	figures := &figureSet{plan: p, names: nameSet{"problem.pdf": true}, byContent: map[figureKey]string{}}
	written := map[string]bool{}
	for _, s := range p.problem.Statements() {
		language := languageTag(s.Language)
		stem := statementFolder + "problem." + language
		switch {
		case language == "" || written[language]:
			p.note("the statement in %q is left out: the format has no name for that language", s.Language)
		case s.Text == "" && s.PDF != nil:
			p.note("the statement is only a PDF, and Kattis's tools want %s.tex", stem)
			p.addFile(stem+".pdf", s.PDF)
		default:
			if s.Text == "" {
				p.note("the problem has no statement: write one in %s.tex", stem)
			}
			text, err := p.inLaTeX(s, figures)
			if err != nil {
				return err
			}
			p.addText(stem+".tex", text+examples)
		}
		written[language] = true
	}
	return p.addPrinted(ctx)
}

// languageTag returns the part of a tag that Kattis allows in a file's name, or "". No tag stands for English.
func languageTag(tag string) string {
	found := regexp.MustCompile(`^(?:([a-z]{2}-[A-Z]{2})|([a-z]{2,3}))(?:-|$)`).FindStringSubmatch(cmp.Or(tag, "en"))
	if found == nil {
		return ""
	}
	return found[1] + found[2]
}

// inLaTeX returns a statement with its title once, and adds its figures.
func (p *plan) inLaTeX(s problems.Statement, figures *figureSet) (string, error) {
	title := strings.Join(strings.Fields(cmp.Or(s.Title, p.problem.ID)), " ")
	placed, err := figures.add(s.Figures)
	if err != nil {
		return "", err
	}
	text := s.Text
	if s.Format == problems.LaTeX {
		text = p.renameFigures(text, placed)
		p.noteTeXFeatures(text)
	} else {
		page := statement.MarkdownAsHTML(p.problem, s)
		if strings.Contains(page, ` rowspan="`) {
			p.note("a table's cell that spans rows moves those below it: correct the table in %s", statementFolder)
		}
		text, err = latexWriter{func(name string) string { return p.includeFigure(name, placed) }}.page(page)
	}
	if i := strings.IndexFunc(text, isBeyondEuropean); i >= 0 {
		p.note("the statement in %q has characters, such as %.1q, that Kattis's fonts may lack",
			languageTag(s.Language), text[i:])
	}
	// The newer formats let the name be left to problem.yaml, and have commands that place the samples.
	text = regexp.MustCompile(`\\problemname\{\s*(?:\\problemyamlname\s*)?\}|`+
		`\\(?:nextsample|remainingsamples)\b(?:\{\})?`).ReplaceAllString(text, "")
	text = strings.ReplaceAll(text, `\problemyamlname`, "{"+escapeLaTeX(title)+"}")
	if !strings.Contains(text, `\problemname{`) {
		text = fmt.Sprintf("\\problemname{%s}\n%%%% plainproblemname: %s\n\n%s", escapeLaTeX(title), title,
			strings.TrimSpace(text))
	}
	return strings.TrimSpace(text) + "\n", err
}

// isBeyondEuropean is true for the letters of scripts after Cyrillic, and for symbols other than punctuation.
func isBeyondEuropean(r rune) bool { return r > 0x52f && (r < 0x2000 || r > 0x206f) }

// noteTeXFeatures names what a statement uses and Kattis's LaTeX class lacks.
func (p *plan) noteTeXFeatures(text string) {
	lacking := regexp.MustCompile(`(?m)^[^%\n]*?(\\begin\{(?:tikzpicture|comment|problem|subfigure)\}|` +
		`\\(?:tikz|includesvg|input|usepackage)\b)`)
	if found := lacking.FindStringSubmatch(text); found != nil {
		p.note("the statement has %s, which Kattis's tools may not typeset: replace it in %s", found[1], statementFolder)
	}
}

func (p *plan) addFile(name string, data problems.Data) {
	p.files = append(p.files, file{name: name, open: data.Open})
}
