package ctd

import (
	"errors"
	"fmt"
	"strings"
)

func (m *machine) eval(x *expr) value {
	switch {
	case x.op == opLiteral:
		return x.value
	case x.op == opVariable:
		found := m.variables[x.slot].get(m.index(x))
		if found.kind == unset {
			m.refuse("%s has no value", m.element(x))
		}
		if found.large != nil {
			m.spend(found.bits() / 64)
		}
		return found
	case !x.constant:
		return m.compute(x)
	}
	result, known := m.constants[x]
	if !known {
		result = m.compute(x)
		m.constants[x] = result
		m.memory += result.bits() / 8
		m.checkMemory()
	}
	return result
}

func (m *machine) compute(x *expr) value {
	if x.op == opLength {
		return intValue(int64(len(m.text(x.args[0]))))
	}
	left := intValue(0)
	if x.op != opNegate {
		left = m.eval(x.args[0])
	}
	result, err := calculate(x.text[0], left, m.eval(x.args[len(x.args)-1]))
	switch {
	case err == nil:
	case errors.Is(err, errTooLarge):
		m.abandon(err)
	default:
		m.refuse("%s has no value, as %v", oneLine(x.source), err)
	}
	if result.large != nil {
		m.spend(result.bits())
	}
	return result
}

// typed evaluates an expression that must be of a kind. An integer also serves as a decimal.
func (m *machine) typed(x *expr, want kind) value {
	result := m.eval(x)
	if result.kind != want && (want != decimal || result.kind != integer) {
		names := [...]string{integer: "an integer", decimal: "a number", text: "a string"}
		m.refuse("%s must be %s", oneLine(x.source), names[want])
	}
	return result
}

func (m *machine) text(x *expr) string { return m.typed(x, text).text() }

// count evaluates a number of things.
func (m *machine) count(x *expr) int64 {
	result := m.typed(x, integer)
	if result.large != nil || result.n < 0 {
		m.refuse("%s must be a count from 0 to 2^63-1, but is %s", oneLine(x.source), result)
	}
	return result.n
}

// index evaluates the indexes of a variable.
func (m *machine) index(variable *expr) index {
	at := index{count: len(variable.args)}
	for i, arg := range variable.args {
		if n := m.typed(arg, integer); i < len(at.first) && n.large == nil {
			at.first[i] = n.n
		} else {
			at.rest += fmt.Sprint(i, n.key())
		}
	}
	return at
}

// element names a variable with the values of its indexes.
func (m *machine) element(variable *expr) string {
	if len(variable.args) == 0 {
		return variable.text
	}
	var indexes []string
	for _, arg := range variable.args {
		indexes = append(indexes, m.eval(arg).String())
	}
	return variable.text + "[" + strings.Join(indexes, ",") + "]"
}

func (m *machine) holds(x *expr) bool {
	switch x.op {
	case opAnd:
		return m.holds(x.args[0]) && m.holds(x.args[1])
	case opOr:
		return m.holds(x.args[0]) || m.holds(x.args[1])
	case opNot:
		return !m.holds(x.args[0])
	case opIsEOF:
		return m.at == len(m.input)
	case opMatch:
		return m.at < len(m.input) && strings.IndexByte(m.text(x.args[0]), m.input[m.at]) >= 0
	case opUnique:
		return m.unique(x.args)
	case opInArray:
		return m.array(x.args[1]).contains(m.eval(x.args[0]))
	}
	a, b := m.eval(x.args[0]), m.eval(x.args[1])
	if a.isNumber() != b.isNumber() {
		m.refuse("%s compares a number with a string", oneLine(x.source))
	}
	order := compare(a, b)
	switch x.text {
	case "<":
		return order < 0
	case "<=":
		return order <= 0
	case ">":
		return order > 0
	case ">=":
		return order >= 0
	case "==":
		return order == 0
	}
	return order != 0
}

func (m *machine) array(name *expr) *variable {
	v := &m.variables[name.slot]
	if v.size == 0 {
		m.refuse("%s has no value", name.text)
	}
	return v
}

// unique reports whether the arrays have the same indexes, and no two indexes have the same values in all of them.
func (m *machine) unique(names []*expr) bool {
	first := m.array(names[0])
	for _, name := range names {
		if m.array(name).size != first.size {
			return false
		}
	}
	// A tuple is numbered by its last value and by the number of the tuple before that.
	type tuple struct {
		before int
		last   valueKey
	}
	numbers := make(map[tuple]int, first.size)
	for at := range first.all() {
		number, seen := 0, false
		for _, name := range names {
			element := m.variables[name.slot].get(at)
			if element.kind == unset {
				return false
			}
			m.spend(1 + element.bits()/64)
			key := tuple{number, element.key()}
			if number, seen = numbers[key]; !seen {
				number = len(numbers) + 1
				numbers[key] = number
			}
		}
		if seen {
			return false
		}
	}
	return true
}
