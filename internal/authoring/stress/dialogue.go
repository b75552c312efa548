package stress

// This file holds what is particular to interactive problems.

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/onlinejudge/onlinejudge/internal/judging/interactive"
	"github.com/onlinejudge/onlinejudge/judge"
	"github.com/onlinejudge/onlinejudge/problems"
)

// learnAnswerFiles finds out from the tests of an interactive problem what answer file a new input gets.
func (t *Tester) learnAnswerFiles(ctx context.Context) error {
	problem := *t.problem
	// The reference needs some limit, and deriving the real one can take minutes.
	problem.Limits.Time = cmp.Or(problem.Limits.Time, problems.Blank("").Limits.Time)
	job, err := t.engine.Prepare(ctx, &problem, nil)
	if err == nil {
		t.answers, err = interactive.NewAnswers(ctx, t.engine, job, t.reference)
	}
	return err
}

// answerFile is [Tester.Answer] for a valid input of an interactive problem.
func (t *Tester) answerFile(ctx context.Context, input []byte) ([]byte, *Failure, error) {
	answer, err := t.answers.For(ctx, t.Test(input, nil))
	if failed, ok := errors.AsType[*interactive.ReferenceError](err); ok {
		return nil, &Failure{Kind: ReferenceFailed, Program: *t.reference, Input: input, Test: failed.Result}, nil
	}
	if errors.Is(err, interactive.ErrUnknownAnswer) {
		err = t.errUnknownAnswer()
	}
	return answer, nil, err
}

// interactorGivesUp returns a failure of the reference if even that cannot be judged on an inferred input, which is
// then probably illegal. Otherwise it returns nil.
func (t *Tester) interactorGivesUp(ctx context.Context, test judge.Test) *Failure {
	if t.guesses == nil || t.needsAnswers() || t.reference == nil {
		return nil
	}
	_, _, err := t.run(ctx, *t.reference, test, t.briefTime())
	if err == nil || ctx.Err() != nil || errors.Is(err, judge.ErrNoToolchain) || errors.Is(err, judge.ErrInvalid) {
		return nil
	}
	result := judge.TestResult{Verdict: problems.JE, Message: err.Error()}
	return &Failure{Kind: ReferenceFailed, Program: *t.reference, Input: test.Input.Data, Test: result}
}

func (t *Tester) errUnknownAnswer() error {
	return fmt.Errorf("%w %s: %w", ErrCannotStress, t.problem.ID, interactive.ErrUnknownAnswer)
}

// JudgesNewInputs is false if the interactor's answer file is known only for the problem's own tests.
func (t *Tester) JudgesNewInputs() bool { return t.answers == nil || t.answers.CoversNewInputs() }

// runOnExamples is [Search.Run] for a tester that judges no new input. A failure cannot be shrunk, and without one
// the search shows nothing.
func (s Search) runOnExamples(ctx context.Context) (Result, error) {
	state := newSearchState()
	s.tryExamples(ctx, state, s.Examples)
	result := state.result()
	result.Elapsed = time.Since(s.start)
	if result.Failure == nil {
		return result, cmp.Or(ctx.Err(), state.err, s.Tester.errUnknownAnswer())
	}
	result.Example = result.Failure.Example
	result.FirstSize = len(result.Failure.Input)
	flaky, err := s.Tester.confirm(ctx, result.Failure)
	result.Failure = cmp.Or(flaky, result.Failure)
	return result, err
}

// RecordDialogue runs the program of a failure again, and sets the failure's Dialogue. It does nothing unless
// an interactor judged that program.
func (t *Tester) RecordDialogue(ctx context.Context, f *Failure) {
	if f == nil || f.Kind != Wrong && f.Kind != Flaky {
		return
	}
	job := t.job
	job.Submission = f.Program
	job.Limits.Time = t.limit.atLeast()
	f.Dialogue = interactive.Record(ctx, t.engine, job, f.test, f.Test.Verdict)
}
