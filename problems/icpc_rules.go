package problems

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"github.com/onlinejudge/onlinejudge/internal/text/strictyaml"
	"github.com/onlinejudge/onlinejudge/problems/internal/icpc"
)

// icpcRule is one key of submissions.yaml.
type icpcRule struct {
	pattern string
	glob    *regexp.Regexp
	pos     strictyaml.Position
	used    bool

	language, entry string
	isModel         bool
	// timing is the value of use_for_time_limit.
	timing string
	// whole applies to all tests, and its nil fields set no condition. Each of parts applies to some tests.
	whole Expectation
	parts []Expectation
}

func (l *icpcLoader) readRules() (rules []*icpcRule, err error) {
	file := l.ReadKeys(l.Root.Join("submissions/submissions.yaml"))
	for _, entry := range file.Entries {
		rule := &icpcRule{pattern: strings.TrimSuffix(entry.Key.Text(), "/"), pos: entry.Key.Pos()}
		rule.glob, err = icpc.CompileGlob(entry.Key)
		file.Fail(err)
		file.Fail(l.readRule(rule, icpc.KeysOf(entry.Value)))
		rules = append(rules, rule)
	}
	return rules, file.Err
}

func (l *icpcLoader) readRule(rule *icpcRule, k *icpc.Keys) error {
	icpc.Take(k, "language", &rule.language)
	icpc.Take(k, "entrypoint", &rule.entry)
	icpc.Take(k, "model_solution", &rule.isModel)
	icpc.Take(k, "use_for_time_limit", &rule.timing)
	rule.timing = strings.ToLower(rule.timing)
	rule.whole = readExpectation(k, rule.pattern)
	for _, entry := range k.Entries {
		key := entry.Key.Text()
		if entry.Value.IsMapping() && !slices.Contains(k.Asked, key) && key != "authors" {
			k.Asked = append(k.Asked, key)
			k.Fail(l.readPart(rule, entry))
		}
	}
	return l.Finish(k, "authors")
}

// readPart adds to rule the conditions on the tests and groups that the entry's key matches.
func (l *icpcLoader) readPart(rule *icpcRule, entry strictyaml.Entry) error {
	glob, err := icpc.CompileGlob(entry.Key)
	if err != nil {
		return err
	}
	k := icpc.KeysOf(entry.Value)
	part := readExpectation(k, rule.pattern+": "+entry.Key.Text())
	for _, test := range l.p.Tests {
		if glob.MatchString(test.Name) {
			part.Tests = append(part.Tests, test.Name)
		}
	}
	score := part.Score
	part.Score = nil
	if part.Tests == nil {
		l.Warn("%s: %.80q matches no test", entry.Key.Pos(), entry.Key.Text())
	} else if part.hasConditions() {
		rule.parts = append(rule.parts, part)
	}
	for _, group := range l.p.Groups {
		if score != nil && group.Name != "" && glob.MatchString(group.Name) && !glob.MatchString(group.Parent+"/") {
			groupScore := &ScoreRange{Group: group.Name, Min: score.Min, Max: score.Max}
			rule.parts = append(rule.parts, Expectation{Name: part.Name, Score: groupScore})
		}
	}
	return l.Finish(k, "use_for_time_limit")
}

func readExpectation(k *icpc.Keys, name string) Expectation {
	e := Expectation{Name: name, Permitted: takeVerdicts(k, "permitted"), Required: takeVerdicts(k, "required")}
	icpc.Take(k, "message", &e.Message)
	var score icpc.Range
	if icpc.Take(k, "score", &score) {
		e.Score = finiteRange(score)
	}
	return e
}

func takeVerdicts(k *icpc.Keys, key string) []Verdict {
	var words strictyaml.At[icpc.Words]
	if !icpc.Take(k, key, &words) {
		return nil
	}
	verdicts := []Verdict{}
	for _, word := range words.Value {
		verdicts = append(verdicts, Verdict(word))
		if !slices.Contains(icpcVerdicts, Verdict(word)) {
			k.Fail(words.Pos.Errorf("%.40q is not a verdict of the format: write AC, WA, TLE or RTE", word))
		}
	}
	return fromICPC(verdicts...)
}

func (e Expectation) hasConditions() bool {
	return e.Permitted != nil || e.Required != nil || e.Message != "" || e.Score != nil
}

// applyRules applies to s the rules that match name, and reports whether any sets a condition on it.
func (l *icpcLoader) applyRules(s *icpcSubmission, name string, rules []*icpcRule) (hasRule bool) {
	folder, _, _ := strings.Cut(name, "/")
	folderSetsTime, ruleSetsTime := true, false
	for _, rule := range rules {
		if !rule.glob.MatchString(name) {
			continue
		}
		rule.used = true
		s.isModel = s.isModel || rule.isModel
		s.Program.Language = cmp.Or(rule.language, s.Program.Language)
		s.Program.Entry = cmp.Or(rule.entry, s.Program.Entry)
		hasRule = hasRule || rule.whole.hasConditions() || len(rule.parts) > 0
		optsOut := rule.timing == "false"
		if rule.pattern == folder {
			s.Expected.override(rule.whole)
		} else if rule.whole.hasConditions() {
			s.Also = append(s.Also, rule.whole)
		}
		s.Also = append(s.Also, rule.parts...)
		folderSetsTime = folderSetsTime && !optsOut
		ruleSetsTime = ruleSetsTime || rule.timing == "lower" || !optsOut && rule.whole.forbidsTLE()
	}
	for i := range s.Also {
		if s.Also[i].Permitted == nil {
			s.Also[i].Permitted = fromICPC(icpcVerdicts...)
		}
	}
	s.SetsTime = ruleSetsTime || folderSetsTime && l.folderSetsTime(folder, s.Expected)
	return hasRule
}

// folderSetsTime reports whether the solutions in folder count towards the time limit. The failing solutions of an
// interactive problem do not, as they may run for ever once they have been rejected.
func (l *icpcLoader) folderSetsTime(folder string, rule Expectation) bool {
	if folder == "accepted" {
		return l.legacyRange != nil || rule.forbidsTLE()
	}
	return !l.Spec.Legacy && !l.Spec.Interactive && rule.forbidsTLE()
}

func (e Expectation) forbidsTLE() bool {
	return e.Permitted != nil && !slices.Contains(e.Permitted, TLE)
}

// override replaces each condition of e that by also sets.
func (e *Expectation) override(by Expectation) {
	if by.Permitted != nil {
		e.Permitted = by.Permitted
	}
	if by.Required != nil {
		e.Required = by.Required
	}
	e.Message = cmp.Or(by.Message, e.Message)
	e.Score = cmp.Or(by.Score, e.Score)
}
