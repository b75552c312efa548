package stress

import (
	"cmp"
	"context"
	"io"
	"slices"
	"strings"

	"github.com/onlinejudge/onlinejudge/internal/judging/sample"
	"github.com/onlinejudge/onlinejudge/judge"
	"github.com/onlinejudge/onlinejudge/problems"
)

// Example is one of the problem's own tests, which is known to be legal.
type Example struct {
	judge.Test
	// hasAnswer is false if the reference has yet to compute the answer.
	hasAnswer bool
}

type emptyData struct{}

func (emptyData) Open() (io.ReadCloser, error) { return io.NopCloser(strings.NewReader("")), nil }

// ReadExamples returns those of the tests that are just an input and an answer, shortest first, and each input
// once. It runs their generators, but computes no answer.
func ReadExamples(
	ctx context.Context, engine *judge.Engine, problem *problems.Problem, tests []problems.Test,
) ([]Example, error) {
	bare := withoutTests(problem)
	var examples []Example
	for _, test := range tests {
		if !sample.IsPlain(test.Procedure) || test.Procedure.Call || test.Procedure.Suite != "" {
			continue
		}
		examples = append(examples, Example{hasAnswer: test.Answer != nil || problem.Interactor != nil})
		if test.Answer == nil {
			test.Answer = emptyData{}
		}
		bare.Tests = append(bare.Tests, test)
	}
	job, err := engine.Prepare(ctx, bare, nil)
	if err != nil {
		return nil, err
	}
	for i, test := range job.Tests {
		examples[i].Test = judge.Test{
			Name: test.Name, Sample: test.Sample, Input: test.Input, Answer: test.Answer,
			CheckerArgs: test.CheckerArgs, Procedure: test.Procedure,
		}
	}
	slices.SortStableFunc(examples, func(a, b Example) int { return cmp.Compare(a.Input.Size, b.Input.Size) })
	seen := map[string]bool{}
	return slices.DeleteFunc(examples, func(e Example) bool {
		isRepeat := seen[e.Input.Hash]
		seen[e.Input.Hash] = true
		return isRepeat
	}), nil
}

// withoutTests returns a copy of the problem that is quick to prepare. If the time limit is left to the
// solutions, the copy has the lowest that they could set.
func withoutTests(problem *problems.Problem) *problems.Problem {
	bare := *problem
	bare.Tests = nil
	bare.Suites = nil
	bare.Limits.Time = cmp.Or(problem.Limits.Time, problem.Timing.Limit(0))
	return &bare
}

func readBlob(engine *judge.Engine, blob judge.Blob) ([]byte, error) {
	reader, err := engine.Open(blob)
	if err != nil {
		return nil, err
	}
	return io.ReadAll(reader)
}

// tryExample judges the candidates on one of the problem's tests. A test that the reference cannot answer passes.
func (t *Tester) tryExample(ctx context.Context, example Example) (*Failure, error) {
	if !example.hasAnswer {
		run, err := t.engine.Answer(ctx, t.job, *t.reference, example.Input)
		if err != nil || run.Verdict != "" {
			return nil, err
		}
		example.Answer = judge.NewBlob(run.Stdout)
	}
	for _, candidate := range t.Candidates {
		failure, err := t.judgeTest(ctx, candidate, example.Test, 1)
		if err != nil {
			return nil, err
		}
		if failure != nil && !slices.Contains(candidate.AllowedVerdicts, failure.Test.Verdict) {
			failure.Example = example.Name
			return failure, nil
		}
	}
	return nil, nil
}
