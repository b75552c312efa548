package stress

import (
	"bytes"
	"context"
	"errors"
	"fmt"

	"github.com/onlinejudge/onlinejudge/judge"
	"github.com/onlinejudge/onlinejudge/problems"
)

const (
	// confirmations is how often a failure must recur to count as steady.
	confirmations = 4
	// slowStretch keeps a shrinking TLE well clear of the limit, where it would come and go.
	slowStretch = 1.5
)

// settle shrinks a failure, unless it does not recur.
func (s Search) settle(ctx context.Context, failing Case, result *Result) error {
	flaky, err := s.Tester.confirm(ctx, result.Failure)
	if flaky == nil && err == nil {
		first := result.Failure
		if err = s.shrink(ctx, failing, result); err == nil && result.Failure != first {
			flaky, err = s.Tester.confirm(ctx, result.Failure)
		}
	}
	if flaky != nil {
		result.Failure = flaky
	}
	result.Unfinished = result.Unfinished || ctx.Err() != nil
	return err
}

func (s Search) shrink(ctx context.Context, failing Case, result *Result) error {
	budget, cancel := context.WithTimeout(ctx, s.ShrinkTime)
	defer cancel()
	s.report(Progress{result.Runs, len(failing.Input)})
	err := s.Source.Shrink(budget, failing, func(input []byte) (bool, error) {
		smaller, err := s.Tester.failsAlike(budget, result.Failure, bytes.Clone(input), slowStretch)
		if smaller != nil {
			result.Failure = smaller
			s.report(Progress{result.Runs, len(input)})
		}
		return smaller != nil, errors.Join(err, budget.Err())
	})
	if result.Unfinished = budget.Err() != nil; result.Unfinished {
		return ctx.Err()
	}
	return err
}

// failsAlike returns the failure on the input, if it is of the same program and verdict as like.
func (t *Tester) failsAlike(ctx context.Context, like *Failure, input []byte, stretchIfSlow float64) (*Failure, error) {
	answer, failure, err := t.Answer(ctx, input)
	if failure == nil && err == nil && like.Kind == Wrong {
		if like.Test.Verdict != problems.TLE {
			stretchIfSlow = 1
		}
		failure, err = t.Judge(ctx, like.candidate, input, answer, stretchIfSlow)
	}
	if err != nil || failure == nil || failure.Kind != like.Kind || failure.Test.Verdict != like.Test.Verdict {
		return nil, err
	}
	return failure, nil
}

// rejectedAnswer returns the reference's failure if the checker rejects its output
// too, as one does that wants notes in the answer file.
func (t *Tester) rejectedAnswer(ctx context.Context, f *Failure) (*Failure, error) {
	if f.Kind != Wrong || f.Test.Verdict != problems.WA || !t.answers() || t.job.Checker.Kind != problems.Custom {
		return nil, nil
	}
	result, err := t.engine.Check(ctx, t.jobOn(f.Input, f.Answer), 0, judge.NewBlob(f.Answer))
	if err != nil || result.Verdict == problems.AC {
		return nil, err
	}
	result.Message = "the checker rejects the reference's own output, given that as the answer: " + result.Message
	return &Failure{Kind: ReferenceFailed, Program: *t.reference, Test: result, Input: f.Input, Answer: f.Answer, Args: f.Args}, nil
}

// confirm returns the failure to report in place of f, if the reference is at
// fault or f does not recur every time.
func (t *Tester) confirm(ctx context.Context, f *Failure) (*Failure, error) {
	if rejected, err := t.rejectedAnswer(ctx, f); rejected != nil || err != nil {
		return rejected, err
	}
	flaky := *f
	flaky.Kind = Flaky
	if f.Kind == Wrong && t.answers() {
		if doubt, output, err := t.doubtReference(ctx, f); doubt != "" || err != nil {
			flaky.Program, flaky.Test = *t.reference, judge.TestResult{Verdict: problems.WA, Message: doubt}
			flaky.Output = output
			return nilUnless(err == nil, &flaky), err
		}
	}
	tries := confirmations
	if f.Test.Verdict == problems.TLE {
		tries = 1
	}
	for range tries {
		if again, err := t.failsAlike(ctx, f, f.Input, 1); again == nil {
			flaky.Test.Message = fmt.Sprintf("it got %s on this input, and not when run again: %s", f.Test.Verdict, f.Test.Message)
			return nilUnless(err == nil, &flaky), err
		}
	}
	return nil, nil
}

func nilUnless(ok bool, f *Failure) *Failure {
	if !ok {
		return nil
	}
	return f
}

// doubtReference says why the answer cannot be relied on, if the checker
// rejects what the reference writes when it is run again. It returns that output too.
func (t *Tester) doubtReference(ctx context.Context, f *Failure) (string, []byte, error) {
	for range confirmations {
		answer, failure, err := t.Answer(ctx, f.Input)
		if err != nil {
			return "", nil, err
		}
		if failure != nil {
			return "it answered this input once, and then " + failure.Test.Message, nil, nil
		}
		if bytes.Equal(answer, f.Answer) {
			continue
		}
		result, err := t.engine.Check(ctx, t.jobOn(f.Input, f.Answer), 0, judge.NewBlob(answer))
		if err != nil || result.Verdict != problems.AC {
			return "it gives different answers to this input: " + result.Message, answer, err
		}
	}
	return "", nil, nil
}
