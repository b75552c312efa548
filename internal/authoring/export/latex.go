package export

// This file translates a Markdown statement into LaTeX, by way of the HTML that contestants are shown.

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/net/html"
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

// latexAround has what goes before and after the content of an element. Any other element gives only its content.
var latexAround = map[string][2]string{
	"p": {"", "\n\n"}, "div": {"\n\n", "\n\n"}, "summary": {"", "\n\n"}, "figcaption": {"\n\n", "\n\n"}, "hr": {"\n\n"},
	"h2": {`\section*{`, "}\n\n"}, "h3": {`\subsection*{`, "}\n\n"}, "h4": {`\subsubsection*{`, "}\n\n"},
	"h5": {`\subsubsection*{`, "}\n\n"}, "h6": {`\subsubsection*{`, "}\n\n"},
	"em": {`\emph{`, "}"}, "strong": {`\textbf{`, "}"}, "code": {`\texttt{`, "}"}, "u": {`\underline{`, "}"},
	"s": {`\sout{`, "}"}, "sup": {`\textsuperscript{`, "}"}, "sub": {`\textsubscript{`, "}"},
	"br": {`\leavevmode\newline{}`},
}

// latexWriter translates the HTML of a statement. image gives the LaTeX for an image's address.
type latexWriter struct{ image func(address string) string }

func (w latexWriter) page(page string) (string, error) {
	root, err := html.Parse(strings.NewReader(page))
	if err != nil {
		return "", invalidError{fmt.Errorf("the statement cannot become LaTeX (%w): simplify it", err)}
	}
	return w.node(root), nil
}

func (w latexWriter) content(parent *html.Node) string {
	var b strings.Builder
	for child := range parent.ChildNodes() {
		b.WriteString(w.node(child))
	}
	return b.String()
}

func (w latexWriter) node(n *html.Node) string {
	if n.Type == html.TextNode {
		return escapeLaTeX(n.Data)
	}
	switch n.Data {
	case "tex":
		return textOf(n)
	case "pre":
		return verbatim(textOf(n))
	case "img":
		return w.image(attributeOf(n, "src"))
	case "a":
		return w.link(n)
	case "table":
		return w.table(n)
	case "blockquote":
		return environment("quote", "", w.content(n))
	case "ul":
		return environment("itemize", "", w.content(n))
	case "ol":
		return environment("enumerate", "", w.content(n))
	case "li":
		return itemCommand(n) + " " + strings.TrimSpace(w.content(n)) + "\n"
	}
	return latexAround[n.Data][0] + w.content(n) + latexAround[n.Data][1]
}

// itemCommand writes the number itself in a list that does not start at 1.
func itemCommand(item *html.Node) string {
	number, err := strconv.Atoi(attributeOf(item.Parent, "start"))
	if err != nil {
		return `\item`
	}
	for before := item.PrevSibling; before != nil; before = before.PrevSibling {
		if before.Type == html.ElementNode {
			number++
		}
	}
	return fmt.Sprintf(`\item[%d.]`, number)
}

func (w latexWriter) link(n *html.Node) string {
	switch address := attributeOf(n, "href"); {
	case attributeOf(n, "role") == "doc-backlink": // from a footnote
		return ""
	case address == "" || address[0] == '#':
		return w.content(n)
	case strings.TrimPrefix(address, "mailto:") == textOf(n):
		return `\texttt{` + w.content(n) + "}"
	default:
		return w.content(n) + ` (\texttt{` + escapeLaTeX(address) + "})"
	}
}

func (w latexWriter) table(table *html.Node) string {
	var caption, rows string
	columns := 1
	for section := range table.ChildNodes() {
		if section.Data == "caption" {
			caption = w.content(section) + "\n\n"
			continue
		}
		for row := range section.ChildNodes() {
			if cells := w.cells(row); cells != nil {
				columns = max(columns, len(cells))
				rows += "{}" + strings.Join(cells, " & ") + " \\\\\n"
			}
		}
		if section.Data == "thead" {
			rows += "\\hline\n"
		}
	}
	return environment("center", "", caption+environment("tabular", "{"+strings.Repeat("l", columns)+"}", rows))
}

// cells puts empty cells after one that spans several columns.
func (w latexWriter) cells(row *html.Node) (cells []string) {
	for cell := range row.ChildNodes() {
		if cell.Type == html.ElementNode {
			span, _ := strconv.Atoi(attributeOf(cell, "colspan"))
			cells = append(cells, strings.Join(strings.Fields(w.content(cell)), " "))
			cells = append(cells, make([]string, max(span-1, 0))...)
		}
	}
	return cells
}

func textOf(parent *html.Node) string {
	var b strings.Builder
	for n := range parent.Descendants() {
		if n.Type == html.TextNode {
			b.WriteString(n.Data)
		}
	}
	return b.String()
}

func attributeOf(n *html.Node, key string) string {
	if i := slices.IndexFunc(n.Attr, func(a html.Attribute) bool { return a.Key == key }); i >= 0 {
		return n.Attr[i].Val
	}
	return ""
}

func environment(name, options, body string) string {
	return fmt.Sprintf("\\begin{%s}%s\n%s\n\\end{%[1]s}\n\n", name, options, strings.TrimRight(body, "\n"))
}

func verbatim(text string) string {
	return environment("verbatim", "", strings.ReplaceAll(text, `\end{verbatim}`, `\end {verbatim}`))
}
