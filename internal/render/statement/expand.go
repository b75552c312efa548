package statement

import (
	"strconv"
	"strings"
)

// The commands that the expander leaves for the renderers.
const (
	// pictureCommand has the index of one of the document's pictures as its argument.
	pictureCommand = `\judgepicture`
	// omittedCommand stands for text that is left out, of which the expander has warned.
	omittedCommand = `\judgeomitted`
)

// expander does what TeX does before it typesets: it replaces macros, and drops definitions and switched-off text.
// It also takes out the pictures, which only TeX itself can read.
type expander struct {
	*document
	// frames are the source, then the bodies of the macros that are being read.
	frames []scanner
	out    strings.Builder
	last   string // the last token in out
	// openConditionals counts those whose true branch is being read.
	openConditionals int
	// depth counts the open groups and environments, and shadowed has the macros to restore at their ends.
	depth    int
	shadowed []shadowedMacro

	text string
	// line is the line of text that its byte number counted is in.
	line, counted int
	lineStarts    []lineStart
	// isWhole tells a whole statement from one formula of a Markdown statement.
	isWhole bool
}

// expandStatement expands a LaTeX statement, and makes the result the text that warnings are looked up in.
func (d *document) expandStatement(source string) string {
	e := expander{document: d, text: emptyComments(source), isWhole: true}
	d.searched = e.run()
	d.lineStarts = e.lineStarts
	return d.searched
}

// expandFormula expands a formula of a Markdown statement. Its definitions hold for those that follow.
func (d *document) expandFormula(source string) string {
	e := expander{document: d, text: source}
	return e.run()
}

func (e *expander) run() string {
	e.frames = []scanner{{e.text}}
	e.line = 1
	for e.top().rest != "" {
		if len(e.frames) == 1 {
			e.noteLine()
		}
		switch token := e.top().next(); {
		case token == "%" && e.top().take("\n"):
			e.top().rest = strings.TrimLeft(e.top().rest, " \t")
			if strings.HasPrefix(e.top().rest, "\n") {
				e.emit("\n") // a blank line still ends the paragraph
			}
		case token[0] == '\\':
			e.command(token)
		default:
			e.emit(token)
		}
	}
	return e.out.String()
}

// top returns the innermost frame that has text left, or else the source.
func (e *expander) top() *scanner {
	for len(e.frames) > 1 && e.frames[len(e.frames)-1].rest == "" {
		e.frames = e.frames[:len(e.frames)-1]
	}
	return &e.frames[len(e.frames)-1]
}

// noteLine records that the output from here on comes from the line that the source is at.
func (e *expander) noteLine() {
	position := len(e.text) - len(e.frames[0].rest)
	if n := strings.Count(e.text[e.counted:position], "\n"); n > 0 {
		e.line += n
		e.lineStarts = append(e.lineStarts, lineStart{e.out.Len(), e.line})
	}
	e.counted = position
}

// sourceLine returns the line of the statement that is being expanded.
func (e *expander) sourceLine() int {
	if e.isWhole {
		return e.line
	}
	return e.lineOf(e.text)
}

// omit leaves a notice, and warns of it.
func (e *expander) omit(format string, args ...any) {
	e.warnAt(e.sourceLine, format, args...)
	e.emit(omittedCommand)
}

func (e *expander) emit(token string) {
	if isLetter(token[0]) && isWord(e.last) {
		e.out.WriteByte(' ') // keeps the letter out of the command's name
	}
	e.out.WriteString(token)
	e.last = token
	e.followGroups(token)
}

// isWord reports whether token is a command whose name is letters.
func isWord(token string) bool {
	return len(token) > 1 && token[0] == '\\' && isLetter(token[1]) && isLetter(token[len(token)-1])
}

func (e *expander) command(name string) {
	if m, found := e.macros[name]; found && m.alias == "" {
		e.call(name, m)
		return
	} else if found {
		name = m.alias
	}
	switch {
	case e.conditional(name), e.definition(name), e.setting(name):
	case name == `\begin`:
		e.begin(e.top().argument())
	case name == `\end`:
		e.end(e.top().argument())
	case name == `\tikz`:
		e.addPicture(name + e.top().tikzArguments())
	case name == `\begingroup` || name == `\bgroup`:
		e.emit("{")
	case name == `\endgroup` || name == `\egroup`:
		e.emit("}")
	case name == `\endinput`:
		e.frames = []scanner{{}}
	case name == `\comment` && !strings.HasPrefix(e.top().rest, "{"):
		e.readThrough(`\endcomment`, "")
	case !strings.HasPrefix(name, `\begin{comment}`):
		e.emit(name)
	}
}

func (e *expander) begin(name string) {
	m, isDefined := e.macros[`\begin `+name]
	switch {
	case m.isHidden || name == "comment":
		e.readThrough(`\end`, name)
	case isDefined:
		e.emit("{")
		e.call(`\begin{`+name+"}", m)
	case has(pictureEnvironments, `\`+name):
		e.addPicture(`\begin{` + name + "}" + e.readThrough(`\end`, name))
	case name != "document":
		e.emit(`\begin{` + name + "}")
	}
}

func (e *expander) end(name string) {
	switch m, isDefined := e.macros[`\end `+name]; {
	case isDefined:
		e.call(`\end{`+name+"}", m)
	case name == "document":
		e.frames = []scanner{{}}
	default:
		e.emit(`\end{` + name + "}")
	}
}

// readThrough returns the text, unexpanded, up to and including a command. With an environment's name, the command
// is the \end that closes it.
func (e *expander) readThrough(command, environment string) string {
	var b strings.Builder
	argument := ""
	if environment != "" {
		argument = "{" + environment + "}"
	}
	for depth := 0; e.top().rest != ""; {
		s := e.top()
		token := s.next()
		b.WriteString(token)
		if token != command && token != `\begin` {
			continue
		}
		s.skipSpace()
		switch {
		case !strings.HasPrefix(s.rest, argument):
		case token == command && depth == 0:
			s.take(argument)
			return b.String() + argument
		case token == command:
			depth--
		case environment != "":
			depth++
		}
	}
	e.omit(`the rest is not shown, since %s%.40s is missing: add it`, command, argument)
	return b.String()
}

func (e *expander) addPicture(source string) {
	line := 0
	if len(e.pictures) <= maxTeXRuns { // the lookup may be slow
		line = e.sourceLine()
	}
	e.emit(pictureCommand + "{" + strconv.Itoa(len(e.pictures)) + "}")
	e.pictures = append(e.pictures, picture{source: source, preamble: e.preamble, line: line})
}

// tikzArguments reads what follows \tikz: options, then a group or the text through a semicolon.
func (s *scanner) tikzArguments() string {
	start := s.rest
	s.longOption()
	s.skipSpace()
	if strings.HasPrefix(s.rest, "{") {
		s.argument()
	} else {
		s.until(";")
	}
	return start[:len(start)-len(s.rest)]
}

// emptyComments removes the text of each comment. It keeps the % and the line end, and so the numbers of the lines.
func emptyComments(source string) string {
	var b strings.Builder
	for s := (scanner{source}); s.rest != ""; {
		token := s.next()
		b.WriteString(token)
		if token == "%" {
			s.rest = s.rest[lengthThrough(s.rest, "\n"):]
			b.WriteString("\n")
		}
	}
	return b.String()
}
