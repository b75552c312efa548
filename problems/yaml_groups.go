package problems

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/onlinejudge/onlinejudge/internal/text/strictyaml"
	"github.com/onlinejudge/onlinejudge/internal/text/suggest"
	"github.com/onlinejudge/onlinejudge/problems/internal/message"
	"github.com/onlinejudge/onlinejudge/problems/internal/yamlspec"
)

const (
	// ungroupedSamples is the group of the samples that were put in none.
	ungroupedSamples = "sample"
	maxGroups        = 1000
)

// declaredGroups returns the root and then a group for each spec, or nil when there is none.
func declaredGroups(specs []yamlspec.Group) ([]Group, error) {
	if len(specs) == 0 {
		return nil, nil
	}
	if len(specs) > maxGroups {
		return nil, specs[maxGroups].Name.Pos.Errorf("this is past the limit of %d groups: merge some", maxGroups)
	}
	groups := []Group{{Combine: Sum}}
	for _, spec := range specs {
		group, err := groupFromSpec(spec)
		if err != nil {
			return nil, err
		}
		if slices.Contains(groupNames(groups), group.Name) {
			return nil, spec.Name.Pos.Errorf("duplicate group %q: rename one of them", group.Name)
		}
		groups[0].MaxScore = addPoints(groups[0].MaxScore, group.MaxScore)
		groups = append(groups, group)
	}
	if groups[0].MaxScore == 0 {
		return nil, specs[0].Points.Pos.Errorf("no group is worth anything: give some of them points")
	}
	names := groupNames(groups)
	for _, spec := range specs {
		for _, required := range spec.Requires {
			if err := checkGroupName(required, names); err != nil {
				return nil, err
			}
		}
	}
	if cycle := requirementCycle(groups); cycle != nil {
		return nil, specs[slices.Index(names, cycle[0])].Name.Pos.Wrap(cycleError(cycle))
	}
	return groups, nil
}

func groupFromSpec(g yamlspec.Group) (Group, error) {
	group := Group{Name: g.Name.Value, MaxScore: g.Points.Value, Combine: cmp.Or(Combine(g.Score.Value), Min)}
	group.StopAtFailure = group.Combine == Min
	for _, required := range g.Requires {
		group.Requires = append(group.Requires, required.Value)
	}
	for _, condition := range g.Constraints {
		group.Constraints = append(group.Constraints, condition.Value)
	}
	switch {
	case !validID.MatchString(group.Name):
		return group, g.Name.Pos.Errorf("bad group name %.80q: "+
			"use up to 64 ASCII letters, digits, - and _, starting with a letter or digit", group.Name)
	case !validPoints(group.MaxScore):
		return group, g.Points.Pos.Errorf("the points are %g: give from 0 to %g", group.MaxScore, maxPoints)
	case group.Combine != Sum && group.Combine != Min:
		return group, g.Score.Pos.Errorf("unknown score %.40q: write sum or min", g.Score.Value)
	}
	// In a group worth nothing, points that a checker gives must not count.
	group.Ignored = group.MaxScore == 0
	return group, nil
}

func checkGroupName(name strictyaml.At[string], known []string) error {
	switch {
	case !name.IsSet() || slices.Contains(known, name.Value):
		return nil
	case len(known) == 0:
		return name.Pos.Errorf(`unknown group %.40q: declare it under the problem's "groups"`, name.Value)
	}
	return name.Pos.Errorf("unknown group %.40q%s: the groups are %s",
		name.Value, suggest.Hint(name.Value, known), message.List(known))
}

// assignGroup puts a sample that has no group into the group of samples, and refuses any other test without one.
// It does nothing in a problem without groups.
func (l testList) assignGroup(test *Test) error {
	switch {
	case l.groups == nil || test.Group != "":
	case !test.Sample:
		return fmt.Errorf(`test %q is in no group: give it "group", as every test but a sample needs one`, test.Name)
	case slices.Contains(l.groups, ungroupedSamples):
		return fmt.Errorf(`sample %q is in no group, though one is named %s: give it "group"`,
			test.Name, ungroupedSamples)
	default:
		test.Group = ungroupedSamples
	}
	return nil
}

// setTestPoints shares each group's points among its tests. Call it after all tests have been added.
func setTestPoints(p *Problem, specs []yamlspec.Group) error {
	members := map[string][]*Test{}
	for i := range p.Tests {
		members[p.Tests[i].Group] = append(members[p.Tests[i].Group], &p.Tests[i])
	}
	for i, spec := range specs {
		group := p.Groups[i+1]
		tests := members[group.Name]
		if len(tests) == 0 {
			return spec.Name.Pos.Errorf("group %q has no tests: write group: %[1]s on a test, or remove the group",
				group.Name)
		}
		setPoints(tests, group)
		delete(members, group.Name)
	}
	if members[ungroupedSamples] != nil {
		p.Groups = slices.Insert(p.Groups, 1, Group{Name: ungroupedSamples, Combine: Sum, Ignored: true})
	}
	return nil
}
