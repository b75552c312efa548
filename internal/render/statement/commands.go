package statement

import (
	"cmp"
	"html"
	"strconv"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"github.com/onlinejudge/onlinejudge/internal/text/headings"
)

func (w *textWriter) command(name string, s *scanner) {
	switch symbol := cmp.Or(textSymbols()[name], uprights()[name], letters()[name], operators()[name]); {
	case has(styles, name):
		w.styled(styles()[name], s.argument())
	case has(sectionCommands, name):
		s.take("*")
		s.option()
		w.number = "" // headings show no number for a \ref to give
		w.leafBlock(sectionCommands()[name], w.inlineText("", s.argument()))
	case has(sectionTitles, name):
		w.sectionTitle(name)
	case has(textLayout, name):
		n, _ := strconv.Atoi(textLayout()[name])
		s.skip(n)
	case has(tableRules, name):
		s.skipRule(name)
	case has(lengths, name):
		s.skipLength()
	case has(boxes, name):
		n, _ := strconv.Atoi(boxes()[name])
		s.skip(n)
		s.option()
		s.option()
		w.styled("", s.argument())
	case has(textAccents, name):
		w.inline(w.accented(name, strings.TrimSpace(s.argument())))
	case symbol != "":
		w.inline(html.EscapeString(symbol))
		// The space after a character such as \o or \textbackslash only ends its name.
		isCharacter := len(name) <= len(`\ae`) || strings.HasPrefix(name, `\text`)
		if isCharacter && has(textSymbols, name) && isLetter(name[1]) {
			s.take(" ")
		}
	case name == `\,` || name == `\thinspace`:
		w.inline("\u202f")
	case has(mathSpaces, name) || strings.TrimSpace(name) == `\` || name == `\hfill` || name == `\space`:
		w.inline(" ")
	case w.figureCommand(name, s), w.contestCommand(name, s):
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
	return norm.NFC.String(w.inlineText("", letter) + textAccents()[accent])
}

// specialCommand renders the commands of LaTeX and its common packages that are in none of the tables.
func (w *textWriter) specialCommand(name string, s *scanner) {
	switch name {
	case `\\`, `\newline`, `\linebreak`:
		s.take("*")
		s.skipRowGap()
		if w.inParagraph {
			w.inline("<br>")
		}
	case `\par`, `\item`:
		w.outsideParagraph("")
	case `\hspace`, `\phantom`, `\hphantom`:
		s.skip(1)
		w.inline(" ")
	case `\hrule`, `\hrulefill`:
		w.outsideParagraph("<hr>")
	case `\(`, `\[`:
		w.inline(w.formula(w.mathUntil(name, s, `\)`, `\]`), name == `\[`))
	case `\ensuremath`:
		w.inline(w.formula(s.argument(), false))
	case `\num`, `\numprint`, `\SI`, `\qty`, `\si`, `\unit`:
		w.inline(w.formula(quantity(name, s), false))
	case `\begin`:
		w.environment(s)
	case `\end`:
		closed := s.argument()
		w.warn(`\end{`+closed+"}"+excerpt(s.rest), `\end{%.40s} has no \begin: remove it`, closed)
	case `\footnote`, `\footnotetext`:
		s.option()
		w.inline(" " + element("small", "("+w.inlineText("", s.argument())+")"))
	case `\textcolor`:
		w.styled(colorStyle(w.readColor(s)), s.argument())
	case `\enquote`:
		w.styled("", "“"+s.argument()+"”")
	case `\texorpdfstring`:
		w.styled("", s.argument())
		s.argument()
	case `\centerline`:
		w.block(`div class="center"`, s.argument())
	case `\epigraph`:
		w.block(`blockquote class="epigraph"`, s.argument()+`\par--- `+s.argument())
	case `\char`, `\symbol`:
		w.inline(html.EscapeString(s.characterCode()))
	case `\setcounter`, `\addtocounter`:
		w.setItem(name, s)
	case `\label`:
		w.labels[s.argument()] = w.number
	case `\ref`, `\eqref`, `\autoref`, `\cref`, `\Cref`:
		w.reference(s.argument())
	default:
		w.rawCommand(name, s)
	}
}

// figureCommand renders a command for figures and captions, and reports whether name is one.
func (w *textWriter) figureCommand(name string, s *scanner) bool {
	switch name {
	case pictureCommand:
		w.inline(w.picture(s.argument()))
	case `\includegraphics`, `\includesvg`:
		s.take("*")
		options := w.graphicsOptions(s.option())
		w.inline(w.image(strings.TrimSpace(s.argument()), options))
	case `\illustration`:
		s.option()
		w.outsideParagraph(`<figure class="illustration ` + widthClass(pageShare(s.argument())) + `">`)
		w.inline(w.image(strings.TrimSpace(s.argument()), imageOptions{}))
		w.block("figcaption", s.argument())
		w.outsideParagraph("</figure>")
	case `\subfigure`, `\subfloat`:
		caption := s.option()
		w.outsideParagraph(`<div class="box">`)
		w.styled("", s.argument())
		w.caption("subfigure", caption)
		w.outsideParagraph("</div>")
	case `\caption`, `\captionof`, `\subcaption`:
		kind := cmp.Or(w.floatKind, "figure")
		isStarred := s.take("*")
		if name == `\captionof` && s.argument() == "table" {
			kind = "table"
		}
		s.option()
		if isStarred {
			w.block(`div class="caption"`, s.argument())
		} else {
			w.caption(kind, s.argument())
		}
	default:
		return false
	}
	return true
}

// contestCommand renders a command of the ICPC format, BAPCtools or Polygon, and reports whether name is one.
func (w *textWriter) contestCommand(name string, s *scanner) bool {
	switch name {
	case `\nextsample`:
		w.samples(nextSampleMark)
	case `\remainingsamples`:
		w.samples(remainingSamplesMark)
	case `\exmpfile`:
		s.skip(2)
		w.samples(nextSampleMark)
	case `\exmp`:
		for range 2 {
			w.leafBlock("pre", html.EscapeString(unescapeSigns(strings.Trim(s.argument(), "\n"))))
		}
	case `\problemname`:
		if s.skipSpace(); strings.HasPrefix(s.rest, "{") {
			s.argument()
		}
	case `\Subtask`:
		w.leafBlock("h3", "Subtask "+w.inlineText("", s.argument()))
	case `\SubtaskWithCost`:
		w.leafBlock("h3", "Subtask "+w.inlineText("", s.argument()+" ("+s.argument()+" points)"))
	case `\langinput`, `\langoutput`, `\langinteraction`, `\langexplanation`:
		word := name[len(`\lang`):]
		w.inline(headings.In(w.source.Language, strings.ToUpper(word[:1])+word[1:]))
	default:
		value, known := w.problemValue(name)
		if known {
			w.inline(html.EscapeString(value))
		}
		return known
	}
	return true
}

// problemValue returns what one of BAPCtools' commands for the problem's own settings stands for.
func (d *document) problemValue(name string) (value string, known bool) {
	switch name {
	case `\problemyamlname`, `\problemtitle`:
		return d.source.Title, true
	case `\problemlabel`:
		return d.problem.Label, true
	case `\timelimit`:
		return strconv.FormatFloat(d.problem.Limits.Time.Seconds(), 'f', -1, 64), d.problem.Limits.Time > 0
	}
	return "", false
}

// samples ends the paragraph, and marks the place for samples.
func (w *textWriter) samples(mark string) {
	w.outsideParagraph("")
	w.out.WriteString(mark)
}

// rawCommand renders a command whose token includes its argument (see [scanner.peek]), or an unknown command.
func (w *textWriter) rawCommand(token string, s *scanner) {
	raw := strings.TrimLeftFunc(token[1:], func(r rune) bool { return r < utf8.RuneSelf && isLetter(byte(r)) })
	name := strings.TrimSuffix(token, raw)
	switch {
	case raw != "" && name == `\url`:
		target := unescapeURL(raw)
		w.inline(element(w.link(target), html.EscapeString(target)))
	case raw != "" && name == `\href`:
		w.inline(element(w.link(unescapeURL(raw)), w.inlineText("", s.argument())))
	case raw != "" && name == `\begin`:
		w.verbatim(raw)
	case raw != "" && (name == `\verb` || name == `\lstinline` || name == `\path`):
		if len(raw) > 2 && raw[0] == '*' && raw[len(raw)-1] != '*' {
			raw = raw[1:]
		}
		_, size := utf8.DecodeRuneInString(raw)
		closing := strings.Replace(raw[:size], "{", "}", 1)
		w.inline(verbatimCode(strings.TrimSuffix(raw[size:], closing)))
	case token == omittedCommand:
		w.inline(notice("text"))
	default:
		w.unknownCommand(token, s)
	}
}

func unescapeURL(raw string) string { return unescapeSigns(strings.Trim(raw, "{}")) }

// unescapeSigns drops the backslash before each sign that TeX would otherwise act on.
func unescapeSigns(text string) string {
	return strings.NewReplacer(`\%`, "%", `\#`, "#", `\&`, "&", `\_`, "_", `\$`, "$", `\{`, "{", `\}`, "}").Replace(text)
}

// unknownCommand leaves a notice. The arguments are left out too, since the command may be one that hides them.
func (w *textWriter) unknownCommand(name string, s *scanner) {
	written := name + excerpt(s.rest)
	switch name {
	case `\input`, `\include`, `\verbatiminput`, `\VerbatimInput`, `\lstinputlisting`, `\displaysample`:
		file := s.fileName()
		w.omit(written, "the file %.80q is not shown: %s", file,
			cmp.Or(w.source.Unread(file), "write its path in the command itself"))
		return
	case `\constant`:
		w.omit(written, "the constant %.40q is not shown: define it under constants in problem.yaml", s.argument())
		return
	case `\timelimit`:
		w.omit(written, `\timelimit is not shown, since the problem states no time limit: give it one`)
	default:
		w.omit(written, `the command %.40s is not known, so it and its arguments are not shown: `+
			`define it with \newcommand`, name)
	}
	s.skipArguments()
}

// omit leaves a notice, and warns of it at the text written.
func (w *textWriter) omit(written, format string, args ...any) {
	w.warn(written, format, args...)
	w.inline(notice("text"))
}

// quantity reads the arguments of a command of siunitx, and returns them as maths.
func quantity(name string, s *scanner) string {
	option := s.option()
	var number, unit string
	if name == `\numprint` && option != "" {
		unit = `\,\mathrm{` + option + "}"
	}
	if name != `\si` && name != `\unit` {
		number = groupDigits(strings.TrimSpace(s.argument()))
	}
	if name != `\num` && name != `\numprint` {
		unit = `\,\mathrm{`
		for u := (scanner{s.argument()}); u.rest != ""; {
			token := u.next()
			unit += cmp.Or(unitSymbols()[token], token)
			if len(unit) > maxOption {
				break
			}
		}
		unit += "}"
	}
	return number + unit
}

// groupDigits writes a number as siunitx does: 100000 in groups of three digits, and 2e5 with a power of ten.
func groupDigits(number string) string {
	if mantissa, exponent, found := strings.Cut(number, "e"); found && !strings.Contains(number, `\`) {
		return strings.TrimPrefix(mantissa+`\times10^{`+exponent+"}", `\times`)
	}
	if len(number) > 4 && len(number) < maxOption && strings.Trim(number, "0123456789") == "" {
		for i := len(number) - 3; i > 0; i -= 3 {
			number = number[:i] + `\,` + number[i:]
		}
	}
	return number
}

// verbatimCode renders text within a line, and keeps a run of spaces from being shown as one.
func verbatimCode(text string) string {
	if strings.Contains(text, "  ") {
		return element(`code class="spaced"`, html.EscapeString(text))
	}
	return element("code", html.EscapeString(text))
}
