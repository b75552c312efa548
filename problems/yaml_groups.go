package problems

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/onlinejudge/onlinejudge/internal/text/strictyaml"
	"github.com/onlinejudge/onlinejudge/internal/text/suggest"
)

const (
	// looseSamples is the group of the samples that were put in none.
	looseSamples = "sample"
	maxGroups    = 1000
	maxPoints    = 1e12
)

// declaredGroups returns the root and then a group for each spec, or nil when there is none.
func declaredGroups(specs []groupSpec) ([]Group, error) {
	if len(specs) == 0 {
		return nil, nil
	}
	if len(specs) > maxGroups {
		return nil, specs[maxGroups].Name.Pos.Errorf("this is past the limit of %d groups: merge some", maxGroups)
	}
	groups := []Group{{Combine: Sum}}
	for _, spec := range specs {
		group, err := spec.group()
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

func arePoints(n float64) bool { return n >= 0 && n <= maxPoints }

// addPoints keeps 33.3 + 33.3 + 33.4 at 100.
func addPoints(a, b float64) float64 { return math.Round((a+b)*1e9) / 1e9 }

func (g groupSpec) group() (Group, error) {
	group := Group{Name: g.Name.Value, MaxScore: g.Points.Value, Combine: cmp.Or(Combine(g.Score.Value), Min)}
	group.StopAtFailure = group.Combine == Min
	for _, required := range g.Requires {
		group.Requires = append(group.Requires, required.Value)
	}
	switch {
	case !validID.MatchString(group.Name):
		return group, g.Name.Pos.Errorf("bad group name %.80q: use up to 64 ASCII letters, digits, - and _, starting with a letter or digit", group.Name)
	case !arePoints(group.MaxScore):
		return group, g.Points.Pos.Errorf("the points are %g: give from 0 to %g", group.MaxScore, maxPoints)
	case group.Combine != Sum && group.Combine != Min:
		return group, g.Score.Pos.Errorf("unknown score %.40q: write sum or min", g.Score.Value)
	}
	// No checker's points may count in a group that is worth none.
	group.Ignored = group.MaxScore == 0
	return group, nil
}

// groupNames leaves out the root.
func groupNames(groups []Group) (names []string) {
	for _, group := range groups {
		if group.Name != "" {
			names = append(names, group.Name)
		}
	}
	return names
}

func checkGroupName(name strictyaml.At[string], known []string) error {
	switch {
	case !name.IsSet() || slices.Contains(known, name.Value):
		return nil
	case len(known) == 0:
		return name.Pos.Errorf(`unknown group %.40q: declare it under the problem's "groups"`, name.Value)
	}
	return name.Pos.Errorf("unknown group %.40q%s: the groups are %s", name.Value, suggest.Hint(name.Value, known), listed(known))
}

// requirementCycle returns groups that each require the next, ending with the first again, or nil.
func requirementCycle(groups []Group) []string {
	requires, cleared := map[string][]string{}, map[string]bool{}
	for _, group := range groups {
		requires[group.Name] = group.Requires
	}
	var follow func(chain, names []string) []string
	follow = func(chain, names []string) []string {
		for _, name := range names {
			if cleared[name] {
				continue
			}
			if at := slices.Index(chain, name); at >= 0 {
				return append(chain[at:], name)
			}
			if cycle := follow(append(chain, name), requires[name]); cycle != nil {
				return cycle
			}
			cleared[name] = true
		}
		return nil
	}
	return follow(nil, groupNames(groups))
}

func cycleError(cycle []string) error {
	return errors.New("the groups require each other (" + strings.Join(cycle, " → ") + "): remove one of the requirements")
}

// place puts a test that has no group where it belongs, in a problem with groups.
func (l testList) place(test *Test) error {
	switch {
	case l.groups == nil || test.Group != "":
	case !test.Sample:
		return fmt.Errorf(`test %q is in no group: give it "group", as every test but a sample needs one`, test.Name)
	case slices.Contains(l.groups, looseSamples):
		return fmt.Errorf(`sample %q is in no group, though one is named %s: give it "group"`, test.Name, looseSamples)
	default:
		test.Group = looseSamples
	}
	return nil
}

// setPoints makes the group score its maximum when all its tests pass.
func setPoints(tests []*Test, group Group) {
	for _, test := range tests {
		if test.Points = group.MaxScore; group.Combine == Sum {
			test.Points /= float64(len(tests))
		}
	}
}

// sharePoints gives each test its worth, once all are known.
func sharePoints(p *Problem, specs []groupSpec) error {
	members := map[string][]*Test{}
	for i := range p.Tests {
		members[p.Tests[i].Group] = append(members[p.Tests[i].Group], &p.Tests[i])
	}
	for i, spec := range specs {
		group := p.Groups[i+1]
		tests := members[group.Name]
		if len(tests) == 0 {
			return spec.Name.Pos.Errorf("group %q has no tests: write group: %[1]s on a test, or remove the group", group.Name)
		}
		setPoints(tests, group)
		delete(members, group.Name)
	}
	if members[looseSamples] != nil {
		p.Groups = slices.Insert(p.Groups, 1, Group{Name: looseSamples, Combine: Sum, Ignored: true})
	}
	return nil
}
