package export

import (
	"context"
	"slices"
	"strings"

	"github.com/onlinejudge/onlinejudge/internal/judging/sample"
	"github.com/onlinejudge/onlinejudge/internal/render/handout"
	"github.com/onlinejudge/onlinejudge/problems"
)

// addPrinted adds the default statement for DOMjudge, which reads only problem.pdf, problem.html and problem.txt.
func (p *plan) addPrinted(ctx context.Context) error {
	if own := p.problem.StatementPDF; own != nil {
		p.addFile(statementFolder+"problem.pdf", own)
		return nil
	}
	if strings.TrimSpace(p.problem.Statement) == "" {
		return nil
	}
	document, err := p.renderStatement(ctx)
	if err != nil {
		return err
	}
	if p.Browser != nil {
		pdf, err := document.PDF(ctx, *p.Browser)
		if err == nil || ctx.Err() != nil {
			p.addText(statementFolder+"problem.pdf", string(pdf))
			return ctx.Err()
		}
		p.note("no PDF could be made: %v", err)
	}
	p.note("DOMjudge's statement is problem.html; a PDF needs Chromium, which judge doctor looks for")
	p.addText(statementFolder+"problem.html", string(document.HTML))
	return nil
}

// renderStatement lays out the statement with its samples, and with the limits that the package has.
func (p *plan) renderStatement(ctx context.Context) (*handout.Document, error) {
	shown := sample.Prepared(p.problem, p.engine, p.asPrepared)
	shown.Limits = p.job.Limits
	shown.Languages = problems.LanguageRules{}
	loaded, err := handout.Load(ctx, p.engine, shown, shown.Label, "")
	if err != nil {
		return nil, err
	}
	document, err := handout.Set{Paper: handout.A4, Problems: []*handout.Problem{loaded}}.Render(ctx, p.engine)
	if err != nil {
		return nil, err
	}
	for _, warning := range slices.Concat(loaded.Statement.Warnings, document.Warnings) {
		p.note("in DOMjudge's statement: %s", warning)
	}
	return document, nil
}
