package statement

import (
	"slices"
	"strings"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"
)

const (
	commentStart = "<!--"
	commentEnd   = "-->"
)

// withoutHTMLComments removes every comment that does not start in code. CommonMark alone would show one that
// starts within a line and goes on past its paragraph. It also sets the text that warnings are looked up in.
func (d *document) withoutHTMLComments(source string) string {
	d.searched = source
	if !strings.Contains(source, commentStart) {
		return source
	}
	code := d.codeSegments(source)
	var kept, searched strings.Builder
	done := 0
	for from := 0; ; {
		i := strings.Index(source[from:], commentStart)
		if i < 0 {
			break
		}
		start := from + i
		from = start + len("<!") // <!--> is a whole comment
		for len(code) > 0 && code[0].Stop <= start {
			code = code[1:]
		}
		if len(code) > 0 && code[0].Start <= start || strings.HasSuffix(source[:start], `\`) {
			continue
		}
		if !strings.Contains(source[from:], commentEnd) {
			d.addWarning(warning{1 + strings.Count(source[:start], "\n"), "the rest is not shown, since --> is missing: add it"})
		}
		from += lengthThrough(source[from:], commentEnd)
		kept.WriteString(source[done:start])
		searched.WriteString(source[done:start] + strings.Repeat("\n", strings.Count(source[start:from], "\n")))
		done = from
	}
	d.searched = searched.String() + source[done:]
	return kept.String() + source[done:]
}

// codeSegments returns the parts of source that are code, in order.
func (d *document) codeSegments(source string) (code []text.Segment) {
	scratch := newDocument(d.problem, d.source, nil) // its warnings may be about comments
	// A comment is a block here, so that a code fence within one is not read.
	md := scratch.newMarkdown(util.Prioritized(htmlBlockParser{parser.NewHTMLBlockParser(), []string{commentStart}}, 900))
	_ = ast.Walk(md.Parser().Parse(text.NewReader([]byte(source))), func(n ast.Node, entering bool) (ast.WalkStatus, error) {
		switch span, isText := n.(*ast.Text); {
		case !entering:
		case isText && n.Parent().Kind() == ast.KindCodeSpan:
			code = append(code, span.Segment)
		case n.Kind() == ast.KindFencedCodeBlock || n.Kind() == ast.KindCodeBlock:
			code = append(code, n.Lines().Sliced(0, n.Lines().Len())...)
		}
		return ast.WalkContinue, nil
	})
	slices.SortFunc(code, func(a, b text.Segment) int { return a.Start - b.Start }) // footnotes have been moved
	return code
}
