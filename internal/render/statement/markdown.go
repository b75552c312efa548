package statement

import (
	"bytes"
	"html"
	"net/url"
	"regexp"
	"slices"
	"strings"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/extension"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"
)

var (
	lineBreak = regexp.MustCompile(`^<br\s*/?>$`)
	comment   = regexp.MustCompile(`(?s)<!--.*?-->`)
	// sampleMark says where an ICPC statement wants its samples.
	sampleMark = regexp.MustCompile(`(?m)^\{\{(nextsample|remainingsamples)\}\}$`)
)

func (d *document) markdown(statement, title string) string {
	blocks := slices.DeleteFunc(parser.DefaultBlockParsers(), func(p util.PrioritizedValue) bool {
		return p.Value == parser.NewHTMLBlockParser()
	})
	blocks = append(blocks,
		util.Prioritized(commentParser{parser.NewHTMLBlockParser()}, 900),
		util.Prioritized(displayParser{}, 901),
	)
	inlines := append(parser.DefaultInlineParsers(), util.Prioritized(formulaParser{}, 0))
	tables := extension.NewTable(extension.WithTableCellAlignMethod(extension.TableCellAlignAttribute))
	md := goldmark.New(
		goldmark.WithParser(parser.NewParser(
			parser.WithBlockParsers(blocks...),
			parser.WithInlineParsers(inlines...),
			parser.WithParagraphTransformers(parser.DefaultParagraphTransformers()...),
		)),
		goldmark.WithExtensions(tables),
	)
	t := rewriter{d, []byte(sampleMark.ReplaceAllString(statement, ""))}
	root := md.Parser().Parse(text.NewReader(t.source))
	t.normalizeHeadings(root, title)
	t.rewrite(root)
	var page strings.Builder
	_ = md.Renderer().Render(&page, t.source, root) // only the writer could fail
	return page.String()
}

// commentParser accepts only comments as HTML blocks, so that Markdown is still parsed within other tags.
type commentParser struct{ parser.BlockParser }

func (p commentParser) Open(parent ast.Node, reader text.Reader, context parser.Context) (ast.Node, parser.State) {
	if line, _ := reader.PeekLine(); !bytes.HasPrefix(bytes.TrimSpace(line), []byte("<!--")) {
		return nil, parser.NoChildren
	}
	return p.BlockParser.Open(parent, reader, context)
}

// rewriter replaces the nodes of goldmark's tree that this package renders itself.
type rewriter struct {
	*document
	source []byte
}

// normalizeHeadings drops the title, and makes the highest of the other headings h2.
func (t rewriter) normalizeHeadings(root ast.Node, title string) {
	if first, ok := root.FirstChild().(*ast.Heading); ok && strings.EqualFold(t.plainText(first), title) {
		root.RemoveChild(root, first)
	}
	var all []*ast.Heading
	top := 6
	_ = ast.Walk(root, func(node ast.Node, entering bool) (ast.WalkStatus, error) {
		if heading, ok := node.(*ast.Heading); ok && entering {
			all = append(all, heading)
			top = min(top, heading.Level)
		}
		return ast.WalkContinue, nil
	})
	for _, heading := range all {
		heading.Level = min(heading.Level-top+2, 6)
	}
}

func (t rewriter) plainText(parent ast.Node) string {
	var b strings.Builder
	_ = ast.Walk(parent, func(node ast.Node, entering bool) (ast.WalkStatus, error) {
		if n, ok := node.(*formula); ok && entering {
			b.WriteString(n.source)
		} else if n, ok := node.(*ast.Text); ok && entering {
			b.WriteString(unescaped(n.Value(t.source)))
			if n.SoftLineBreak() {
				b.WriteString(" ")
			}
		}
		return ast.WalkContinue, nil
	})
	return b.String()
}

func unescaped(written []byte) string {
	return html.UnescapeString(string(util.UnescapePunctuations(written)))
}

// target reads a link's destination, where a figure's name may be spelled as in a URL.
func (t rewriter) target(destination []byte) string {
	target := unescaped(destination)
	if name, err := url.PathUnescape(target); err == nil && !strings.Contains(target, ":") {
		return name
	}
	return target
}

// rawHTML returns a node that goldmark writes without escaping.
func rawHTML(markup string) *ast.String {
	node := ast.NewString([]byte(markup))
	node.SetCode(true)
	return node
}

func (t rewriter) rewrite(parent ast.Node) {
	var unclosed []scriptTag
	for next := parent.FirstChild(); next != nil; {
		node := next
		next = node.NextSibling()
		markup := rawHTML("")
		switch n := node.(type) {
		case *formula:
			markup = rawHTML(t.formula(n.source, n.display))
		case *displayBlock:
			markup = rawHTML(t.formula(string(n.Lines().Value(t.source)), true))
		case *ast.Image:
			markup = rawHTML(t.image(t.target(n.Destination), t.plainText(n), ""))
		case *ast.AutoLink:
			markup = rawHTML(element(t.link(string(n.URL(t.source))), html.EscapeString(string(n.Label(t.source)))))
		case *ast.Link:
			t.rewrite(n)
			tag := t.link(t.target(n.Destination))
			if tag != "" {
				n.InsertBefore(n, n.FirstChild(), rawHTML("<"+tag+">"))
				n.AppendChild(n, rawHTML(endTag(tag)))
			}
			for n.HasChildren() {
				parent.InsertBefore(parent, n, n.FirstChild())
			}
		case *ast.HTMLBlock:
			written := string(n.Lines().Value(t.source))
			if n.HasClosure() {
				written += string(n.ClosureLine.Value(t.source))
			}
			markup = rawHTML(html.EscapeString(comment.ReplaceAllString(written, "")))
		case *ast.RawHTML:
			unclosed = rawTag(markup, string(n.Segments.Value(t.source)), unclosed)
		default:
			t.rewrite(n)
			continue
		}
		parent.ReplaceChild(parent, node, markup)
	}
}

// scriptTag is a <sub> or <sup>, which stays text until a sibling closes it.
type scriptTag struct {
	node *ast.String
	tag  string
}

// rawTag fills node with what a tag becomes, and returns the <sub> and <sup> tags that are still open.
func rawTag(node *ast.String, written string, unclosed []scriptTag) []scriptTag {
	node.Value = []byte(html.EscapeString(comment.ReplaceAllString(written, "")))
	tag := strings.ToLower(written)
	last := len(unclosed) - 1
	switch {
	case lineBreak.MatchString(tag):
		node.Value = []byte("<br>")
	case tag == "<sub>" || tag == "<sup>":
		return append(unclosed, scriptTag{node, tag})
	case last >= 0 && tag == "</"+unclosed[last].tag[1:]:
		unclosed[last].node.Value = []byte(unclosed[last].tag)
		node.Value = []byte(tag)
		return unclosed[:last]
	}
	return unclosed
}
