package infer

import (
	"bytes"
	"slices"
	"unicode"
)

type fieldKind int

const (
	number fieldKind = iota
	// text is a string over an alphabet.
	text
	// word is one of the words seen, where no alphabet can describe them.
	word
)

// field is a single value or a list in a line.
type field struct {
	// The quantity is a number's value, or a string's length.
	quantity
	name   string
	serial int
	line   *item
	// scope holds the earlier single values.
	scope []*field
	// tokens are offsets in source.
	tokens []int32
	source []byte

	kind fieldKind
	// countsCases is set for the number of cases in a file.
	countsCases bool
	// isMixed is set if some tokens are numbers and others are not.
	isMixed bool
	// shortfall, unless empty, says why the notation can describe only some of the tokens.
	shortfall string
	// alphabet is in ASCII order. words are the tokens seen, or nil if a format cannot list them.
	alphabet                string
	words                   []string
	onlySeen, noLeadingZero *rule

	// These hold along a list, or from pass to pass.
	distinct, ascending, descending *rule
	parents                         *parents
	quotas                          []quota
	// requires are conditions on one string.
	requires []requirement
}

func (f *field) token(i int) []byte { return tokenAt(f.source, f.tokens[i]) }

func (f *field) isKey() bool { return f.line.choice && f == f.line.fields[f.line.head-1] }

func (f *field) isInteger() bool { return f.kind == number && f.places == 0 && !f.isKey() }

func (f *field) isString() bool { return f.kind == text && !f.onlySeen.holds() && !f.isKey() }

// classify decides the field's type. It returns false if the notation has none for it.
func (f *field) classify() bool {
	f.values = make([]int64, len(f.tokens))
	if (f.parseNumbers() || f.parseLongDecimals()) && !f.isKey() && (f.isSize || !f.isDigitString()) {
		f.measure()
		f.roundOutward()
		return true
	}
	f.kind = text
	f.minPlaces = 0
	f.places = 0
	var seen [256]bool
	numbers := 0
	for i := range f.tokens {
		token := f.token(i)
		f.values[i] = int64(len(token))
		for _, c := range token {
			seen[c] = true
		}
		if _, _, ok := parseNumber(token); ok {
			numbers++
		}
	}
	f.measure()
	for c, isSeen := range seen {
		if isSeen {
			f.alphabet += string(rune(c))
		}
	}
	f.isMixed = numbers > 0 && numbers < len(f.tokens) && !f.isDigits()
	if f.isKey() || slices.Contains(seen[unicode.MaxASCII:], true) {
		f.kind = word
	}
	f.listWords()
	return f.kind != word || f.words != nil
}

// isDigitString reports whether tokens that read as numbers are rather strings, because an earlier value gives
// their length or because they are long and binary.
func (f *field) isDigitString() bool {
	if f.places > 0 || len(f.values) == 0 || slices.Min(f.values) < 0 || slices.Max(f.values) < 100 {
		return false
	}
	isAlone := len(f.line.fields) == 1 && f.in.key == ""
	if (len(f.tokens) >= 12 || isAlone && (len(f.tokens) >= 3 || len(f.token(0)) > 3)) && f.hasStatedLength() {
		return true
	}
	longest := 0
	for i := range f.tokens {
		if len(bytes.Trim(f.token(i), "01")) > 0 {
			return false
		}
		if token := f.token(i); bytes.Count(token, []byte{'1'}) > 1 {
			longest = max(longest, len(token))
		}
	}
	return longest > 3
}

func (f *field) hasLengths(other *field) bool {
	if len(f.tokens) == 0 || int64(len(f.token(0))) > other.hi || int64(len(f.token(0))) < other.lo {
		return false
	}
	offsets := f.offsets(other.in)
	for i, length := range other.values {
		for at := offsets[i]; at < offsets[i+1]; at++ {
			if int64(len(f.token(int(at)))) != length {
				return false
			}
		}
	}
	return true
}
