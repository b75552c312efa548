package problems

// This file puts a test in several groups. Each further group gets a copy named TEST@GROUP. Copies have the same
// data, so the judge runs a submission on them once.

import (
	"cmp"
	"errors"
	"slices"

	"github.com/onlinejudge/onlinejudge/internal/text/strictyaml"
	"github.com/onlinejudge/onlinejudge/problems/internal/yamlspec"
)

func hasValue(value string) func(strictyaml.At[string]) bool {
	return func(written strictyaml.At[string]) bool { return written.Value == value }
}

// addToGroups finishes the tests from index first on, which came from one entry, and copies them into the entry's
// other groups.
func (l testList) addToGroups(first int, spec yamlspec.Test) error {
	groups := spec.Group
	if err := l.constrainRandomTests(l.problem.Tests[first:], groups); err != nil {
		return err
	}
	originals := slices.Clone(l.problem.Tests[first:])
	for i, group := range groups.Others {
		if err := checkGroupName(group, l.groups); err != nil {
			return err
		}
		if group.Value == groups.Value || slices.ContainsFunc(groups.Others[:i], hasValue(group.Value)) {
			return group.Pos.Errorf("group %q is listed twice: remove one", group.Value)
		}
		spec.Group.At = group
		if err := l.addCopies(originals, spec); err != nil {
			return group.Pos.Wrap(err)
		}
	}
	return nil
}

// addCopies adds a copy of each test to the first group of spec.
func (l testList) addCopies(tests []Test, spec yamlspec.Test) error {
	if spec.IsSuite() {
		return errors.New(`unit tests can be in only one group: have the others name that one under "requires"`)
	}
	if _, err := l.weight(spec); err != nil {
		return err
	}
	memcheck, err := l.memcheck(spec)
	if err != nil {
		return err
	}
	for _, test := range tests {
		original := test.Name
		test.Name += "@" + spec.Group.Value
		test.Group = spec.Group.Value
		test.Procedure.Memcheck = memcheck
		if !test.Sample {
			l.originals[test.Name] = original
		}
		test.Sample = false // A statement shows each sample once.
		if err := l.add(test, spec.Group.Pos); err != nil {
			return err
		}
	}
	return nil
}

// hideSharedTests shows no more of a test than the most secretive of its groups allows.
func (l testList) hideSharedTests() {
	order := []Show{"", ShowNone, ShowName, ShowDiff}
	least := map[string]Show{}
	originalOf := func(test Test) string { return cmp.Or(l.originals[test.Name], test.Name) }
	for _, test := range l.problem.Tests {
		known, seen := least[originalOf(test)]
		if !seen || slices.Index(order, test.Feedback.Show) < slices.Index(order, known) {
			least[originalOf(test)] = test.Feedback.Show
		}
	}
	for i, test := range l.problem.Tests {
		l.problem.Tests[i].Feedback.Show = least[originalOf(test)]
	}
}
