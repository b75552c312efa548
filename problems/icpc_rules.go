package problems

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"github.com/onlinejudge/onlinejudge/internal/text/strictyaml"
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
	// whole has nil for what the rule leaves open. parts concern some of the tests.
	whole Expectation
	parts []Expectation
}

// compileGlob matches the paths that a pattern does, and those beneath them.
func compileGlob(key strictyaml.Node) (*regexp.Regexp, error) {
	var expression strings.Builder
	depth := 0
	for _, r := range strings.TrimSuffix(key.Text(), "/") {
		part := regexp.QuoteMeta(string(r))
		switch {
		case r == '*':
			part = "[^/]*"
		case r == '{':
			part, depth = "(?:", depth+1
		case r == '}' && depth > 0:
			part, depth = ")", depth-1
		case r == ',' && depth > 0:
			part = "|"
		}
		expression.WriteString(part)
	}
	glob, err := regexp.Compile("^" + expression.String() + "(?:/|$)")
	if err != nil {
		return nil, key.Pos().Errorf("%.80q is not a pattern: close each { with }", key.Text())
	}
	return glob, nil
}

func (l *icpcLoader) readRules() (rules []*icpcRule, err error) {
	file := l.readKeys(l.root.Join("submissions/submissions.yaml"))
	for _, entry := range file.entries {
		rule := &icpcRule{pattern: strings.TrimSuffix(entry.Key.Text(), "/"), pos: entry.Key.Pos()}
		rule.glob, err = compileGlob(entry.Key)
		file.fail(err)
		file.fail(l.readRule(rule, keysOf(entry.Value)))
		rules = append(rules, rule)
	}
	return rules, file.err
}

func (l *icpcLoader) readRule(rule *icpcRule, k *icpcKeys) error {
	takeKey(k, "language", &rule.language)
	takeKey(k, "entrypoint", &rule.entry)
	takeKey(k, "model_solution", &rule.isModel)
	takeKey(k, "use_for_time_limit", &rule.timing)
	rule.timing = strings.ToLower(rule.timing)
	rule.whole = readDemands(k, rule.pattern)
	for _, entry := range k.entries {
		key := entry.Key.Text()
		if entry.Value.IsMapping() && !slices.Contains(k.asked, key) && key != "authors" {
			k.asked = append(k.asked, key)
			k.fail(l.readPart(rule, entry))
		}
	}
	return l.finish(k, "authors")
}

// readPart reads the demands on the tests and groups that a key matches.
func (l *icpcLoader) readPart(rule *icpcRule, entry strictyaml.Entry) error {
	glob, err := compileGlob(entry.Key)
	if err != nil {
		return err
	}
	k := keysOf(entry.Value)
	part := readDemands(k, rule.pattern+": "+entry.Key.Text())
	for _, test := range l.p.Tests {
		if glob.MatchString(test.Name) {
			part.Tests = append(part.Tests, test.Name)
		}
	}
	score := part.Score
	if part.Score = nil; part.Tests == nil {
		l.warn("%s: %.80q matches no test", entry.Key.Pos(), entry.Key.Text())
	} else if part.demandsAnything() {
		rule.parts = append(rule.parts, part)
	}
	for _, group := range l.p.Groups {
		if score != nil && group.Name != "" && glob.MatchString(group.Name) && !glob.MatchString(group.Parent+"/") {
			rule.parts = append(rule.parts, Expectation{Name: part.Name, Score: &ScoreRange{group.Name, score.Min, score.Max}})
		}
	}
	return l.finish(k, "use_for_time_limit")
}

func readDemands(k *icpcKeys, name string) Expectation {
	e := Expectation{Name: name, Permitted: takeVerdicts(k, "permitted"), Required: takeVerdicts(k, "required")}
	takeKey(k, "message", &e.Message)
	var score icpcRange
	if takeKey(k, "score", &score) {
		e.Score = finiteRange(score)
	}
	return e
}

func takeVerdicts(k *icpcKeys, key string) []Verdict {
	var words strictyaml.At[icpcWords]
	if !takeKey(k, key, &words) {
		return nil
	}
	verdicts := []Verdict{}
	for _, word := range words.Value {
		if verdicts = append(verdicts, Verdict(word)); !slices.Contains(icpcVerdicts, Verdict(word)) {
			k.fail(words.Pos.Errorf("%.40q is not a verdict of the format: write AC, WA, TLE or RTE", word))
		}
	}
	return widen(verdicts...)
}

func (e Expectation) demandsAnything() bool {
	return e.Permitted != nil || e.Required != nil || e.Message != "" || e.Score != nil
}

// applyRules reports whether any rule makes a demand of the submission called name.
func (l *icpcLoader) applyRules(s *icpcSubmission, name string, rules []*icpcRule) (ruled bool) {
	folder, _, _ := strings.Cut(name, "/")
	folderSetsTime, ruleSetsTime := true, false
	for _, rule := range rules {
		if !rule.glob.MatchString(name) {
			continue
		}
		rule.used, s.isModel = true, s.isModel || rule.isModel
		s.Program.Language, s.Program.Entry = cmp.Or(rule.language, s.Program.Language), cmp.Or(rule.entry, s.Program.Entry)
		ruled = ruled || rule.whole.demandsAnything() || len(rule.parts) > 0
		optsOut := rule.timing == "false"
		if rule.pattern == folder {
			s.Expected.override(rule.whole)
		} else if rule.whole.demandsAnything() {
			s.Also = append(s.Also, rule.whole)
		}
		s.Also = append(s.Also, rule.parts...)
		folderSetsTime = folderSetsTime && !optsOut
		ruleSetsTime = ruleSetsTime || rule.timing == "lower" || !optsOut && rule.whole.forbidsTLE()
	}
	for i := range s.Also {
		if s.Also[i].Permitted == nil {
			s.Also[i].Permitted = widen(icpcVerdicts...)
		}
	}
	s.SetsTime = ruleSetsTime || folderSetsTime && l.folderSetsTime(folder, s.Expected)
	return ruled
}

// folderSetsTime passes over the failing solutions of an interactive problem,
// which may run on for ever once they have been rejected.
func (l *icpcLoader) folderSetsTime(folder string, rule Expectation) bool {
	if folder == "accepted" {
		return l.bounds != nil || rule.forbidsTLE()
	}
	return !l.spec.legacy && !l.spec.interactive && rule.forbidsTLE()
}

func (e Expectation) forbidsTLE() bool {
	return e.Permitted != nil && !slices.Contains(e.Permitted, TLE)
}

// override replaces what a folder demands by default.
func (e *Expectation) override(by Expectation) {
	if by.Permitted != nil {
		e.Permitted = by.Permitted
	}
	if by.Required != nil {
		e.Required = by.Required
	}
	e.Message, e.Score = cmp.Or(by.Message, e.Message), cmp.Or(by.Score, e.Score)
}
