package interactive_test

import (
	"errors"
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/onlinejudge/onlinejudge/internal/judging/interactive"
	"github.com/onlinejudge/onlinejudge/internal/testkit/testenv"
	"github.com/onlinejudge/onlinejudge/judge"
	"github.com/onlinejudge/onlinejudge/problems"
)

const doubles = `read n; echo $((2*n))`

func open(t *testing.T) *judge.Engine {
	t.Helper()
	engine, err := judge.New(judge.Options{CacheDir: testenv.CacheDir(t)})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { engine.Close() })
	return engine
}

func script(text string) problems.Program {
	return problems.Program{Name: "a.sh", Files: []problems.File{{Name: "a.sh", Data: []byte("#!/bin/sh\n" + text + "\n")}}}
}

func testOf(input, answer string) judge.Test {
	return judge.Test{Name: "t" + input, Input: judge.NewBlob([]byte(input)), Answer: judge.NewBlob([]byte(answer))}
}

func jobOf(protocol problems.Protocol, interactor string, tests ...judge.Test) judge.Job {
	return judge.Job{
		Limits: problems.Limits{Time: time.Second, Memory: 64 << 20}, Tests: tests,
		Interactor: &problems.Tool{Command: problems.Command{Program: script(interactor)}, Protocol: protocol},
	}
}

func TestADialogueHasBothSidesInOrderAndTheSameVerdict(t *testing.T) {
	engine := open(t)
	for _, tt := range []struct {
		interactor, program string
		verdict             problems.Verdict
		want                string
	}{
		{"echo 1; read a; echo 3; read a; exit 43", "read n; echo 2; read n; echo 4", problems.WA, "1i:1\n 2p:2\n 3i:3\n 4p:4\n"},
		{"printf 'n? '; read a; printf 'm? '; exit 42", "head -c3 >&2; echo 2; cat >&2", problems.AC, "1i:n?  2p:2\n 3i:m? "},
		{"read a; exit 43", `printf '\377\033'; exit 1`, problems.RTE, "1p:\uFFFD\x1b"},
		{"seq 2; exec >&-; read a; exit 42", "wc -l", problems.AC, "1i:1\n 2i:2\n 3p:2\n"},
		{"read a; exit 43", "exit 0", problems.WA, ""},
		{"read a; exit 43", "printf '%0300000d\n' 0", problems.WA, "1p:" + strings.Repeat("0", 200) + "+299801"},
	} {
		job := jobOf(problems.ICPC, tt.interactor, testOf("", ""))
		job.Submission = script(tt.program)
		report, err := engine.Judge(t.Context(), job, nil)
		dialogue := interactive.Record(t.Context(), engine, job, job.Tests[0], report.Verdict)
		var lines []string
		for _, line := range dialogue.Lines {
			text := fmt.Sprintf("%d%.1s:%s+%d", line.Number, line.From, line.Text, line.LeftOut)
			lines = append(lines, strings.TrimSuffix(text, "+0"))
		}
		got := strings.Join(lines, " ")
		if err != nil || report.Verdict != tt.verdict || dialogue.Verdict != tt.verdict || got != tt.want {
			t.Errorf("%s: got %s (%v), then %s with %q", tt.program, report.Verdict, err, dialogue.Verdict, got)
		}
	}
}

func TestALongDialogueKeepsItsStartAndItsEnd(t *testing.T) {
	job := jobOf(problems.ICPC, "cat >&2; exit 43", testOf("", ""))
	job.Submission = script("seq 100000")
	lines := interactive.Record(t.Context(), open(t), job, job.Tests[0], problems.WA).Lines
	if len(lines) != 50 || lines[19].Number != 20 || lines[20].Number != 99971 {
		t.Fatalf("got %+v", lines)
	}
	for _, line := range lines {
		if line.Text != fmt.Sprintln(line.Number) {
			t.Errorf("got %+v", line)
		}
	}
}

func TestANewInputGetsTheAnswerThatATestWouldHave(t *testing.T) {
	engine := open(t)
	const icpc, testlib = `cat "$1"; read a; exit 42`, `cat "$1"; read a; echo "got $a" >"$2"`
	const reads = `[ -s "$2" ] || exit 43; ` + icpc
	sample := testOf("9\n", "<9\n>18\n")
	sample.Sample = true
	for name, tt := range map[string]struct {
		job  judge.Job
		want string
	}{
		"empty":      {jobOf(problems.ICPC, icpc, sample, testOf("1\n", ""), testOf("2\n", "\n")), ""},
		"a copy":     {jobOf(problems.ICPC, icpc, testOf("1\n", "1\n"), testOf("2\n", "2\n")), "5\n"},
		"a constant": {jobOf(problems.ICPC, icpc, testOf("1\n", "ok\n"), testOf("2\n", "ok\n")), "ok\n"},
		"an output":  {jobOf(problems.ICPC, icpc, testOf("1\n", "2\n"), testOf("2\n", "4\n")), "10\n"},
		"Polygon's":  {jobOf(problems.Testlib, testlib, testOf("1\n", "got 2\n"), testOf("2\n", "got 4\n")), "got 10\n"},
		"its own":    {jobOf(problems.ICPC, icpc, testOf("1\n", "a\n"), testOf("5\n", "b\n")), "b\n"},
		"unread":     {jobOf(problems.Testlib, testlib, testOf("1\n", "2\n"), testOf("2\n", "b\n")), ""},
		"notes":      {jobOf(problems.ICPC, reads, testOf("1\n", "2\n"), testOf("2\n", "b\n")), "unknown"},
		"one test":   {jobOf(problems.ICPC, reads, testOf("1\n", "a\n")), "unknown"},
	} {
		answers, err := interactive.NewAnswers(t.Context(), engine, tt.job, new(script(doubles)))
		if err != nil {
			t.Fatal(err)
		}
		got, err := answers.For(t.Context(), testOf("5\n", ""))
		if errors.Is(err, interactive.ErrUnknownAnswer) {
			got, err = []byte("unknown"), nil
		}
		if err != nil || string(got) != tt.want {
			t.Errorf("%s: got %q and %v, want %q", name, got, err, tt.want)
		}
	}
}
