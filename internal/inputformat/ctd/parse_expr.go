package ctd

import (
	"math/big"
	"slices"
	"strings"
)

// The levels of precedence. As in Checktestdata's own grammar, && and || share one, and all operators group from
// the left.
const (
	levelLogic = iota + 1
	levelCompare
	levelAdd
	levelMultiply
	levelPower
)

// operatorOf returns the level 0 for what is no operator.
func operatorOf(symbol string) (op, int) {
	switch symbol {
	case "&&":
		return opAnd, levelLogic
	case "||":
		return opOr, levelLogic
	case "<", "<=", ">", ">=", "==", "!=":
		return opCompare, levelCompare
	case "+", "-":
		return opArithmetic, levelAdd
	case "*", "/", "%":
		return opArithmetic, levelMultiply
	case "^":
		return opArithmetic, levelPower
	}
	return opLiteral, 0
}

func (p *parser) value() *expr { return p.typed(0, false) }

func (p *parser) condition() *expr { return p.typed(0, true) }

// typed parses a value or a condition whose operators are all above a level.
func (p *parser) typed(above int, isCondition bool) *expr {
	start := p.peek()
	x := p.binary(above)
	p.checkType(start, x, isCondition)
	return x
}

func (p *parser) checkType(start token, x *expr, isCondition bool) {
	switch {
	case isCondition && !x.isCondition():
		p.fail(start, "%.40q is a value: write a condition, such as a comparison with ==", x.source)
	case !isCondition && x.isCondition():
		p.fail(start, "%.40q is a condition: write a value, and join comparisons with &&", x.source)
	}
}

func (p *parser) binary(above int) *expr {
	defer func(depth int) { p.depth = depth }(p.depth)
	p.descend()
	start := p.peek()
	left := p.operand()
	for {
		left.source = p.sourceFrom(start)
		op, level := operatorOf(p.peek().text)
		if level <= above {
			return left
		}
		p.descend()
		p.checkType(start, left, level == levelLogic)
		symbol := p.next().text
		left = newExpr(op, symbol, left, p.typed(level, level == levelLogic))
	}
}

func newExpr(op op, text string, args ...*expr) *expr {
	varies := slices.ContainsFunc(args, func(arg *expr) bool { return !arg.constant })
	return &expr{op: op, text: text, args: args, constant: op < opCompare && !varies}
}

func (p *parser) operand() *expr {
	if startsName(p.peek().text) {
		return p.variable()
	}
	t := p.next()
	switch t.text {
	case "(":
		inner := p.binary(0)
		p.expect(")")
		return inner
	case "-":
		return newExpr(opNegate, "-", p.typed(levelMultiply, false))
	case "!": // It covers all that follows, so !a && b is !(a && b).
		return newExpr(opNot, "!", p.condition())
	case "ISEOF":
		return newExpr(opIsEOF, t.text)
	case "STRLEN", "MATCH", "UNIQUE", "INARRAY":
		p.expect("(")
		call := p.call(t.text)
		p.expect(")")
		return call
	}
	return &expr{op: opLiteral, value: p.literal(t), constant: true}
}

func (p *parser) call(name string) *expr {
	switch name {
	case "STRLEN":
		return newExpr(opLength, name, p.value())
	case "MATCH":
		return newExpr(opMatch, name, p.value())
	case "UNIQUE":
		return newExpr(opUnique, name, p.names()...)
	}
	sought := p.value()
	p.expect(",")
	return newExpr(opInArray, name, sought, p.variable())
}

func (p *parser) literal(t token) value {
	switch {
	case strings.HasPrefix(t.text, `"`):
		unquoted, err := t.unquote()
		if err != nil && p.err == nil {
			p.err = err
			p.at = len(p.tokens) - 1
		}
		return textValue(unquoted)
	case t.text == "" || !isDigit(t.text[0]):
		p.unexpected(t, "a number, a string or a variable in lower case")
		return value{}
	}
	if t.text[0] == '0' && len(t.text) < maxDigits && strings.Trim(t.text, "01234567") == "" {
		octal, _ := new(big.Int).SetString(t.text, 8) // Checktestdata reads it as C does.
		return ratValue(integer, new(big.Rat).SetInt(octal))
	}
	kind := integer
	if strings.ContainsAny(t.text, ".eE") {
		kind = decimal
	}
	number, ok := parseNumber(kind, []byte(t.text))
	if !ok {
		p.fail(t, "%w", errTooLarge)
	}
	return number
}

func startsName(text string) bool { return text != "" && 'a' <= text[0] && text[0] <= 'z' }

// name parses a variable without indexes.
func (p *parser) name() *expr {
	t := p.next()
	if !startsName(t.text) {
		p.unexpected(t, "a variable, in lower-case letters and digits")
	}
	if _, known := p.slots[t.text]; !known {
		p.slots[t.text] = len(p.slots)
	}
	return &expr{op: opVariable, text: t.text, source: t.text, slot: p.slots[t.text]}
}

func (p *parser) names() (list []*expr) {
	for more := true; more; more = p.accept(",") {
		list = append(list, p.name())
	}
	return list
}

func (p *parser) variable() *expr {
	v := p.name()
	if p.accept("[") {
		for more := true; more; more = p.accept(",") {
			v.args = append(v.args, p.value())
		}
		p.expect("]")
	}
	return v
}
