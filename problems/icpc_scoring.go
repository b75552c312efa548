package problems

import (
	"cmp"
	"fmt"
	"math"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/onlinejudge/onlinejudge/problems/internal/filetree"
	"github.com/onlinejudge/onlinejudge/problems/internal/icpc"
	"github.com/onlinejudge/onlinejudge/problems/internal/message"
)

// addGroups sets the groups and the tests' points. cases[i] must be the source of l.p.Tests[i].
func (l *icpcLoader) addGroups(cases []*icpc.Case) error {
	folders := l.Data.AllFolders()
	usesLegacy := slices.ContainsFunc(folders, func(f *icpc.Folder) bool { return f.Settings.Own.UsesLegacy })
	usesNew := slices.ContainsFunc(folders, func(f *icpc.Folder) bool { return f.Settings.Own.UsesNew })
	switch {
	case !l.Spec.Scoring:
		return l.checkPassFail(folders)
	case usesLegacy && usesNew:
		return fmt.Errorf("%s mixes two ways of scoring: "+
			"keep either grader_flags and accept_score, or max_score and score_aggregation", l.Root.Join("data"))
	case usesLegacy || l.Spec.Legacy && !usesNew:
		return l.addLegacyGroups(folders, cases)
	}
	return l.addNewGroups(cases)
}

func (l *icpcLoader) checkPassFail(folders []*icpc.Folder) error {
	for _, f := range folders {
		s := f.Settings
		if s.CustomGrader {
			return message.Unsupported(l.Root.Join("data/"+f.Name), "a custom grader in a pass-fail problem")
		}
		for _, flag := range s.GraderFlags.Value {
			if slices.Contains([]string{"always_accept", "accept_if_any_accepted", "ignore_sample"}, flag) {
				return message.Unsupported(s.GraderFlags.Pos, flag+" in a pass-fail problem")
			}
		}
		if s.Own.UsesNew || s.AcceptScore != icpc.Defaults.AcceptScore {
			l.Warn("%s: scores are ignored, as problem.yaml lacks type: scoring", l.Root.Join("data"))
		}
	}
	return nil
}

func folderGroup(f *icpc.Folder) Group {
	parent, _ := path.Split(f.Name)
	parent = strings.TrimSuffix(parent, "/")
	return Group{Name: filetree.Printable(f.Name), Parent: filetree.Printable(parent), Combine: Sum}
}

func (l *icpcLoader) addLegacyGroups(folders []*icpc.Folder, cases []*icpc.Case) error {
	for _, f := range folders {
		if len(f.AllCases()) == 0 {
			continue
		}
		group, err := l.legacyGroup(f)
		if err != nil {
			return err
		}
		l.p.Groups = append(l.p.Groups, group)
	}
	for i, c := range cases {
		test := &l.p.Tests[i]
		test.Group = folderGroup(c.Folder).Name
		test.Points = c.Settings.AcceptScore
		test.FailPoints = c.Settings.RejectScore
	}
	root := l.Data.Settings
	l.legacyRange = &root.Bounds
	if !root.CustomGrader && slices.Contains(root.GraderFlags.Value, "ignore_sample") {
		l.ignoreSample()
	}
	return nil
}

func (l *icpcLoader) legacyGroup(f *icpc.Folder) (Group, error) {
	s := f.Settings
	group := folderGroup(f)
	group.Rule = WorstFailure
	group.StopAtFailure = s.StopAtFailure
	if !math.IsInf(s.Bounds.High, 0) {
		group.MaxScore = s.Bounds.High
	}
	if s.CustomGrader {
		grader, err := l.readGrader()
		group.Grader = &Command{Program: grader, Args: s.GraderFlags.Value}
		return group, err
	}
	combines := map[string]Combine{"sum": Sum, "avg": Average, "min": Min, "max": Max}
	rules := map[string]VerdictRule{
		"worst_error": WorstFailure, "no_errors": WorstFailure, "first_error": FirstFailure,
		"always_accept": AlwaysAccept,
	}
	for _, flag := range s.GraderFlags.Value {
		rule, isRule := rules[flag]
		switch {
		case isRule:
			group.Rule = rule
		case combines[flag] != "":
			group.Combine = combines[flag]
		case flag == "accept_if_any_accepted":
			group.AcceptAny = true
		case flag != "ignore_sample":
			l.Warn("%s: the default grader ignores the flag %.40q", s.GraderFlags.Pos, flag)
		}
	}
	return group, nil
}

// ignoreSample applies the grader flag ignore_sample: only the secret tests decide the result. The exception is a
// root group that stops at a failure, for which a failed sample still ends the judging.
func (l *icpcLoader) ignoreSample() {
	root, sample := &l.p.Groups[0], &l.p.Groups[1]
	if sample.Name != "sample" {
		return
	}
	root.Combine = Sum
	switch {
	case !root.StopAtFailure || sample.Rule == AlwaysAccept:
		sample.Ignored = true
	case l.Spec.ValidatorScores || sample.Grader != nil:
		sample.Ignored = true
		root.Requires = []string{"sample"}
	default:
		root.AcceptAny = false
		for i, test := range l.p.Tests {
			if strings.HasPrefix(test.Name, "sample/") {
				l.p.Tests[i].Points, l.p.Tests[i].FailPoints = 0, 0
			}
		}
	}
}

// scoredGroup is secret, or one of its groups, in the scoring of 2025-09.
type scoredGroup struct {
	Group
	passFail, unbounded bool
}

// addNewGroups scores the tests as version 2025-09 of the format does.
func (l *icpcLoader) addNewGroups(cases []*icpc.Case) error {
	folder := l.Data.Folders["secret"]
	secret, err := l.newGroup(folder, "100", "sum")
	if err != nil {
		return err
	}
	l.p.Groups = []Group{{MaxScore: secret.MaxScore, Combine: Sum}}
	tests := map[*icpc.Case]*Test{}
	for i, c := range cases {
		tests[c] = &l.p.Tests[i]
		tests[c].Group, _, _ = strings.Cut(c.Name, "/")
	}
	if cases[0].IsSample() {
		l.p.Groups = append(l.p.Groups, Group{Name: "sample", Combine: Sum, Ignored: true})
	}
	if err := l.addNewGroup(secret, folder); err != nil {
		return err
	}
	subgroups := slices.DeleteFunc(folder.AllFolders()[1:], func(f *icpc.Folder) bool { return !f.Configured })
	if len(subgroups) == 0 {
		secret.setPoints(folder.AllCases(), tests)
		return nil
	}
	for _, f := range subgroups {
		group, err := l.newSubgroup(f, secret)
		if err != nil {
			return err
		}
		if err := l.addNewGroup(group, f); err != nil {
			return err
		}
		group.setPoints(f.AllCases(), tests)
	}
	if i := slices.IndexFunc(l.p.Tests, func(t Test) bool { return t.Group == "secret" }); i >= 0 {
		return fmt.Errorf("%s is in no group, while other tests are: move it into one",
			l.Root.Join("data/"+cases[i].Name+".in"))
	}
	return nil
}

// newGroup makes the group of a folder. maxScore and aggregation are the defaults for what it does not state.
func (l *icpcLoader) newGroup(f *icpc.Folder, maxScore, aggregation string) (g scoredGroup, err error) {
	own := f.Settings.Own
	g.Group = folderGroup(f)
	aggregation = cmp.Or(own.Aggregation.Value, aggregation)
	switch aggregation {
	case "sum":
	case "min":
		g.Combine = Min
	case "pass-fail":
		g.passFail = true
		g.Combine = Min
		g.StopAtFailure = true
	default:
		return g, own.Aggregation.Pos.Errorf("score_aggregation is %.40q: write pass-fail, sum or min", aggregation)
	}
	if own.IsDraft && len(f.Cases) > 0 && (g.Combine == Sum || !own.Aggregation.IsSet()) {
		return g, fmt.Errorf("%s: drafts of the format differ on whether scoring gives the score of each test or of "+
			"all: "+
			"write max_score and score_aggregation in its place", l.Root.Join("data/"+f.Name))
	}
	maxScore = cmp.Or(own.MaxScore.Value, maxScore)
	g.unbounded = maxScore == "unbounded"
	if g.unbounded {
		if g.passFail || !l.HasCustomValidator() && len(f.Cases) > 0 {
			return g, l.needsMaxScore(f)
		}
		return g, nil
	}
	g.MaxScore, err = strconv.ParseFloat(maxScore, 64)
	if err != nil || !(g.MaxScore >= 0) || math.IsInf(g.MaxScore, 0) {
		return g, own.MaxScore.Pos.Errorf("max_score is %.40q: write a number of 0 or more, or unbounded", maxScore)
	}
	return g, nil
}

func (l *icpcLoader) newSubgroup(f *icpc.Folder, secret scoredGroup) (scoredGroup, error) {
	g, err := l.newGroup(f, "unbounded", "pass-fail")
	switch {
	case g.Parent != "secret":
		return g, fmt.Errorf("%s is a group too deep: "+
			"groups lie directly in data/secret, so remove its settings or move it", l.Root.Join("data/"+f.Name))
	case err == nil && g.unbounded && !secret.unbounded:
		return g, l.needsMaxScore(f)
	case secret.passFail: // the least of its groups' scores is then all or nothing
		g.MaxScore = secret.MaxScore
		g.Combine = Min
	}
	return g, err
}

func (l *icpcLoader) needsMaxScore(f *icpc.Folder) error {
	return fmt.Errorf("%s has no bound on its score: give max_score in its test_group.yaml",
		l.Root.Join("data/"+f.Name))
}

func (l *icpcLoader) addNewGroup(g scoredGroup, f *icpc.Folder) error {
	requires := f.Settings.Own.Requires
	for _, name := range requires.Value {
		switch {
		case name != "secret" && slices.Contains(groupNames(l.p.Groups), name):
			g.Requires = append(g.Requires, name)
		case name != "sample" && len(l.Missing) == 0: // with no samples, or a group's tests missing, all of them pass
			return requires.Pos.Errorf("require_pass names %.80q, which is not an earlier group: "+
				"write sample, or a name such as secret/group1", name)
		}
	}
	l.p.Groups = append(l.p.Groups, g.Group)
	return nil
}

// setPoints puts the cases' tests into g, and gives each its points.
func (g scoredGroup) setPoints(cases []*icpc.Case, tests map[*icpc.Case]*Test) {
	points := g.MaxScore
	if g.Combine == Sum {
		points /= float64(len(cases))
	}
	for _, c := range cases {
		tests[c].Group = g.Name
		tests[c].Points = points
	}
}
