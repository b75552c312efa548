package statement

import (
	"bytes"
	"slices"
	"strings"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
	"golang.org/x/net/html"
)

// htmlBlockParser accepts only the HTML blocks that have one of the starts, in any case.
type htmlBlockParser struct {
	parser.BlockParser
	starts []string
}

func (p htmlBlockParser) Open(parent ast.Node, reader text.Reader, context parser.Context) (ast.Node, parser.State) {
	line, _ := reader.PeekLine()
	written := strings.ToLower(excerpt(string(bytes.TrimSpace(line))))
	if !slices.ContainsFunc(p.starts, func(start string) bool { return strings.HasPrefix(written, start) }) {
		return nil, parser.NoChildren
	}
	return p.BlockParser.Open(parent, reader, context)
}

// preformatted renders a <pre>. Its text is no Markdown, since a grid's stars and hashes must stay.
func (t *rewriter) preformatted(block *ast.HTMLBlock) string {
	source := string(block.Lines().Value(t.source))
	if block.HasClosure() {
		source += string(block.ClosureLine.Value(t.source))
	}
	var b strings.Builder
	offset := block.Lines().At(0).Start
	for tokens := html.NewTokenizer(strings.NewReader(source)); ; offset += len(tokens.Raw()) {
		kind := tokens.Next()
		tokens.NextIsNotRawText()
		written := string(tokens.Raw())
		if kind == html.TextToken || kind == html.ErrorToken {
			b.WriteString(html.EscapeString(html.UnescapeString(written)))
		} else {
			markup, _ := t.tag(written, offset)
			b.WriteString(markup)
		}
		if kind == html.ErrorToken {
			return b.String()
		}
	}
}
