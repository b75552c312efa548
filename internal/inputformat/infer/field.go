package infer

import (
	"bytes"
	"maps"
	"math"
	"slices"
	"strings"
	"unicode"

	"github.com/onlinejudge/onlinejudge/internal/inputformat/model"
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
	// isMixed is set if some tokens are numbers and others are not.
	isMixed bool
	// alphabet is in ASCII order. words are the tokens seen, or nil if a format cannot list them.
	alphabet                string
	words                   []string
	onlySeen, noLeadingZero *rule

	// These hold along a list, or from pass to pass.
	distinct, ascending, descending *rule
	// byIndex says that value i is at most i+indexOffset, as in a parent array.
	byIndex     *rule
	indexOffset int64
	quotas      []quota
}

func (f *field) token(i int) []byte { return tokenAt(f.source, f.tokens[i]) }

func (f *field) isKey() bool { return f.line.choice && f == f.line.fields[f.line.head-1] }

func (f *field) isInteger() bool { return f.kind == number && f.places == 0 && !f.isKey() }

func (f *field) isString() bool { return f.kind == text && !f.onlySeen.holds() && !f.isKey() }

// classify decides the field's type. It returns false if the notation has none for it.
func (f *field) classify() bool {
	f.values = make([]int64, len(f.tokens))
	if f.parseNumbers() && !f.isKey() && (f.isSize || !f.isDigitString()) {
		f.measure()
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
	f.isMixed = numbers > 0 && numbers < len(f.tokens) && strings.Trim(f.alphabet, digits) != ""
	f.words = f.distinctWords()
	if f.isKey() || slices.Contains(seen[unicode.MaxASCII:], true) {
		f.kind = word
		return f.words != nil
	}
	return true
}

// parseNumbers reports whether all tokens are numbers. It sets the values, in units of the last decimal place.
func (f *field) parseNumbers() bool {
	f.minPlaces = model.MaxPlaces
	for i := range f.tokens {
		n, places, ok := parseNumber(f.token(i))
		if !ok {
			return false
		}
		f.values[i] = n
		f.minPlaces = min(f.minPlaces, places)
		f.places = max(f.places, places)
	}
	for i := 0; f.minPlaces < f.places && i < len(f.tokens); i++ {
		_, places, _ := parseNumber(f.token(i))
		scale := powerOfTen(f.places - places)
		if max(f.values[i], -f.values[i]) > math.MaxInt64/scale {
			return false
		}
		f.values[i] *= scale
	}
	return true
}

// parseNumber reads a number as a format writes it. n is its digits without the point.
func parseNumber(token []byte) (n int64, places int, ok bool) {
	negative := token[0] == '-'
	if negative {
		token = token[1:]
	}
	point := -1
	for i, c := range token {
		switch digit := int64(c - '0'); {
		case digit <= 9 && (n < math.MaxInt64/10 || n == math.MaxInt64/10 && digit <= math.MaxInt64%10):
			n = n*10 + digit
		case c == '.' && point < 0 && i > 0 && i < len(token)-1:
			point = i
			places = len(token) - 1 - i
		default:
			return 0, 0, false
		}
	}
	hasLeadingZero := len(token) > 1 && token[0] == '0' && point != 1
	if len(token) == 0 || hasLeadingZero || places > model.MaxPlaces || negative && n == 0 && point < 0 {
		return 0, 0, false
	}
	if negative {
		n = -n
	}
	return n, places, true
}

func powerOfTen(n int) int64 { return int64(math.Pow10(n)) }

// isDigitString reports whether tokens that read as numbers are rather strings, because an earlier value gives
// their length or because they are long and binary.
func (f *field) isDigitString() bool {
	if f.places > 0 || len(f.values) == 0 || slices.Min(f.values) < 0 || slices.Max(f.values) < 100 {
		return false
	}
	for _, other := range f.scope {
		if other.kind == number && other.places == 0 && f.hasLengths(other) &&
			(len(f.tokens) >= 3 || len(f.token(0)) > 3) {
			return true
		}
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
	if int64(len(f.token(0))) > other.hi || int64(len(f.token(0))) < other.lo {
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

func (f *field) distinctWords() []string {
	seen := map[string]bool{}
	for i := range f.tokens {
		if token := f.token(i); !seen[string(token)] {
			if !isWord(token) || len(seen) == model.MaxWords {
				return nil
			}
			seen[string(token)] = true
		}
	}
	return slices.Sorted(maps.Keys(seen))
}

// isWord reports whether a format can list the token among its words.
func isWord(token []byte) bool {
	return len(token) <= model.MaxWord && !bytes.ContainsFunc(token, func(r rune) bool { return !unicode.IsPrint(r) })
}

// isSentinel reports whether a format can have the text as a closing line.
func isSentinel(text string) bool {
	return text != "" && isWord([]byte(text)) && !strings.EqualFold(text, "eof")
}

// prefersWords reports whether the tokens are better taken from those seen than made up: because a few of them
// recur, or because they have an inner structure, as dates and balanced brackets do.
func (f *field) prefersWords() bool {
	if f.hi == 1 {
		return false
	}
	hasPunctuation := strings.Trim(f.alphabet, digits+lower+upper) != ""
	if f.isBalanced() {
		return true
	}
	if slices.ContainsFunc(f.scope, func(other *field) bool { return other.kind == number && f.hasLengths(other) }) {
		return false
	}
	if hasPunctuation && strings.ContainsAny(f.alphabet, digits) {
		return true
	}
	return !hasPunctuation && len(f.words) <= maxKinds && 2*len(f.tokens) >= 3*len(f.words) && f.wordsRecur()
}

// wordsRecur tells keywords from short random strings, which recur too but use few letters.
func (f *field) wordsRecur() bool {
	return len(f.tokens) >= 4*len(f.words) || int64(len(f.alphabet)) > min(f.hi, 3)
}

func (f *field) isBalanced() bool {
	if !strings.ContainsAny(f.alphabet, "([{") {
		return false
	}
	for _, w := range f.words {
		depth := 0
		for _, c := range w {
			if strings.ContainsRune("([{", c) {
				depth++
			} else if strings.ContainsRune(")]}", c) {
				depth--
			}
			if depth < 0 {
				return false
			}
		}
		if depth != 0 {
			return false
		}
	}
	return true
}

// isProse reports whether most tokens hold a letter.
func (f *field) isProse() bool {
	lettered := 0
	for i := range f.tokens {
		if bytes.ContainsFunc(f.token(i), unicode.IsLetter) {
			lettered++
		}
	}
	return 3*lettered > 2*len(f.tokens)
}

const (
	digits = "0123456789"
	lower  = "abcdefghijklmnopqrstuvwxyz"
	upper  = "ABCDEFGHIJKLMNOPQRSTUVWXYZ"
)
