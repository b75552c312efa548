package statement

import (
	"html"
	"slices"
	"strings"
)

// maxStyles bounds the styles that are open at once, since each paragraph opens them all again.
const maxStyles = 8

const tooDeep = "text that is nested over 40 levels deep is not shown: close the groups before it"

// latex renders twice, as a \ref may come before its \label.
func (d *document) latex(source string) (page string) {
	source = d.expandStatement(source)
	for pass := range 2 {
		d.isLastPass = pass == 1
		d.numbers = map[string]int{}
		d.number = d.problem.Label
		d.shownBytes = 0
		d.lastItem = 0
		w := textWriter{document: d}
		w.block("", source)
		page = w.out.String()
	}
	return page
}

// inlineText renders text for a place that can hold no paragraph.
func (d *document) inlineText(style, source string) string {
	w := textWriter{document: d, inlineOnly: true, inParagraph: true}
	w.styled(style, source)
	return w.out.String()
}

// textWriter renders LaTeX's text. A style may span paragraphs, so each paragraph opens it anew.
type textWriter struct {
	*document
	out         strings.Builder
	styles      []string // the tags of the open styles, outermost first
	inlineOnly  bool     // no paragraphs or other blocks may be written
	inParagraph bool
	floatKind   string // the counter of the captions here
}

// inline writes markup within a paragraph, and opens one if none is open.
func (w *textWriter) inline(markup string) {
	if !w.inParagraph {
		if strings.Trim(markup, blanks) == "" {
			return
		}
		w.inParagraph = true
		w.out.WriteString("<p>")
		for _, style := range w.styles {
			w.out.WriteString("<" + style + ">")
		}
	}
	w.out.WriteString(markup)
}

// outsideParagraph ends any open paragraph, and then writes markup.
func (w *textWriter) outsideParagraph(markup string) {
	if w.inlineOnly {
		w.out.WriteString(" ")
		return
	}
	if w.inParagraph {
		w.inParagraph = false
		for _, style := range slices.Backward(w.styles) {
			w.out.WriteString(endTag(style))
		}
		w.out.WriteString("</p>")
	}
	w.out.WriteString(markup)
}

// leafBlock writes a block that holds no paragraphs.
func (w *textWriter) leafBlock(tag, markup string) {
	if w.inlineOnly {
		w.inline(markup)
	} else {
		w.outsideParagraph(element(tag, markup))
	}
}

// block renders source as paragraphs within tag, which may be "".
func (w *textWriter) block(tag, source string) {
	start, end := "", ""
	if tag != "" {
		start, end = "<"+tag+">", endTag(tag)
	}
	w.outsideParagraph(start)
	w.styled("", source)
	w.outsideParagraph(end)
}

// restyle ends all styles but the first n, and starts another unless it is "".
func (w *textWriter) restyle(n int, style string) {
	for len(w.styles) > n {
		last := len(w.styles) - 1
		if w.inParagraph {
			w.out.WriteString(endTag(w.styles[last]))
		}
		w.styles = w.styles[:last]
	}
	if style != "" && len(w.styles) < maxStyles {
		w.styles = append(w.styles, style)
		if w.inParagraph {
			w.out.WriteString("<" + style + ">")
		}
	}
}

// styled renders a TeX group in a style, which may be "".
func (w *textWriter) styled(style, source string) {
	if w.depth >= maxDepth {
		w.omit(source, tooDeep)
		return
	}
	w.depth++
	outer := len(w.styles)
	w.restyle(outer, style)
	own := len(w.styles)
	s := scanner{source}
	for s.rest != "" {
		switch token := s.peek(); {
		case has(switches, token):
			s.next()
			s.rest = strings.TrimLeft(s.rest, " ")
			if len(token) == len(`\bf`) && token != `\em` || switches()[token] == "" {
				w.restyle(own, "") // TeX's old commands for fonts replace each other
			}
			w.restyle(max(own, min(len(w.styles), maxStyles-1)), switches()[token])
		case token == `\color`:
			s.next()
			w.restyle(max(own, min(len(w.styles), maxStyles-1)), colorStyle(w.readColor(&s)))
		case token[0] == '\\':
			w.command(s.next(), &s)
		default:
			w.character(&s)
		}
	}
	w.restyle(outer, "")
	w.depth--
}

// mathUntil reads a formula, whose opening mark has been read, up to the closing one.
func (d *document) mathUntil(opening string, s *scanner, closing ...string) string {
	source, stop := s.until(closing...)
	if stop == "" {
		d.warn(opening+source, "the formula that starts with %s has no end: close it", opening)
	}
	return source
}

func (w *textWriter) character(s *scanner) {
	for _, pair := range ligatures {
		if s.rest[0] == pair[0][0] && !slices.Contains(w.styles, "code") && s.take(pair[0]) {
			w.inline(pair[1])
			return
		}
	}
	switch token := s.next(); token {
	case "{":
		source, isClosed := s.restOfGroup()
		if !isClosed {
			w.warn(token+source, "a { has no }: add it")
		}
		w.styled("", source)
	case "}":
		w.warn(token+excerpt(s.rest), `a } has no {: remove it, or write \}`)
	case "~":
		w.inline("\u00a0")
	case "$":
		// $ and Polygon's $$$ open inline maths; $$ and $$$$$$ open display maths.
		more := ""
		for _, run := range []string{"$$$$$", "$$", "$"} {
			if more == "" && s.take(run) {
				more = run
			}
		}
		source := w.mathUntil(token+more, s, "$")
		s.take(more)
		w.inline(w.formula(source, len(more)%2 == 1))
	case "\n":
		s.rest = strings.TrimLeft(s.rest, " \t\r")
		if s.take("\n") {
			w.outsideParagraph("")
		} else {
			w.inline("\n")
		}
	default:
		w.inline(html.EscapeString(token))
	}
}
