package stress

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"strings"
	"testing"
	"time"

	"github.com/onlinejudge/onlinejudge/problems"
)

// listed is a source of fixed cases, of which the last repeats for ever. It shrinks to each of smaller in turn.
type listed struct{ cases, smaller []string }

func (l listed) Case(_ context.Context, _ uint64, n int) (Case, error) {
	return Case{Input: []byte(l.cases[min(n, len(l.cases)-1)])}, nil
}

func (l listed) Shrink(_ context.Context, _ Case, fails func([]byte) (bool, error)) error {
	for _, input := range l.smaller {
		if _, err := fails([]byte(input)); err != nil {
			return err
		}
	}
	return nil
}

func addAccepted(search Search, commands string) {
	problem := search.Tester.problem
	problem.Solutions = append(problem.Solutions, problems.Solution{
		Program: script("other", commands), Expected: problems.Expectation{Name: "accepted"}, SetsTime: true,
	})
}

func TestSkippedCasesAreCountedAlikeAtAnyParallelism(t *testing.T) {
	search := newSearch(t, "[ $n != 3 ] && echo $n", "[ $n != 4 ] && echo $n")
	addAccepted(search, "[ $n -ne 4 ] && echo $n")
	search.Tester.guesses = &guesses{}
	search.Tester.Filters = true
	search.Tester.Check = func(_ context.Context, input []byte) (string, error) {
		return map[string]string{"2\n": "it is two"}[string(input)], nil
	}
	search.Source = listed{cases: []string{"1\n", "1\n", "2\n", "3\n", "3\n", "4\n", "4\n"}}
	search.Runs = 0
	for _, search.Workers = range []int{1, 4} {
		result, err := search.Run(t.Context())
		must(t, err)
		counts := map[SkipCause]int{}
		for cause, skipped := range result.Skipped {
			counts[cause] = skipped.Count
		}
		want := map[SkipCause]int{Refused: 1, Unanswered: 1, Disputed: 1, Repeated: 2 + maxIdle + 1}
		if result.Failure != nil || !maps.Equal(counts, want) || result.Runs != 6+maxIdle+1 {
			t.Errorf("%d workers: got %+v", search.Workers, result)
		}
	}
}

func TestALongFailureIsFollowedByASearchForAShorterOne(t *testing.T) {
	long := func(n int) string { return fmt.Sprintln(n, strings.Repeat("0", readableInput)) }
	search := newSearch(t, "echo 1", `[ "$n" = 1 ] && echo 1 || echo 0`)
	var err error
	problem := search.Tester.problem
	search.Examples, err = ReadExamples(t.Context(), search.Tester.engine, problem, problem.Tests)
	must(t, err)
	for last, want := range map[string]string{"5\n": "5\n", long(4): long(2)} {
		search.Source = listed{cases: []string{"1\n", long(2), long(3), last}}
		result, err := search.Run(t.Context())
		must(t, err)
		runs := map[string]int{"5\n": 4, long(2): 2}[want]
		if f := result.Failure; f == nil || string(f.Input) != want || result.Runs != runs || result.Passed != 1 {
			t.Errorf("got %+v with the failure %+v, want %q", result, f, want)
		}
	}
}

func TestAnInterruptedShrinkReportsNoDisputedInput(t *testing.T) {
	search := newSearch(t, "echo $n", "echo 0")
	addAccepted(search, "[ $n != 5 ] && echo $n")
	search.Source = listed{cases: []string{"50\n"}, smaller: []string{"5\n"}}
	ctx, interrupt := context.WithCancel(t.Context())
	defer interrupt()
	search.OnProgress = func(p Progress) {
		if p.Smallest == len("5\n") {
			interrupt()
		}
	}
	result, err := search.Run(ctx)
	if f := result.Failure; !errors.Is(err, context.Canceled) || f == nil || string(f.Input) != "50\n" {
		t.Errorf("got %+v and the error %v", f, err)
	}
}

func TestTheTimeLimitIsDerivedOnlyWhenAProgramRunsOutOfTheLowest(t *testing.T) {
	search := newSearch(t, "echo $n", "[ $n = 1 ] || while :; do :; done; echo 1")
	addAccepted(search, "echo $n")
	problem := search.Tester.problem
	problem.Limits.Time = 0
	problem.Timing = problems.Timing{Multiplier: 1, Resolution: 100 * time.Millisecond}
	limit := newTimeLimit(problem)
	search.Tester.limit = limit
	for _, input := range []string{"1\n", "2\n"} {
		failure, err := search.Tester.Judge(t.Context(), search.Tester.Candidates[0], []byte(input), []byte(input), 1)
		must(t, err)
		loops := input == "2\n"
		if isDerived := limit.underived == nil; isDerived != loops || (failure != nil) != loops {
			t.Errorf("on %q: got the failure %+v, and derived is %t", input, failure, isDerived)
		}
	}
}
