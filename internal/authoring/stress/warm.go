package stress

// This file repeats with cold runs what a failure rests on. The engine has already done so for the failing run itself.

import (
	"bytes"
	"context"

	"github.com/onlinejudge/onlinejudge/internal/warm"
)

// tryCold takes a case that ended in a failure or an error with the help of warm runs. It returns how the case ends
// without them.
func (s Search) tryCold(ctx context.Context, c Case, failure *Failure) (Case, attempt, error) {
	if generator, ok := s.Source.(*Generator); ok {
		input, err := generator.coldInput(ctx, c)
		if err != nil {
			return c, attempt{}, err
		}
		if !bytes.Equal(input, c.Input) {
			c.Input = input
			failure = nil
		}
	}
	c.answer = nil
	if failure != nil {
		// Running the candidate again instead would lose a failure that comes only now and then.
		if holds, err := s.Tester.holdsCold(ctx, failure); holds && err == nil {
			return c, attempt{failure: failure}, nil
		}
	}
	tried, err := s.Tester.try(ctx, c)
	return c, tried, err
}

// coldInput makes the case's input again. If the generator never repeats itself, the input stays as it is.
func (g *Generator) coldInput(ctx context.Context, c Case) ([]byte, error) {
	first, err := g.mustGenerate(ctx, c.argValues)
	if err != nil || bytes.Equal(first.Input, c.Input) {
		return c.Input, err
	}
	second, err := g.mustGenerate(ctx, c.argValues)
	if err != nil || g.Unrepeatable || !bytes.Equal(first.Input, second.Input) {
		return c.Input, err
	}
	return first.Input, nil
}

// reproduceWarm is [Tester.reproduce] for a step of shrinking. Most steps find no failure, and need no cold run.
func (t *Tester) reproduceWarm(ctx context.Context, like *Failure, input []byte) (*Failure, error) {
	fast, scope := warm.Allow(ctx)
	failure, err := t.reproduce(fast, like, input, timeLimitFactor)
	if !scope.Used() || failure == nil && err == nil {
		return failure, err
	}
	if failure != nil {
		if holds, err := t.holdsCold(ctx, failure); holds && err == nil {
			return failure, nil
		}
	}
	return t.reproduce(ctx, like, input, timeLimitFactor)
}

// holdsCold reports whether cold runs of the validators and the reference agree with the failure.
func (t *Tester) holdsCold(ctx context.Context, f *Failure) (bool, error) {
	if f.Kind == ReferenceFailed {
		if t.Check == nil {
			return true, nil
		}
		refusal, err := t.Check(ctx, f.Input)
		return refusal == "", err
	}
	answer, failure, err := t.Answer(ctx, f.Input)
	if f.Kind == InvalidInput {
		return isAlike(failure, f), err
	}
	return failure == nil && bytes.Equal(answer, f.Answer), err
}
