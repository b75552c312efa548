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
		d.macros, d.numbers, d.expanded = map[string]macro{}, map[string]int{}, 0
		w := textWriter{document: d}
		w.block("", source)
		page = w.out.String()
	}
	return page
}

// phrase renders text for a place that can hold no paragraph.
func (d *document) phrase(style, source string) string {
	w := textWriter{document: d, flat: true, inParagraph: true}
	w.styled(style, source)
	return w.out.String()
}

// textWriter renders LaTeX's text. A style may span paragraphs, so each paragraph opens it anew.
type textWriter struct {
	*document
	out               strings.Builder
	styles            []string
	flat, inParagraph bool
	inTable           bool
}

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

// between ends the paragraph, and writes the tags of a block.
func (w *textWriter) between(markup string) {
	if w.flat {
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

// leaf writes a block that holds no paragraphs.
func (w *textWriter) leaf(tag, markup string) {
	if w.flat {
		w.inline(markup)
	} else {
		w.between(element(tag, markup))
	}
}

func (w *textWriter) block(tag, source string) {
	start, end := "", ""
	if tag != "" {
		start, end = "<"+tag+">", endTag(tag)
	}
	w.between(start)
	w.styled("", source)
	w.between(end)
}

// restyle ends all styles but the first n, and starts another unless it is "".
func (w *textWriter) restyle(n int, style string) {
	for ; len(w.styles) > n; w.styles = w.styles[:len(w.styles)-1] {
		if w.inParagraph {
			w.out.WriteString(endTag(w.styles[len(w.styles)-1]))
		}
	}
	if style != "" {
		if w.styles = append(w.styles, style); w.inParagraph {
			w.out.WriteString("<" + style + ">")
		}
	}
}

// styled renders a group.
func (w *textWriter) styled(style, source string) {
	if w.depth >= maxDepth {
		w.inline(html.EscapeString(source))
		return
	}
	w.depth++
	outer := len(w.styles)
	w.restyle(outer, style)
	for s, own := (scanner{source}), len(w.styles); s.rest != ""; {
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
		if s.rest = strings.TrimLeft(s.rest, " \t\r"); s.take("\n") {
			w.between("")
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
		w.leaf(headings[name], w.phrase("", s.argument()))
	case has(parts, name):
		w.leaf("h2", parts[name])
	case has(textLayout, name):
		n, _ := strconv.Atoi(textLayout[name])
		s.skip(n)
	case has(textAccents, name):
		w.inline(w.accented(name, strings.TrimSpace(s.argument())))
	case symbol != "":
		// The space after a letter such as \o only ends its name.
		if w.inline(html.EscapeString(symbol)); len(name) <= len(`\ae`) && has(textSymbols, name) && isLetter(name[1]) {
			s.take(" ")
		}
	case name == `\,`:
		w.inline("\u202f")
	case has(mathSpaces, name) || strings.TrimSpace(name) == `\` || name == `\hfill`:
		w.inline(" ")
	default:
		w.construct(name, s)
	}
}

func (w *textWriter) accented(accent, letter string) string {
	switch letter {
	case "":
		return html.EscapeString(accent[1:]) // \~{} and \^{} are the signs themselves
	case `\i`:
		letter = "i"
	}
	return norm.NFC.String(w.phrase("", letter) + textAccents[accent])
}

func (w *textWriter) construct(name string, s *scanner) {
	switch name {
	case `\\`, `\newline`, `\linebreak`:
		if s.skipRowGap(); w.inParagraph {
			w.inline("<br>")
		}
	case `\par`, `\item`:
		w.between("")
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
		if w.styled("", source); stop == `\else` {
			s.until(`\fi`)
		}
	case `\footnote`:
		w.inline(" " + element("small", "("+w.phrase("", s.argument())+")"))
	case `\exmp`:
		for range 2 {
			w.leaf("pre", html.EscapeString(strings.Trim(s.argument(), "\n")))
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
		w.between(`<figure class="illustration ` + widthClass(s.argument()) + `">`)
		w.inline(w.image(strings.TrimSpace(s.argument()), "", ""))
		w.block("figcaption", s.argument())
		w.between("</figure>")
	case `\caption`:
		s.take("*")
		s.option()
		kind := map[bool]string{false: "Figure", true: "Table"}[w.inTable]
		w.numbers[kind]++
		w.number = strconv.Itoa(w.numbers[kind])
		w.block(`div class="caption"`, kind+" "+w.number+": "+s.argument())
	case `\label`:
		w.labels[s.argument()] = w.number
	case `\ref`, `\eqref`, `\autoref`, `\cref`:
		label := s.argument()
		w.inline(html.EscapeString(cmp.Or(w.labels[label], label)))
	default:
		w.other(name, s)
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

// other renders a token that came with its argument, or an unknown command.
func (w *textWriter) other(token string, s *scanner) {
	n := len(token) - len(strings.TrimLeftFunc(token[1:], func(r rune) bool { return r < utf8.RuneSelf && isLetter(byte(r)) }))
	switch name, raw := token[:n], token[n:]; {
	case raw != "" && name == `\url`:
		target := unescapeURL.Replace(strings.Trim(raw, "{}"))
		w.inline(element(w.link(target), html.EscapeString(target)))
	case raw != "" && name == `\href`:
		w.inline(element(w.link(unescapeURL.Replace(strings.Trim(raw, "{}"))), w.phrase("", s.argument())))
	case raw != "" && name == `\begin`:
		w.verbatim(raw)
	case raw != "" && (name == `\verb` || name == `\lstinline`):
		if len(raw) > 2 && raw[0] == '*' && raw[len(raw)-1] != '*' {
			raw = raw[1:]
		}
		_, size := utf8.DecodeRuneInString(raw)
		w.inline(element("code", html.EscapeString(strings.TrimSuffix(raw[size:], strings.Replace(raw[:size], "{", "}", 1)))))
	case !strings.HasPrefix(s.rest, "{") || strings.HasPrefix(s.rest, "{}"):
		w.inline(html.EscapeString(token))
	default:
		for w.styled("", s.argument()); strings.HasPrefix(s.rest, "{"); w.styled("", s.argument()) {
			w.inline(" ")
		}
	}
}
