package stress

import (
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/onlinejudge/onlinejudge/internal/testkit/testenv"
	"github.com/onlinejudge/onlinejudge/judge"
	"github.com/onlinejudge/onlinejudge/problems"
)

const echoProblem = `version: 1
problems:
  - id: echo
    limits: {time: 5s}
    format: [line: {n: 0..1000}]
    tests: [{input: "1\n", answer: "1\n"}]
`

// script is a program that reads n, and then runs the commands.
func script(name, commands string) problems.Program {
	source := []byte("#!/bin/sh\nread n\n" + commands + "\n")
	return problems.Program{Name: name, Files: []problems.File{{Name: name, Data: source}}}
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func newSearch(t *testing.T, reference, candidate string) Search {
	t.Helper()
	dir := t.TempDir()
	must(t, os.WriteFile(filepath.Join(dir, "problems.yaml"), []byte(echoProblem), 0o644))
	problem, err := problems.Load(dir)
	must(t, err)
	problem.Reference = new(script("reference", reference))
	engine, err := judge.New(judge.Options{CacheDir: testenv.CacheDir(t)})
	must(t, err)
	t.Cleanup(func() { must(t, engine.Close()) })
	tester, err := NewTester(t.Context(), engine, problem)
	must(t, err)
	tester.Candidates = []Candidate{{Program: script("candidate", candidate)}}
	return Search{
		Tester: tester, Source: FromFormat(problem.Format), Seed: 1, Runs: 20, ShrinkTime: time.Minute, Workers: 2,
	}
}

func TestACorrectProgramPassesEveryCase(t *testing.T) {
	search := newSearch(t, "echo $n", "echo $((n + 0))")
	var last Progress
	search.OnProgress = func(p Progress) { last = p }
	result, err := search.Run(t.Context())
	must(t, err)
	if result.Failure != nil || result.Runs != 20 || last != (Progress{Runs: 20, Smallest: -1}) {
		t.Errorf("got %+v, with the progress %+v", result, last)
	}
}

func TestAFailureIsShrunkAndIsTheSameAtAnyParallelism(t *testing.T) {
	search := newSearch(t, "echo $n", "echo $((n % 256))")
	runs := map[int]int{}
	for _, workers := range []int{1, 4} {
		search.Workers = workers
		result, err := search.Run(t.Context())
		must(t, err)
		f := result.Failure
		if f == nil || f.Kind != Wrong || string(f.Input) != "256\n" || string(f.Output) != "0\n" {
			t.Fatalf("%d workers found %+v", workers, f)
		}
		runs[workers] = result.Runs
	}
	if runs[1] != runs[4] {
		t.Errorf("the failing case depends on the workers: %v", runs)
	}
}

func TestAFaultyReferenceIsNotBlamedOnTheCandidate(t *testing.T) {
	for reference, want := range map[string]Kind{"exit 1": ReferenceFailed, "od -An -N8 -tx8 /dev/urandom": Flaky} {
		result, err := newSearch(t, reference, "echo $n").Run(t.Context())
		must(t, err)
		if f := result.Failure; f == nil || f.Kind != want || f.Program.Name != "reference" {
			t.Errorf("%q gave %+v, want %s", reference, f, want)
		}
	}
}

func TestAnExcusedVerdictIsCountedAndIsNoFailure(t *testing.T) {
	search := newSearch(t, "echo $n", "exit 1")
	search.Tester.Candidates[0].AllowedVerdicts = []problems.Verdict{problems.RTE}
	result, err := search.Run(t.Context())
	must(t, err)
	if result.Failure != nil || result.TooSlow != search.Runs {
		t.Errorf("got %+v", result)
	}
}
