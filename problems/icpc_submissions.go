package problems

import (
	"cmp"
	"maps"
	"math"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/onlinejudge/onlinejudge/internal/text/suggest"
)

// icpcVerdicts are the four verdicts of the format.
var icpcVerdicts = []Verdict{AC, WA, TLE, RTE}

// widen adds the verdicts that the format has no names for: running out of
// memory is a crash there, and too much output is a crash or a wrong answer.
func widen(verdicts ...Verdict) []Verdict {
	verdicts = slices.Clone(verdicts)
	if slices.Contains(verdicts, RTE) {
		verdicts = append(verdicts, MLE)
	}
	if slices.Contains(verdicts, RTE) || slices.Contains(verdicts, WA) {
		verdicts = append(verdicts, OLE)
	}
	return verdicts
}

// verdictFolders returns the rule of each folder that the package's version knows.
func (l *icpcLoader) verdictFolders() map[string]Expectation {
	folders := map[string]Expectation{
		"accepted":            {Permitted: widen(AC)},
		"wrong_answer":        {Permitted: widen(AC, WA), Required: widen(WA)},
		"time_limit_exceeded": {Permitted: widen(AC, TLE), Required: widen(TLE)},
		"run_time_error":      {Permitted: widen(AC, RTE), Required: widen(RTE)},
	}
	anything := widen(icpcVerdicts...)
	if l.spec.legacy {
		folders["time_limit_exceeded"] = Expectation{Permitted: widen(AC, WA, TLE), Required: widen(TLE)}
		folders["run_time_error"] = Expectation{Permitted: anything, Required: widen(RTE)}
	} else {
		folders["rejected"] = Expectation{Permitted: anything, Required: widen(WA, TLE, RTE)}
		folders["brute_force"] = Expectation{Permitted: widen(AC, TLE, RTE), Required: widen(TLE, RTE)}
	}
	if l.bounds == nil {
		return folders
	}
	// With legacy scoring, a folder names the verdict that the graders arrive at.
	for name, verdict := range map[string]Verdict{"wrong_answer": WA, "time_limit_exceeded": TLE, "run_time_error": RTE} {
		folders[name] = Expectation{Permitted: anything, Overall: widen(verdict)}
	}
	full, partial := l.scoreRanges()
	folders["accepted"] = Expectation{Permitted: anything, Overall: widen(AC), Score: full}
	folders["partially_accepted"] = Expectation{Permitted: anything, Overall: widen(AC), Score: partial}
	return folders
}

// scoreRanges returns nil for a score that the package leaves open. Where a
// validator gives the scores, no solution need reach the best.
func (l *icpcLoader) scoreRanges() (full, partial *ScoreRange) {
	const gap = 1e-6
	best, low, high := l.bounds.high, l.bounds.low, l.bounds.high-gap
	if l.spec.lowerIsBetter {
		best, low, high = l.bounds.low, l.bounds.low+gap, l.bounds.high
	}
	if math.IsInf(best, 0) {
		return nil, nil
	}
	if !l.spec.validatorScores {
		full = &ScoreRange{Min: best, Max: best}
	}
	return full, finiteRange(icpcRange{low, high})
}

func finiteRange(r icpcRange) *ScoreRange {
	return &ScoreRange{Min: max(r.low, -math.MaxFloat64), Max: min(r.high, math.MaxFloat64)}
}

// icpcSubmission is a solution while rules are being applied to it.
type icpcSubmission struct {
	Solution
	isModel bool
}

// readSubmissions does without solutions that it cannot read, unless they set the time limit.
func (l *icpcLoader) readSubmissions() error {
	rules, err := l.readRules()
	if err != nil {
		return err
	}
	entries, err := l.list("submissions")
	if err != nil {
		return err
	}
	known := l.verdictFolders()
	var all []icpcSubmission
	for _, entry := range entries {
		if !entry.IsDir {
			if entry.Name != "submissions.yaml" && !isNote(entry.Name) {
				l.warn("%s is ignored: solutions go in a folder named for their verdict", entry)
			}
			continue
		}
		found, err := l.readVerdictFolder(entry.Name, known, rules)
		if err != nil {
			return err
		}
		all = append(all, found...)
	}
	for _, rule := range rules {
		if _, isFolder := known[rule.pattern]; !rule.used && !isFolder {
			l.warn("%s: %.80q matches no submission", rule.pos, rule.pattern)
		}
	}
	for _, s := range all {
		l.p.Solutions = append(l.p.Solutions, s.Solution)
	}
	l.chooseReference(all)
	return nil
}

func (l *icpcLoader) readVerdictFolder(folder string, known map[string]Expectation, rules []*icpcRule) (found []icpcSubmission, err error) {
	names, err := l.findPrograms("submissions/" + folder)
	for _, name := range names {
		program, readErr := l.readProgram(name)
		expected, isKnown := known[folder]
		if !isKnown {
			expected.Permitted = widen(icpcVerdicts...)
		}
		expected.Name = path.Base(path.Dir(program.Name))
		s := icpcSubmission{Solution: Solution{Program: program, Expected: expected}}
		isRuled := l.applyRules(&s, strings.TrimPrefix(name, "submissions/"), rules)
		isTagged := l.applyTag(&s)
		switch {
		case !isKnown && !isRuled && !isTagged:
			names := slices.Sorted(maps.Keys(known))
			l.warn("%s is ignored%s: the folders of solutions are %s", l.root.Join("submissions/"+folder), suggest.Hint(folder, names), listed(names))
		case readErr != nil && s.SetsTime && l.spec.limits.time == 0:
			return nil, readErr
		case readErr != nil:
			l.warn("a solution is left out: %v", readErr)
		default:
			found = append(found, s)
		}
	}
	return found, err
}

var (
	domjudgeTag      = regexp.MustCompile(`@EXPECTED_RESULTS@:\s*([\w, -]+)`)
	domjudgeVerdicts = map[string]Verdict{
		"CORRECT": AC, "ACCEPTED": AC, "WRONG_ANSWER": WA, "NO_OUTPUT": WA, "OUTPUT_LIMIT": OLE,
		"TIMELIMIT": TLE, "TIME_LIMIT_EXCEEDED": TLE, "RUN_ERROR": RTE, "RUN_TIME_ERROR": RTE,
	}
)

// applyTag honours the comment by which a source tells DOMjudge the verdicts that it may get.
func (l *icpcLoader) applyTag(s *icpcSubmission) (tagged bool) {
	var verdicts []Verdict
	for _, file := range s.Program.Files {
		if tag := domjudgeTag.FindSubmatch(file.Data); tag != nil {
			for word := range strings.SplitSeq(strings.ToUpper(string(tag[1])), ",") {
				verdicts = append(verdicts, domjudgeVerdicts[strings.ReplaceAll(strings.TrimSpace(word), "-", "_")])
			}
		}
	}
	if !l.spec.legacy || s.Expected.Name == "accepted" || len(verdicts) == 0 || slices.Contains(verdicts, "") {
		return false
	}
	s.Expected = Expectation{Name: s.Expected.Name, Permitted: widen(icpcVerdicts...), Overall: widen(verdicts...)}
	return true
}

// chooseReference prefers what the setter does, and then what runs fastest and on most hosts.
func (l *icpcLoader) chooseReference(all []icpcSubmission) {
	rank := func(s icpcSubmission) int {
		has := func(extensions ...string) bool {
			return slices.ContainsFunc(s.Program.Files, func(f File) bool { return hasExtension(f.Name, extensions...) })
		}
		return slices.Index([]bool{s.isModel, has(".cpp", ".cc", ".cxx", ".c++", ".c"),
			s.Program.Language != "python2" && has(".go", ".rs", ".java", ".py", ".js"), true}, true)
	}
	accepted := slices.DeleteFunc(all, func(s icpcSubmission) bool { return s.Expected.Name != "accepted" })
	if len(accepted) > 0 {
		best := slices.MinFunc(accepted, func(a, b icpcSubmission) int { return cmp.Compare(rank(a), rank(b)) })
		l.p.Reference = &best.Program
	}
}
