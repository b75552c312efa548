package ctd

import (
	"errors"
	"fmt"
	"math"
	"regexp"
	"strconv"
	"strings"
)

// unbounded is the most of a repeat that has no upper bound.
const unbounded = math.MaxInt32

type patternKind uint8

const (
	oneByte patternKind = iota
	sequence
	choice
	repeat
	startAnchor
	endAnchor
)

// pattern is a POSIX extended regular expression. Package regexp cannot stand in for it: that reads UTF-8 and not
// bytes, and refuses a count above 1,000, which scripts use for the length of a string.
type pattern struct {
	kind        patternKind
	bytes       *byteSet
	parts       []*pattern
	least, most int
}

type byteSet [256]bool

// patternParser holds what is left to parse. After an error that is nothing.
type patternParser struct {
	rest  string
	depth int
	err   error
}

func parsePattern(source string) (*pattern, error) {
	const maxLength = 100_000
	if len(source) > maxLength {
		return nil, fmt.Errorf("the regular expression is over the limit of %d characters: split it", maxLength)
	}
	p := &patternParser{rest: source}
	parsed := p.choice()
	if p.rest != "" {
		p.fail(`a ) has no (: write \\) for the character`)
	}
	if p.err != nil {
		return nil, fmt.Errorf("in the regular expression %.40q, %w", source, p.err)
	}
	return parsed, nil
}

func (p *patternParser) fail(reason string) {
	if p.err == nil {
		p.err = errors.New(reason)
	}
	p.rest = ""
}

func (p *patternParser) accept(prefix string) (found bool) {
	p.rest, found = strings.CutPrefix(p.rest, prefix)
	return found
}

func (p *patternParser) next() byte {
	if p.rest == "" {
		p.fail(`a [ or a backslash is left open: close it, or write \\[ or \\\\ for the character`)
		return 0
	}
	c := p.rest[0]
	p.rest = p.rest[1:]
	return c
}

func (p *patternParser) descend() {
	p.depth++
	if p.depth > maxDepth {
		p.fail("groups and repeats nest too deep: split it")
	}
}

func joined(kind patternKind, parts []*pattern) *pattern {
	if len(parts) == 1 {
		return parts[0]
	}
	return &pattern{kind: kind, parts: parts}
}

func (p *patternParser) choice() *pattern {
	var choices []*pattern
	for more := true; more; more = p.accept("|") {
		var parts []*pattern
		for p.rest != "" && p.rest[0] != '|' && p.rest[0] != ')' {
			parts = append(parts, p.repeated())
		}
		choices = append(choices, joined(sequence, parts))
	}
	return joined(choice, choices)
}

func (p *patternParser) repeated() *pattern {
	defer func(depth int) { p.depth = depth }(p.depth)
	p.descend()
	result := p.atom()
	for {
		least, most := 0, unbounded
		switch {
		case p.accept("*"):
		case p.accept("+"):
			least = 1
		case p.accept("?"):
			most = 1
		case p.accept("{"):
			least, most = p.counts()
		default:
			return result
		}
		p.descend()
		result = &pattern{kind: repeat, parts: []*pattern{result}, least: least, most: most}
	}
}

func (p *patternParser) counts() (least, most int) {
	inside, rest, closed := strings.Cut(p.rest, "}")
	p.rest = rest
	from, to, isRange := strings.Cut(inside, ",")
	if !isRange {
		to = from
	} else if to == "" {
		to = strconv.Itoa(unbounded)
	}
	lo, loErr := strconv.ParseUint(from, 10, 31)
	hi, hiErr := strconv.ParseUint(to, 10, 31)
	if !closed || loErr != nil || hiErr != nil || lo > hi {
		p.fail("a count is malformed: write one like {3}, {1,} or {1,100}")
	}
	return int(lo), int(hi)
}

func (p *patternParser) atom() *pattern {
	set := new(byteSet)
	switch c := p.next(); c {
	case '(':
		group := p.choice()
		if !p.accept(")") {
			p.fail(`a ( is not closed: add ), or write \\( for the character`)
		}
		return group
	case '^':
		return &pattern{kind: startAnchor}
	case '$':
		return &pattern{kind: endAnchor}
	case '*', '+', '?', '{':
		p.fail(fmt.Sprintf(`%c has nothing to repeat: write \\%[1]c for the character`, c))
	case '.':
		set.addRange(1, math.MaxUint8)
	case '[':
		p.bracket(set)
	case '\\':
		c = p.next()
		if isDigit(c) || 'a' <= c|0x20 && c|0x20 <= 'z' {
			p.fail(fmt.Sprintf(`\%c means nothing in POSIX: write a class such as [0-9]`, c))
		}
		set[c] = true
	default:
		set[c] = true
	}
	return &pattern{kind: oneByte, bytes: set}
}

// bracket parses a class from after its [. In a class a backslash is an ordinary character.
func (p *patternParser) bracket(set *byteSet) {
	negated := p.accept("^")
	for first := true; p.err == nil && (first || !p.accept("]")); first = false {
		if p.accept("[:") {
			p.namedClass(set)
			continue
		}
		from := p.next()
		to := from
		if !strings.HasPrefix(p.rest, "-]") && p.accept("-") {
			to = p.next()
		}
		if to < from {
			p.fail("a range runs backwards: put its lower end first, or a plain - last")
		}
		set.addRange(from, to)
	}
	for c := range set {
		set[c] = set[c] != negated
	}
}

func (p *patternParser) namedClass(set *byteSet) {
	name, rest, closed := strings.Cut(p.rest, ":]")
	p.rest = rest
	class, err := regexp.CompilePOSIX("[[:" + regexp.QuoteMeta(name) + ":]]")
	if !closed || err != nil {
		p.fail("a named class is unknown: write one like [[:alpha:]]")
		return
	}
	for c := range byte(128) {
		set[c] = set[c] || class.Match([]byte{c})
	}
}

func (s *byteSet) addRange(from, to byte) {
	for c := int(from); c <= int(to); c++ {
		s[c] = true
	}
}
