package ctd

import (
	"bytes"
	"fmt"
)

// peek returns 0 at the end of the input.
func (m *machine) peek() byte {
	if m.at == len(m.input) {
		return 0
	}
	return m.input[m.at]
}

// skip reads the next byte if it is a or b.
func (m *machine) skip(a, b byte) bool {
	found := m.peek() == a || m.peek() == b
	if found {
		m.at++
	}
	return found
}

func (m *machine) expected(want string) {
	rest := m.input[m.at:]
	found := "the end of the input"
	switch word := bytes.IndexAny(rest, " \n"); {
	case len(rest) == 0:
	case rest[0] == ' ':
		found = "a space"
	case rest[0] == '\n':
		found = "a line end"
	case word > 0:
		found = fmt.Sprintf("%.20q", rest[:word])
	default:
		found = fmt.Sprintf("%.20q", rest)
	}
	m.refuse("expected %s, but found %s", want, found)
}

func (m *machine) readByte(c byte, name string) {
	if !m.skip(c, c) {
		m.expected(name)
	}
}

func (m *machine) readString(want string) {
	rest := m.input[m.at:]
	if len(rest) < len(want) || string(rest[:len(want)]) != want {
		m.expected(fmt.Sprintf("%.40q", want))
	}
	m.at += len(want)
}

func (m *machine) readRegex(c *command) {
	pattern := c.pattern
	if pattern == nil {
		source := m.text(c.args[0])
		m.spend(len(source))
		var err error
		if pattern, err = parsePattern(source); err != nil {
			m.refuse("%v", err)
		}
	}
	start := m.at
	end := m.longestMatch(pattern)
	if end < 0 {
		m.expected("a match of " + oneLine(c.args[0].source))
	}
	m.at = end
	if c.target != nil {
		m.assign(c.target, textValue(string(m.input[start:end])))
	}
}

// readDigits reads one digit or more, and returns how many.
func (m *machine) readDigits(want string) int {
	start := m.at
	for isDigit(m.peek()) {
		m.at++
	}
	if m.at == start {
		m.expected(want)
	}
	return m.at - start
}

// readWhole is readDigits for digits that may not have a leading zero.
func (m *machine) readWhole(want string) int {
	count := m.readDigits(want)
	if count > 1 && m.input[m.at-count] == '0' {
		m.at -= count
		m.expected(want + " with no leading zero")
	}
	return count
}

func (m *machine) readInt(c *command) value {
	start := m.at
	if m.skip('-', '-') && m.peek() == '0' {
		m.at = start
		m.expected("an integer with no leading zero, and not -0")
	}
	m.readWhole("an integer")
	return m.numberFrom(start, c, integer)
}

func (m *machine) readFloat(c *command) value {
	start := m.at
	m.skip('-', '-')
	first := m.peek()
	whole, places := m.readWhole("a number"), 0
	if m.skip('.', '.') {
		places = m.readDigits("a digit after the point")
	}
	hasExponent := c.notation != fixed && m.skip('e', 'E')
	if hasExponent {
		m.skip('+', '-')
		m.readWhole("an exponent")
	} else if c.notation == scientific {
		m.expected("an exponent")
	}
	if len(c.args) == 4 {
		least, most := m.count(c.args[2]), m.count(c.args[3])
		switch {
		case hasExponent && (first == '0' || whole != 1 || places == 0):
			m.at = start
			m.expected("one digit from 1 to 9 and a point, in a number with an exponent")
		case int64(places) < least || int64(places) > most:
			m.at = start
			m.expected(fmt.Sprintf("a number with %d to %d decimal places", least, most))
		}
	}
	return m.numberFrom(start, c, decimal)
}

// numberFrom returns the number that was read from start on, which must be within the command's bounds.
func (m *machine) numberFrom(start int, c *command, k kind) value {
	written := m.input[start:m.at]
	lo, hi := m.typed(c.args[0], k), m.typed(c.args[1], k)
	// A digit is over 3 bits, so a long integer can be refused without the work of converting it.
	if k == decimal || 3*(len(written)-2) <= max(lo.bits(), hi.bits()) {
		number, ok := parseNumber(k, written)
		if !ok {
			m.at = start
			m.expected("a number of at most a million digits")
		}
		if number.large != nil || lo.large != nil || hi.large != nil {
			m.spend(number.bits() + lo.bits() + hi.bits())
		}
		if compare(lo, number) <= 0 && compare(number, hi) <= 0 {
			return number
		}
	}
	name := "the number"
	if c.target != nil {
		name = m.element(c.target)
	}
	m.at = start
	m.refuse("%s must be in %s..%s, but is %s", name, lo, hi, oneLine(string(written)))
	return value{}
}
