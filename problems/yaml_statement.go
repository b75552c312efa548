package problems

import (
	"bytes"
	"cmp"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"github.com/onlinejudge/onlinejudge/internal/text/strictyaml"
	"github.com/onlinejudge/onlinejudge/internal/text/textenc"
	"github.com/onlinejudge/onlinejudge/internal/text/units"
	"github.com/onlinejudge/onlinejudge/problems/internal/filetree"
	"github.com/onlinejudge/onlinejudge/problems/internal/yamlspec"
)

const maxStatementSize = 1 << 20

// addStatements sets the title and the statements. The first that is listed is the default.
func (l yamlLoader) addStatements(p *Problem, spec yamlspec.Problem) error {
	titles := map[string]string{}
	for i, written := range spec.Title {
		title := strings.Join(strings.Fields(written.Text.Value), " ")
		if strings.ContainsFunc(title, unicode.IsControl) {
			return written.Text.Pos.Errorf("the title holds a control character: remove it")
		}
		titles[written.Language] = title
		if i == 0 || len(spec.Statement) > 0 && written.Language == spec.Statement[0].Language {
			p.Title = cmp.Or(title, p.Title)
		}
	}
	var all []Statement
	for _, written := range spec.Statement {
		s, err := l.statement(written.Text)
		if err != nil {
			return written.Text.Pos.Wrap(err)
		}
		s.Language = written.Language
		s.Title = titles[written.Language]
		all = append(all, s)
	}
	p.setStatements(all)
	return nil
}

func (l yamlLoader) statement(written strictyaml.At[string]) (Statement, error) {
	file, err := l.resolve(written)
	if err != nil {
		return Statement{}, err
	}
	text, err := readStatementFile(file)
	if err != nil {
		return Statement{}, err
	}
	dir, err := file.Dir().Confined()
	if err != nil {
		return Statement{}, err
	}
	b := statementBuilder{dir: dir}
	format := formatOf(file.Base())
	b.add(file, text, format)
	return b.statement(format), nil
}

func readStatementFile(file filetree.Path) (string, error) {
	data, err := file.ReadAtMost(maxStatementSize + 1)
	if err != nil {
		return "", err
	}
	if len(data) > maxStatementSize {
		return "", fmt.Errorf("%s is over the limit of %s for a statement: shorten it",
			file, units.FormatSize(maxStatementSize))
	}
	text, from, err := textenc.Decode(data, "")
	if slices.Contains(text, 0) || bytes.HasPrefix(text, []byte("%PDF-")) {
		return "", fmt.Errorf("%s is not text: write the statement in Markdown or plain text", file)
	}
	textenc.Warn(file.String(), from)
	return string(textenc.CleanBytes(text)), err
}
