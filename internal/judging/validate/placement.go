package validate

// This file decides which subtasks a new input is known to belong to.

import (
	"bytes"
	"context"
	"path"
	"slices"
	"strings"

	"github.com/onlinejudge/onlinejudge/problems"
)

// Scoring returns the subtasks that have secret tests and are worth points, the likely widest first.
// In a problem without groups, those are all that have secret tests.
func Scoring(problem *problems.Problem) []Subtask {
	subtasks, _ := Choose(problem, "") // Only a name can be wrong.
	return withPoints(problem, subtasks)
}

// withPoints leaves out the subtasks of groups that are worth nothing, unless all are.
func withPoints(problem *problems.Problem, subtasks []Subtask) []Subtask {
	scoring := slices.DeleteFunc(slices.Clone(subtasks), func(s Subtask) bool {
		return slices.ContainsFunc(problem.Groups, func(g problems.Group) bool {
			return g.Name != "" && g.Name == s.Group() && g.MaxScore == 0
		})
	})
	if len(scoring) == 0 {
		return subtasks
	}
	return scoring
}

// Distinct separates the subtasks whose rules say which inputs belong in them from the rest. A subtask is not
// distinct if another group has the same rules, as one of the two must then have a rule that nothing checks.
// The exception is a subtask that counts every test of that other group, and so is the wider one.
func Distinct(problem *problems.Problem, subtasks []Subtask) (distinct, rest []Subtask) {
	byRules := map[string][]Subtask{}
	for _, s := range subtasks {
		byRules[s.RulesKey()] = append(byRules[s.RulesKey()], s)
	}
	for _, s := range subtasks {
		if slices.ContainsFunc(byRules[s.RulesKey()], func(other Subtask) bool { return !s.counts(problem, other) }) {
			rest = append(rest, s)
		} else {
			distinct = append(distinct, s)
		}
	}
	return distinct, rest
}

// counts reports whether s scores only if the other subtask's tests pass: it requires them, or has copies of them.
func (s Subtask) counts(problem *problems.Problem, other Subtask) bool {
	if slices.Contains(WithRequired(problem, s.Group()), other.Group()) {
		return true
	}
	return !slices.ContainsFunc(other.Tests, func(test problems.Test) bool {
		return !slices.ContainsFunc(s.Tests, func(own problems.Test) bool { return isSameTest(own, test) })
	})
}

// isSameTest reports whether two groups share a test: as problems.yaml does, or as a package does with a link.
// Files of one name that start alike are taken to be the same.
func isSameTest(a, b problems.Test) bool {
	if strings.TrimSuffix(a.Name, "@"+a.Group) == strings.TrimSuffix(b.Name, "@"+b.Group) {
		return true
	}
	if path.Base(a.Name) != path.Base(b.Name) {
		return false
	}
	startOfA, okA := startOf(a, maxProbeSize)
	startOfB, okB := startOf(b, maxProbeSize)
	return okA && okB && bytes.Equal(startOfA, startOfB)
}

// WithRequired returns a group and all that it requires, directly or not.
func WithRequired(problem *problems.Problem, group string) []string {
	names := []string{group}
	for i := 0; i < len(names); i++ {
		for _, g := range problem.Groups {
			if g.Name != names[i] {
				continue
			}
			for _, required := range g.Requires {
				if !slices.Contains(names, required) {
					names = append(names, required)
				}
			}
		}
	}
	return names
}

// Names lists the short names of subtasks, in alphabetical order.
func Names(subtasks []Subtask) string {
	var names []string
	for _, s := range subtasks {
		names = append(names, ShortName(s.Name))
	}
	slices.Sort(names)
	return strings.Join(slices.Compact(names), ", ")
}

// Homes returns the names of the subtasks that a new input may be added to, the likely widest first. If a group
// was chosen, they are those within it that accept the input. Otherwise they must also be worth points, and be
// [Distinct] and not [Rules.Lax].
func (r *Rules) Homes(ctx context.Context, input []byte) (names []string, err error) {
	if ViolationOf(r.Format, input) != "" {
		return nil, nil
	}
	takers, err := r.Takers(ctx)
	if err != nil {
		return nil, err
	}
	check := r.newCheck(input)
	refusing := map[string]bool{}
	for _, subtask := range r.subtasks {
		if !slices.ContainsFunc(takers, subtask.hasSameName) {
			continue
		}
		refusal, err := check.refusalIn(ctx, subtask)
		if err != nil {
			return nil, err
		}
		refusing[subtask.Name] = refusing[subtask.Name] || refusal != ""
		if !slices.Contains(names, subtask.Name) {
			names = append(names, subtask.Name)
		}
	}
	// A folder may give its tests several sets of flags, and a new test might get any of them.
	return slices.DeleteFunc(names, func(name string) bool { return refusing[name] }), nil
}

// Takers returns the subtasks that [Rules.Homes] chooses from, one of each name, the likely widest first.
func (r *Rules) Takers(ctx context.Context) (takers []Subtask, err error) {
	var lax []Subtask
	if r.Group == "" {
		if lax, err = r.Lax(ctx); err != nil {
			return nil, err
		}
	}
	for _, subtask := range r.subtasks {
		if r.takesTests[subtask.Name] && !slices.ContainsFunc(slices.Concat(takers, lax), subtask.hasSameName) {
			takers = append(takers, subtask.Subtask)
		}
	}
	return takers, nil
}

func (s Subtask) hasSameName(other Subtask) bool { return s.Name == other.Name }

// findHomes sets widest and takesTests, and warns if nothing checks the chosen group.
func (r *Rules) findHomes(problem *problems.Problem, unusable map[string]bool) {
	scoring := without(unusable, Scoring(problem))
	r.widest = scoring[0]
	distinct, rest := Distinct(problem, scoring)
	r.takesTests = map[string]bool{}
	for _, s := range r.subtasks {
		r.takesTests[s.Name] = r.Group != ""
	}
	for _, s := range distinct {
		r.takesTests[s.Name] = true
	}
	if slices.ContainsFunc(rest, func(s Subtask) bool { return s.Name == r.Group }) {
		r.Warnings = append(r.Warnings, "group "+ShortName(r.Group)+" has no constraints or validator flags of its own, "+
			"so nothing checks that a new input belongs in it")
	}
}

// without removes the named validators from each subtask.
func without(unusable map[string]bool, subtasks []Subtask) []Subtask {
	for i := range subtasks {
		subtasks[i].Validators = slices.DeleteFunc(subtasks[i].Validators, func(validator problems.Tool) bool {
			return unusable[validator.Program.Name]
		})
	}
	return subtasks
}
