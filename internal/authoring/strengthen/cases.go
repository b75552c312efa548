package strengthen

import (
	"context"
	"fmt"
	"sync"
	"time"

	"github.com/onlinejudge/onlinejudge/internal/authoring/stress"
	"github.com/onlinejudge/onlinejudge/judge"
	"github.com/onlinejudge/onlinejudge/problems"
)

// maxKept bounds the bytes of generated inputs and answers that stay in memory.
const maxKept = 256 << 20

const invalidInput = "one is invalid: "

// probe is an input with the reference's answer.
type probe struct {
	test judge.Test

	mu sync.Mutex
	// Once polled, objection says why it would be no fair test, if it would not.
	polled    bool
	objection note
	// ample holds what [run.ampleTime] has measured.
	ample map[*solution]time.Duration
}

// drawn is a generated case. Its probe is nil if there is a refusal.
type drawn struct {
	stress.Case
	*probe
	refusal string
}

// cases makes each generated input and its answer once, for all the candidates.
type cases struct {
	tester *stress.Tester
	source stress.Source
	seed   uint64
	// lateCheck, unless nil, is the part of validation that waits until an input has shown something.
	lateCheck func(context.Context, []byte) (string, error)

	mu   sync.Mutex
	made map[int]func() (drawn, error)
	kept int64
}

// sourceError is a failure to make a case, which is no one candidate's matter.
type sourceError struct{ error }

func (e sourceError) Unwrap() error { return e.error }

func newCases(s Study) *cases {
	c := &cases{tester: s.Tester, source: s.Source, seed: s.Seed, made: map[int]func() (drawn, error){}}
	// A validator is often a script, and slower than all else. What fits the format is safe to run without it.
	if s.Source != nil && s.Problem.Format != nil && len(s.Problem.Validators) > 0 {
		quick := *s.Tester
		quick.Check = stress.InputCheckOf(s.Engine, &problems.Problem{Format: s.Problem.Format})
		c.tester, c.lateCheck = &quick, s.Tester.Check
	}
	return c
}

// get remembers an error too, such as that of a context that has ended.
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
	if d.Case, err = c.source.Case(ctx, c.seed, n); err == nil {
		d.probe, d.refusal, err = c.answer(ctx, d.Input)
	}
	if err != nil {
		return d, sourceError{err}
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.kept += int64(len(d.Input)); d.probe != nil {
		c.kept += d.test.Answer.Size
	}
	return d, nil
}

// answer gives a refusal in place of a probe if the input is invalid or the reference fails on it.
func (c *cases) answer(ctx context.Context, input []byte) (p *probe, refusal string, err error) {
	answer, failure, err := c.tester.Answer(ctx, input)
	switch {
	case err != nil:
		return nil, "", err
	case failure == nil:
		return &probe{test: c.tester.Test(input, answer), ample: map[*solution]time.Duration{}}, "", nil
	case failure.Kind == stress.InvalidInput:
		return nil, invalidInput + failure.Test.Message, nil
	}
	return nil, fmt.Sprintf("the reference gets %s on one: %s", failure.Test.Verdict, failure.Test.Message), nil
}

// vet finishes the validation of a probe, and returns any refusal.
func (c *cases) vet(ctx context.Context, p *probe) (refusal string, err error) {
	if c.lateCheck != nil {
		refusal, err = c.lateCheck(ctx, p.test.Input.Data)
	}
	if refusal != "" {
		refusal = invalidInput + refusal
	}
	return refusal, err
}

// allRefused reports that none of the first so many cases can be used, or of those that there was time for.
func (c *cases) allRefused(ctx context.Context, count int) bool {
	for n := range count {
		d, err := c.get(ctx, n)
		if d.probe != nil {
			d.refusal, err = c.vet(ctx, d.probe)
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
