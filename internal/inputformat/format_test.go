package inputformat

import (
	"bytes"
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"

	"github.com/onlinejudge/onlinejudge/internal/inputformat/parse"
)

func parseText(text string) (*Format, error) {
	return wrap(parse.File("f.yaml", []byte("format:\n"+text)))
}

func mustParse(t testing.TB, text string) *Format {
	t.Helper()
	f, err := parseText(text)
	if err != nil {
		t.Fatal(err)
	}
	return f
}

func examples(t testing.TB) []txtar.File {
	t.Helper()
	archive, err := txtar.ParseFile("testdata/formats.txtar")
	if err != nil {
		t.Fatal(err)
	}
	return archive.Files
}

func example(t testing.TB, name string) *Format {
	t.Helper()
	for _, file := range examples(t) {
		if file.Name == name {
			return mustParse(t, string(file.Data))
		}
	}
	t.Fatalf("no format is named %q", name)
	return nil
}

func forEachExample(t *testing.T, test func(*testing.T, *Format)) {
	for _, file := range examples(t) {
		t.Run(file.Name, func(t *testing.T) { test(t, mustParse(t, string(file.Data))) })
	}
}

func mustGenerate(t testing.TB, f *Format, seed uint64, size float64) []byte {
	t.Helper()
	input, err := f.Generate(seed, size)
	if err != nil {
		t.Fatalf("seed %d, size %g: %v", seed, size, err)
	}
	return input
}

func mustValidate(t testing.TB, f *Format, input []byte) {
	t.Helper()
	if err := f.Validate(bytes.NewReader(input)); err != nil {
		t.Fatalf("%v in:\n%.600s", err, input)
	}
}

func TestParseErrorsGivePlaceCauseAndRemedy(t *testing.T) {
	for _, c := range []struct{ format, want string }{
		{"- lin: {N: 1..5}", `2:3: unknown kind of item (did you mean "line"?)`},
		{"- line: {N: 1..M}", `2:13: in "1..M": unknown name "M"`},
		{"- line: {N: 1..N}", "2:13: in \"1..N\": N has no value yet"},
		{"- line: {N: 5..1}", "2:13: the range 5..1 is empty: put the lower bound first"},
		{"- line: {N: 1..10^19}", "2:13: 1..10^19 has no value, as it overflows 64 bits"},
		{"- line: {N: 1..1e19}", "1e19 does not fit in 64 bits"},
		{"- line: {N: 0..0.5}", "0.5 is not a whole number: for decimals, write"},
		{"- line: {N: 1..2N}", `"2N" is not a number`},
		{"- line: {N: 1..9, M: 1..min(N, 5)}", "quote text that holds a comma"},
		{"- line: {N: 1..9}\n- line: {N: 1..9}", `3:10: the name "N" is taken`},
		{"- line: {N: 1..9}\n- require: N = 1", "= is not an operator: write =="},
		{"- line: {N: 1..9}\n- require: N + 1", "N + 1 is a whole number: write a condition"},
		{"- line: {N: 1..9}\n- require: sum(N) < 5", "sum cannot take these arguments"},
		{"- line: {N: 1..9}\n- require: prme(N)", `(did you mean "prime"?)`},
		{"- line: {N: 1..9}\n- require: N[0] > 1", "N is a single value: remove the index"},
		{"- line: {N: 1..9}\n  require: N > 1", `3:3: "require" cannot stand beside "line"`},
		{"- line: {a: {values: 1..9, cont: 3}}", `2:28: unknown key "cont" (did you mean "count"?)`},
		{"- line: {a: {values: 1..9, distinct: true}}", "add a count"},
		{"- line: {s: {chars: a-z}}", "a string needs both chars and length"},
		{"- line: {s: {chars: é, length: 1}}", "printable ASCII"},
		{"- line: {x: {values: 0..1e9, places: 12}}", "use fewer places"},
		{"- grid: {rows: 2, cols: 2, chars: ab, exactly: {c: 1}}", `2:49: "c" is not among the characters`},
		{"- grid: {rows: 1..2, cols: 2, chars: ab}", "does not show where 1..2 ends"},
		{"- line: {a: {values: 1..9, count: 0..3}, b: {values: 1..9, count: 2}}", "does not show where a ends"},
		{"- line: {a: {chars: a-z, length: 0..2, count: 0..3}}", "2:10: the strings of a cannot be counted"},
		{"- line: {p: {parents: 2..5}}", "2:10: parents takes the numbers of the nodes"},
		{"- line: {p: {parents: 0..5, root: 0}}", "2:35: root is the entry that marks the root"},
		{"- polygon: {points: 3, values: 0..2e18}", "write a range within -10^18..10^18"},
		{"- polygon: {points: 3, values: 0..9, orientation: left}", `"left" is not an orientation`},
		{"- grid:", `2:3: "grid" needs keys and values`},
		{"- graph: {nodes: 3}", `the key "edges" is missing`},
		{"- tree: {nodes: 3, loops: true}", "a loop or a doubled edge is a cycle"},
		{"- part: {N: 1..9}", "ends in the middle of a line"},
		{"- {repeat: 1..9, until: eof, of: [line: {a: 1}]}\n- line: {b: 1}", "3:3: nothing can follow"},
		{"- {if: 1 < 2, then: [line: {a: 1}]}\n- line: {b: 1..a}", "a belongs to a repeat or an if that has ended"},
		{"- require: " + strings.Repeat("(", 2000), "over the limit of 1000 characters"},
		{"  []", "the list is empty"},
	} {
		if _, err := parseText(c.format); err == nil || !strings.HasPrefix(err.Error(), "f.yaml:") ||
			!strings.Contains(err.Error(), c.want) {
			t.Errorf("%.60s\n got %v\nwant %s", c.format, err, c.want)
		}
	}
}

func TestExpressionsFollowArithmetic(t *testing.T) {
	for _, truth := range []string{
		"2+3*4 == 14", "10-3-2 == 5", "2^3^2 == 512", "-2^2 == -4", "2*-3 == -6", "7/2 == 3", "-7%3 == -1",
		"7/2.0 == 3.5",
		"2e5 == 200_000", "2.5e1 == 25", "1e-2 < 0.02", "10^18+1 != 10^18", "1 < 2 <= 2 < 3", "not (1 < 3 < 2)",
		"1 > 2 and 1 > 2 or 1 < 2", "1 < 2 or 1/0 == 0", "min(3, 1, 2) == 1", "if(1 > 2, 3, 4) == 4",
		"gcd(-12, 18) == 6",
		"prime(2) and prime(1e9+7) and not prime(1) and not prime(1031*1033)", "all(i, 1..0, 1 > 2)",
		"not any(i, 1..3, i > 3)",
	} {
		if err := mustParse(t, "- require: "+truth).Validate(strings.NewReader("")); err != nil {
			t.Error(err)
		}
		var violation *Violation
		if err := mustParse(t, "- require: not ("+truth+")").Validate(strings.NewReader("")); !errors.As(err,
			&violation) {
			t.Errorf("not (%s) gave %v", truth, err)
		}
	}
}

func TestLoadReadsAFileAsPeopleSaveIt(t *testing.T) {
	path := filepath.Join(t.TempDir(), "format.yaml")
	load := func(text string) (*Format, error) {
		if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
		return Load(path)
	}
	f, err := load("\ufeffversion: 1\r\nformat:\r\n  - line: {N: 3}")
	if err != nil {
		t.Fatal(err)
	}
	mustValidate(t, f, []byte("3\n"))
	for text, want := range map[string]string{
		"": `"format" is missing`, "version: 2\nformat: []": "version 2 is not known",
	} {
		if _, err := load(text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

func TestTheDocumentedExamplesParseAndGenerate(t *testing.T) {
	page, err := os.ReadFile("../../docs/format.md")
	blocks := strings.Split(string(page), "```yaml\n")[1:]
	if err != nil || len(blocks) == 0 {
		t.Fatalf("no examples: %v", err)
	}
	for _, rest := range blocks {
		text, _, _ := strings.Cut(strings.TrimPrefix(rest, "format:\n"), "```")
		f := mustParse(t, text)
		for seed := range uint64(20) {
			mustValidate(t, f, mustGenerate(t, f, seed, float64(seed)/30))
		}
	}
}

func FuzzParse(f *testing.F) {
	for _, file := range examples(f) {
		f.Add(string(file.Data), uint64(1))
	}
	f.Fuzz(func(t *testing.T, text string, seed uint64) {
		format, err := parseText(text)
		if err != nil {
			if !strings.HasPrefix(err.Error(), "f.yaml") {
				t.Fatalf("the error has no place: %v", err)
			}
			return
		}
		if input, err := format.Generate(seed, float64(seed%4)/10); err == nil {
			mustValidate(t, format, input)
		}
	})
}
