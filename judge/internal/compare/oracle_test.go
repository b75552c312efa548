package compare

import (
	"math/big"
	"math/rand/v2"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/onlinejudge/onlinejudge/internal/text/escape"
	"github.com/onlinejudge/onlinejudge/problems"
)

const asciiSpace = " \t\r\n\v\f"

var (
	numberPattern  = regexp.MustCompile(`^[+-]?(\d+\.?\d*|\.\d+)([eE][+-]?\d+)?$`)
	integerPattern = regexp.MustCompile(`^[+-]?\d+$`)
)

// oracle is each checker's definition, with both texts whole in memory.
func oracle(c problems.Checker, answer, output string) bool {
	return slices.EqualFunc(units(c.Kind, answer), units(c.Kind, output), func(a, o string) bool {
		return a == o || c.IgnoreCase && sameButCase(a, o) || c.Kind == problems.Floats && sameNumber(c, a, o)
	})
}

func units(kind problems.CheckerKind, s string) []string {
	switch kind {
	case problems.Diff:
		return []string{s}
	case problems.Exact:
		return []string{strings.TrimSuffix(s, "\n")}
	case problems.Lines:
		all := strings.Split(strings.TrimRight(s, asciiSpace), "\n")
		for i := range all {
			all[i] = strings.TrimRight(all[i], asciiSpace)
		}
		return all
	default:
		return strings.FieldsFunc(s, func(r rune) bool { return strings.ContainsRune(asciiSpace, r) })
	}
}

func sameButCase(a, b string) bool {
	return slices.EqualFunc(strings.Split(a, ""), strings.Split(b, ""), func(x, y string) bool {
		return x == y || utf8.ValidString(x) && utf8.ValidString(y) && strings.EqualFold(x, y)
	})
}

func sameNumber(c problems.Checker, answer, output string) bool {
	a, o := value(answer), value(output)
	if a == nil || o == nil {
		return false
	}
	gap := new(big.Rat).Abs(new(big.Rat).Sub(a, o))
	if integerPattern.MatchString(answer) && gap.Cmp(big.NewRat(1, 1)) >= 0 {
		return false
	}
	absolute := value(strconv.FormatFloat(c.Absolute, 'f', -1, 64))
	relative := value(strconv.FormatFloat(c.Relative, 'f', -1, 64))
	return gap.Cmp(absolute) <= 0 || gap.Cmp(relative.Mul(relative, a.Abs(a))) <= 0
}

func value(s string) *big.Rat {
	f, err := strconv.ParseFloat(s, 64)
	if len(s) > maxNumber || !numberPattern.MatchString(s) || err != nil && !integerPattern.MatchString(s) {
		return nil
	}
	if f == 0 {
		return new(big.Rat)
	}
	r, _ := new(big.Rat).SetString(s)
	return r
}

// checkAll holds every checker to the oracle, and returns how many accept.
func checkAll(t *testing.T, answer, output string) (accepted int) {
	t.Helper()
	for _, c := range []problems.Checker{tokens, lines, exact, diff, floats, tenth} {
		for _, c.IgnoreCase = range []bool{false, true} {
			d := run(t, c, answer, output)
			if want := oracle(c, answer, output); want != (d == nil) {
				t.Fatalf("%+v, %q for %q: got %+v, but the oracle says %v", c, tail(output), tail(answer), d, want)
			}
			if d == nil {
				accepted++
				continue
			}
			shown := d.Message + d.Hint + d.Answer + d.Output
			if d.Line < 1 || d.Token < 1 || d.Line > strings.Count(output, "\n")+1 || len(shown) > 4096 || escape.Text(shown) != shown {
				t.Fatalf("%+v, %q for %q: malformed difference %+v", c, tail(output), tail(answer), d)
			}
		}
	}
	return accepted
}

func tail(s string) string { return s[max(0, len(s)-200):] }

// families hold pieces that some checker may take for one another.
var families = [][]string{
	{" ", "  ", "\t", ""}, {"\n", "\r\n", " \n", "\n\n", ""}, {" ", "\n"},
	{"k", "K", "\u212a"}, {"é", "É", "\xc3", "\xa9"}, {"\xff", "\xfe", "\ufffd"},
	{"1", "01", "1.0", "1.1", "1.000001", "2"}, {"0", "-0", ".1", "1e-7", "nan"}, {"e", "E", "-", "."},
}

func randomPair(rng *rand.Rand) (answer, output string) {
	for range rng.IntN(8) {
		family := families[rng.IntN(len(families))]
		piece := family[rng.IntN(len(family))]
		answer += piece
		if rng.IntN(3) == 0 {
			piece = family[rng.IntN(len(family))]
		}
		output += piece
	}
	return answer, output
}

func TestAgreesWithTheOracle(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 2))
	disputed := 0
	for range 10_000 {
		answer, output := randomPair(rng)
		if n := checkAll(t, answer, output); n > 0 && n < 10 {
			disputed++
		}
	}
	if disputed < 1000 {
		t.Errorf("only %d pairs told the checkers apart", disputed)
	}
}

func TestAgreesWithTheOracleAcrossTheEdgeOfTheWindow(t *testing.T) {
	rng := rand.New(rand.NewPCG(3, 4))
	for range 60 {
		answer, output := randomPair(rng)
		edge := []int{margin, windowSize - margin, windowSize}[rng.IntN(3)]
		head := strings.Repeat([]string{"x", "0", " "}[rng.IntN(3)], edge-rng.IntN(8))
		checkAll(t, head+answer, head+output)
	}
}

func FuzzCompare(f *testing.F) {
	f.Add("Case 1: 0.5\né\n", "case 1:  5e-1\r\nÉ")
	f.Add("100000000000000001\n", "Enter n: 1e17")
	f.Fuzz(func(t *testing.T, answer, output string) { checkAll(t, answer, output) })
}
