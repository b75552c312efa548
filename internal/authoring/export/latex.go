package export

import (
	"fmt"
	"html"
	"iter"
	"regexp"
	"strings"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/extension"
	tables "github.com/yuin/goldmark/extension/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"
)

var escapeLaTeX = strings.NewReplacer(
	`\`, `\textbackslash{}`, "{", `\{`, "}", `\}`, "$", `\$`, "&", `\&`, "#", `\#`, "%", `\%`, "_", `\_`,
	"^", `\textasciicircum{}`, "~", `\textasciitilde{}`, "<", `$<$`, ">", `$>$`, "|", `$|$`, "--",
	"-{}-", "[", "{[}", "]", "{]}",
	"≤", `$\le$`, "≥", `$\ge$`, "≠", `$\ne$`, "≈", `$\approx$`, "×", `$\times$`, "·", `$\cdot$`, "−",
	`$-$`, "±", `$\pm$`,
	"→", `$\to$`, "←", `$\gets$`, "↑", `$\uparrow$`, "↓", `$\downarrow$`, "∞", `$\infty$`, "∈", `$\in$`, "π", `$\pi$`,
	"…", `\ldots{}`, "–", "--", "—", "---", "‘", "`", "’", "'", "“", "``", "”", "''",
	"⁰", `$^0$`, "¹", `$^1$`, "²", `$^2$`, "³", `$^3$`, "⁴", `$^4$`, "⁵", `$^5$`, "⁶", `$^6$`, "⁷",
	`$^7$`, "⁸", `$^8$`, "⁹", `$^9$`,
).Replace

// formula is TeX between dollar signs, which passes as it is.
type formula struct {
	ast.BaseInline
	source string
}

var (
	formulaKind = ast.NewNodeKind("Formula")
	// formulaText does not match prices, as in "$5 and $10".
	formulaText = regexp.MustCompile(`^(\$\$[^$]+\$\$|\$[^$\s](?:[^$]*[^$\s])?\$)(?:\D|$)`)
)

func (*formula) Kind() ast.NodeKind              { return formulaKind }
func (f *formula) Dump(source []byte, level int) { ast.DumpHelper(f, source, level, nil, nil) }

type formulaParser struct{}

func (formulaParser) Trigger() []byte { return []byte{'$'} }

func (formulaParser) Parse(block ast.Node, reader text.Reader, _ parser.Context) ast.Node {
	_, at := reader.Position()
	end := block.Lines().At(block.Lines().Len() - 1).Stop
	found := formulaText.FindSubmatch(reader.Source()[at.Start:max(end, at.Start)])
	if found == nil {
		return nil
	}
	for stop := at.Start + len(found[1]); at.Start < stop && reader.Peek() != text.EOF; _, at = reader.Position() {
		reader.Advance(1)
	}
	return &formula{source: string(found[1])}
}

// markdownToLaTeX leaves out a first heading that repeats the title. image gives the LaTeX for an image's address.
func markdownToLaTeX(markdown, title string, image func(address string) string) string {
	// Kattis puts the samples last.
	source := regexp.MustCompile(`(?m)^\{\{(nextsample|remainingsamples)\}\}$`).ReplaceAll([]byte(markdown), nil)
	document := goldmark.New(
		goldmark.WithExtensions(extension.Table),
		goldmark.WithParserOptions(parser.WithInlineParsers(util.Prioritized(formulaParser{}, 0))),
	).Parser().Parse(text.NewReader(source))
	w := latexWriter{source, image}
	if first, ok := document.FirstChild().(*ast.Heading); ok && strings.EqualFold(w.children(first, ""), escapeLaTeX(title)) {
		document.RemoveChild(document, first)
	}
	return w.children(document, "")
}

type latexWriter struct {
	source []byte
	image  func(address string) string
}

func (w latexWriter) children(parent ast.Node, separator string) string {
	var parts []string
	for child := range childrenOf(parent) {
		if child.Type() == ast.TypeInline {
			parts = append(parts, w.inline(child))
		} else {
			parts = append(parts, w.block(child))
		}
	}
	return strings.Join(parts, separator)
}

func childrenOf(parent ast.Node) iter.Seq[ast.Node] {
	return func(yield func(ast.Node) bool) {
		child := parent.FirstChild()
		for child != nil && yield(child) {
			child = child.NextSibling()
		}
	}
}

func environment(name, options, body string) string {
	return fmt.Sprintf("\\begin{%s}%s\n%s\n\\end{%[1]s}\n\n", name, options, strings.TrimRight(body, "\n"))
}

func verbatim(text string) string {
	return environment("verbatim", "", strings.ReplaceAll(text, `\end{verbatim}`, `\end {verbatim}`))
}

// html keeps the text and the images of HTML, and drops its comments and the tags that only lay it out.
func (w latexWriter) html(source string) string {
	piece := regexp.MustCompile(`(?is)<!--.*?(?:-->|$)|<img\b[^<>]*?\ssrc\s*=\s*(?:"([^"]+)"|'([^']+)'|([^\s>]+))[^<>]*>|` +
		`</?(?:p|div|center|span|figure|figcaption|a|b|i|em|strong|code|tt|br)(?:\s[^<>]*)?/?>|(.[^<]*)`)
	var b strings.Builder
	for _, found := range piece.FindAllStringSubmatch(source, -1) {
		if address := found[1] + found[2] + found[3]; address != "" {
			b.WriteString(w.image(html.UnescapeString(address)))
		} else if strings.HasPrefix(strings.ToLower(found[0]), "<br") && found[4] == "" {
			b.WriteString(" ")
		}
		b.WriteString(escapeLaTeX(html.UnescapeString(found[4])))
	}
	return b.String()
}

func (w latexWriter) block(node ast.Node) string {
	switch n := node.(type) {
	case *ast.Heading:
		return `\` + strings.Repeat("sub", min(max(n.Level-2, 0), 2)) + "section*{" + w.children(n, "") + "}\n\n"
	case *ast.List:
		if n.IsOrdered() {
			return environment("enumerate", "", w.children(n, ""))
		}
		return environment("itemize", "", w.children(n, ""))
	case *ast.ListItem:
		return `\item ` + strings.TrimSpace(w.children(n, "")) + "\n"
	case *ast.Blockquote:
		return environment("quote", "", w.children(n, ""))
	case *ast.CodeBlock, *ast.FencedCodeBlock:
		return verbatim(string(n.Lines().Value(w.source)))
	case *ast.HTMLBlock:
		source := string(n.Lines().Value(w.source))
		if n.HasClosure() {
			source += string(n.ClosureLine.Value(w.source))
		}
		return w.html(source) + "\n\n"
	case *tables.Table:
		return environment("center", "",
			environment("tabular", "{"+strings.Repeat("l", len(n.Alignments))+"}", w.children(n, "")))
	case *tables.TableHeader:
		return w.children(n, " & ") + " \\\\\n\\hline\n"
	case *tables.TableRow:
		return "{}" + w.children(n, " & ") + " \\\\\n"
	case *tables.TableCell:
		return w.children(n, "")
	}
	return w.children(node, "") + "\n\n"
}

func (w latexWriter) inline(node ast.Node) string {
	switch n := node.(type) {
	case *formula:
		return n.source
	case *ast.Text:
		return w.text(n)
	case *ast.CodeSpan:
		return `\texttt{` + w.children(n, "") + "}"
	case *ast.Emphasis:
		if n.Level > 1 {
			return `\textbf{` + w.children(n, "") + "}"
		}
		return `\emph{` + w.children(n, "") + "}"
	case *ast.Link:
		return w.children(n, "") + ` (\texttt{` + escapeLaTeX(string(n.Destination)) + "})"
	case *ast.AutoLink:
		return `\texttt{` + escapeLaTeX(string(n.Label(w.source))) + "}"
	case *ast.Image:
		return w.image(html.UnescapeString(string(n.Destination)))
	case *ast.RawHTML:
		return w.html(string(n.Segments.Value(w.source)))
	}
	return w.children(node, "")
}

func (w latexWriter) text(n *ast.Text) string {
	value := n.Value(w.source)
	if !n.IsRaw() {
		value = util.ResolveEntityNames(util.ResolveNumericReferences(util.UnescapePunctuations(value)))
	}
	switch escaped := escapeLaTeX(string(value)); {
	case n.HardLineBreak():
		return escaped + "\\newline\n"
	case n.SoftLineBreak():
		return escaped + "\n"
	default:
		return escaped
	}
}
