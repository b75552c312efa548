package stress

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"time"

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
		if flaky != nil && first.Example != "" {
			// The failure on the test stands, whatever is doubtful about the smaller input.
			result.Failure, flaky = first, nil
		}
	}
	if flaky != nil {
		result.Failure = flaky
	}
	result.Unfinished = result.Unfinished || ctx.Err() != nil
	return err
}

// shrink replaces the result's failure with the smallest that it finds. Running every accepted solution on each
// step is slow, so it first checks only the last step, and starts again with all checks if they dispute that.
func (s Search) shrink(ctx context.Context, failing Case, result *Result) error {
	deadline := time.Now().Add(s.ShrinkTime)
	first := result.Failure
	err := s.shrinkUntil(ctx, deadline, failing, result, false)
	if result.Failure == first {
		return err
	}
	// The smaller input is reported and saved even after an interrupt or an error, so it is checked then too.
	reason, dissentErr := s.Tester.dissent(context.WithoutCancel(ctx), result.Failure)
	if reason == "" && dissentErr == nil {
		return err
	}
	result.Failure = first
	if err := cmp.Or(err, dissentErr); err != nil {
		return err
	}
	return s.shrinkUntil(ctx, deadline, failing, result, true)
}

func (s Search) shrinkUntil(
	ctx context.Context, deadline time.Time, failing Case, result *Result, needsAgreement bool,
) error {
	budget, cancel := context.WithDeadline(ctx, deadline)
	defer cancel()
	s.progress.Update(func(p *Progress) { *p = Progress{result.Runs, len(failing.Input)} })
	err := s.Source.Shrink(budget, failing, func(input []byte) (bool, error) {
		smaller, err := s.Tester.reproduceWarm(budget, result.Failure, bytes.Clone(input))
		if smaller != nil && needsAgreement {
			var reason string
			if reason, err = s.Tester.dissent(budget, smaller); reason != "" || err != nil {
				smaller = nil
			}
		}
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
	if err != nil || !isAlike(failure, like) {
		return nil, err
	}
	return failure, nil
}

func isAlike(f, like *Failure) bool {
	return f != nil && f.Kind == like.Kind && f.Test.Verdict == like.Test.Verdict
}

// recurs reports whether the same failure comes again on the same input.
func (t *Tester) recurs(ctx context.Context, f *Failure) (bool, error) {
	if f.Kind == Wrong {
		again, err := t.judgeTest(ctx, f.candidate, f.test, 1)
		return isAlike(again, f), err
	}
	again, err := t.reproduce(ctx, f, f.Input, 1)
	return again != nil, err
}

// hasComputedAnswer reports whether the failure rests on an answer that the reference gave to a new input.
func (t *Tester) hasComputedAnswer(f *Failure) bool {
	return f.Kind == Wrong && f.Example == "" && t.needsAnswers()
}

// rejectedAnswer returns a failure of the reference if the checker rejects the reference's own output. That
// happens with a checker that expects notes, not an output, in the answer file.
func (t *Tester) rejectedAnswer(ctx context.Context, f *Failure) (*Failure, error) {
	if f.Test.Verdict != problems.WA || !t.hasComputedAnswer(f) || t.job.Checker.Kind != problems.Custom {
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
	if t.hasComputedAnswer(f) {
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
		if again, err := t.recurs(ctx, f); !again {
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
		if failure != nil && t.guesses != nil && failure.Test.Verdict == problems.TLE {
			continue // It was given only a short time.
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
