package judge_test

import (
	"encoding/json"
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/onlinejudge/onlinejudge/judge"
	"github.com/onlinejudge/onlinejudge/problems"
)

// obedient is a job whose tests are commands for the submission to run.
func obedient(commands ...string) judge.Job {
	job := hello(script("exec sh"))
	answer := job.Tests[0].Answer
	job.Tests = nil
	for i, command := range commands {
		job.Tests = append(job.Tests, judge.Test{Name: fmt.Sprint(i), Input: judge.NewBlob([]byte(command + "\n")), Answer: answer})
	}
	return job
}

func verdicts(report judge.Report) (list []problems.Verdict) {
	for _, test := range report.Tests {
		list = append(list, test.Verdict)
	}
	return list
}

func TestResultsAreTheSameAtAnyParallelism(t *testing.T) {
	// Among others, the later failure ends first, and so do the passes after it.
	job := obedient("echo hello", "sleep 0.1; echo hello", "sleep 0.2; echo wrong", "exit 1", "echo hello")
	all := []problems.Verdict{problems.AC, problems.AC, problems.WA, problems.RTE, problems.AC}
	for _, jobs := range []int{1, 2, 8} {
		e := open(t, judge.Options{Jobs: jobs})
		for _, c := range []struct {
			failFast bool
			want     []problems.Verdict
			score    float64
		}{{false, all, 60}, {true, all[:3], 40}} {
			job.FailFast = c.failFast
			if report := expect(t, e, job, problems.WA); !slices.Equal(verdicts(report), c.want) || report.Score != c.score {
				t.Errorf("%d jobs, fail fast %v: got %v and the score %v", jobs, c.failFast, verdicts(report), report.Score)
			}
		}
	}
}

func TestEventsCountEveryTestInTurn(t *testing.T) {
	var got []string
	_, err := open(t, judge.Options{Jobs: 3}).Judge(t.Context(), obedient("true", "true", "true"), func(event judge.Event) {
		got = append(got, fmt.Sprintf("%s %d/%d %v", event.Stage, event.Done, event.Total, event.Result != nil))
	})
	must(t, err)
	want := []string{"compiling 0/3 false", "testing 0/3 false", "testing 1/3 true", "testing 2/3 true", "testing 3/3 true"}
	if !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestAJobSurvivesJSON(t *testing.T) {
	e, large := open(t, judge.Options{}), text(strings.Repeat("1.5\n", 100<<10))
	job, err := e.Prepare(t.Context(), &problems.Problem{
		ID: "trial", Limits: roomy, Checker: problems.Checker{Kind: problems.Floats, IgnoreCase: true, Absolute: 1e-9},
		Tests: []problems.Test{
			{Name: "binary", Sample: true, Input: text("\xff\x00\n"), Answer: text("\xff\x00\n")},
			{Name: "large", Input: large, Answer: large},
			{Name: "empty", Input: text(""), Answer: text("")},
		},
	}, nil)
	must(t, err)
	job.Submission, job.FailFast = script("exec cat # caf\xe9"), true
	data, err := json.Marshal(job)
	must(t, err)
	var back judge.Job
	must(t, json.Unmarshal(data, &back))
	job.Tests[2].Input.Data, job.Tests[2].Answer.Data = nil, nil
	if !reflect.DeepEqual(back, job) || len(data) > 4<<10 {
		t.Errorf("%d bytes came back as %+v", len(data), back)
	}
	expect(t, e, back, problems.AC)
	contains(t, expectFailure(t, open(t, judge.Options{CacheDir: t.TempDir()}), back).Error(), "not on this machine")
}

func TestAFaultInAProblemsOwnProgramIsInvalidInput(t *testing.T) {
	e := open(t, judge.Options{})
	for want, reference := range map[string]problems.Program{
		"does not compile": file("a.go", "package main\nfunc main() { x() }"),
		"code 4":           script("echo hello; exit 4"),
	} {
		_, err := e.Prepare(t.Context(), &problems.Problem{
			ID: "trial", Limits: roomy, Reference: &reference, Tests: []problems.Test{{Name: "only", Input: text("")}},
		}, nil)
		if !errors.Is(err, judge.ErrInvalid) {
			t.Fatalf("got %v, want invalid input", err)
		}
		contains(t, err.Error(), "trial", "only", reference.Name, want)
	}
}

func TestAJobWithNoTestsOrLimitsIsInvalid(t *testing.T) {
	e, unlimited := open(t, judge.Options{}), obedient("true")
	unlimited.Limits = problems.Limits{}
	for _, job := range []judge.Job{obedient(), unlimited} {
		if err := expectFailure(t, e, job); !errors.Is(err, judge.ErrInvalid) {
			t.Errorf("got %v, want invalid input", err)
		}
	}
}
