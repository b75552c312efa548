package statement

import (
	"cmp"
	"html"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"
)

// formula renders TeX maths. Unknown commands are shown as written.
func (d *document) formula(source string, display bool) string {
	tag := "math"
	if display {
		tag = `math display="block"`
	}
	m := mathParser{document: d, scanner: scanner{source}, display: display}
	if display {
		ahead := m.scanner
		if _, stop := ahead.until(`\\`); stop != "" {
			return element(tag, m.grid("gather", source))
		}
	}
	return element(tag, m.row())
}

type mathParser struct {
	*document
	scanner
	display bool
	font    string
	fences  int // how many \left are open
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
func unknown(source string) string { return leaf(`mtext class="source"`, source) }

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
	inner := mathParser{document: m.document, scanner: scanner{source}, display: m.display, font: m.font}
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
		return atom{html: unknown(start)}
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
	case isLetter(token[0]) && (m.font == "bb" || m.font == "cal"):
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

func (m *mathParser) command(name string) atom {
	if source, found := m.expand(name, &m.scanner); found {
		return atom{html: m.group(source), role: operand}
	}
	switch {
	case has(letters, name):
		return atom{html: leaf(m.styled("mi"), letters[name]), role: operand}
	case has(uprights, name):
		return atom{html: upright(uprights[name]), role: operand}
	case has(operators, name):
		return atom{html: leaf(`mo stretchy="false"`, operators[name])}
	case has(largeOperators, name):
		return atom{html: leaf("mo", largeOperators[name]), limits: m.display}
	case has(openers, name):
		return atom{html: leaf(`mo form="prefix" stretchy="false"`, openers[name]), role: opening}
	case has(closers, name):
		return atom{html: leaf(`mo form="postfix" stretchy="false"`, closers[name]), role: operand}
	case has(functions, name):
		return atom{leaf("mi", name[1:]), function, m.display && functions[name] != ""}
	case name == `\operatorname`:
		starred := m.take("*")
		return atom{limits: starred && m.display, html: m.inFont("rm", m.argument()), role: function}
	case name == `\underbrace`:
		return atom{element("munder", m.operand()+leaf("mo", "⏟")), operand, true}
	case name == `\overbrace`:
		return atom{element("mover", m.operand()+leaf("mo", "⏞")), operand, true}
	case name == `\bmod` || name == `\mod`:
		return atom{html: leaf(`mo lspace="0.278em" rspace="0.278em"`, "mod")}
	case name == `\not`:
		return m.negated()
	case has(mathSpaces, name) || strings.TrimSpace(name) == `\` || name == `\\`:
		return atom{html: space(cmp.Or(mathSpaces[name], "0.333em"))}
	case has(mathLayout, name):
		return atom{}
	case name == `\label`:
		m.skip(1)
		return atom{}
	}
	return atom{html: m.specialCommand(name), role: operand}
}

func (m *mathParser) negated() atom {
	m.skipSpace()
	switch token := m.next(); token {
	case "=":
		return atom{html: leaf("mo", "≠")}
	case "|", `\mid`:
		return atom{html: leaf("mo", "∤")}
	default:
		if has(operators, token) || token == "<" || token == ">" {
			struckOut := norm.NFC.String(cmp.Or(operators[token], token) + "\u0338")
			return atom{html: leaf(`mo lspace="0.278em" rspace="0.278em"`, struckOut)}
		}
		return atom{html: unknown(`\not` + token)}
	}
}

func (m *mathParser) inFont(font, source string) string {
	inner := *m
	inner.font = font
	return inner.group(source)
}

// specialCommand renders a command that takes arguments.
func (m *mathParser) specialCommand(name string) string {
	switch name {
	case `\frac`, `\dfrac`, `\tfrac`, `\cfrac`, `\binom`, `\dbinom`, `\tbinom`:
		return fraction(strings.HasSuffix(name, "binom"), m.operand()+m.operand())
	case `\sqrt`:
		if index := m.option(); index != "" {
			return element("mroot", m.operand()+m.group(index))
		}
		return element("msqrt", m.operand())
	case `\left`:
		left := m.delimiter()
		m.fences++
		inner := m.row()
		m.fences--
		m.take(`\right`)
		return fenced(left, inner, m.delimiter())
	case `\displaystyle`:
		return element(`mrow displaystyle="true"`, m.row())
	case `\pmod`:
		inner := leaf("mi", "mod") + space("0.333em") + m.operand()
		return element("mrow", space("0.444em")+upright("(")+inner+upright(")"))
	case `\overline`, `\underline`, `\boxed`:
		return element("mrow"+attribute("class", name[1:]), m.operand())
	case `\overset`, `\stackrel`, `\underset`:
		note := m.operand()
		if name == `\underset` {
			return element("munder", m.operand()+note)
		}
		return element("mover", m.operand()+note)
	case `\xrightarrow`:
		return element("mover", leaf("mo", "→")+m.operand())
	case `\substack`:
		return m.grid("matrix", m.argument())
	case `\begin`:
		return m.grid(m.argument(), m.body())
	case `\rm`, `\it`, `\bf`, `\tt`, `\sf`, `\cal`:
		m.font = fonts[name]
		return ""
	}
	switch {
	case has(fonts, name):
		return m.inFont(fonts[name], m.argument())
	case has(mathAccents, name):
		return element(`mover accent="true"`, m.operand()+leaf(`mo stretchy="false"`, mathAccents[name]))
	case has(styles, name):
		return element("mtext", keepOuterSpaces(m.inlineText(styles[name], m.argument())))
	case has(textSymbols, name):
		return upright(textSymbols[name])
	}
	start := m.rest
	for m.take("{") {
		m.until("}")
	}
	return unknown(name + start[:len(start)-len(m.rest)])
}

// keepOuterSpaces turns white space at either end into a no-break space, which a browser does not trim.
func keepOuterSpaces(text string) string {
	if trimmed := strings.TrimLeft(text, blanks); trimmed != text {
		text = "\u00a0" + trimmed
	}
	if trimmed := strings.TrimRight(text, blanks); trimmed != text {
		text = trimmed + "\u00a0"
	}
	return text
}

func (m *mathParser) delimiter() string {
	m.skipSpace()
	if token := m.next(); token != "." {
		return cmp.Or(openers[token], closers[token], uprights[token], token)
	}
	return ""
}

func (m *mathParser) grid(name, body string) string {
	style, known := grids[strings.TrimSuffix(name, "*")]
	if !known {
		return unknown(`\begin{` + name + "}" + body + `\end{` + name + "}")
	}
	s := scanner{body}
	tag := "mtable" + attribute("class", style.class)
	if name == "array" {
		s.skip(1)
	}
	if style.class == "aligned" || style.class == "lines" {
		tag += ` displaystyle="true"`
	}
	var b strings.Builder
	for _, row := range s.cells() {
		b.WriteString("<mtr>")
		for i, cell := range row {
			if style.class == "aligned" && i%2 == 1 {
				cell = "{}" + cell // so that a leading = has an operand on each side
			}
			b.WriteString(element("mtd", m.group(cell)))
		}
		b.WriteString("</mtr>")
	}
	return fenced(style.left, element(tag, b.String()), style.right)
}
