package compare

import (
	"errors"
	"io"
	"runtime"
	"strings"
	"testing"

	"github.com/onlinejudge/onlinejudge/problems"
)

var (
	tokens  = problems.Checker{Kind: problems.Tokens}
	lines   = problems.Checker{Kind: problems.Lines}
	exact   = problems.Checker{Kind: problems.Exact}
	diff    = problems.Checker{Kind: problems.Diff}
	anyCase = problems.Checker{Kind: problems.Tokens, IgnoreCase: true}
	floats  = problems.Checker{Kind: problems.Floats, Absolute: 1e-6, Relative: 1e-6}
	tenth   = problems.Checker{Kind: problems.Floats, Absolute: 0.1}
)

func section(s string) *io.SectionReader {
	return io.NewSectionReader(strings.NewReader(s), 0, int64(len(s)))
}

func run(t testing.TB, c problems.Checker, answer, output string) *Difference {
	t.Helper()
	d, err := Compare(c, section(answer), section(output))
	if err != nil {
		t.Fatal(err)
	}
	return d
}

func TestEachCheckerForgivesWhatItShould(t *testing.T) {
	for _, tt := range []struct {
		c        problems.Checker
		answer   string
		accepted []string
		rejected []string
	}{
		{tokens, "1 2\n", []string{"1 2", " 1\r\n\t2\r\n\n"}, []string{"", "12", "1 2 3", "1\u00a02", "1 2\x00", "01 2"}},
		{tokens, "", []string{"", " \n"}, []string{"0"}},
		{lines, "a b\n\nc\n", []string{"a b \r\n\t\r\nc\r\n\r\n", "a b\n\nc"}, []string{"a  b\n\nc\n", "a b\nc\n", " a b\n\nc\n"}},
		{exact, "a\n", []string{"a\n", "a"}, []string{"a\n\n", "a \n", "a\r\n", ""}},
		{exact, "a\n\n", []string{"a\n\n"}, []string{"a\n"}},
		{anyCase, "Élan ΣΑΣ k\n", []string{"éLAN σας \u212a"}, []string{"elan σας k"}},
		{anyCase, "\xff\n", []string{"\xff"}, []string{"\xfe", "\ufffd"}},
		{floats, "0.5\n", []string{".5", "+5e-1", "0.500001", "0.499999"}, []string{"nan", "0x1p-1", "0.5_0", "0.5000011", "5e", "."}},
		{floats, "0\n", []string{"-0", "0.0", "1e-999999999999"}, []string{"inf", "-inf", "NaN"}},
		{floats, "inf nan\n", []string{"inf nan"}, []string{"0 nan", "1e999 nan", "Inf nan", "inf 0"}},
		{floats, "1.7e308\n", []string{"17e307"}, []string{"1e999", "-1.7e308"}},
		{floats, "1000000000.0\n", []string{"1000001000"}, []string{"1000001001"}},
		{floats, "7\n", []string{"007", "7.000001"}, []string{"-7", "8"}},
		{
			floats, "100000000000000001\n",
			[]string{"100000000000000001.0", "1.00000000000000001e17"},
			[]string{"100000000000000000", "100000000000000002.0", "1e17"},
		},
		{tenth, "1.0\n", []string{"1.1", "0.9"}, []string{"1.1000000000000000001"}},
	} {
		for _, output := range tt.accepted {
			if d := run(t, tt.c, tt.answer, output); d != nil {
				t.Errorf("%+v rejects %q for %q: %s", tt.c, output, tt.answer, d.Message)
			}
		}
		for _, output := range tt.rejected {
			if run(t, tt.c, tt.answer, output) == nil {
				t.Errorf("%+v accepts %q for %q", tt.c, output, tt.answer)
			}
		}
	}
}

func TestDifferenceNamesThePlaceAndTheLikelyCause(t *testing.T) {
	for _, tt := range []struct {
		c                             problems.Checker
		answer, output, message, hint string
	}{
		{tokens, "1\n2\n4 5\n", "1\n2\n4 6\n", `line 3, token 2: expected "5", got "6"`, ""},
		{tokens, "1 123\n", "1 12\n", `line 1, token 2: expected "123", got "12"`, ""},
		{tokens, "1 2\n", "1\n\n3\n", `line 3, token 1: expected "2", got "3"`, ""},
		{tokens, "5\n", " \n", `the output is empty: expected "5"`, ""},
		{exact, "5\n", "", `the output is empty: expected "5"`, ""},
		{tokens, "1 2\n", "1", `line 1, token 2: the output ends early: expected "2"`, ""},
		{tokens, "1", "1 2", `line 1, token 2: the output goes on after the answer ends: got "2"`, ""},
		{lines, "1\n", "1\n\n2\n", `line 3, token 1: the output goes on after the answer ends: got "2"`, ""},
		{lines, "1 2\n", "1\r\n2\r\n", `line 1, token 2: expected a space, got the end of the line`, hintSpace},
		{lines, "1 2\n", "1  2\n", `line 1, token 2: expected "2", got a space`, hintSpace},
		{exact, "1\n", "1\n\n", `line 2, token 1: expected the end of the output, got the end of the line`, hintSpace},
		{diff, "1\n2\n", "1\n2", `line 2: the newline (\n) at the end of the output is missing`, hintSpace},
		{diff, "1", "1\n", `line 1: the output ends with a newline (\n), and the answer does not`, hintSpace},
		{diff, "1\n", "1\n\n", `line 2, token 1: expected the end of the output, got the end of the line`, hintSpace},
		{exact, "1\n", "1\r\n", `line 1, token 2: expected the end of the line, got a carriage return`, hintCRLF},
		{tokens, "YES\n", "Yes\n", `line 1, token 1: expected "YES", got "Yes"`, hintCase},
		{exact, "YES\n", "yes \n", `line 1, token 1: expected "YES", got "yes"`, hintBoth},
		{tokens, "1\n", "\ufeff1\n", `line 1, token 1: expected "1", got "\ufeff1"`, hintBOM},
		{tokens, "5\n", "Enter n: 5\n", `line 1, token 1: expected "5", got "Enter"`, hintPrompt},
		{tokens, "5\n", ">5\n", `line 1, token 1: expected "5", got ">5"`, hintPrompt},
		{tokens, "5\n", ">>> 5\n", `line 1, token 1: expected "5", got ">>>"`, hintPrompt},
		{exact, "5\n6\n", "n?5\nn?6\n", `line 1, token 1: expected "5", got "n?5"`, hintPrompt},
		{floats, "0.5\n", "Give a\nGive b\n0.50\n", `line 1, token 1: expected "0.5", got "Give"`, hintPrompt},
		{tokens, "Case 1: 5\nCase 2: 5\n", "Case 1: NO\nCase 2: 5\n", `line 1, token 3: expected "5", got "NO"`, ""},
		{tokens, "5\n", "Enter n: 6\n", `line 1, token 1: expected "5", got "Enter"`, ""},
	} {
		d := run(t, tt.c, tt.answer, tt.output)
		if d == nil || d.Message != tt.message || d.Hint != tt.hint {
			t.Errorf("%s, %q for %q: got %+v, want %q with hint %q", tt.c.Kind, tt.output, tt.answer, d, tt.message, tt.hint)
		}
	}
}

func TestExcerptsSurroundTheDifference(t *testing.T) {
	head := strings.Repeat("0\n", 100_000)
	d := run(t, tokens, head+"a\nb\nc\nd\ne\nf\n", head+"a\r\nb\r\nX\r\nd\r\ne\r\nf\r\n")
	if d.Line != 100_003 || d.Answer != "a\nb\nc\nd\ne\n" || d.Output != "a\nb\nX\nd\ne\n" {
		t.Errorf("got %+v", d)
	}
}

func TestLongLinesAreClippedAroundTheDifference(t *testing.T) {
	side := strings.Repeat("한 ", 100_000)
	d := run(t, tokens, side+"yes "+side, side+"no "+side)
	if d.Token != 100_001 || !strings.HasPrefix(d.Output, "…한 ") || !strings.Contains(d.Output, " no ") ||
		!strings.HasSuffix(d.Output, "…") || strings.Contains(d.Output, `\x`) || len(d.Output) > 100 {
		t.Errorf("got %+v", d)
	}
}

// repeated reads as its pattern over and over.
type repeated string

func (r repeated) ReadAt(p []byte, off int64) (int, error) {
	start := int(off % int64(len(r)))
	n := copy(p, r[start:])
	n += copy(p[n:], r[:start])
	for n < len(p) {
		n += copy(p[n:], p[:n])
	}
	return n, nil
}

func (r repeated) times(n int64) *io.SectionReader {
	return io.NewSectionReader(r, 0, n*int64(len(r)))
}

func TestBinaryOutputGivesAShortEscapedDifference(t *testing.T) {
	d, err := Compare(tokens, section("1\n"), repeated("\x1b[2J\xff\x00").times(8<<20))
	if err != nil {
		t.Fatal(err)
	}
	all := d.Message + d.Output
	if len(all) > 500 || strings.ContainsAny(all, "\x1b\x00") || !strings.HasPrefix(d.Output, `\x1b[2J\xff\x00`) {
		t.Errorf("got %+v", d)
	}
}

func TestAllocationDoesNotGrowWithTheOutput(t *testing.T) {
	for _, tt := range []struct {
		c              problems.Checker
		answer, output repeated
		count          int64
	}{
		{tokens, "7", "7", 200 << 20},
		{floats, "7", "7", 20 << 20},
		{anyCase, "é", "É", 1 << 20},
		{lines, "1 2\n", "1 2\r\n", 1 << 20},
		{floats, "0.5 ", "0.50000001\n", 1 << 19},
	} {
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		d, err := Compare(tt.c, tt.answer.times(tt.count), tt.output.times(tt.count+1))
		runtime.ReadMemStats(&after)
		if d == nil || err != nil {
			t.Fatalf("%+v: got %v, %v; want a difference at the very end", tt, d, err)
		}
		if used := after.TotalAlloc - before.TotalAlloc; used > 4*windowSize {
			t.Errorf("%+v: allocated %d bytes", tt, used)
		}
	}
}

func TestAFailedReadIsAnErrorAndNoVerdict(t *testing.T) {
	for _, c := range []problems.Checker{tokens, lines, exact} {
		truncated := io.NewSectionReader(strings.NewReader("1\n"), 0, 1<<20)
		if d, err := Compare(c, section("1\n"), truncated); d != nil || !errors.Is(err, io.EOF) {
			t.Errorf("%s: got %v, %v", c.Kind, d, err)
		}
	}
}

func BenchmarkCompare(b *testing.B) {
	for _, bb := range []struct {
		name           string
		c              problems.Checker
		answer, output repeated
		count          int64
	}{
		{"tiny", tokens, "Case 1: 3\n", "Case 1: 3\n", 1},
		{"equal", tokens, "123456\n", "123456\n", 1 << 20},
		{"crlf", tokens, "123456\n", "123456\r\n", 1 << 20},
		{"floats", floats, "0.1234567\n", "0.12345671\n", 1 << 20},
	} {
		b.Run(bb.name, func(b *testing.B) {
			answer, output := bb.answer.times(bb.count), bb.output.times(bb.count)
			b.SetBytes(output.Size())
			b.ReportAllocs()
			for b.Loop() {
				if d, err := Compare(bb.c, answer, output); d != nil || err != nil {
					b.Fatal(d, err)
				}
			}
		})
	}
}
