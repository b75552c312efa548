package statement

import (
	"cmp"
	"html"
	"regexp"
	"strconv"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

var (
	relativeWidth = regexp.MustCompile(`width\s*=\s*([\d.]*)\s*\\(?:text|line|column)width`)
	unescapeURL   = strings.NewReplacer(`\%`, "%", `\#`, "#", `\&`, "&", `\_`, "_")
)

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
	case `\nextsample`:
		w.outsideParagraph(nextSampleMark)
	case `\remainingsamples`:
		w.outsideParagraph(remainingSamplesMark)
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
