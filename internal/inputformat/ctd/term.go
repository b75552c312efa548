package ctd

import (
	"slices"
	"strings"
)

// maxTerm bounds the text of a term, which can double with each SET.
const maxTerm = 1000

// The levels of precedence in the notation.
const (
	termOr = iota + 1
	termAnd
	termNot
	termCompare
	termAdd
	termMultiply
	termPower
	termAtom
)

// term is an expression in the notation. The zero term stands for one that cannot be said, and so does every term
// that is made from it.
type term struct {
	text  string
	level int
}

func atom(text string) term { return term{text, termAtom} }

func (t term) isSaid() bool { return t.text != "" }

// atLeast returns the text, in brackets if it binds less tightly than level.
func (t term) atLeast(level int) string {
	if t.level < level {
		return "(" + t.text + ")"
	}
	return t.text
}

// compose returns a term whose text is made from parts.
func compose(level int, text string, parts ...term) term {
	if len(text) > maxTerm || slices.Contains(parts, term{}) {
		return term{}
	}
	return term{text, level}
}

func infix(a term, operator string, b term) term {
	level, left, right := termCompare, termAdd, termAdd
	switch operator {
	case "or":
		level, left, right = termOr, termOr, termOr
	case "and":
		level, left, right = termAnd, termAnd, termAnd
	case "+", "-":
		level, left, right = termAdd, termAdd, termMultiply
	case "*", "/", "%":
		level, left, right = termMultiply, termMultiply, termPower
	case "^":
		level, left, right = termPower, termAtom, termAtom
	}
	if level <= termCompare {
		operator = " " + operator + " "
	}
	return compose(level, a.atLeast(left)+operator+b.atLeast(right), a, b)
}

func plus(a, b term) term {
	if a.text == "0" {
		return b
	}
	return infix(a, "+", b)
}

func not(t term) term { return compose(termNot, "not "+t.atLeast(termAtom), t) }

func call(name string, args ...term) term {
	texts := make([]string, len(args))
	for i, arg := range args {
		texts[i] = arg.text
	}
	return compose(termAtom, name+"("+strings.Join(texts, ", ")+")", args...)
}

func indexed(list, at term) term { return compose(termAtom, list.text+"["+at.text+"]", list, at) }

// passes is the range of a loop's index.
func passes(count term) term {
	last := infix(count, "-", atom("1"))
	return compose(termOr, "0.."+last.text, last)
}

func literalTerm(v value) term {
	switch {
	case v.kind == text && !strings.ContainsFunc(v.text(), func(r rune) bool { return r == '"' || printable(r) != r }):
		return atom(`"` + v.text() + `"`)
	case v.large != nil:
		return term{}
	case v.kind == decimal && v.scale == 0:
		return atom(v.String() + ".0")
	}
	return atom(v.String())
}

// mentions reports whether the text of a term has the name as a word.
func mentions(text, name string) bool {
	return slices.Contains(strings.FieldsFunc(text, func(r rune) bool {
		return r != '_' && (r < '0' || r > '9') && (r < 'a' || r > 'z')
	}), name)
}
