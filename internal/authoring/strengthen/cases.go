package strengthen

import (
	"context"
	"fmt"
	"sync"
	"time"

	"github.com/onlinejudge/onlinejudge/internal/authoring/stress"
	"github.com/onlinejudge/onlinejudge/internal/judging/validate"
	"github.com/onlinejudge/onlinejudge/judge"
)

// maxKept bounds the bytes of generated inputs and answers that stay in memory.
const maxKept = 256 << 20

const invalidInput = "one is invalid: "

// testCase is an input with the reference's answer.
type testCase struct {
	test judge.Test

	mu sync.Mutex
	// Once checked is set, unfair says why the input must not become a test, or is empty.
	checked bool
	unfair  note
	// shortLimits holds what [run.shortLimitOn] has measured.
	shortLimits map[*solution]time.Duration
}

// drawn is a generated case. Its test case is nil if there is a refusal.
type drawn struct {
	stress.Case
	*testCase
	refusal string
}

// cases makes each generated input and its answer once, for all the candidates.
type cases struct {
	tester *stress.Tester
	source stress.Source
	seed   uint64
	// lateCheck, unless nil, runs the slow validators. It is called only for inputs that a candidate has failed
	// on.
	lateCheck func(context.Context, []byte) (string, error)

	mu   sync.Mutex
	made map[int]func() (drawn, error)
	kept int64
}

// sourceError is a failure to generate a case. It ends the whole study.
type sourceError struct{ error }

func (e sourceError) Unwrap() error { return e.error }

func newCases(s Study) *cases {
	c := &cases{tester: s.Tester, source: s.Source, seed: s.Seed, made: map[int]func() (drawn, error){}}
	// A validator is often a script, and slower than all else. What fits the format is safe to run without it.
	if s.Source != nil && s.Problem.Format != nil && len(s.Problem.Validators) > 0 {
		quick := *s.Tester
		quick.Check = func(_ context.Context, input []byte) (string, error) {
			return validate.ViolationOf(s.Problem.Format, input), nil
		}
		c.tester = &quick
		c.lateCheck = s.Tester.Check
	}
	return c
}

// get returns generated case n. It caches the result, even an error.
func (c *cases) get(ctx context.Context, n int) (drawn, error) {
	c.mu.Lock()
	made := c.made[n]
	if made == nil {
		made = sync.OnceValues(func() (drawn, error) { return c.draw(ctx, n) })
		if c.kept < maxKept {
			c.made[n] = made
		}
	}
	c.mu.Unlock()
	return made()
}

func (c *cases) draw(ctx context.Context, n int) (d drawn, err error) {
	d.Case, err = c.source.Case(ctx, c.seed, n)
	if err == nil {
		d.testCase, d.refusal, err = c.answer(ctx, d.Input)
	}
	if err != nil {
		return d, sourceError{err}
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	c.kept += int64(len(d.Input))
	if d.testCase != nil {
		c.kept += d.test.Answer.Size
	}
	return d, nil
}

// answer gives a refusal in place of a test case if the input is invalid or the reference fails on it.
func (c *cases) answer(ctx context.Context, input []byte) (p *testCase, refusal string, err error) {
	answer, failure, err := c.tester.Answer(ctx, input)
	switch {
	case err != nil:
		return nil, "", err
	case failure == nil:
		return &testCase{test: c.tester.Test(input, answer), shortLimits: map[*solution]time.Duration{}}, "", nil
	case failure.Kind == stress.InvalidInput:
		return nil, invalidInput + failure.Test.Message, nil
	}
	return nil, fmt.Sprintf("the reference gets %s on one: %s", failure.Test.Verdict, failure.Test.Message), nil
}

// finishValidation finishes the validation of a test case, and returns any refusal.
func (c *cases) finishValidation(ctx context.Context, p *testCase) (refusal string, err error) {
	if c.lateCheck != nil {
		refusal, err = c.lateCheck(ctx, p.test.Input.Data)
	}
	if refusal != "" {
		refusal = invalidInput + refusal
	}
	return refusal, err
}

// allRefused reports whether none of the first count cases can be used. If ctx ends, it goes by those checked so
// far.
func (c *cases) allRefused(ctx context.Context, count int) bool {
	for n := range count {
		d, err := c.get(ctx, n)
		if d.testCase != nil {
			d.refusal, err = c.finishValidation(ctx, d.testCase)
		}
		if err != nil && ctx.Err() != nil {
			return n > 0
		}
		if d.refusal == "" || err != nil {
			return false
		}
	}
	return true
}
