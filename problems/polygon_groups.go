package problems

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/onlinejudge/onlinejudge/problems/internal/filetree"
	"github.com/onlinejudge/onlinejudge/problems/internal/message"
	"github.com/onlinejudge/onlinejudge/problems/internal/polygon"
)

// addGroups sets the groups and the tests' points. A problem without points gets no groups.
func (l *polygonLoader) addGroups() error {
	if !slices.ContainsFunc(l.set.Tests, func(t polygon.Test) bool { return t.Points != nil }) &&
		!slices.ContainsFunc(l.set.Groups, func(g polygon.Group) bool { return g.Points != 0 }) {
		return nil
	}
	specs, members, err := l.assignTests()
	if err != nil {
		return err
	}
	groups := []Group{{Combine: Sum, MaxScore: sumPoints(members[""])}}
	for _, spec := range specs {
		group, err := l.group(spec, members)
		if err != nil {
			return err
		}
		if len(members[spec.Name]) > 0 {
			groups[0].MaxScore = addPoints(groups[0].MaxScore, group.MaxScore)
			groups = append(groups, group)
		}
	}
	if cycle := requirementCycle(groups); cycle != nil {
		return l.errorf("%w", cycleError(cycle))
	}
	l.p.Groups = groups
	return nil
}

// assignTests sets each test's group and points. It returns the groups, including those that only a test names,
// and the tests of each.
func (l *polygonLoader) assignTests() (specs []polygon.Group, members map[string][]*Test, err error) {
	specs = l.set.Groups
	members = map[string][]*Test{"": nil}
	for _, spec := range specs {
		if _, taken := members[spec.Name]; taken {
			return nil, nil, l.errorf("the group name %.40q is empty or given twice: rename the group", spec.Name)
		}
		members[spec.Name] = nil
	}
	for i, spec := range l.set.Tests {
		test := &l.p.Tests[i]
		test.Group = spec.Group
		if spec.Points != nil {
			test.Points = *spec.Points
		}
		if !validPoints(test.Points) {
			return nil, nil, l.errorf("test %s has %g points: give from 0 to %g", test.Name, test.Points, maxPoints)
		}
		if _, declared := members[spec.Group]; !declared {
			specs = append(specs, polygon.Group{Name: spec.Group})
		}
		members[spec.Group] = append(members[spec.Group], test)
	}
	return specs, members, nil
}

func sumPoints(tests []*Test) (sum float64) {
	for _, test := range tests {
		sum += test.Points
	}
	return addPoints(sum, 0)
}

// group converts a group of problem.xml, and sets the points of its tests where the group decides them.
func (l *polygonLoader) group(spec polygon.Group, members map[string][]*Test) (Group, error) {
	tests := members[spec.Name]
	group := Group{Name: spec.Name, Combine: Sum, MaxScore: sumPoints(tests)}
	switch {
	case !validPoints(spec.Points):
		return group, l.errorf("group %.40q has %g points: give from 0 to %g", spec.Name, spec.Points, maxPoints)
	case filetree.Printable(spec.Name) != spec.Name:
		return group, l.errorf("the group name %.40q holds a control character: remove it", spec.Name)
	case spec.Policy == "complete-group":
		group.Combine = Min
		group.StopAtFailure = true
		group.MaxScore = cmp.Or(spec.Points, group.MaxScore)
		setPoints(tests, group)
	case spec.Policy != "" && spec.Policy != "each-test":
		return group, message.Unsupported(l.file, fmt.Sprintf("the points policy %.40q", spec.Policy))
	case group.MaxScore == 0:
		group.MaxScore = spec.Points
		setPoints(tests, group)
	}
	for _, dependency := range spec.Dependencies {
		required, known := members[dependency.Group]
		if !known || dependency.Group == "" {
			return group, l.errorf("group %.40q depends on the unknown group %.40q: remove the dependency",
				spec.Name, dependency.Group)
		}
		if len(required) > 0 {
			group.Requires = append(group.Requires, dependency.Group)
		}
	}
	return group, nil
}
