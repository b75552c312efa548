package statement

import (
	"cmp"
	"html"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

var (
	relativeWidth = regexp.MustCompile(`width\s*=\s*([\d.]*)\s*\\(?:text|line|column)width`)
	unescapeURL   = strings.NewReplacer(`\%`, "%", `\#`, "#", `\&`, "&", `\_`, "_")
)

// latex renders twice, as a \ref may come before its \label.
func (d *document) latex(source string) (page string) {
	source = withoutComments(source)
	for range 2 {
		d.macros = map[string]macro{}
		d.numbers = map[string]int{}
		d.expanded = 0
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
	inTable     bool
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
	if style != "" {
		w.styles = append(w.styles, style)
		if w.inParagraph {
			w.out.WriteString("<" + style + ">")
		}
	}
}

// styled renders a TeX group in a style, which may be "".
func (w *textWriter) styled(style, source string) {
	if w.depth >= maxDepth {
		w.inline(html.EscapeString(source))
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
			w.restyle(own, switches[token])
		case token[0] == '\\':
			w.command(s.next(), &s)
		default:
			w.character(&s)
		}
	}
	w.restyle(outer, "")
	w.depth--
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
		source, _ := s.until("}")
		w.styled("", source)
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
		source, _ := s.until("$")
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

func (w *textWriter) command(name string, s *scanner) {
	source, isMacro := w.expand(name, s)
	switch symbol := cmp.Or(textSymbols[name], uprights[name], letters[name], operators[name]); {
	case isMacro:
		w.styled("", source)
	case has(styles, name):
		w.styled(styles[name], s.argument())
	case has(headings, name):
		s.take("*")
		s.option()
		w.leafBlock(headings[name], w.inlineText("", s.argument()))
	case has(sectionTitles, name):
		w.leafBlock("h2", sectionTitles[name])
	case has(textLayout, name):
		n, _ := strconv.Atoi(textLayout[name])
		s.skip(n)
	case has(textAccents, name):
		w.inline(w.accented(name, strings.TrimSpace(s.argument())))
	case symbol != "":
		w.inline(html.EscapeString(symbol))
		// The space after a letter such as \o only ends its name.
		if len(name) <= len(`\ae`) && has(textSymbols, name) && isLetter(name[1]) {
			s.take(" ")
		}
	case name == `\,`:
		w.inline("\u202f")
	case has(mathSpaces, name) || strings.TrimSpace(name) == `\` || name == `\hfill`:
		w.inline(" ")
	default:
		w.specialCommand(name, s)
	}
}

func (w *textWriter) accented(accent, letter string) string {
	switch letter {
	case "":
		return html.EscapeString(accent[1:]) // \~{} and \^{} are the signs themselves
	case `\i`:
		letter = "i"
	}
	return norm.NFC.String(w.inlineText("", letter) + textAccents[accent])
}

// specialCommand renders the commands that are in none of the tables.
func (w *textWriter) specialCommand(name string, s *scanner) {
	switch name {
	case `\\`, `\newline`, `\linebreak`:
		s.skipRowGap()
		if w.inParagraph {
			w.inline("<br>")
		}
	case `\par`, `\item`:
		w.outsideParagraph("")
	case `\hspace`:
		s.skip(1)
		w.inline(" ")
	case `\(`, `\[`:
		source, _ := s.until(`\)`, `\]`)
		w.inline(w.formula(source, name == `\[`))
	case `\ensuremath`:
		w.inline(w.formula(s.argument(), false))
	case `\begin`:
		w.environment(s.argument(), s.body())
	case `\newcommand`, `\renewcommand`, `\providecommand`, `\def`:
		w.define(s)
	case `\iffalse`:
		s.until(`\else`, `\fi`)
	case `\ifplastex`:
		source, stop := s.until(`\else`, `\fi`)
		w.styled("", source)
		if stop == `\else` {
			s.until(`\fi`)
		}
	case `\footnote`:
		w.inline(" " + element("small", "("+w.inlineText("", s.argument())+")"))
	case `\exmp`:
		for range 2 {
			w.leafBlock("pre", html.EscapeString(strings.Trim(s.argument(), "\n")))
		}
	case `\includegraphics`:
		s.take("*")
		class := ""
		if found := relativeWidth.FindStringSubmatch(s.option()); found != nil {
			class = widthClass(cmp.Or(found[1], "1"))
		}
		w.inline(w.image(strings.TrimSpace(s.argument()), "", class))
	case `\illustration`:
		s.option()
		w.outsideParagraph(`<figure class="illustration ` + widthClass(s.argument()) + `">`)
		w.inline(w.image(strings.TrimSpace(s.argument()), "", ""))
		w.block("figcaption", s.argument())
		w.outsideParagraph("</figure>")
	case `\caption`:
		s.take("*")
		s.option()
		kind := "Figure"
		if w.inTable {
			kind = "Table"
		}
		w.numbers[kind]++
		w.number = strconv.Itoa(w.numbers[kind])
		w.block(`div class="caption"`, kind+" "+w.number+": "+s.argument())
	case `\label`:
		w.labels[s.argument()] = w.number
	case `\ref`, `\eqref`, `\autoref`, `\cref`:
		label := s.argument()
		w.inline(html.EscapeString(cmp.Or(w.labels[label], label)))
	default:
		w.rawOrUnknownCommand(name, s)
	}
}

// widthClass rounds a share of the page to tenths, as there can be no inline style.
func widthClass(share string) string {
	value, err := strconv.ParseFloat(strings.TrimSpace(share), 64)
	if err != nil {
		value = 0.3
	}
	return "w" + strconv.Itoa(min(max(int(value*10+0.5), 1), 10))
}

// rawOrUnknownCommand renders a command whose token includes its argument (see [scanner.peek]),
// or an unknown command.
func (w *textWriter) rawOrUnknownCommand(token string, s *scanner) {
	raw := strings.TrimLeftFunc(token[1:], func(r rune) bool { return r < utf8.RuneSelf && isLetter(byte(r)) })
	name := strings.TrimSuffix(token, raw)
	switch {
	case raw != "" && name == `\url`:
		target := unescapeURL.Replace(strings.Trim(raw, "{}"))
		w.inline(element(w.link(target), html.EscapeString(target)))
	case raw != "" && name == `\href`:
		w.inline(element(w.link(unescapeURL.Replace(strings.Trim(raw, "{}"))), w.inlineText("", s.argument())))
	case raw != "" && name == `\begin`:
		w.verbatim(raw)
	case raw != "" && (name == `\verb` || name == `\lstinline`):
		if len(raw) > 2 && raw[0] == '*' && raw[len(raw)-1] != '*' {
			raw = raw[1:]
		}
		_, size := utf8.DecodeRuneInString(raw)
		closing := strings.Replace(raw[:size], "{", "}", 1)
		w.inline(element("code", html.EscapeString(strings.TrimSuffix(raw[size:], closing))))
	case !strings.HasPrefix(s.rest, "{") || strings.HasPrefix(s.rest, "{}"):
		w.inline(html.EscapeString(token))
	default:
		w.styled("", s.argument())
		for strings.HasPrefix(s.rest, "{") {
			w.inline(" ")
			w.styled("", s.argument())
		}
	}
}
