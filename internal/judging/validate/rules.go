package validate

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"sync"
	"time"

	"github.com/onlinejudge/onlinejudge/judge"
	"github.com/onlinejudge/onlinejudge/problems"
)

// Rules say which new inputs are legal. They are safe for concurrent use.
type Rules struct {
	// Format is the problem's, narrowed by the constraints of the chosen group. It is nil if the problem has none.
	Format problems.Format
	// Warnings name the validators that cannot be used here, and were left out.
	Warnings []string
	// Group is the full name of the chosen group, or "" if any will do.
	Group string

	engine *judge.Engine
	// subtasks are those that a new input may belong to, the likely widest first. There is at least one.
	subtasks []subtaskRules
	// takesTests holds the names of the subtasks that [Rules.Homes] considers.
	takesTests map[string]bool
	// usualTimes holds, by name, the CPU time that a validator took on a small test.
	usualTimes map[string]time.Duration
	// widest is the likely widest subtask with points, whichever group was chosen.
	widest Subtask

	mu sync.Mutex
	// lax is nil until [Rules.Lax] has run.
	lax []Subtask
}

// subtaskRules are a subtask, without the validators that were left out.
type subtaskRules struct {
	Subtask
	// narrowed is the problem's format with the subtask's constraints, or nil if there are none.
	narrowed problems.Format
}

// NewRules returns the rules of one group of the problem, or for "" those of any group of secret tests.
// It compiles the validators, and tries each on the problem's smallest tests.
func NewRules(ctx context.Context, engine *judge.Engine, problem *problems.Problem, group string) (*Rules, error) {
	rules := &Rules{Format: problem.Format, engine: engine, usualTimes: map[string]time.Duration{}}
	subtasks, err := Choose(problem, group)
	if err != nil {
		return nil, err
	}
	if group != "" {
		rules.Group, _ = findGroup(problem, subtasks, group) // Choose has found it.
	}
	unusable, err := rules.findUnusable(ctx, problem)
	if err != nil {
		return nil, err
	}
	for _, subtask := range without(unusable, subtasks) {
		narrowed, err := subtask.Narrow(problem.Format)
		if err != nil {
			return nil, err
		}
		rules.subtasks = append(rules.subtasks, subtaskRules{subtask, narrowed})
	}
	if group != "" && rules.subtasks[0].narrowed != nil {
		rules.Format = rules.subtasks[0].narrowed
	}
	rules.findHomes(problem, unusable)
	if group == "" {
		return rules, nil
	}
	lax, err := rules.Lax(ctx)
	if err != nil {
		return nil, err
	}
	if len(lax) > 0 {
		rules.Warnings = append(rules.Warnings, LaxWarning(lax))
	}
	return rules, nil
}

// Choose returns the subtasks within a group, or for "" those with secret tests if there are any.
// There is at least one, and the likely widest is first.
func Choose(problem *problems.Problem, group string) ([]Subtask, error) {
	subtasks := Subtasks(problem)
	switch {
	case group != "":
		name, err := findGroup(problem, subtasks, group)
		if err != nil {
			return nil, err
		}
		subtasks = slices.DeleteFunc(subtasks, func(s Subtask) bool { return !isWithin(s.Name, name) })
	case len(subtasks) == 0:
		subtasks = []Subtask{{Validators: slices.Clone(problem.Validators)}}
	case slices.ContainsFunc(subtasks, Subtask.IsSecret):
		subtasks = slices.DeleteFunc(subtasks, func(s Subtask) bool { return !s.IsSecret() })
	}
	// By custom the last group is the whole problem, unless another adds nothing to the problem's rules.
	position := map[string]int{}
	for i, declared := range problem.Groups {
		position[declared.Name] = i
	}
	plain := Subtask{Validators: problem.Validators}.RulesKey()
	rank := func(s Subtask) int {
		if s.RulesKey() == plain {
			return len(problem.Groups) + 1 + position[s.Group()]
		}
		return position[s.Group()]
	}
	slices.Reverse(subtasks)
	slices.SortStableFunc(subtasks, func(a, b Subtask) int { return cmp.Compare(rank(b), rank(a)) })
	return subtasks, nil
}

// HasValidators reports whether any validator checks the inputs.
func (r *Rules) HasValidators() bool { return len(r.subtasks[0].Validators) > 0 }

// ChecksLayout reports whether the validators can be relied on to refuse text that is no input. One that accepts any
// text is a placeholder, or checks a single promise of an input that it takes to be well formed.
func (r *Rules) ChecksLayout(ctx context.Context) (bool, error) {
	if !r.HasValidators() {
		return false, nil
	}
	for _, input := range []string{"?! not an input\n\n-\n", ""} {
		if refusal, err := r.Refusal(ctx, []byte(input)); refusal != "" || err != nil {
			return true, err
		}
	}
	return false, nil
}

// Includes reports whether a test of the problem belongs to the chosen group. All do if none was chosen.
func (r *Rules) Includes(test problems.Test) bool {
	return r.Group == "" || isWithin(subtaskName(test), r.Group)
}

// Refusal returns "" if the input fits the format and is valid in the chosen group, or in any if none was chosen.
// Otherwise it says why the likely widest group refuses the input.
func (r *Rules) Refusal(ctx context.Context, input []byte) (string, error) {
	if violation := ViolationOf(r.Format, input); violation != "" {
		return violation, nil
	}
	check := r.newCheck(input)
	first := ""
	for _, subtask := range r.subtasks {
		refusal, err := check.refusalIn(ctx, subtask)
		if refusal == "" || err != nil {
			return "", err
		}
		first = cmp.Or(first, refusal)
	}
	return first, nil
}

// ViolationOf says why the input breaks the format. It returns "" if the format is nil or the input fits it.
func ViolationOf(format problems.Format, input []byte) string {
	if format == nil {
		return ""
	}
	if err := format.Validate(bytes.NewReader(input)); err != nil {
		return err.Error() // Reading memory cannot fail, so this is the violation.
	}
	return ""
}

// inputCheck checks one input against several subtasks, and runs a validator once for each set of flags.
type inputCheck struct {
	*Rules
	input    []byte
	refusals map[string]string // by commandKey
}

func (r *Rules) newCheck(input []byte) inputCheck {
	return inputCheck{Rules: r, input: input, refusals: map[string]string{}}
}

// timeLimit grows with the input. It is short, as a validator may loop on an illegal input, which then counts as
// refused.
func (c inputCheck) timeLimit(validator problems.Tool) time.Duration {
	const least, timesUsual, perByte = 200 * time.Millisecond, 10, 20 * time.Microsecond
	base := time.Second
	if usual := c.usualTimes[validator.Program.Name]; usual > 0 {
		base = max(least, timesUsual*usual)
	}
	return min(base+time.Duration(len(c.input))*perByte, cmp.Or(validator.Time, defaultTime))
}

func (c inputCheck) refusalIn(ctx context.Context, subtask subtaskRules) (string, error) {
	if violation := ViolationOf(subtask.narrowed, c.input); violation != "" {
		return fmt.Sprintf("group %s: %s", subtask.Name, violation), nil
	}
	for _, validator := range subtask.Validators {
		key := commandKey(validator)
		if _, known := c.refusals[key]; !known {
			validator.Time = c.timeLimit(validator)
			refusal, err := With(ctx, c.engine, validator, judge.NewBlob(c.input))
			if overLimit, ok := errors.AsType[overLimitError](err); ok {
				refusal = overLimit.Error()
			} else if err != nil {
				return "", err
			}
			c.refusals[key] = refusal
		}
		if c.refusals[key] != "" {
			return c.refusals[key], nil
		}
	}
	return "", nil
}
