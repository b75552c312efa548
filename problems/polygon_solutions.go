package problems

import (
	"errors"
	"io/fs"
	"slices"
	"strings"

	"github.com/onlinejudge/onlinejudge/problems/internal/polygon"
)

var anyFailure = []Verdict{WA, TLE, MLE, OLE, RTE}

// polygonTags gives, for each tag, the failures that it permits and whether it needs one.
var polygonTags = map[string]struct {
	failures []Verdict
	mustFail bool
}{
	"main":                            {},
	"accepted":                        {},
	"rejected":                        {anyFailure, true},
	"failed":                          {anyFailure, true},
	"wrong-answer":                    {[]Verdict{WA}, true},
	"presentation-error":              {[]Verdict{WA}, true},
	"time-limit-exceeded":             {[]Verdict{TLE}, true},
	"memory-limit-exceeded":           {[]Verdict{MLE}, true},
	"time-limit-exceeded-or-accepted": {[]Verdict{TLE}, false},
	"time-limit-exceeded-or-memory-limit-exceeded": {[]Verdict{TLE, MLE}, true},
}

// expectation returns the rule that a solution's tag stands for, or false if it stands for none.
func (l *polygonLoader) expectation(solution polygon.Solution, tag string) (Expectation, bool) {
	meaning, known := polygonTags[tag]
	if !known && tag != "do-not-run" {
		l.warn("%s: the unknown tag %.60q of %.80q is ignored", l.file, tag, solution.Source.Path)
	}
	rule := Expectation{Name: tag, Permitted: append([]Verdict{AC}, meaning.failures...)}
	if meaning.mustFail {
		rule.Required = meaning.failures
	}
	return rule, known
}

func (l *polygonLoader) readSolutions() error {
	for _, spec := range l.spec.Assets.Solutions {
		rule, known := l.expectation(spec, spec.Tag)
		if !known {
			continue
		}
		program, err := l.readSolution(spec.Source)
		if errors.Is(err, fs.ErrNotExist) {
			l.warn("a solution is left out: %v", err)
			continue
		} else if err != nil {
			return err
		}
		solution := Solution{Program: program, Expected: rule}
		l.addExtraTags(&solution, spec)
		solution.SetsTime = len(solution.Expected.Permitted) == 1
		l.p.Solutions = append(l.p.Solutions, solution)
		if spec.Tag == "main" && l.p.Reference == nil {
			l.p.Reference = &program
		}
	}
	return nil
}

func (l *polygonLoader) readSolution(source polygon.File) (Program, error) {
	file, err := l.readFile(source.Path)
	if err != nil {
		return Program{}, err
	}
	files, err := withHeaders([]File{file}, l.root.Join("files"))
	language := polygon.Language(source.Type)
	if strings.HasPrefix(source.Type, "python.pypy3") { // its verdict may depend on the speed
		language = "pypy3"
	}
	return Program{Name: source.Path, Language: language, Files: files}, err
}

// addExtraTags adds the rules on single groups, and makes the solution's main rule permit what they permit.
func (l *polygonLoader) addExtraTags(solution *Solution, spec polygon.Solution) {
	for _, extra := range spec.ExtraTags {
		rule, known := l.expectation(spec, extra.Tag)
		for i, test := range l.set.Tests {
			if (extra.Testset == "" || extra.Testset == l.set.Name) &&
				(extra.Group == "" || extra.Group == test.Group) {
				rule.Tests = append(rule.Tests, polygonTestName(i+1))
			}
		}
		if !known || rule.Tests == nil {
			continue
		}
		solution.Also = append(solution.Also, rule)
		for _, verdict := range rule.Permitted {
			if !slices.Contains(solution.Expected.Permitted, verdict) {
				solution.Expected.Permitted = append(solution.Expected.Permitted, verdict)
			}
		}
	}
}
