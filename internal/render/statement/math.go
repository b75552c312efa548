package statement

import (
	"cmp"
	"html"
	"strings"
	"unicode"
)

type mathParser struct {
	*document
	scanner
	display bool
	font    string
	fences  int // how many \left are open
	// firstUnknown is shared by the parsers of one formula.
	firstUnknown *string
}

// role decides the space around an atom.
type role int

const (
	operator role = iota
	opening
	operand
	function
)

// atom is one MathML element, or none.
type atom struct {
	html string
	role role
	// limits puts scripts above and below.
	limits bool
}

func leaf(tag, text string) string { return element(tag, html.EscapeString(text)) }
func space(width string) string    { return element(`mspace width="`+width+`"`, "") }
func upright(text string) string   { return leaf(`mi mathvariant="normal"`, text) }

// unknown notes that the formula cannot be MathML, and returns an empty element.
func (m *mathParser) unknown(what string) string {
	*m.firstUnknown = cmp.Or(*m.firstUnknown, what)
	return "<mrow></mrow>"
}

func fenced(left, inner, right string) string {
	if left != "" {
		inner = leaf(`mo form="prefix"`, left) + inner
	}
	if right != "" {
		inner += leaf(`mo form="postfix"`, right)
	}
	return element("mrow", inner)
}

// group renders source as one element, in m's font and mode.
func (m *mathParser) group(source string) string {
	inner := *m
	inner.rest = source
	inner.fences = 0
	return element("mrow", inner.row())
}

// row renders up to the end of the source, or to the \right of an open \left.
func (m *mathParser) row() string {
	var b strings.Builder
	var numerator, infix string
	last := operator
	for {
		m.skipSpace()
		if m.rest == "" || m.fences > 0 && m.peek() == `\right` {
			break
		}
		if token := m.peek(); infix == "" && (token == `\over` || token == `\choose`) {
			numerator = element("mrow", b.String())
			infix = m.next()
			b.Reset()
			continue
		}
		a := m.atom()
		if a.html == "" {
			continue
		}
		if last != operand && b.Len() > 0 && (a.html == "<mo>−</mo>" || a.html == "<mo>+</mo>") {
			a.html = `<mo form="prefix"` + a.html[len("<mo"):]
		}
		if last == function && a.role >= operand || last == operand && a.role == function {
			b.WriteString(space("0.167em"))
		}
		b.WriteString(m.scripts(a))
		last = a.role
	}
	if infix != "" {
		return fraction(infix == `\choose`, numerator+element("mrow", b.String()))
	}
	return b.String()
}

func fraction(binomial bool, terms string) string {
	if binomial {
		return fenced("(", element(`mfrac linethickness="0"`, terms), ")")
	}
	return element("mfrac", terms)
}

// scripts renders base with the subscript, superscript and primes that follow it.
func (m *mathParser) scripts(base atom) string {
	var below, above, primes string
	for more := true; more; {
		m.skipSpace()
		switch {
		case m.take(`\limits`):
			base.limits = true
		case m.take(`\nolimits`):
			base.limits = false
		case len(primes) < maxDepth && m.take("'"):
			primes += "′"
		case below == "" && m.take("_"):
			below = m.operand()
		case above == "" && m.take("^"):
			above = m.operand()
		default:
			more = false
		}
	}
	if primes != "" {
		base.html = element("mrow", base.html+upright(primes)) // the glyph is raised already
	}
	tags := [...]string{"msub", "msup", "msubsup"}
	if base.limits {
		tags = [...]string{"munder", "mover", "munderover"}
	}
	switch {
	case below == "" && above == "":
		return base.html
	case above == "":
		return element(tags[0], base.html+below)
	case below == "":
		return element(tags[1], base.html+above)
	}
	return element(tags[2], base.html+below+above)
}

// operand reads an argument, as one element.
func (m *mathParser) operand() string {
	m.skipSpace()
	if m.rest != "" && isDigit(m.rest[0]) {
		return leaf(m.styled("mn"), m.next())
	}
	return cmp.Or(m.atom().html, "<mrow></mrow>")
}

func (m *mathParser) styled(tag string) string {
	if m.font != "" && tag == "mi" {
		tag += ` mathvariant="normal"`
	}
	return tag + attribute("class", m.font)
}

func (m *mathParser) atom() atom {
	m.depth++
	defer func() { m.depth-- }()
	start := m.rest
	token := m.next()
	switch {
	case token == "":
		return atom{}
	case m.depth > maxDepth:
		m.rest = ""
		return atom{html: m.unknown(tooDeep)}
	case token[0] == '\\':
		return m.command(token)
	case token == "{":
		source, _ := m.until("}")
		if source == "," {
			return atom{html: upright(source), role: operand}
		}
		return atom{html: m.group(source), role: operand}
	case token == "^" || token == "_":
		m.rest = start
		return atom{html: "<mrow></mrow>", role: operand}
	case isDigit(token[0]):
		for m.rest != "" && (isDigit(m.rest[0]) || len(m.rest) > 1 && m.rest[0] == '.' && isDigit(m.rest[1])) {
			m.next()
		}
		return atom{html: leaf(m.styled("mn"), start[:len(start)-len(m.rest)]), role: operand}
	}
	return m.character(token)
}

func (m *mathParser) character(token string) atom {
	switch {
	case isLetter(token[0]) && (m.font == "bb" || m.font == "cal" || m.font == "frak"):
		return atom{html: upright(letterInFont(m.font, token[0])), role: operand}
	case strings.ContainsFunc(token, unicode.IsLetter):
		return atom{html: leaf(m.styled("mi"), token), role: operand}
	case token == "~":
		return atom{html: space("0.333em")}
	case strings.ContainsAny(token, "([⌊⌈"):
		return atom{html: leaf(`mo stretchy="false"`, token), role: opening}
	case strings.ContainsAny(token, ")]⌋⌉"):
		return atom{html: leaf(`mo stretchy="false"`, token), role: operand}
	case strings.ContainsAny(token, `|/.!?"'%#$&@}…∞`):
		return atom{html: upright(token), role: operand}
	}
	return atom{html: leaf("mo", cmp.Or(map[string]string{"-": "−", "*": "∗"}[token], token))}
}
