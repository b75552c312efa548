package statement

import (
	"strconv"
	"strings"
)

// conditional handles \if…, \else, \fi and the commands that set a flag. It reports whether name is one of them.
func (e *expander) conditional(name string) bool {
	switch {
	case name == `\newif`:
		flag := e.top().argument()
		e.flags[flag] = false
		e.preamble = append(e.preamble, name+flag)
	case name == `\else` && e.openConditionals > 0:
		e.openConditionals--
		e.skipBranch(false)
	case name == `\fi`:
		e.openConditionals = max(e.openConditionals-1, 0)
	case name == `\unless`:
		e.branch(e.top().argument(), false)
	case e.isConditional(name):
		e.branch(name, true)
	default:
		return e.setFlag(name, "true") || e.setFlag(name, "false")
	}
	return true
}

// setFlag handles \Xtrue or \Xfalse, for a flag \ifX.
func (e *expander) setFlag(name, value string) bool {
	stem, found := strings.CutSuffix(name[1:], value)
	if _, isFlag := e.flags[`\if`+stem]; !found || !isFlag {
		return false
	}
	e.flags[`\if`+stem] = value == "true"
	e.preamble = append(e.preamble, name)
	return true
}

// isConditional reports whether the command that was just read is ended by a \fi. Those of packages, such as
// \ifthenelse, have arguments instead.
func (e *expander) isConditional(name string) bool {
	_, isFlag := e.flags[name]
	_, isMacro := e.macros[name]
	return isFlag || strings.HasPrefix(name, `\if`) && name != `\iff` && !isMacro &&
		!strings.HasPrefix(e.top().rest, "{")
}

// branch goes to the first branch if the condition has the wanted value, and else to the second. If that cannot be
// told, neither is shown.
func (e *expander) branch(name string, wanted bool) {
	holds, known := e.flags[name]
	if !known {
		holds, known = e.evaluate(name)
	}
	switch {
	case !known:
		e.omit(`the text from %.40s to \fi is not shown, since the condition is not known: `+
			`keep only the text that should show`, name)
		e.skipBranch(false)
	case holds == wanted || e.skipBranch(true):
		e.openConditionals++
	}
}

// evaluate reads and decides a condition of TeX's own.
func (e *expander) evaluate(name string) (holds, known bool) {
	s := e.top()
	s.skipSpace()
	switch name {
	case `\ifdefined`:
		_, holds = e.macros[s.next()]
		return holds, true
	case `\ifx`:
		first, second := s.next(), s.next()
		_, isDefined := e.macros[first]
		if first == `\undefined` {
			_, isDefined = e.macros[second]
		}
		return !isDefined, first == `\undefined` || second == `\undefined`
	case `\if`:
		first, second := s.next(), s.next()
		return first == second, first == "0" || !strings.Contains(first+second, `\`)
	case `\ifnum`:
		a, errA := e.integer(s)
		relation := s.next()
		b, errB := e.integer(s)
		return relation == "=" && a == b || relation == "<" && a < b || relation == ">" && a > b,
			errA == nil && errB == nil
	}
	return false, false
}

// integer reads digits, or a macro that stands for them.
func (e *expander) integer(s *scanner) (int, error) {
	s.skipSpace()
	rest := strings.TrimLeft(s.rest, "-0123456789")
	digits := s.rest[:len(s.rest)-len(rest)]
	s.rest = rest
	if m, found := e.macros[s.peek()]; found && digits == "" {
		s.next()
		digits = m.body
	}
	s.skipSpace()
	return strconv.Atoi(digits)
}

// skipBranch passes over the text through the \fi of the current conditional or, if asked, through its \else.
// It reports whether it stopped at an \else.
func (e *expander) skipBranch(stopAtElse bool) bool {
	for depth := 0; e.top().rest != ""; {
		switch token := e.top().next(); {
		case token == `\else` && depth == 0 && stopAtElse:
			return true
		case token == `\fi` && depth == 0:
			return false
		case token == `\fi`:
			depth--
		case token == `\newif`:
			e.top().argument()
		case e.isConditional(token):
			depth++
		}
	}
	e.omit(`the rest is not shown, since \fi is missing: add it`)
	return false
}
