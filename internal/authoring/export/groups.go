package export

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/onlinejudge/onlinejudge/problems"
)

// gatePassScore is what the copies of required tests score when they pass. It exceeds any group's score, so that
// it never decides the minimum.
const gatePassScore = 1e9

var (
	combineFlags = map[problems.Combine]string{problems.Min: "min", problems.Max: "max", problems.Average: "avg"}
	ruleFlags    = map[problems.VerdictRule]string{
		problems.FirstFailure: "first_error", problems.WorstFailure: "worst_error",
		problems.AlwaysAccept: "always_accept",
	}
)

// addScoredData puts the whole tree of groups in data/secret, and copies of the samples in data/sample.
func (p *plan) addScoredData(samples []member) error {
	root := p.job.Groups[0]
	secret, err := p.folderOfGroup(root)
	if err != nil {
		return err
	}
	for _, sample := range samples {
		sample.test.points = 0
		sample.test.failPoints = 0
		sample.test.fixed = true
	}
	p.note("DOMjudge may judge a scoring problem as pass-fail, " +
		"and Kattis gives points only with the verdict AC (see accept_if_any_accepted)")
	p.addText("data/testdata.yaml", p.plainGrading("ignore_sample", root.MaxScore))
	sampleFolder := member{grading: p.plainGrading("sum", 0), members: samples}
	return cmp.Or(p.addGrader(), p.addFolder("data/sample", sampleFolder), p.addFolder("data/secret", secret))
}

// plainGrading is for a folder that the export adds. It is empty unless the problem is scored.
func (p *plan) plainGrading(flag string, maxScore float64) string {
	if !p.isScored() {
		return ""
	}
	return p.grading(false, "default", "first_error "+flag, maxScore)
}

func (p *plan) grading(stop bool, grader, flags string, maxScore float64) string {
	onReject := "continue"
	low := "-inf"
	high := "+inf"
	if stop {
		onReject = "break"
	}
	if maxScore > 0 {
		high = number(maxScore)
	}
	if maxScore > 0 &&
		!slices.ContainsFunc(p.problem.Tests, func(t problems.Test) bool { return min(t.Points, t.FailPoints) < 0 }) {
		low = "0"
	}
	return fmt.Sprintf("on_reject: %s\ngrading: %s\ngrader_flags: %s\nrange: %s %s\n", onReject, grader,
		quote(flags), low, high)
}

func (p *plan) folderOfGroup(group problems.Group) (folder member, err error) {
	grader := "default"
	flags := ruleFlags[group.Rule] + " " + cmp.Or(combineFlags[group.Combine], "sum")
	if group.AcceptAny {
		flags += " accept_if_any_accepted"
	}
	if group.Grader != nil {
		grader = "custom"
		if flags, err = joinFlags(group.Grader.Args); err != nil {
			return folder, err
		}
	}
	folder = member{name: group.Name, grading: p.grading(group.StopAtFailure, grader, flags, group.MaxScore)}
	seen := map[string]bool{}
	for i, test := range p.job.Tests {
		child, beneath := p.childToward(group.Name, test.Group)
		if test.Group == group.Name {
			folder.members = append(folder.members, p.testMember(i))
		} else if beneath && !child.Ignored && !seen[child.Name] {
			seen[child.Name] = true
			sub, err := p.folderOfGroup(child)
			if err != nil {
				return folder, err
			}
			folder.members = append(folder.members, sub)
		}
	}
	return p.withRequirements(group, folder)
}

func (p *plan) group(name string) problems.Group {
	return p.job.Groups[slices.IndexFunc(p.job.Groups, func(g problems.Group) bool { return g.Name == name })]
}

// childToward returns the child of top that is, or holds, the group called name.
func (p *plan) childToward(top, name string) (child problems.Group, beneath bool) {
	for ; name != ""; name = child.Parent {
		child = p.group(name)
		if child.Parent == top {
			return child, true
		}
	}
	return child, false
}

// withRequirements makes a group score nothing unless its required tests pass. The format has no key for that,
// so the group is scored as the minimum of itself and a gate: a folder with copies of those tests.
func (p *plan) withRequirements(group problems.Group, folder member) (member, error) {
	required := slices.Clone(group.Requires)
	for i := 0; i < len(required); i++ {
		for _, name := range p.group(required[i]).Requires {
			if !slices.Contains(required, name) {
				required = append(required, name)
			}
		}
	}
	if group.FailScore != nil && !failsToZero(group, folder) {
		if *group.FailScore != 0 || !isStrict(group) || slices.ContainsFunc(folder.members, func(m member) bool {
			return m.test == nil
		}) {
			return folder, cannotExpress("the fixed score of group %q when it fails: score it by its minimum",
				group.Name)
		}
		required = append(required, group.Name)
	}
	gate := member{name: "required", grading: p.grading(true, "default", "first_error min", 0)}
	for i, test := range p.job.Tests {
		if slices.ContainsFunc(required, func(name string) bool {
			_, beneath := p.childToward(name, test.Group)
			return beneath || name == test.Group
		}) {
			gate.members = append(gate.members,
				member{name: test.Name, test: &scoredTest{index: i, points: gatePassScore, fixed: true}})
		}
	}
	switch {
	case len(gate.members) == 0:
		return folder, nil
	case p.validatorScores() && !p.takesPointsFlag:
		return folder, cannotExpress(
			"that group %q depends on other tests, while a validator gives the scores: drop the dependency", group.Name)
	}
	folder.name = "own"
	return member{
		name: group.Name, grading: p.plainGrading("min", group.MaxScore), members: []member{folder, gate},
	}, nil
}

// isStrict reports whether a group fails whenever a member does.
func isStrict(group problems.Group) bool {
	return !group.AcceptAny && group.Rule != problems.AlwaysAccept && group.Grader == nil
}

// failsToZero reports whether a group's FailScore is what it would score anyway.
func failsToZero(group problems.Group, folder member) bool {
	return *group.FailScore == 0 && group.Combine == problems.Min && group.Grader == nil &&
		!slices.ContainsFunc(folder.members, func(m member) bool { return m.test == nil || m.test.failPoints != 0 })
}

func (p *plan) addGrader() error {
	var grader *problems.Program
	for _, group := range p.job.Groups {
		switch {
		case group.Grader == nil:
		case grader == nil:
			grader = &group.Grader.Program
			p.addFiles("graders/grader", grader.Files)
		case grader.Name != group.Grader.Program.Name:
			return cannotExpress("two graders: join them into one program")
		}
	}
	return nil
}
