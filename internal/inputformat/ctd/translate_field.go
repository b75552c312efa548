package ctd

import (
	"context"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/onlinejudge/onlinejudge/internal/inputformat/model"
)

const (
	// assumedPlaces stands in for the decimal places of a FLOAT, which has any number.
	assumedPlaces = 9
	// maxListed is the most words that a regular expression is spelt out as.
	maxListed = 64
)

// field translates a command that reads a value.
func (t *translator) field(c *command) *field {
	f := &field{name: t.nameOf(c)}
	switch c.op {
	case opString:
		for _, word := range c.args {
			if word.value.kind != text {
				t.fail(c, "a format has only fixed words")
				break
			}
			f.words = append(f.words, word.value.text())
		}
	case opRegex:
		t.describePattern(c, f)
	default:
		f.lo, f.hi = t.term(c.args[0]), t.term(c.args[1])
		if !f.lo.isSaid() || !f.hi.isSaid() {
			t.fail(c, "a format cannot state these bounds")
		}
	}
	if c.op == opFloat {
		t.describePlaces(c, f)
	}
	for _, word := range f.words {
		if word == "" || strings.ContainsFunc(word, func(r rune) bool { return r == ' ' || printable(r) != r }) {
			t.fail(c, "the words of a format are visible ASCII characters, with no spaces")
		}
	}
	return f
}

func (t *translator) describePlaces(c *command, f *field) {
	// A format holds a decimal as an integer of 64 bits.
	wholeDigits := 0
	for _, bound := range c.args[:2] {
		size := 1e8 // a guess, for a bound that depends on the input
		if v, ok := constantValue(bound); ok && v.isNumber() {
			size, _ = v.rat().Float64()
		}
		wholeDigits = max(wholeDigits, len(strconv.FormatFloat(math.Abs(size), 'f', 0, 64)))
	}
	least, most := int64(0), int64(math.MaxInt64)
	fitting := int64(max(model.MaxPlaces-wholeDigits, 0))
	if len(c.args) == 2 {
		fitting = min(fitting, assumedPlaces)
	} else {
		lo, loKnown := constantValue(c.args[2])
		hi, hiKnown := constantValue(c.args[3])
		if !loKnown || !hiKnown {
			t.fail(c, "a format needs a fixed range of decimal places")
		}
		least, most = lo.n, hi.n
	}
	if most > fitting {
		most = max(fitting, least)
		f.note = "The script allows more decimal places."
	}
	f.places = fmt.Sprintf("%d..%d", least, most)
	if least == most {
		f.places = fmt.Sprint(least)
	}
	if c.notation == scientific {
		t.fail(c, "a format has no exponents")
	}
}

// constantValue evaluates an expression that reads no variable.
func constantValue(x *expr) (result value, ok bool) {
	if !x.constant {
		return value{}, false
	}
	// Work on large numbers is abandoned at once, as no format could hold the result.
	ended, cancel := context.WithCancel(context.Background())
	cancel()
	m := newMachine(ended, nil, 0)
	m.current = &command{}
	err := catchHalt(func() { result = m.eval(x) })
	return result, err == nil
}

func (t *translator) describePattern(c *command, f *field) {
	p := c.pattern
	if p == nil {
		t.fail(c, "a format cannot take a regular expression from a variable")
		return
	}
	const maxSingles = 10
	set, least, most := p.asRunOfChoices()
	if words := p.words(); words != nil && (set == nil || most == 1 && least == 1 && len(words) <= maxSingles) {
		f.words = words
		return
	}
	if set == nil {
		t.fail(c, "a format has lists of words and strings over one set of characters, and no other patterns")
		return
	}
	t.describeChars(c, f, set)
	f.lo, f.hi = atom(strconv.Itoa(least)), atom(strconv.Itoa(most))
	if most == unbounded {
		f.hi = atom(assumedMost)
	}
}

func (t *translator) describeChars(c *command, f *field, set *byteSet) {
	if f.chars = set.chars(); f.chars == "" || set['\n'] {
		t.fail(c, "the strings of a format are printable ASCII characters within one line")
	}
}

// asSet returns the bytes of a pattern that matches exactly one, such as [ab] or (a|b). For any other it returns nil.
func (p *pattern) asSet() *byteSet {
	if p.kind != choice {
		return p.bytes
	}
	union := new(byteSet)
	for _, part := range p.parts {
		set := part.asSet()
		if set == nil {
			return nil
		}
		for c, member := range set {
			union[c] = union[c] || member
		}
	}
	return union
}

// asRunOfChoices is asRun for more ways to write a run, such as (a|b)+ and [ab][ab]*.
func (p *pattern) asRunOfChoices() (set *byteSet, least, most int) {
	switch p.kind {
	case repeat:
		return p.parts[0].asSet(), p.least, p.most
	case sequence:
		for _, part := range p.parts {
			next, partLeast, partMost := part.asRunOfChoices()
			if next == nil || set != nil && *set != *next {
				return nil, 0, 0
			}
			set, least, most = next, least+partLeast, min(most+partMost, unbounded)
		}
		return set, least, most
	}
	return p.asSet(), 1, 1
}

// words lists all that the pattern matches, or returns nil if that is too much.
func (p *pattern) words() (words []string) {
	switch p.kind {
	case oneByte:
		for c, member := range p.bytes {
			if member {
				words = append(words, string([]byte{byte(c)}))
			}
		}
	case choice:
		for _, part := range p.parts {
			more := part.words()
			if more == nil {
				return nil
			}
			words = append(words, more...)
		}
	case sequence:
		words = []string{""}
		for _, part := range p.parts {
			words = product(words, part.words())
		}
	case repeat:
		words = p.repeatedWords()
	}
	seen := map[string]bool{}
	words = slices.DeleteFunc(words, func(word string) bool {
		defer func() { seen[word] = true }()
		return seen[word]
	})
	if len(words) > maxListed {
		return nil
	}
	return words
}

func (p *pattern) repeatedWords() (words []string) {
	if p.most > maxListed {
		return nil
	}
	once := p.parts[0].words()
	for count, repeated := 0, []string{""}; count <= p.most; count++ {
		if repeated == nil {
			return nil
		}
		if count >= p.least {
			words = append(words, repeated...)
		}
		repeated = product(repeated, once)
	}
	return words
}

// product joins each head to each tail. It returns nil if the words would be too many or too long.
func product(heads, tails []string) (words []string) {
	for _, head := range heads {
		for _, tail := range tails {
			if len(words) == maxListed || len(head)+len(tail) > model.MaxWord {
				return nil
			}
			words = append(words, head+tail)
		}
	}
	return words
}

// chars writes the printable members of the set as a format's chars.
func (s *byteSet) chars() string {
	var chars []byte
	if s['.'] { // It is first, as it mostly stands for an empty cell.
		chars = append(chars, '.')
	}
	for _, run := range []string{"az", "AZ", "09"} {
		for from := run[0]; from <= run[1]; from++ {
			to := from
			for s[from] && to < run[1] && s[to+1] {
				to++
			}
			if to-from >= 2 {
				chars = append(chars, from, '-', to)
				from = to
			} else if s[from] {
				chars = append(chars, from)
			}
		}
	}
	// The - comes last, where it cannot join two others into a run.
	for _, c := range []byte("!\"#$%&'()*+,/:;<=>?@[\\]^_`{|}~ -") {
		if s[c] {
			chars = append(chars, c)
		}
	}
	return string(chars)
}
