package statement

import (
	"strconv"
	"strings"
)

// macro is a command of the statement's own. An environment is two, named `\begin NAME` and `\end NAME`.
type macro struct {
	arguments int
	// optional makes the first argument an option, with the default fallback.
	optional bool
	fallback string
	body     string
	// alias is the built-in command that \let made this one equal to.
	alias string
	// isHidden marks an environment whose text is a comment.
	isHidden bool
	// tex is its definition, for the pictures.
	tex string
}

// shadowedMacro is what a name meant before a definition in the group at a depth.
type shadowedMacro struct {
	depth      int
	name       string
	outer      macro
	wasDefined bool
}

// followGroups ends each definition with the group or the environment that it is in.
func (e *expander) followGroups(token string) {
	isEnvironment := func(command string) bool { // a verbatim one is a single token, with its end
		return strings.HasPrefix(token, command+"{") && strings.Count(token, `\`) == 1
	}
	if token == "{" || isEnvironment(`\begin`) {
		e.depth++
	} else if token == "}" || isEnvironment(`\end`) {
		e.depth = max(e.depth-1, 0)
	}
	for len(e.shadowed) > 0 && e.shadowed[len(e.shadowed)-1].depth > e.depth {
		last := e.shadowed[len(e.shadowed)-1]
		e.shadowed = e.shadowed[:len(e.shadowed)-1]
		delete(e.macros, last.name)
		if last.wasDefined {
			e.macros[last.name] = last.outer
			e.preamble = append(e.preamble, last.outer.tex)
		}
	}
}

// definition reads a definition, and reports whether name starts one.
func (e *expander) definition(name string) bool {
	s := e.top()
	start := s.rest
	read := func() string { return start[:len(start)-len(s.rest)] }
	switch name {
	case `\newcommand`, `\renewcommand`, `\providecommand`, `\DeclareRobustCommand`:
		s.take("*")
		defined := strings.TrimSpace(s.argument())
		m := s.macro()
		if _, found := e.macros[defined]; !found || name != `\providecommand` {
			e.define(defined, m, `\let`+defined+`\relax\newcommand`+read())
		}
	case `\def`, `\gdef`, `\edef`, `\xdef`:
		defined := s.argument()
		parameters, _ := s.until("{")
		body, _ := s.restOfGroup()
		n := strings.Count(parameters, "#")
		shadowed := e.shadowed
		e.define(defined, macro{arguments: min(n, 9), body: body}, `\def`+read())
		if name == `\gdef` || name == `\xdef` || e.last == `\global` {
			e.shadowed = shadowed
		}
		if len(strings.TrimSpace(parameters)) != 2*n { // only TeX can read arguments that have delimiters
			delete(e.macros, defined)
		}
	case `\let`:
		defined := s.argument()
		s.skipSpace()
		s.take("=")
		e.let(defined, s.argument())
	case `\DeclareMathOperator`:
		operator := `\operatorname`
		if s.take("*") {
			operator += "*"
		}
		defined := strings.TrimSpace(s.argument())
		body := operator + "{" + s.argument() + "}"
		e.define(defined, macro{body: body}, `\def`+defined+"{"+body+"}")
	case `\newenvironment`, `\renewenvironment`:
		s.take("*")
		defined := s.argument()
		m := s.macro()
		m.isHidden = strings.Contains(m.body, `\comment`) || strings.Contains(m.body, `\setbox`) ||
			strings.Contains(m.body, `\iffalse`)
		e.macros[`\end `+defined] = macro{body: s.argument() + "}"}
		e.define(`\begin `+defined, m, name+read())
	case `\excludecomment`, `\includecomment`:
		defined := s.argument()
		e.macros[`\begin `+defined] = macro{isHidden: name == `\excludecomment`}
		e.macros[`\end `+defined] = macro{body: "}"}
	default:
		return false
	}
	return true
}

// macro reads what follows the name in \newcommand.
func (s *scanner) macro() (m macro) {
	n, _ := strconv.Atoi(strings.TrimSpace(s.option()))
	m.arguments = min(n, 9)
	before := len(s.rest)
	m.fallback = s.option()
	m.optional = len(s.rest) < before
	m.body = s.argument()
	return m
}

// define keeps a macro, and its definition in TeX for the pictures.
func (e *expander) define(name string, m macro, tex string) {
	if !strings.HasPrefix(name, `\`) {
		return
	}
	if outer, wasDefined := e.macros[name]; e.depth > 0 && !strings.HasPrefix(name, `\begin `) {
		e.shadowed = append(e.shadowed, shadowedMacro{e.depth, name, outer, wasDefined})
	}
	m.tex = tex
	e.macros[name] = m
	e.preamble = append(e.preamble, tex)
}

func (e *expander) let(name, other string) {
	m, found := e.macros[other]
	if !found && strings.HasPrefix(other, `\`) {
		m.alias = other
	} else if !found {
		m.body = other
	}
	e.define(name, m, `\let`+name+"="+other)
	if value, isFlag := e.flags[other]; isFlag {
		e.flags[name] = value
	}
}

// call reads the arguments of a macro, and makes its body the next text to read.
func (e *expander) call(name string, m macro) {
	const costOfCall = 8
	var arguments []string
	longest := 0
	for i := range m.arguments {
		s := e.top()
		before := len(s.rest)
		var argument string
		if i > 0 || !m.optional {
			argument = s.argument()
		} else if argument = s.option(); len(s.rest) == before {
			argument = m.fallback
		}
		arguments = append(arguments, argument)
		longest = max(longest, len(argument))
	}
	if e.expanded <= maxExpansion {
		e.expanded += costOfCall + len(m.body) + strings.Count(m.body, "#")*longest
	}
	if e.expanded > maxExpansion {
		e.frames = e.frames[:1]
		e.omit("%.40s is not shown, since macros have made over 1 MiB of text: remove any that uses itself", name)
		return
	}
	body := substitute(m.body, arguments)
	if e.last == "^" || e.last == "_" || e.last == `\sqrt` {
		body = "{" + body + "}"
	}
	e.top() // drops the frames that have been read
	e.frames = append(e.frames, scanner{body})
}

// substitute puts the arguments in place of #1 to #9.
func substitute(body string, arguments []string) string {
	var b strings.Builder
	last := ""
	for s := (scanner{body}); s.rest != ""; {
		token := s.next()
		if token == "#" && !s.take("#") && s.rest != "" {
			if i := int(s.rest[0]) - '1'; i >= 0 && i < len(arguments) {
				s.next()
				token = arguments[i]
			}
		} else if strings.HasPrefix(token, `\url`) || strings.HasPrefix(token, `\href`) {
			var pairs []string // the token has the command's argument in it
			for i, argument := range arguments {
				pairs = append(pairs, "#"+strconv.Itoa(i+1), argument)
			}
			token = strings.NewReplacer(pairs...).Replace(token)
		}
		if token == "" {
			continue
		}
		if isLetter(token[0]) && isWord(last) {
			b.WriteByte(' ')
		}
		b.WriteString(token)
		last = token[max(strings.LastIndexByte(token, '\\'), 0):]
	}
	return b.String()
}

// setting reads a command that shows nothing and that pictures may need, and reports whether name is one.
func (e *expander) setting(name string) bool {
	if !has(settings, name) {
		return false
	}
	s := e.top()
	start := s.rest
	var arguments []string
	n, _ := strconv.Atoi(settings()[name])
	for range n {
		s.option()
		arguments = append(arguments, strings.TrimSpace(s.argument()))
	}
	if name == `\tikzstyle` {
		s.skipSpace()
		s.take("+")
		s.take("=")
		s.longOption()
	}
	tex := name + start[:len(start)-len(s.rest)]
	switch name {
	case `\definecolor`:
		e.defineColor(arguments[0], arguments[1], arguments[2])
	case `\colorlet`:
		if c, known := e.color(arguments[1]); known {
			e.colors[arguments[0]] = c
		}
	case `\graphicspath`:
		e.graphicsPaths = strings.FieldsFunc(arguments[0], func(r rune) bool { return r == '{' || r == '}' })
		e.graphicsPaths = e.graphicsPaths[:min(len(e.graphicsPaths), maxDepth)]
	case `\usepackage`:
		tex = `\IfFileExists{` + arguments[0] + `.sty}{` + tex + "}{}"
	case `\setlength`, `\addtolength`:
		tex = `\ifdefined` + arguments[0] + tex + `\fi`
	case `\setcounter`, `\addtocounter`:
		if strings.HasPrefix(arguments[0], "enum") {
			e.emit(name + "{}{" + arguments[1] + "}")
		}
		tex = `\ifcsname c@` + arguments[0] + `\endcsname` + tex + `\fi`
	}
	e.preamble = append(e.preamble, tex)
	return true
}
