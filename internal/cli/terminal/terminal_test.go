package terminal

import (
	"fmt"
	"os"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/onlinejudge/onlinejudge/internal/judging/sample"
	"github.com/onlinejudge/onlinejudge/judge"
	"github.com/onlinejudge/onlinejudge/problems"
)

func problem(tests ...string) *problems.Problem {
	p := &problems.Problem{ID: "sum", Title: "Add", Checker: problems.Checker{Kind: problems.Tokens}}
	for _, name := range tests {
		p.Tests = append(p.Tests, problems.Test{Name: name})
	}
	return p
}

// passing is a report with an AC for every test, each slower than the last.
func passing(name string, p *problems.Problem) judge.Report {
	r := judge.Report{Submission: name, Language: "go", Verdict: problems.AC}
	for i, test := range p.Tests {
		r.Tests = append(r.Tests, judge.TestResult{
			Name: test.Name, Verdict: problems.AC, CPUMillis: 1.5 + 10*float64(i), MemoryBytes: 3 << 19,
		})
	}
	return r
}

func results(p *problems.Problem, submissions ...judge.Report) Results {
	reference := passing("main.go", p)
	return Results{p, problems.Limits{Time: time.Second, Memory: 128 << 20}, submissions, &reference, nil}
}

func wantAll(t *testing.T, got string, patterns ...string) {
	t.Helper()
	for _, pattern := range patterns {
		if !regexp.MustCompile("(?m)" + pattern).MatchString(got) {
			t.Errorf("no match for %q in:\n%s", pattern, got)
		}
	}
}

func TestAWrongAnswerIsShownBesideTheReferenceAndExplained(t *testing.T) {
	p := problem("one", "two", "three")
	r := passing("src/a.go", p)
	r.Verdict, r.Tests, r.Notes = problems.WA, r.Tests[:2], []string{"read as CP949"}
	r.Tests[1] = judge.TestResult{
		Name: "two", Verdict: problems.WA, CPUMillis: 120, MemoryBytes: 20 << 20, Input: "2 3\n", Stderr: "debug\n",
		Message:    `line 2, token 1: expected "YES", got "yes"`,
		Difference: &judge.Difference{Answer: "5\nYES\n", Output: "5\nyes", Hint: "only letter case differs"},
	}
	_, got, _ := strings.Cut(Style{}.Results(results(p, r)), "\n\n")
	want := ` test   │ a.go                    │ reference
────────┼─────────────────────────┼─────────────────────────
 one    │ AC    1.5 ms    1.5 MiB │ AC    1.5 ms    1.5 MiB
 two    │ WA    120 ms   20.0 MiB │ AC     12 ms    1.5 MiB
 three  │ -                       │ AC     22 ms    1.5 MiB
────────┼─────────────────────────┼─────────────────────────
 total  │ WA    120 ms   20.0 MiB │ AC     22 ms    1.5 MiB
 passed │ 1/3                     │ 3/3

src/a.go (go): WA, wrong answer
  note: read as CP949
  WA on two
    line 2, token 1: expected "YES", got "yes"
    hint: only letter case differs
    input:
      2 3
    diff (- expected, + got):
      5
    - YES
    + yes
    stderr:
      debug
`
	if got != want {
		t.Errorf("got:\n%s\nwant:\n%s", got, want)
	}
}

func TestTablesStayAlignedAndWithinEightyColumns(t *testing.T) {
	p := problem("예제-1", "e\u0301", strings.Repeat("긴", 40))
	for count := range 8 {
		var reports []judge.Report
		for i := range count {
			reports = append(reports, passing(fmt.Sprintf("%s%d.go", strings.Repeat("풀이", 9), i), p))
		}
		got := Style{}.Results(results(p, reports...))
		for table := range strings.SplitSeq(got, "\n\n") {
			if strings.Contains(table, "│") {
				checkAligned(t, table)
				wantAll(t, table, "│ reference")
			}
		}
		for i := range count {
			wantAll(t, got, fmt.Sprintf(`이%d\.go *│`, i))
		}
	}
}

func checkAligned(t *testing.T, table string) {
	t.Helper()
	// Counted here without the table library: Hangul takes two columns and an accent none.
	columns := strings.NewReplacer("예", "..", "제", "..", "긴", "..", "풀", "..", "이", "..", "\u0301", "", "┼", "│")
	var first string
	for line := range strings.Lines(columns.Replace(table)) {
		var rules []int
		cells := []rune(strings.TrimSuffix(line, "\n"))
		for i, r := range cells {
			if r == '│' {
				rules = append(rules, i)
			}
		}
		if first == "" {
			first = fmt.Sprint(rules)
		}
		if fmt.Sprint(rules) != first || len(cells) > 80 {
			t.Fatalf("%q is out of line in:\n%s", line, table)
		}
	}
}

func TestLongTablesFoldWhatPassesAndKeepWhatFails(t *testing.T) {
	var names []string
	for i := range 100 {
		names = append(names, fmt.Sprint("t", i))
	}
	p := problem(names...)
	r := passing("a.go", p)
	r.Verdict, r.Tests[40].Verdict, r.Tests = problems.TLE, problems.TLE, r.Tests[:90]
	wantAll(t, Style{}.Results(results(p, r)),
		`^ \(40 tests\) +│ AC +392 ms`, `^ t40 +│ TLE`, `^ \(49 tests\) +│ AC`, `^ \(10 tests\) +│ - +│ AC`, `89/100 +│ 100/100`)
}

func TestACompileErrorShowsTheCompilersMessage(t *testing.T) {
	r := judge.Report{Submission: "a.go", Verdict: problems.CE, Message: "first\n" + strings.Repeat("more\n", 500) + "last\n"}
	wantAll(t, Style{}.Results(results(problem("one"), r)), `total +│ CE +│`, `^  first$`, `457 lines left out`, `^  last$`)
}

func TestWhiteSpaceIsDrawnOnlyWhenItIsTheDifference(t *testing.T) {
	for _, tt := range []struct{ answer, output, want string }{
		{"1 2\n", "1\t2 \n", "- 1·2↵\n+ 1→2·↵\n"},
		{"1\n", "1\n\n", "  1\n+ ↵\n"},
		{"1 2\n", `1 2\r` + "\n", "- 1·2↵\n" + `+ 1·2\r↵` + "\n"},
		{"1 2\n", "1 3\n", "- 1 2\n+ 1 3\n"},
		{"1 23\n", "1 2\n", "- 1 23\n+ 1 2\n"},
		{"1 2\n", "", "- 1 2\n"},
	} {
		if got := (Style{}).diff(tt.answer, tt.output, ""); got != tt.want {
			t.Errorf("%q for %q: got %q, want %q", tt.output, tt.answer, got, tt.want)
		}
	}
}

func TestColourAddsNothingButColour(t *testing.T) {
	p := problem("one")
	r := passing("a.go", p)
	r.Tests[0].Verdict, r.Tests[0].Difference = problems.WA, &judge.Difference{Answer: "Case 1: 5\n", Output: "Case 1: 6\n"}
	coloured := Style{Colour: true}.Results(results(p, r))
	wantAll(t, coloured, `\x1b\[7;31m6\x1b`)
	if got, want := regexp.MustCompile(`\x1b\[[\d;]+m`).ReplaceAllString(coloured, ""), (Style{}).Results(results(p, r)); got != want {
		t.Errorf("got:\n%s\nwant:\n%s", got, want)
	}
}

func TestNoControlCharacterFromAUserReachesTheTerminal(t *testing.T) {
	const evil = "\x1b[2J\r\u202e"
	p := problem(evil)
	p.ID, p.Title, p.Statement = evil, evil+"!", evil
	failed := judge.TestResult{
		Name: evil, Verdict: problems.WA, Message: evil, Input: evil, Stderr: evil,
		Difference: &judge.Difference{Answer: evil, Output: evil + evil, Hint: evil},
	}
	r := judge.Report{
		Submission: evil, Language: evil, Verdict: problems.JE, Message: evil, Notes: []string{evil}, Tests: []judge.TestResult{failed},
	}
	var s Style
	for _, got := range []string{
		s.Results(results(p, r)), s.Problem(p, []sample.Sample{{Name: evil, Blocks: []sample.Block{{Title: evil, Text: evil}, {Role: sample.Interaction, Text: ">" + evil}}}}), s.Catalogue([]Listed{{Problem: p}}), s.Warning(evil),
	} {
		if strings.ContainsAny(got, "\x1b\r\u202e") || !strings.Contains(got, `\x1b[2J\r\u202e`) {
			t.Errorf("not escaped: %q", got)
		}
	}
}

func TestAFileGetsNoColourAndNoProgress(t *testing.T) {
	f, err := os.CreateTemp(t.TempDir(), "")
	if err != nil {
		t.Fatal(err)
	}
	defer f.Close()
	progress := NewProgress(f)
	defer progress.Close()
	if StyleOf(f).Colour || progress.Watch() != nil {
		t.Error("a file was taken for a terminal")
	}
}

func TestProgressCountsTheTestsOfJobsThatStillCompile(t *testing.T) {
	p := Progress{latest: []judge.Event{
		{Stage: judge.Compiling}, {Stage: judge.Testing, Done: 3, Total: 10}, {Stage: judge.Testing, Done: 1, Total: 10},
	}}
	if got := label(p.sum()); got != "testing 4/30" {
		t.Errorf("got %q", got)
	}
}
