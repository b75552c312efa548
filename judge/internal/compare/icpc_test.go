package compare

import (
	"math"
	"math/rand/v2"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/onlinejudge/onlinejudge/problems"
)

func icpc(flags string) problems.Checker {
	return problems.Checker{Kind: problems.ICPCDefault, Args: strings.Fields(flags)}
}

func TestICPCFlagsDecideWhatIsForgiven(t *testing.T) {
	for _, tt := range []struct {
		flags, answer      string
		accepted, rejected []string
	}{
		{"", "Yes é 1.0\n", []string{" yES\r\né\t1.0"}, []string{"Yes É 1.0", "Yes é 1", "Yes é"}},
		{"case_sensitive", "Yes\n", []string{"Yes"}, []string{"yes\n"}},
		{"space_change_sensitive", "a b\n", []string{"A b\n"}, []string{"a b", "a  b\n", "a\tb\n", " a b\n", "a b\n\n", "a b\r\n"}},
		{"float_tolerance 0.01", "200 x\n", []string{"202 X", "1.98e2 x"}, []string{"203 x", "nan x", "0xc8 x", "200 0"}},
		{"float_absolute_tolerance 0.1", "1.0 100\n", []string{"1.1 99.9"}, []string{"1.0 101"}},
		{"float_relative_tolerance 0.1", "0 100\n", []string{"-0 110"}, []string{"0.01 100"}},
		{"float_tolerance 0", "inf 1\n", []string{"INF 1.0"}, []string{"1e999 1", "inf 1.1"}},
		{"float_tolerance 1 float_tolerance 0.1", "1\n", []string{"1.05"}, []string{"1.5"}},
		{"space_change_sensitive float_tolerance 0.1", "1 2\n", []string{"1.01 2.0\n"}, []string{"1.01  2\n", "1 2.0"}},
	} {
		for _, output := range slices.Concat(tt.accepted, tt.rejected) {
			if d := run(t, icpc(tt.flags), tt.answer, output); (d == nil) != slices.Contains(tt.accepted, output) {
				t.Errorf("%q, %q for %q: got %+v", tt.flags, output, tt.answer, d)
			}
		}
	}
}

func TestStrictICPCFlagsGiveHints(t *testing.T) {
	for output, hint := range map[string]string{"a  b\n": hintSpace, "a b\r\n": hintCRLF, "A b\n": hintCase, "A b": hintBoth} {
		if d := run(t, icpc("case_sensitive space_change_sensitive"), "a b\n", output); d == nil || d.Hint != hint {
			t.Errorf("%q: got %+v, want the hint %q", output, d, hint)
		}
	}
}

func TestABadICPCFlagIsAnErrorAndNoVerdict(t *testing.T) {
	for _, flags := range []string{"ignore_case", "float_tolerance", "float_tolerance x", "float_tolerance -1", "float_tolerance nan"} {
		if d, err := Compare(icpc(flags), section("1\n"), section("2\n")); d != nil || err == nil {
			t.Errorf("%q: got %v, %v", flags, d, err)
		}
	}
}

func TestICPCCheckerAgreesWithSplittingBothTexts(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	pieces := []string{"1", "2", ".", "a", "A", " ", " ", "\n"}
	text := func() (s string) {
		for range random.IntN(5) {
			s += pieces[random.IntN(len(pieces))]
		}
		return s
	}
	for range 30_000 {
		start := text()
		answer, output := start+text(), start+text()
		for flags, split := range map[string]*regexp.Regexp{"": tokensOnly, "space_change_sensitive": tokensAndSpace} {
			want := slices.EqualFunc(split.FindAllString(answer, -1), split.FindAllString(output, -1), withinOne)
			if d := run(t, icpc(flags+" float_absolute_tolerance 1.00001"), answer, output); (d == nil) != want {
				t.Fatalf("%q, %q for %q: got %+v", flags, output, answer, d)
			}
		}
	}
}

var tokensOnly, tokensAndSpace = regexp.MustCompile(`\S+`), regexp.MustCompile(`\S+|\s+`)

func withinOne(answer, output string) bool {
	a, errA := strconv.ParseFloat(answer, 64)
	o, errO := strconv.ParseFloat(output, 64)
	return strings.EqualFold(answer, output) || errA == nil && errO == nil && math.Abs(a-o) <= 1.00001
}
