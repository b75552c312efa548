package problems

// This file reads what a solution must score: "score", "passes" and "fails".

import (
	"fmt"
	"math"
	"path"
	"slices"
	"strings"

	"github.com/onlinejudge/onlinejudge/internal/text/strictyaml"
	"github.com/onlinejudge/onlinejudge/problems/internal/yamlspec"
)

var (
	failedVerdicts = []Verdict{WA, TLE, MLE, OLE, RTE}
	anyVerdict     = append([]Verdict{AC}, failedVerdicts...)
)

// justBelow is the highest score that is not a full one.
func justBelow(full float64) float64 { return full * (1 - 1e-10) }

// addExpectedScore adds the entry's rules to its solution, which it reads unless a folder has listed it.
func (l yamlLoader) addExpectedScore(p *Problem, spec yamlspec.Solution) error {
	rules, err := expectedScores(p, spec)
	if err != nil {
		return err
	}
	clean := func(name string) string { return path.Clean(strings.ReplaceAll(name, `\`, "/")) }
	isSame := func(program Program) bool { return clean(program.Name) == clean(spec.Path.Value) }
	if at := slices.IndexFunc(p.Solutions, func(s Solution) bool { return isSame(s.Program) }); at >= 0 {
		p.Solutions[at].Also = append(p.Solutions[at].Also, rules...)
		return nil
	}
	if p.Reference != nil && isSame(*p.Reference) {
		accepted := solutionFoldersFor(p)[0]
		p.Solutions = append(p.Solutions, Solution{Program: *p.Reference, Expected: accepted, Also: rules, SetsTime: true})
		return nil
	}
	program, err := l.program(yamlspec.Program{Path: spec.Path})
	if err != nil {
		return err
	}
	scored := Expectation{Name: "scored", Permitted: anyVerdict}
	p.Solutions = append(p.Solutions, Solution{Program: *program, Expected: scored, Also: rules})
	return nil
}

func expectedScores(p *Problem, spec yamlspec.Solution) (rules []Expectation, err error) {
	for _, name := range slices.Concat(spec.Passes, spec.Fails) {
		if err := checkGroupName(name, groupNames(p.Groups)); err != nil {
			return nil, err
		}
	}
	for _, name := range spec.Passes {
		group, tests := groupAndTests(p, name.Value)
		rule := Expectation{Name: "passing " + group.Name, Permitted: []Verdict{AC}, Tests: tests}
		rule.Score = &ScoreRange{Group: group.Name, Min: group.MaxScore, Max: math.MaxFloat64}
		rules = append(rules, rule)
	}
	for _, name := range spec.Fails {
		if slices.ContainsFunc(spec.Passes, hasValue(name.Value)) {
			return nil, name.Pos.Errorf(`group %q is under both "passes" and "fails": remove one`, name.Value)
		}
		group, tests := groupAndTests(p, name.Value)
		rule := Expectation{Name: "failing " + group.Name, Permitted: anyVerdict, Tests: tests}
		if group.MaxScore > 0 {
			rule.Score = &ScoreRange{Group: group.Name, Min: -math.MaxFloat64, Max: justBelow(group.MaxScore)}
		} else {
			rule.Required = failedVerdicts
		}
		rules = append(rules, rule)
	}
	if spec.Score.IsSet() {
		rule, err := expectedTotal(p, spec.Score)
		return append(rules, rule), err
	}
	return rules, nil
}

func groupAndTests(p *Problem, name string) (group Group, tests []string) {
	for _, test := range p.Tests {
		if test.Group == name {
			tests = append(tests, test.Name)
		}
	}
	return p.Groups[slices.IndexFunc(p.Groups, func(g Group) bool { return g.Name == name })], tests
}

func expectedTotal(p *Problem, score strictyaml.At[yamlspec.OneOrMore[float64]]) (Expectation, error) {
	ends := score.Value
	if len(ends) == 0 || len(ends) > 2 || !slices.IsSorted(ends) {
		return Expectation{}, score.Pos.Errorf("a score is a number, or the lowest and the highest, as in [30, 50]")
	}
	full := 100.0
	if p.Groups != nil {
		full = p.Groups[0].MaxScore
	}
	low, high := ends[0], ends[len(ends)-1]
	if low < 0 || high > full {
		return Expectation{}, score.Pos.Errorf("no solution can have this score: give one from 0 to %g", full)
	}
	name := fmt.Sprintf("an expected score of %g", low)
	if high > low {
		name += fmt.Sprintf(" to %g", high)
	}
	return Expectation{Name: name, Permitted: anyVerdict, Score: &ScoreRange{Min: low, Max: high}}, nil
}
