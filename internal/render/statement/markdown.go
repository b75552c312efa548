package statement

import (
	"html"
	"net/url"
	"slices"
	"strings"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/extension"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/renderer"
	"github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"
)

func (d *document) markdown(statement string) string {
	if line := lineOfTooManyLinks(statement); line > 0 {
		d.addWarning(warning{line, "the statement is not shown, since thousands of links have no space between them: " +
			"add spaces or line ends"})
		return element("p", notice("statement"))
	}
	statement = d.withoutHTMLComments(statement)
	md := d.newMarkdown()
	t := &rewriter{document: d, source: []byte(statement), lastEndTags: lastEndTags(statement)}
	root := md.Parser().Parse(text.NewReader(t.source))
	t.normalizeHeadings(root, d.source.Title)
	t.rewrite(root)
	var page strings.Builder
	_ = md.Renderer().Render(&page, t.source, root) // only the writer could fail
	return balanced(page.String())
}

// lineOfTooManyLinks returns the line at which goldmark would have taken too long, or 0. From the start of each
// link's address it may read on to the next space.
func lineOfTooManyLinks(source string) int {
	const maxBytesRead = 100 << 20
	read := 0
	for i, line := range strings.Split(source, "\n") {
		for word := range strings.SplitSeq(line, " ") {
			read += strings.Count(word, "](") * len(word)
		}
		if read > maxBytesRead {
			return i + 1
		}
	}
	return 0
}

// newMarkdown returns a parser whose only HTML block is <pre>, so that Markdown is still read within other tags.
func (d *document) newMarkdown(moreBlocks ...util.PrioritizedValue) goldmark.Markdown {
	blocks := slices.DeleteFunc(parser.DefaultBlockParsers(), func(p util.PrioritizedValue) bool {
		return p.Value == parser.NewHTMLBlockParser()
	})
	blocks = append(append(blocks, moreBlocks...), util.Prioritized(displayParser{}, 901),
		util.Prioritized(htmlBlockParser{parser.NewHTMLBlockParser(), []string{"<pre>", "<pre "}}, 902))
	inlines := append(parser.DefaultInlineParsers(), util.Prioritized(formulaParser{}, 0),
		util.Prioritized(sampleParser{}, 1), util.Prioritized(cjkEmphasisParser{parser.NewEmphasisParser()}, 2))
	transformers := append(parser.DefaultParagraphTransformers(),
		util.Prioritized(tableTransformer{d, extension.NewTableParagraphTransformer()}, 200))
	tables := extension.NewTableHTMLRenderer(extension.WithTableCellAlignMethod(extension.TableCellAlignAttribute))
	// One page may hold many statements, whose footnotes need different ids.
	footnotes := extension.NewFootnote(extension.WithFootnoteIDPrefix(url.QueryEscape(d.problem.ID) + "-"))
	return goldmark.New(
		goldmark.WithParser(parser.NewParser(
			parser.WithBlockParsers(blocks...),
			parser.WithInlineParsers(inlines...),
			parser.WithParagraphTransformers(transformers...),
			parser.WithASTTransformers(util.Prioritized(extension.NewTableASTTransformer(), 0)),
		)),
		goldmark.WithRendererOptions(renderer.WithNodeRenderers(util.Prioritized(tables, 500))),
		goldmark.WithExtensions(footnotes),
	)
}

// rewriter replaces the nodes of goldmark's tree that this package renders itself.
type rewriter struct {
	*document
	source []byte
	// lastEndTags has the offset of the last end tag of each name.
	lastEndTags map[string]int
	// hidden is the name of the element that is being left out, and hiddenDepth counts its open start tags.
	hidden      string
	hiddenDepth int
}

// normalizeHeadings drops the title, and makes the highest of the other headings h2.
func (t *rewriter) normalizeHeadings(root ast.Node, title string) {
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

func (t *rewriter) plainText(parent ast.Node) string {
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
func (t *rewriter) target(destination []byte) string {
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

func (t *rewriter) rewrite(parent ast.Node) {
	hasBlock := false
	for next := parent.FirstChild(); next != nil; {
		node := next
		next = node.NextSibling()
		markup := ""
		switch n := node.(type) {
		case *formula:
			markup = t.maths(n.source, n.display)
		case *displayBlock:
			markup = t.maths(string(n.Lines().Value(t.source)), true)
		case *ast.HTMLBlock:
			markup = t.preformatted(n)
		case *samplePlace:
			markup = n.mark
			hasBlock = hasBlock || parent.FirstChild() == n && next == nil
		case *ast.Image:
			markup = t.image(t.target(n.Destination), imageOptions{alt: t.plainText(n)})
		case *ast.AutoLink:
			markup = element(t.link(t.autoLinkTarget(n)), html.EscapeString(string(n.Label(t.source))))
		case *ast.Link:
			t.unwrapLink(n)
		case *ast.RawHTML:
			var isBlock bool
			markup, isBlock = t.tag(string(n.Segments.Value(t.source)), n.Segments.At(0).Start)
			hasBlock = hasBlock || isBlock
		default:
			t.rewrite(n)
			continue
		}
		parent.ReplaceChild(parent, node, rawHTML(markup))
	}
	if hasBlock && parent.Kind() == ast.KindParagraph { // a <p> can hold no block
		block := ast.NewTextBlock()
		for parent.HasChildren() {
			block.AppendChild(block, parent.FirstChild())
		}
		parent.Parent().ReplaceChild(parent.Parent(), parent, block)
	}
}

func (t *rewriter) maths(source string, display bool) string {
	expanded := t.expandFormula(source)
	if !t.keepsSource {
		return t.formula(expanded, display)
	}
	if strings.Contains(expanded, pictureCommand) || strings.Contains(expanded, omittedCommand) {
		expanded = source
	}
	sign := "$"
	if display {
		sign = "$$"
	}
	if expanded = strings.TrimSpace(expanded); expanded == "" {
		return ""
	}
	return element("tex", html.EscapeString(sign+expanded+sign))
}

func (t *rewriter) autoLinkTarget(link *ast.AutoLink) string {
	if link.AutoLinkType == ast.AutoLinkEmail {
		return "mailto:" + string(link.URL(t.source))
	}
	return string(link.URL(t.source))
}

// unwrapLink moves the link's text before it, within the tags of a link if its target is allowed.
func (t *rewriter) unwrapLink(link *ast.Link) {
	t.rewrite(link)
	if tag := t.link(t.target(link.Destination)); tag != "" {
		link.InsertBefore(link, link.FirstChild(), rawHTML("<"+tag+">"))
		link.AppendChild(link, rawHTML(endTag(tag)))
	}
	for parent := link.Parent(); link.HasChildren(); {
		parent.InsertBefore(parent, link, link.FirstChild())
	}
}
