package infer

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"

	"github.com/onlinejudge/onlinejudge/internal/text/lazyregexp"
)

// A pattern is the order of numbers, letters and signs that all of a field's words share, as times, dates and chess
// squares do.

var (
	wordPart    = lazyregexp.New(`[0-9]+|[a-zA-Z]+|.`)
	chessSquare = lazyregexp.New(`^[a-h][1-8]$`)
)

// shapeOf writes 9 for each run of digits, and a for each run of letters.
func shapeOf(token []byte) string {
	var shape []byte
	for _, c := range token {
		switch {
		case '0' <= c && c <= '9':
			c = '9'
		case 'a' <= c && c <= 'z' || 'A' <= c && c <= 'Z':
			c = 'a'
		}
		if len(shape) == 0 || c != shape[len(shape)-1] || c != '9' && c != 'a' {
			shape = append(shape, c)
		}
	}
	return string(shape)
}

// pattern returns the shape that all tokens have, or "" if they have none or it may be chance.
func (f *field) pattern() string {
	if len(f.tokens) == 0 || f.isDigits() || !strings.ContainsAny(f.alphabet, digits) {
		return ""
	}
	shape := shapeOf(f.token(0))
	for i := range f.tokens {
		if shapeOf(f.token(i)) != shape {
			return ""
		}
	}
	const enough = 3
	words, _ := f.distinctWords(enough)
	switch {
	case f.hasStatedLength() && (f.lo < f.hi || len(words) < enough):
	case f.hasPunctuation() || f.hi <= 3 || len(words) == enough:
		return shape
	}
	return ""
}

// patternDrawer returns a function that makes words of f's pattern, or nil if new ones might break a rule. Each
// number stays within those seen in its place. If wide is set, it may be lower too.
func (d *draft) patternDrawer(f *field, random *rand.Rand, wide bool) func() string {
	shape := f.pattern()
	numbers := strings.Count(shape, "9")
	// Two numbers in a word, two such words in a test, or a column of them, may have to be in order.
	if shape == "" || numbers > 3 || numbers == 2 && strings.Trim(shape, "9a:") != "" || f.risesInEachTest(d.root) ||
		slices.ContainsFunc(d.fields, func(other *field) bool {
			return other != f && other.kind == text && other.pattern() == shape && numbers > 1
		}) {
		return nil
	}
	columns := make([][]string, len(shape))
	for _, word := range f.words {
		for i, part := range wordPart.FindAllString(word, -1) {
			columns[i] = append(columns[i], part)
		}
	}
	if wide && !slices.ContainsFunc(f.words, func(word string) bool { return !chessSquare.MatchString(word) }) {
		columns[0] = strings.Split(lower[:strings.Index(lower, slices.Max(columns[0]))+1], "")
	}
	return func() (word string) {
		for i, seen := range columns {
			if shape[i] == '9' {
				word += drawNumberLike(seen, random, wide, shape)
			} else {
				word += seen[random.IntN(len(seen))]
			}
		}
		return word
	}
}

// risesInEachTest reports whether some test has several tokens, and all tests have theirs in order.
func (f *field) risesInEachTest(root *block) bool {
	several := false
	for lo, hi := range spans(f.offsets(root)) {
		for i := lo + 1; i < hi; i++ {
			if string(f.token(i-1)) > string(f.token(i)) {
				return false
			}
			several = true
		}
	}
	return several
}

func drawNumberLike(seen []string, random *rand.Rand, wide bool, shape string) string {
	var values []int64
	width := len(seen[0])
	isPadded := false
	for _, part := range seen {
		n, err := strconv.ParseInt(part, 10, 62)
		if err != nil {
			return seen[random.IntN(len(seen))]
		}
		values = append(values, n)
		width = min(width, len(part))
		isPadded = isPadded || len(part) > 1 && part[0] == '0'
	}
	least, most := slices.Min(values), slices.Max(values)
	switch unit := powerOfTen(width - 1); {
	case !wide:
	case width > 2:
		// A year or an area code keeps its first digit.
		least = max(least-least%unit, min(least, 1))
	case isPadded:
		least = min(least, 1)
	default:
		least = min(least, unit)
	}
	// The hour 24 goes only with minute 0, and not every month has 29 days.
	switch isTime := strings.Contains(shape, ":"); {
	case isTime && most == 24:
		most = 23
	case !isTime && strings.Count(shape, "9") == 3 && most <= 31:
		most = min(most, 28)
	}
	least = min(least, most)
	return fmt.Sprintf("%0*d", width, least+random.Int64N(most-least+1))
}
