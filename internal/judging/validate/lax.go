package validate

// A validator may ignore its flags, as one that wants "n=10" does with "n 10". This file finds such subtasks by
// their effect: they refuse no test of the widest one.

import (
	"context"
	"slices"

	"github.com/onlinejudge/onlinejudge/problems"
)

const (
	// maxWiderTests bounds the tests that a subtask is tried on.
	maxWiderTests = 24
	maxWiderSize  = 32 << 20
)

// LaxWarning says that nothing shows the validator flags of the subtasks to have an effect.
func LaxWarning(lax []Subtask) string {
	return "the validator flags of these groups refuse no test of the widest group, and so may have no effect: " +
		Names(lax)
}

// Lax returns the subtasks that only validator flags set apart from the widest, and that accept its tests.
// They take no new tests, unless chosen by name.
func (r *Rules) Lax(ctx context.Context) (lax []Subtask, err error) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.lax != nil {
		return r.lax, nil
	}
	lax = []Subtask{}
	for _, subtask := range r.subtasks {
		if !r.takesTests[subtask.Name] || subtask.narrowed != nil || subtask.Group() == r.widest.Group() ||
			subtask.RulesKey() == r.widest.RulesKey() {
			continue
		}
		accepts, err := r.acceptsWidest(ctx, subtask)
		if err != nil {
			return nil, err
		}
		if accepts {
			lax = append(lax, subtask.Subtask)
		}
	}
	r.lax = lax
	return lax, nil
}

// acceptsWidest reports whether the subtask accepts the last tests that the widest one has and it lacks. The
// answer is no if there are none, or one is generated or too large to try.
func (r *Rules) acceptsWidest(ctx context.Context, subtask subtaskRules) (bool, error) {
	tried := 0
	for _, test := range slices.Backward(r.widest.Tests) {
		if tried == maxWiderTests {
			break
		}
		if slices.ContainsFunc(subtask.Tests, func(own problems.Test) bool { return isSameTest(own, test) }) {
			continue
		}
		input, ok := startOf(test, maxWiderSize)
		if !ok || len(input) == maxWiderSize {
			return false, nil
		}
		if refusal, err := r.newCheck(input).refusalIn(ctx, subtask); refusal != "" || err != nil {
			return false, err
		}
		tried++
	}
	return tried > 0, nil
}
