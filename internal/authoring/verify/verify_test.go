package verify

import (
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"github.com/onlinejudge/onlinejudge/internal/testkit/testenv"
	"github.com/onlinejudge/onlinejudge/judge"
	"github.com/onlinejudge/onlinejudge/problems"
)

// verifyEcho verifies a problem with the given tests, whose reference copies its input.
func verifyEcho(t *testing.T, tests string) Result {
	t.Helper()
	path := filepath.Join(t.TempDir(), "problems.yaml")
	catalogue := "{version: 1, problems: [{id: echo, limits: {time: 5s}, format: [line: {n: 1..9}], tests: [" + tests +
		"]}]}"
	if err := os.WriteFile(path, []byte(catalogue), 0o644); err != nil {
		t.Fatal(err)
	}
	problem, err := problems.Load(filepath.Dir(path))
	if err != nil {
		t.Fatal(err)
	}
	problem.Reference = &problems.Program{
		Name: "copy", Files: []problems.File{{Name: "copy", Data: []byte("#!/bin/sh\ncat\n")}},
	}
	engine, err := judge.New(judge.Options{CacheDir: testenv.CacheDir(t)})
	if err != nil {
		t.Fatal(err)
	}
	defer engine.Close()
	result, err := Problem(t.Context(), engine, problem, Options{})
	if err != nil {
		t.Fatal(err)
	}
	return result
}

func TestDuplicatesAndUnreachedBoundsFailNothing(t *testing.T) {
	result := verifyEcho(t, `{name: a, input: "1\n", answer: "1\n"}, {name: b, input: "1\n", answer: "1\n"}`)
	if !result.OK || len(result.Checks) != 3 || result.Timing == nil {
		t.Errorf("got %+v", result)
	}
	if !reflect.DeepEqual(result.Duplicates, [][]string{{"a", "b"}}) {
		t.Errorf("the duplicates are %q", result.Duplicates)
	}
	if len(result.Unreached) != 1 || !strings.Contains(result.Unreached[0], "upper bound 9") {
		t.Errorf("the unreached bounds are %q", result.Unreached)
	}
}

func TestAnInvalidInputFailsTheProblem(t *testing.T) {
	result := verifyEcho(t, `{name: big, input: "10\n", answer: "10\n"}`)
	want := []string{"big: line 1, column 1: n must be in 1..9, but is 10"}
	if result.OK || !reflect.DeepEqual(result.Checks[0].Findings, want) || result.Unreached != nil {
		t.Errorf("got %+v", result)
	}
}

func TestAWrongAnswerFileFailsTheReference(t *testing.T) {
	result := verifyEcho(t, `{name: a, input: "1\n", answer: "1\n"}, {name: b, input: "9\n", answer: "8\n"}`)
	if s := result.Solutions[0]; result.OK || s.OK || s.Verdict != problems.WA || s.Test != "b" {
		t.Errorf("got %+v", result)
	}
}
