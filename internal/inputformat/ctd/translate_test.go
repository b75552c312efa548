package ctd_test

import (
	"bytes"
	"strings"
	"testing"

	"github.com/onlinejudge/onlinejudge/internal/inputformat/generate"
	"github.com/onlinejudge/onlinejudge/internal/inputformat/model"
	"github.com/onlinejudge/onlinejudge/internal/inputformat/parse"
	"github.com/onlinejudge/onlinejudge/internal/inputformat/read"
)

func mustLoad(t *testing.T, text string) *model.Format {
	t.Helper()
	format, err := parse.File("f.yaml", []byte(text))
	if err != nil {
		t.Fatalf("%v in\n%s", err, text)
	}
	return format
}

const countLine = "INT(1,9,n) NEWLINE "

// translations have a part of the format that each script must become.
var translations = []struct{ source, want string }{
	{"SET(top=10^5) INT(1,top,n) SPACE INT(-(n+1),2^3^2,not) NEWLINE", "line: {n: 1..10^5, not_2: -(n+1)..(2^3)^2}"},
	{"INT(1,9,a) ASSERT(a != 3 && (a < 5 || a%2 == 0)) SPACE INT(1,9) NEWLINE",
		"line: {a: 1..9, v_1: 1..9}\n- require: a != 3\n- require: a < 5 or a%2 == 0"},
	{"FLOATP(0,1.5,2,2,x) NEWLINE", "{x: {values: 0..1.5, places: 2}}"},
	{"FLOAT(0,1e12,x) NEWLINE", "# The script allows more decimal places.\n- line: {x: {values: 0..1000000000000.0, places: 0..5}}"},
	{`STRING("go to\n") REGEX("(no|null)s?|#",w) NEWLINE`, "{v_1: [go], v_2: [to]}\n- line: {w: [no, nos, \"null\", nulls, \"#\"]}"},
	{countLine + `REGEX("[-a-f'\"]+",s) ASSERT(STRLEN(s) == n) NEWLINE`, `{s: {chars: 'a-f"''-', length: n}}`},
	{`REGEX("[ab]+",s) SPACE INT(1,9,n) NEWLINE ASSERT(STRLEN(s) <= n && 20 > STRLEN(s))`, "length: 1..20-1}, n: 1..9}\n- require: len(s) <= n"},
	{countLine + "REPI(i,n,SPACE) INT(1,n,p[i]) END NEWLINE ASSERT(UNIQUE(p))", "line: {p: {permutation: 1..n}}"},
	{"INT(0,5,n) REPI(i,n) SPACE INT(1,9,a[i]) END NEWLINE IF(n>0) ASSERT(UNIQUE(a)) END", "{n: 0..5, a: {values: 1..9, count: n, distinct: true}}"},
	{countLine + "REPI(i,n) INT(0,i) IF(i<n-1) SPACE ELSE NEWLINE END END", "line: {v_1: {values: 0..i, count: n, index: i}}"},
	{countLine + "REP(n) INT(1,5,a) SPACE END INT(0,0) NEWLINE", "line: {a: {values: 1..5, count: n}, v_1: 0}"},
	{countLine + "SET(p=0) REP(n,NEWLINE) INT(p+1,99,x) SET(p=x) END NEWLINE", "lines: {x: {values: 1..99, count: n, distinct: true, sorted: ascending}}"},
	{countLine + "SET(t=0) REP(n) INT(t,99,t) SPACE INT(1,2) NEWLINE END", `{t: "if(i_1 == 0, 0, t[i_1-1])..99"`},
	{countLine + "REPI(i,n) INT(1,9,a[i]) NEWLINE IF(i>0) ASSERT(a[i] != a[i-1]) END END", "require: not (i > 0) or a != a[i-1]"},
	{countLine + "REPI(i,n,SPACE) INT(1,9,a[i]) END NEWLINE REPI(i,n-1) ASSERT(a[i] != a[i+1]) END", "require: all(i, 0..n-1-1, a[i] != a[i+1])"},
	{countLine + `REPI(r,n) REPI(c,3) REGEX("[#.]",g[r,c]) END NEWLINE END ASSERT(g[0,0] == ".")`,
		"grid: {name: g, rows: n, cols: 3, chars: \".#\"}\n- require: g[0][0] == \".\""},
	{countLine + `REPI(i,n) REGEX("[a-z]{4}",s[i]) NEWLINE END ASSERT(UNIQUE(s))`, "lines: {s: {chars: a-z, length: 4, count: n, distinct: true}}"},
	{countLine + "REP(n) REP(n,SPACE) INT(0,1,x) END NEWLINE END", "grid: {name: x, rows: n, cols: n, values: 0..1}"},
	{countLine + "REPI(i,n) INT(1,9,x[i]) SPACE INT(1,9,y[i]) NEWLINE END ASSERT(UNIQUE(x,y))", "repeat: n\ndistinct: true\nof:"},
	{countLine + "SET(s=0) REP(n) INT(1,9,m) NEWLINE REP(m,SPACE) INT(0,3,a) SET(s=s+a) END NEWLINE END ASSERT(s <= 99)", "require: sum(a) <= 99"},
	{countLine + "REP(n,NEWLINE) INT(1,9) NEWLINE END", "- if: i_1 > 0\nthen:\n- line: {}"},
	{countLine + "REP(n,SPACE) INT(1,9,l) SPACE INT(l,9,r) END NEWLINE", "- part: {}\n- repeat: n\nof:\n- part: {l: 1..9, r: l..9}\n- line: {}"},
	{"WHILE(!ISEOF) INT(1,9) NEWLINE END", "repeat: 1..10^6\nuntil: eof"},
	{`INT(1,9) WHILE(MATCH(" ")) SPACE INT(1,9,a) END NEWLINE`, "a: {values: 1..9, count: 0..10^6}"},
	{`IF(MATCH("a")) STRING("add ") INT(1,9) ELSE IF(MATCH("p")) STRING("pop") ELSE STRING("top") END END NEWLINE`,
		"part: {kind_of: [add, pop, top]}\n- if: kind_of == \"add\""},

	// Conditions that cannot be said.
	{countLine + "REP(n) INT(1,9,x) NEWLINE END ASSERT(x == 1)", "# Left out, from line 1: x == 1"},
	{countLine + "ASSERT(n < 10^30 || n < 100000000000000000000)", "# Left out"},
	{countLine + `REPI(i,n) REGEX("[ab]{2,9}",s[i]) NEWLINE IF(i>0) ASSERT(s[i] != s[i-1]) END END`, "# Left out, from line 1: s[i] != s[i-1], under IF(i>0)"},
	{countLine + "REPI(i,n) INT(1,9,x[i]) SPACE INT(1,9) NEWLINE END ASSERT(UNIQUE(x))", "# Left out, from line 1: UNIQUE(x)"},
	{countLine + "REPI(i,n,SPACE) INT(1,9,a[i]) END NEWLINE IF(n>5) ASSERT(UNIQUE(a)) END", "count: n}}\n# Left out"},
	{countLine + "REPI(i,n) REPI(j,n,SPACE) INT(1,99,g[i,j]) END NEWLINE END ASSERT(UNIQUE(g))", "values: 1..99}\n# Left out"},
	{countLine + "SET(k=1) IF(n>5) SET(k=2) END ASSERT(k == 1)", "# Left out"},
}

func TestTranslationsAgreeWithTheirScripts(t *testing.T) {
	for _, c := range translations {
		script := mustParse(t, c.source)
		text, err := script.Translate()
		unindented := text
		for strings.Contains(unindented, "\n ") {
			unindented = strings.ReplaceAll(unindented, "\n ", "\n")
		}
		if err != nil || !strings.Contains(unindented, c.want) {
			t.Errorf("%s: got %v and\n%s\nwant %s", c.source, err, text, c.want)
			continue
		}
		isWhole := !strings.Contains(text, "Left out")
		if isWhole == strings.Contains(c.want, "Left out") {
			t.Errorf("%s: got\n%s", c.source, text)
		}
		format := mustLoad(t, text)
		for seed := uint64(0); isWhole && seed < 20; seed++ {
			input, err := generate.Input(format, seed, 0.3)
			if err == nil {
				err = script.Validate(t.Context(), input)
			}
			if err != nil {
				t.Fatalf("%s on %q: %v", c.source, input, err)
			}
			// The two must also agree on an input with one digit changed.
			if at := int(seed) % len(input); '1' <= input[at] && input[at] <= '8' {
				input[at]++
				if a, b := script.Validate(t.Context(), input), read.Validate(format, bytes.NewReader(input)); (a == nil) != (b == nil) {
					t.Errorf("%s on %q: the script says %v, and the format %v", c.source, input, a, b)
				}
			}
		}
	}
}

func TestALayoutThatCannotBeSaidGivesTheReason(t *testing.T) {
	for source, want := range map[string]string{
		`INT(1,9) STRING(":") INT(1,9) NEWLINE`:          `v.ctd:1:10: STRING(":") cannot be made part of a format: a format needs a space`,
		"REP(3) INT(1,9) SPACE END NEWLINE":              "no space at the end of a line",
		"INT(1,9)":                                       "must have a line end",
		"INT(1,10^30) NEWLINE":                           "overflows 64 bits",
		`REGEX("[A-Z][a-z]+") NEWLINE`:                   "no other patterns",
		"FLOAT(0,9,x,SCIENTIFIC) NEWLINE":                "no exponents",
		"REP(2) INT(1,9,x) NEWLINE END INT(1,x) NEWLINE": "cannot state these bounds",
		"SET(n=1) WHILE(n>0) INT(0,9,n) NEWLINE END":     "repeats by a count",
		`IF(MATCH("1")) INT(1,9) NEWLINE END`:            "cannot state this condition",
	} {
		if _, err := mustParse(t, source).Translate(); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %s", source, err, want)
		}
	}
}
