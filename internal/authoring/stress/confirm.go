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
	// confirmations is how many times a failure must recur to count as repeatable.
	confirmations = 4
	// timeLimitFactor multiplies the time limit while a TLE is shrunk. Near the limit, a TLE is not repeatable.
	timeLimitFactor = 1.5
)

// confirmAndShrink shrinks a failure if it is repeatable, and then confirms the smaller one too.
func (s Search) confirmAndShrink(ctx context.Context, failing Case, result *Result) error {
	flaky, err := s.Tester.confirm(ctx, result.Failure)
	if flaky == nil && err == nil {
		first := result.Failure
		err = s.shrink(ctx, failing, result)
		if err == nil && result.Failure != first {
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
	s.progress.Update(func(p *Progress) { *p = Progress{result.Runs, len(failing.Input)} })
	err := s.Source.Shrink(budget, failing, func(input []byte) (bool, error) {
		smaller, err := s.Tester.reproduce(budget, result.Failure, bytes.Clone(input), timeLimitFactor)
		if smaller != nil {
			result.Failure = smaller
			s.progress.Update(func(p *Progress) { *p = Progress{result.Runs, len(input)} })
		}
		return smaller != nil, errors.Join(err, budget.Err())
	})
	result.Unfinished = budget.Err() != nil
	if result.Unfinished {
		return ctx.Err()
	}
	return err
}

// reproduce runs the program of an earlier failure on the input. It returns the new failure if that has the same
// kind and verdict, and otherwise nil.
func (t *Tester) reproduce(ctx context.Context, like *Failure, input []byte, factorIfTLE float64) (*Failure, error) {
	answer, failure, err := t.Answer(ctx, input)
	if failure == nil && err == nil && like.Kind == Wrong {
		if like.Test.Verdict != problems.TLE {
			factorIfTLE = 1
		}
		failure, err = t.Judge(ctx, like.candidate, input, answer, factorIfTLE)
	}
	if err != nil || failure == nil || failure.Kind != like.Kind || failure.Test.Verdict != like.Test.Verdict {
		return nil, err
	}
	return failure, nil
}

// rejectedAnswer returns a failure of the reference if the checker rejects the reference's own output. That
// happens with a checker that expects notes, not an output, in the answer file.
func (t *Tester) rejectedAnswer(ctx context.Context, f *Failure) (*Failure, error) {
	if f.Kind != Wrong || f.Test.Verdict != problems.WA || !t.needsAnswers() || t.job.Checker.Kind != problems.Custom {
		return nil, nil
	}
	result, err := t.engine.Check(ctx, t.jobOn(f.Input, f.Answer), 0, judge.NewBlob(f.Answer))
	if err != nil || result.Verdict == problems.AC {
		return nil, err
	}
	result.Message = "the checker rejects the reference's own output, given that as the answer: " + result.Message
	return &Failure{
		Kind: ReferenceFailed, Program: *t.reference, Test: result, Input: f.Input, Answer: f.Answer, Args: f.Args,
	}, nil
}

// confirm returns the failure to report in place of f, if the reference is at
// fault or f does not recur every time.
func (t *Tester) confirm(ctx context.Context, f *Failure) (*Failure, error) {
	if rejected, err := t.rejectedAnswer(ctx, f); rejected != nil || err != nil {
		return rejected, err
	}
	flaky := *f
	flaky.Kind = Flaky
	if f.Kind == Wrong && t.needsAnswers() {
		if reason, output, err := t.checkReferenceRepeats(ctx, f); reason != "" || err != nil {
			flaky.Program = *t.reference
			flaky.Test = judge.TestResult{Verdict: problems.WA, Message: reason}
			flaky.Output = output
			if err != nil {
				return nil, err
			}
			return &flaky, nil
		}
	}
	tries := confirmations
	if f.Test.Verdict == problems.TLE {
		tries = 1
	}
	for range tries {
		if again, err := t.reproduce(ctx, f, f.Input, 1); again == nil {
			flaky.Test.Message = fmt.Sprintf("it got %s on this input, and not when run again: %s",
				f.Test.Verdict, f.Test.Message)
			if err != nil {
				return nil, err
			}
			return &flaky, nil
		}
	}
	return nil, nil
}

// checkReferenceRepeats runs the reference again several times. If it fails, or the checker rejects a new
// output, it returns the reason and that output. Otherwise the reason is "".
func (t *Tester) checkReferenceRepeats(ctx context.Context, f *Failure) (string, []byte, error) {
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
