package statement

import (
	"html"
	"strconv"
	"strings"
)

func (w *textWriter) environment(name, body string) {
	s := scanner{body}
	name = strings.TrimSuffix(name, "*")
	if n := environmentArguments[name]; n > 0 {
		s.skip(n)
	}
	if _, isMath := grids[name]; isMath {
		w.inline(w.formula(`\begin{`+name+"}"+body+`\end{`+name+"}", true))
		return
	}
	switch name {
	case "itemize", "description", "compactitem", "shortitems":
		w.list("ul", s)
	case "enumerate", "compactenum", "shortnums":
		w.list("ol", s)
	case "tabular", "tabularx", "longtable":
		w.table(s)
	case "figure", "wrapfigure", "subfigure", "table":
		s.option()
		w.inTable = name == "table"
		w.block("figure", s.rest)
	case "center":
		w.block(`div class="center"`, s.rest)
	case "quote", "quotation":
		w.block("blockquote", s.rest)
	default:
		if heading := sectionTitles[`\`+name]; heading != "" {
			w.leafBlock("h2", heading)
		}
		w.block("", s.rest)
	}
}

func (w *textWriter) list(tag string, s scanner) {
	s.option()
	item, stop := s.until(`\item`)
	w.block("", item)
	w.outsideParagraph("<" + tag + ">")
	for stop != "" {
		label := s.option()
		item, stop = s.until(`\item`)
		if label == "" {
			w.block("li", item)
		} else {
			w.block(`li class="labelled"`, `\textbf{`+label+"} "+item)
		}
	}
	w.outsideParagraph(endTag(tag))
}

func (w *textWriter) table(s scanner) {
	s.option()
	var aligns []string
	for columns := (scanner{s.argument()}); columns.rest != ""; {
		if token := columns.next(); token == "{" {
			columns.until("}")
		} else if isLetter(token[0]) {
			aligns = append(aligns, map[string]string{"c": "center", "r": "right"}[token])
		}
	}
	w.outsideParagraph("<table><tbody>")
	for _, row := range s.cells() {
		w.outsideParagraph("<tr>")
		column := 0
		for _, cell := range row {
			tag := "td"
			span := 1
			if before, after, found := strings.Cut(cell, `\multicolumn`); found && !strings.Contains(before, "{") {
				c := scanner{after}
				span, _ = strconv.Atoi(c.argument())
				span = min(max(span, 1), 100)
				c.argument() // the alignment
				tag = `td align="center"` + attribute("colspan", strconv.Itoa(span))
				cell = before + c.rest
			} else if column < len(aligns) {
				tag += attribute("align", aligns[column])
			}
			w.block(tag, cell)
			column += span
		}
		w.outsideParagraph("</tr>")
	}
	w.outsideParagraph("</tbody></table>")
}

// verbatim renders an environment such as lstlisting. raw is all of it after the word \begin.
func (w *textWriter) verbatim(raw string) {
	s := scanner{raw}
	name := s.argument()
	if name == "comment" {
		return
	}
	if !strings.HasPrefix(name, "verbatim") && strings.HasPrefix(s.rest, "[") {
		s.option()
	}
	if name == "minted" {
		s.argument()
	}
	text := strings.TrimRight(strings.TrimSuffix(s.rest, `\end{`+name+"}"), blanks)
	if first, others, _ := strings.Cut(text, "\n"); strings.TrimSpace(first) == "" {
		text = others
	}
	w.leafBlock("pre", element("code", html.EscapeString(text)))
}
