package export

import (
	"fmt"
	"strings"

	"github.com/onlinejudge/onlinejudge/problems"
)

const statementStem = "problem_statement/problem.en"

func (p *plan) addStatement() error {
	text := p.problem.Statement
	if text == "" && p.problem.StatementPDF != nil {
		p.files = append(p.files, file{name: statementStem + ".pdf", open: p.problem.StatementPDF.Open})
		return nil
	}
	if text == "" {
		p.note("the problem has no statement: write one in %s.tex", statementStem)
	}
	if p.problem.StatementFormat != problems.LaTeX {
		text = markdownToLaTeX(text)
		if i := strings.IndexFunc(text, func(r rune) bool { return r > lastLatinLetter }); i >= 0 {
			p.note("the statement has characters, such as %.1q, that pdfLaTeX may not set", text[i:])
		}
	}
	if strings.Contains(text, `\includegraphics`) || strings.Contains(text, `\illustration`) ||
		strings.Contains(text, imageMark) {
		p.note("the statement's images are left out: copy them into problem_statement")
	}
	// The newer formats let the name be left to problem.yaml.
	text = strings.Replace(text, `\problemname{}`, "", 1)
	if !strings.Contains(text, `\problemname{`) {
		text = fmt.Sprintf("\\problemname{%s}\n%%%% plainproblemname: %s\n\n%s", escapeLaTeX(p.title()),
			p.title(), text)
	}
	p.addText(statementStem+".tex", strings.TrimSpace(text)+"\n")
	return nil
}
