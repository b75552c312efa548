package export

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"github.com/onlinejudge/onlinejudge/judge"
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
	p.acceptPartialScores()
	p.noteScoring()
	root := p.job.Groups[0]
	secret, err := p.folderOfGroup(root)
	if err != nil {
		return err
	}
	// The root of a package that was loaded holds only its own data/secret.
	if only := secret.members; len(only) == 1 && only[0].name == "secret" && only[0].test == nil &&
		root.Grader == nil && root.Rule != problems.AlwaysAccept {
		secret = only[0]
	}
	for _, sample := range samples {
		sample.test.points = 0
		sample.test.failPoints = 0
		sample.test.fixed = true
	}
	// A data/sample that holds only dialogues would inherit ignore_sample, which Kattis allows only at the top.
	flag := "sum"
	if len(samples) > 0 {
		flag = "ignore_sample"
	}
	p.addText("data/testdata.yaml", p.plainGrading(flag, p.rangeOfGroup(root)))
	sampleRange := p.rangeOfTest(scoredTest{fixed: true})
	sampleFolder := member{grading: p.plainGrading("sum", sampleRange), members: samples, keepsTests: true}
	return cmp.Or(p.addGrader(), p.addFolder("data/sample", sampleFolder), p.addFolder("data/secret", secret))
}

// acceptPartialScores has each group that can earn part of its points accept a submission that passes any member,
// as Kattis gives points only with the verdict AC. It leaves a problem that already has the legacy format's rules.
func (p *plan) acceptPartialScores() {
	if slices.ContainsFunc(p.job.Groups, func(g problems.Group) bool { return !isStrict(g) }) ||
		slices.ContainsFunc(p.problem.Solutions, func(s problems.Solution) bool { return s.Expected.Overall != nil }) {
		return
	}
	p.acceptsPartial = true
	for i, group := range p.job.Groups {
		p.job.Groups[i].AcceptAny = group.Combine != problems.Min && group.FailScore == nil
	}
}

// noteScoring names the rules that DOMjudge does not follow.
func (p *plan) noteScoring() {
	if slices.ContainsFunc(p.job.Groups, func(g problems.Group) bool { return g.Grader != nil }) {
		p.note("DOMjudge runs no grader, so it will give other scores")
	}
	if slices.ContainsFunc(p.job.Tests, func(t judge.Test) bool { return t.FailPoints != 0 }) {
		p.note("DOMjudge gives a failed test 0 points, whatever reject_score says")
	}
	if slices.ContainsFunc(p.job.Tests, func(t judge.Test) bool { return t.Points < 0 }) {
		p.note("DOMjudge refuses a package with negative points")
	}
}

// rangeUpTo returns the line of testdata.yaml for scores from 0. DOMjudge refuses a range with an end that is
// infinite or negative, so a problem with negative points gets none.
func (p *plan) rangeUpTo(most float64) string {
	if slices.ContainsFunc(p.job.Tests, func(t judge.Test) bool { return min(t.Points, t.FailPoints) < 0 }) {
		return ""
	}
	return "range: 0 " + number(most) + "\n"
}

func (p *plan) rangeOfGroup(group problems.Group) string {
	if group.MaxScore > 0 {
		return p.rangeUpTo(group.MaxScore)
	}
	for group.Name != "" {
		if group = p.group(group.Parent); group.MaxScore > 0 {
			return p.rangeUpTo(gatePassScore) // The folder would otherwise inherit that bound.
		}
	}
	return ""
}

// rangeOfTest is for a folder with one test. If a validator sets the score, the folder inherits its range.
func (p *plan) rangeOfTest(test scoredTest) string {
	if p.validatorScores && (!test.fixed || !p.takesPointsFlag) {
		return ""
	}
	return p.rangeUpTo(max(test.points, test.failPoints))
}

// plainGrading is for a folder that the export adds. It is empty unless the problem is scored.
func (p *plan) plainGrading(flag, scoreRange string) string {
	if !p.isScored() {
		return ""
	}
	return grading(false, "default", "first_error "+flag, scoreRange)
}

func grading(stop bool, grader, flags, scoreRange string) string {
	onReject := "continue"
	if stop {
		onReject = "break"
	}
	return fmt.Sprintf("on_reject: %s\ngrading: %s\ngrader_flags: %s\n%s", onReject, grader, quote(flags), scoreRange)
}

// keepsTests reports whether a group's tests may lie side by side. DOMjudge gives such a folder its accept_score
// once, if all pass, and with a validator's scores it passes over the tests that fail. A folder for each test
// makes it score as Kattis does. That is of no use where it cannot follow the group's rules anyway.
func (p *plan) keepsTests(group problems.Group, members []member) bool {
	has := func(is func(scoredTest) bool) bool {
		return slices.ContainsFunc(members, func(m member) bool { return m.test != nil && is(*m.test) })
	}
	if group.Grader != nil || has(func(t scoredTest) bool { return t.failPoints != 0 }) {
		return true
	}
	return !p.validatorScores && (group.Combine == problems.Min || !has(func(t scoredTest) bool { return t.points != 0 }))
}

// roundPoints rounds the points of the tests to six places, and keeps their sum. Kattis's grader rounds each
// folder's score so, and six tests of 16.666667 would pass a maximum of 100.
func roundPoints(members []member) {
	var exact, given float64 // in millionths
	for _, m := range members {
		if m.test != nil {
			exact += m.test.points * 1e6
			m.test.points = (math.Round(exact) - given) / 1e6
			given = math.Round(exact)
		}
	}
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
	folder = member{name: group.Name, grading: grading(group.StopAtFailure, grader, flags, p.rangeOfGroup(group))}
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
	if group.Combine == problems.Sum && group.Grader == nil {
		roundPoints(folder.members)
	}
	folder.keepsTests = p.keepsTests(group, folder.members)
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
	gate := member{
		name: "required", grading: grading(true, "default", "first_error min", p.rangeUpTo(gatePassScore)),
		keepsTests: !p.validatorScores,
	}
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
	case p.validatorScores && !p.takesPointsFlag:
		return folder, cannotExpress(
			"that group %q depends on other tests, while a validator gives the scores: drop the dependency", group.Name)
	}
	folder.name = "own"
	return member{
		name: group.Name, grading: p.plainGrading("min", p.rangeOfGroup(group)), members: []member{folder, gate},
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
