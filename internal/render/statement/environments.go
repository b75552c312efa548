package statement

import (
	"html"
	"strconv"
	"strings"

	"github.com/onlinejudge/onlinejudge/internal/text/headings"
)

// environment renders what follows \begin.
func (w *textWriter) environment(outer *scanner) {
	written := outer.argument()
	body := w.body(written, outer)
	s := scanner{body}
	name := strings.TrimSuffix(written, "*")
	if has(grids, `\`+name) {
		w.inline(w.formula(`\begin{`+name+"}"+body+`\end{`+name+"}", true))
		return
	}
	if n, err := strconv.Atoi(environmentArguments()[`\`+name]); err == nil {
		s.skip(n)
	}
	switch name {
	case "itemize", "description", "compactitem", "shortitems":
		w.list(false, s)
	case "enumerate", "compactenum", "shortnums":
		w.list(true, s)
	case "tabular", "tabularx", "tabulary", "longtable":
		if written == "tabular*" {
			s.skip(1)
		}
		w.table(s)
	case "figure", "table", "algorithm":
		s.option()
		w.float(name, "figure", s.rest)
	case "wrapfigure", "wraptable":
		s.option()
		w.float(name[len("wrap"):], `figure class="wrapped `+widthClass(pageShare(s.argument()))+`"`, s.rest)
	case "minipage", "subfigure", "subtable":
		for range 3 {
			s.option()
		}
		// The width is rounded down, so that boxes that fit side by side on paper do so here.
		tag := `div class="box ` + widthClass(pageShare(s.argument())-0.049) + `"`
		if name == "minipage" {
			w.block(tag, s.rest)
		} else {
			w.float("subfigure", tag, s.rest)
		}
	case "center":
		w.block(`div class="center"`, s.rest)
	case "flushright":
		w.block(`div align="right"`, s.rest)
	case "quote", "quotation", "verse", "framed":
		w.block("blockquote", s.rest)
	case "mdframed", "tcolorbox":
		s.option()
		w.block("blockquote", s.rest)
	case "math":
		w.inline(w.formula(body, false))
	case "alltt":
		w.leafBlock("pre", w.inlineText("code", strings.ReplaceAll(strings.Trim(body, "\n"), "\n", `\newline{}`)))
	default:
		w.otherEnvironment(written, s.rest)
	}
}

// body reads the rest of an environment.
func (d *document) body(name string, s *scanner) string {
	text, stop := s.until(`\end`)
	if closed := s.argument(); stop == "" || closed != name {
		d.warn(`\begin{`+name+"}"+text, `\begin{%.40s} has no \end{%.40[1]s}: add it`, name)
	}
	return text
}

func (w *textWriter) otherEnvironment(name, body string) {
	switch command := `\` + name; {
	case has(sectionTitles, command):
		w.sectionTitle(command)
		w.block("", body)
	case has(switches, command):
		w.styled(switches()[command], body)
	case has(environmentArguments, command):
		w.block("", body)
	default:
		source := `\begin{minipage}{\textwidth}\begin{` + name + "}" + body + `\end{` + name + `}\end{minipage}`
		markup, err := w.draw(picture{source: source, preamble: w.preamble}, "drawn")
		if err != nil {
			w.warn(`\begin{`+name+"}", "the environment %.40s is not shown: %v", name, err)
			markup = notice("text")
		}
		w.outsideParagraph("")
		w.inline(markup)
		w.outsideParagraph("")
	}
}

func (w *textWriter) sectionTitle(command string) {
	w.leafBlock("h2", headings.In(w.source.Language, sectionTitles()[command]))
}

// float renders an environment that may have a caption. kind is the name of its counter.
func (w *textWriter) float(kind, tag, source string) {
	outer, outerNumber := w.floatKind, w.number
	w.floatKind = kind
	if kind != "subfigure" {
		w.numbers["subfigure"] = 0
	}
	w.block(tag, source)
	w.floatKind, w.number = outer, outerNumber
}

// caption numbers and renders the caption of a figure, table, algorithm or subfigure.
func (w *textWriter) caption(kind, text string) {
	w.numbers[kind]++
	n := w.numbers[kind]
	w.number = strconv.Itoa(n)
	label := headings.In(w.source.Language, strings.ToUpper(kind[:1])+kind[1:]) + " " + w.number + ": "
	if kind == "subfigure" {
		letter := string(rune('a' + (n-1)%26))
		w.number = strconv.Itoa(w.numbers["figure"]+1) + letter
		label = "(" + letter + ") "
	}
	w.block(`div class="caption"`, label+text)
}

// verbatim renders an environment such as lstlisting. raw is all of it after the word \begin.
func (w *textWriter) verbatim(raw string) {
	s := scanner{raw}
	name := s.argument()
	if !strings.HasPrefix(name, "verbatim") && strings.HasPrefix(s.rest, "[") {
		s.option()
	}
	if name == "minted" {
		s.argument()
	}
	text, isClosed := strings.CutSuffix(s.rest, `\end{`+name+"}")
	if !isClosed {
		w.omit(`\begin`+excerpt(raw), `the rest is not shown, since \end{%s} is missing: add it`, name)
		return
	}
	text = strings.TrimRight(text, blanks)
	if first, others, _ := strings.Cut(text, "\n"); strings.TrimSpace(first) == "" {
		text = others
	}
	w.leafBlock("pre", element("code", html.EscapeString(text)))
}
