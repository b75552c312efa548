package ctd_test

import (
	"context"
	"errors"
	"fmt"
	"math/big"
	"math/rand/v2"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/onlinejudge/onlinejudge/internal/inputformat/ctd"
)

func mustParse(t testing.TB, source string) *ctd.Script {
	t.Helper()
	script, err := ctd.Parse("v.ctd", []byte(source))
	if err != nil {
		t.Fatalf("%s: %v", source, err)
	}
	return script
}

func isViolation(err error) bool {
	_, ok := errors.AsType[*ctd.Violation](err)
	return ok
}

type inputs = []string

var scripts = []struct {
	source    string
	good, bad inputs
}{
	{"INT(-5, 50)", inputs{"-5", "0", "50"}, inputs{"", "-6", "51", "-0", "07", "+1", "-", "1 ", "1.0", "1\n"}},
	{"INT(-2^63, 10^30)", inputs{"-9223372036854775808", "1" + strings.Repeat("0", 30)},
		inputs{"-9223372036854775809", "1" + strings.Repeat("0", 29) + "1", strings.Repeat("9", 2_000_000)}},
	{"FLOAT(-1, 0.1)", inputs{"-1", "-0", "0.1000000000000000000000", "1e-1", "-0.01E+2", "1e-400"},
		inputs{"0.1000000000000000000001", ".1", "0.", "00.1", "1e", "1e-01", "1e99999999999999999999", "nan"}},
	{"FLOAT(0, 99, x, FIXED)", inputs{"1.5"}, inputs{"1e1"}},
	{"FLOAT(0, 99, x, SCIENTIFIC)", inputs{"1e1"}, inputs{"1.5"}},
	{"FLOATP(0, 99, 1, 2)", inputs{"1.5", "1.50", "1.5e1"}, inputs{"1", "1.500", "0.5e1", "15.0e0"}},
	{`STRING("a\tb\101\"\\\q") SPACE NEWLINE # comment`, inputs{"a\tbA\"\\\\q \n"}, inputs{"a\tbA\"\\\\q \r\n", "a"}},
	{"STRING(\"a\\\nb#\")", inputs{"ab#"}, inputs{"a\nb#"}},
	{"\uFEFFINT(1,2)\r\nNEWLINE\r\n", inputs{"1\n"}, inputs{"1"}},
	{`REGEX("a|ab", s) ASSERT(STRLEN(s) == 2)`, inputs{"ab"}, inputs{"a"}},
	{`REGEX("[a-z]{2,2000}")`, inputs{strings.Repeat("x", 2000)}, inputs{"x", strings.Repeat("x", 2001)}},
	{`REGEX("[][\\-]+[[:digit:]]\\..")`, inputs{"[]\\-1.\n"}, inputs{"[1x\n", "[1.é"}},
	{`REGEX("(a*)*b")`, inputs{"aab"}, inputs{strings.Repeat("a", 5000)}},
	{`REGEX("[a-z+]+", r) SPACE REGEX(r) SPACE STRING(r)`, inputs{"a+ aaa a+"}, inputs{"a+ b a+", "+ a +"}},
	{"INT(0,3,n) REPI(i, n, STRING(\",\")) SPACE INT(i,i) END ASSERT(i == n)", inputs{"0", "2 0, 1"}, inputs{"2 0 1", "1 0,"}},
	{"INT(-1,1,n) REP(n) END", inputs{"1"}, inputs{"-1"}},
	{"WHILEI(i, !ISEOF, SPACE) INT(1,9) END ASSERT(i < 3)", inputs{"", "1 2"}, inputs{"1 ", "1 2 3"}},
	{`IF(MATCH("-0")) INT(-9,0) ELSE STRING("x") END`, inputs{"-3", "0", "x"}, inputs{"", "1"}},
	{"REPI(i,3) REGEX(\".\",a[i]) INT(1,9,b[i]) END ASSERT(UNIQUE(a,b))", inputs{"x1x2y1"}, inputs{"x1y2x1"}},
	{"SET(a[0]=1, b[1]=1) ASSERT(UNIQUE(a,b))", nil, inputs{""}},
	{"REPI(i,2,SPACE) FLOAT(0,9,a[-i,i,10^20]) END ASSERT(UNIQUE(a))", inputs{"1 1.5"}, inputs{"1.5 15e-1", "2 2.0"}},
	{"SET(a[3]=7, a[0]=0, a[1]=1, a[2]=2, a[4]=4, a[3]=3) INT(0,9,x) ASSERT(INARRAY(x,a))", inputs{"3", "4"}, inputs{"7"}},
	{"SET(a[0]=1) ASSERT(INARRAY(1,a)) INT(0,9,a[0]) ASSERT(!INARRAY(1,a))", inputs{"2"}, inputs{"1"}},
	{"SET(a=1) UNSET(a) ASSERT(a == 1)", nil, inputs{""}},
	{"INT(0,1,d) ASSERT(1/d == 1)", inputs{"1"}, inputs{"0"}},
	{`REGEX("[a-z]*",s) ASSERT(s < "b")`, inputs{"", "az"}, inputs{"b"}},
	{`ASSERT("1" == 1)`, nil, inputs{""}},
	{"INT(0, 1e1)", nil, inputs{"1"}},
	{"ASSERT(-2^2 == -4 && 2^3^2 == 64 && 010 == 8 && -7/2 == -3 && -7%2 == -1 && 7/2. == 3.5)", inputs{""}, nil},
	{"ASSERT(0.1 + 0.2 == 0.3 && 1/3.0*3 == 1 && 0.5^2 == 0.25 && (1+2)*3 == 9 && (-1)^(10^18) == 1)", inputs{""}, nil},
	{"ASSERT(1 == 1 || 1 == 1 && 1 == 2)", nil, inputs{""}},
	{"ASSERT(!1 == 1 && 1 == 2)", inputs{""}, nil},
}

func TestScriptsAcceptAndRefuse(t *testing.T) {
	for _, c := range scripts {
		script := mustParse(t, c.source)
		for _, input := range c.good {
			if err := script.Validate(t.Context(), []byte(input)); err != nil {
				t.Errorf("%s on %.40q: %v", c.source, input, err)
			}
		}
		for _, input := range c.bad {
			if err := script.Validate(t.Context(), []byte(input)); !isViolation(err) {
				t.Errorf("%s on %.40q: got %v, want a violation", c.source, input, err)
			}
		}
	}
}

func TestAViolationNamesBothPlaces(t *testing.T) {
	script := mustParse(t, "INT(1,9,n) NEWLINE\nREPI(i,n,SPACE)\n  INT(1,n,a[i])\nEND NEWLINE\nASSERT(UNIQUE(a))")
	for input, want := range map[string]string{
		"2\n1 3\n":   "line 2, column 3: a[1] must be in 1..2, but is 3 (v.ctd:3:3)",
		"2\n1\n":     "line 2, column 2: expected a space, but found a line end (v.ctd:2:10)",
		"2\n1 1\n":   "line 3, column 1: UNIQUE(a) does not hold (v.ctd:5:1)",
		"1\n1\n\x1b": `line 3, column 1: expected the end of the input, but found "\x1b" (v.ctd:6:1)`,
	} {
		if err := script.Validate(t.Context(), []byte(input)); fmt.Sprint(err) != want {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

func TestMistakesInAScript(t *testing.T) {
	for source, want := range map[string]string{
		"SPACE\n  NEWLIN":                     `2:3: "NEWLIN" is not a command (did you mean "NEWLINE"?)`,
		"INT(1,N)":                            `1:7: "N" cannot stand here`,
		"INT 1":                               "1:1: INT takes arguments",
		"INT(1,":                              "the script ends too early",
		"SPACE REP(2) SPACE":                  "1:7: this REP is not closed",
		"SPACE END":                           "1:7: this END belongs to no IF or loop",
		"REP(2) ELSE END":                     `1:8: "ELSE" cannot stand here`,
		"REP(2, REP(2)) END":                  "1:8: REP cannot be a separator",
		"ASSERT(1)":                           `1:8: "1" is a value`,
		"ASSERT(1 < 2 < 3)":                   `1:8: "1 < 2" is a condition`,
		`STRING("a)`:                          "1:8: the string is not closed",
		`STRING("\400")`:                      `1:8: \400 is not a byte`,
		`REGEX("[a")`:                         "1:7: in the regular expression",
		`REGEX("a{2,1}")`:                     "a count is malformed",
		`REGEX("\d")`:                         `\d means nothing in POSIX`,
		"SET(a=1e9999999)":                    "1:7: a number is over the limit",
		"SET(a=" + strings.Repeat("(", 5000):  "nests past the limit",
		"SET(a=" + strings.Repeat("1+", 5000): "nests past the limit",
	} {
		if _, err := ctd.Parse("v.ctd", []byte(source)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.40s: got %v, want %s", source, err, want)
		}
	}
}

func TestARunawayScriptIsStoppedWithNoViolation(t *testing.T) {
	ended, cancel := context.WithCancel(t.Context())
	cancel()
	for _, source := range []string{"WHILE(ISEOF) END", "REP(10^18) END", `REGEX("((a?){999999}){999999}")`} {
		if err := mustParse(t, source).Validate(ended, nil); !errors.Is(err, context.Canceled) {
			t.Errorf("%s: got %v", source, err)
		}
	}
	for source, want := range map[string]string{
		"SET(a=9^(9^9))":                               "a million digits",
		"SET(a=3) WHILE(ISEOF) SET(a=a*a) END":         "a million digits",
		"SET(a=2^999999) REPI(i,10^9) SET(b[i]=a) END": "1 GiB",
	} {
		if err := mustParse(t, source).Validate(t.Context(), nil); isViolation(err) || !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("%s: got %v", source, err)
		}
	}
}

func TestArithmeticIsExactNearTheEndsOf64Bits(t *testing.T) {
	numbers := []string{
		"0", "1", "-1", "7", "3037000500", "9223372036854775807", "-9223372036854775808", "9223372036854775808",
		"0.5", "-0.000000000000000001", "0.0000000000000000001", "922337203685477580.7",
	}
	operations := map[string]func(z, x, y *big.Rat) *big.Rat{"+": (*big.Rat).Add, "-": (*big.Rat).Sub, "*": (*big.Rat).Mul}
	for operator, apply := range operations {
		script := mustParse(t, "REPI(i,3,SPACE) FLOAT(-10^50,10^50,x[i]) END SET(r[0]=x[0]"+operator+"x[1]) "+
			"ASSERT(r[0] == x[2] && INARRAY(x[2], r))")
		for _, a := range numbers {
			for _, b := range numbers {
				x, _ := new(big.Rat).SetString(a)
				y, _ := new(big.Rat).SetString(b)
				input := a + " " + b + " " + apply(new(big.Rat), x, y).FloatString(40)
				if err := script.Validate(t.Context(), []byte(input)); err != nil {
					t.Errorf("%s with %s: %v", input, operator, err)
				}
			}
		}
	}
}

func randomPattern(r *rand.Rand, depth int) string {
	if depth == 0 {
		return []string{"a", "b", "[ab]", "[^a]", "."}[r.IntN(5)]
	}
	a, b := randomPattern(r, r.IntN(depth)), randomPattern(r, depth-1)
	return []string{a + b, "(" + a + "|" + b + ")", "(" + b + ")*", "(" + b + ")?" + a, "(" + b + "){2,3}", "(" + b + "){2,}"}[r.IntN(6)]
}

func TestRegexMatchesWhatPackageRegexpDoes(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	for range 500 {
		pattern := randomPattern(r, 4)
		oracle := regexp.MustCompilePOSIX("^(" + pattern + ")")
		script := mustParse(t, `INT(0,99,n) REGEX("`+pattern+`",s) ASSERT(STRLEN(s) == n) REGEX(".*")`)
		for range 10 {
			text := make([]byte, r.IntN(12))
			for i := range text {
				text[i] = "aabbc"[r.IntN(5)]
			}
			match := oracle.FindIndex(text)
			err := script.Validate(t.Context(), fmt.Appendf(nil, "%d%s", len(oracle.Find(text)), text))
			if match != nil && err != nil || match == nil && !strings.Contains(fmt.Sprint(err), "expected a match") {
				t.Fatalf("%s on %s: got %v, want the match %v", pattern, text, err, match)
			}
		}
	}
}

func FuzzAScriptRunsOrIsRefused(f *testing.F) {
	for _, c := range scripts {
		f.Add(c.source, append(c.good, "")[0])
	}
	for _, c := range translations {
		f.Add(c.source, "1\n1\n")
	}
	f.Fuzz(func(t *testing.T, source, input string) {
		script, err := ctd.Parse("v.ctd", []byte(source))
		if err != nil {
			return
		}
		ctx, cancel := context.WithTimeout(t.Context(), 20*time.Millisecond)
		defer cancel()
		violation, ok := errors.AsType[*ctd.Violation](script.Validate(ctx, []byte(input)))
		if ok && (violation.Line > strings.Count(input, "\n")+1 || violation.Column < 1 || violation.Command.Line < 1) {
			t.Errorf("the violation has no place: %v", violation)
		}
		if text, err := script.Translate(); err == nil {
			mustLoad(t, text)
		}
	})
}

func BenchmarkValidate(b *testing.B) {
	for _, c := range []struct{ name, source, line string }{
		{"integers", "WHILE(!ISEOF) INT(1,10^9) NEWLINE END", "1%08d\n"},
		{"decimals", "WHILE(!ISEOF) FLOATP(0,1e6,0,7) NEWLINE END", "1.%07d\n"},
		{"words", `WHILE(!ISEOF) REGEX("[a-z]+(-[0-9]{1,9})?") NEWLINE END`, "a-%07d\n"},
		{"unique", "WHILEI(i,!ISEOF) INT(1,10^9,a[i]) NEWLINE END ASSERT(UNIQUE(a))", "1%08d\n"},
	} {
		b.Run(c.name, func(b *testing.B) {
			var input []byte
			for i := range 1_000_000 {
				input = fmt.Appendf(input, c.line, i)
			}
			script := mustParse(b, c.source)
			b.SetBytes(int64(len(input)))
			for b.Loop() {
				if err := script.Validate(b.Context(), input); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
