package statement

import (
	"cmp"
	"strings"

	"golang.org/x/text/unicode/norm"
)

func (m *mathParser) command(name string) atom {
	switch {
	case has(letters, name):
		return atom{html: leaf(m.styled("mi"), letters()[name]), role: operand}
	case has(uprights, name):
		return atom{html: upright(uprights()[name]), role: operand}
	case has(operators, name):
		return atom{html: leaf(`mo stretchy="false"`, operators()[name])}
	case has(largeOperators, name):
		return atom{html: leaf("mo", largeOperators()[name]), limits: m.display}
	case has(openers, name):
		return atom{html: leaf(`mo form="prefix" stretchy="false"`, openers()[name]), role: opening}
	case has(closers, name):
		return atom{html: leaf(`mo form="postfix" stretchy="false"`, closers()[name]), role: operand}
	case has(functions, name):
		return atom{leaf("mi", name[1:]), function, m.display && functions()[name] != ""}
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
		return atom{html: space(cmp.Or(mathSpaces()[name], "0.333em"))}
	case has(mathLayout, name):
		return atom{}
	case name == `\label` || name == `\vphantom` || name == `\vspace` || name == `\cline`:
		m.skip(1)
		return atom{}
	case name == `\hspace` || name == `\phantom` || name == `\hphantom`:
		m.skip(1)
		return atom{html: space("0.5em")}
	case name == `\kern` || name == `\mkern` || name == `\hskip`:
		m.skipLength()
		return atom{html: space("0.167em")}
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
			struckOut := norm.NFC.String(cmp.Or(operators()[token], token) + "\u0338")
			return atom{html: leaf(`mo lspace="0.278em" rspace="0.278em"`, struckOut)}
		}
		return atom{html: m.unknown(`\not` + token)}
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
	case `\frac`, `\dfrac`, `\tfrac`, `\cfrac`, `\nicefrac`, `\sfrac`, `\binom`, `\dbinom`, `\tbinom`:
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
	case `\overline`, `\underline`, `\boxed`, `\cancel`:
		return element("mrow"+attribute("class", name[1:]), m.operand())
	case `\overset`, `\stackrel`, `\underset`:
		note := m.operand()
		if name == `\underset` {
			return element("munder", m.operand()+note)
		}
		return element("mover", m.operand()+note)
	case `\xrightarrow`, `\xleftarrow`:
		below := m.group(m.option())
		return element("munderover", leaf("mo", operators()[`\`+name[2:]])+below+m.operand())
	case `\textcolor`:
		return element("mrow"+attribute("mathcolor", m.readColor(&m.scanner)), m.operand())
	case `\color`:
		return element("mrow"+attribute("mathcolor", m.readColor(&m.scanner)), m.row())
	case `\tag`:
		m.take("*")
		return element("mrow", space("2em")+element("mtext", "("+m.inlineText("", m.argument())+")"))
	case `\num`, `\numprint`, `\SI`, `\qty`, `\si`, `\unit`:
		return m.group(quantity(name, &m.scanner))
	case `\substack`:
		return m.grid("matrix", m.argument())
	case `\begin`:
		environment := m.argument()
		return m.grid(environment, m.body(environment, &m.scanner))
	case `\rm`, `\it`, `\bf`, `\tt`, `\sf`, `\cal`:
		m.font = fonts()[name]
		return ""
	}
	switch {
	case has(fonts, name):
		return m.inFont(fonts()[name], m.argument())
	case has(mathAccents, name):
		return element(`mover accent="true"`, m.operand()+leaf(`mo stretchy="false"`, mathAccents()[name]))
	case has(styles, name):
		return element("mtext", keepOuterSpaces(m.inlineText(styles()[name], m.argument())))
	case has(textSymbols, name):
		return upright(textSymbols()[name])
	}
	if value, known := m.problemValue(name); known {
		return leaf("mtext", value)
	}
	if strings.HasPrefix(name, `\verb`) && !isWord(name) {
		return element("mtext", m.inlineText("", name))
	}
	return m.unknown(name)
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
	token := m.next()
	symbol := cmp.Or(openers()[token], closers()[token], uprights()[token], operators()[token])
	switch {
	case token == ".":
		return ""
	case symbol == "" && strings.HasPrefix(token, `\`):
		m.unknown(token)
	}
	return cmp.Or(symbol, map[string]string{"<": "⟨", ">": "⟩"}[token], token)
}

func (m *mathParser) grid(name, body string) string {
	name = strings.TrimSuffix(name, "*")
	written, known := grids()[`\`+name]
	if !known {
		return m.unknown(`\begin{` + name + "}")
	}
	class, brackets, _ := strings.Cut(written, ",")
	left, right, _ := strings.Cut(brackets, ",")
	s := scanner{body}
	tag := "mtable" + attribute("class", class)
	if strings.HasSuffix(name, "array") && name != "eqnarray" || strings.HasSuffix(name, "at") {
		s.skip(1)
	}
	if class == "aligned" || class == "lines" {
		tag += ` displaystyle="true"`
	}
	var b strings.Builder
	for _, row := range s.cells() {
		b.WriteString("<mtr>")
		for i, cell := range row {
			if class == "aligned" && i%2 == 1 {
				cell = "{}" + cell // so that a leading = has an operand on each side
			}
			b.WriteString(element("mtd", m.group(cell)))
		}
		b.WriteString("</mtr>")
	}
	return fenced(left, element(tag, b.String()), right)
}
