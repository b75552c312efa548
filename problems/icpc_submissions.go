package problems

import (
	"cmp"
	"maps"
	"math"
	"path"
	"slices"
	"strings"

	"github.com/onlinejudge/onlinejudge/internal/text/lazyregexp"
	"github.com/onlinejudge/onlinejudge/internal/text/suggest"
	"github.com/onlinejudge/onlinejudge/problems/internal/filetree"
	"github.com/onlinejudge/onlinejudge/problems/internal/icpc"
	"github.com/onlinejudge/onlinejudge/problems/internal/message"
)

// icpcVerdicts are the four verdicts of the format.
var icpcVerdicts = []Verdict{AC, WA, TLE, RTE}

// fromICPC turns verdicts of the ICPC format into the judge's. The format counts MLE as RTE, and OLE as RTE or WA.
func fromICPC(verdicts ...Verdict) []Verdict {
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
		"accepted":            {Permitted: fromICPC(AC)},
		"wrong_answer":        {Permitted: fromICPC(AC, WA), Required: fromICPC(WA)},
		"time_limit_exceeded": {Permitted: fromICPC(AC, TLE), Required: fromICPC(TLE)},
		"run_time_error":      {Permitted: fromICPC(AC, RTE), Required: fromICPC(RTE)},
	}
	anything := fromICPC(icpcVerdicts...)
	if l.Spec.Legacy {
		folders["time_limit_exceeded"] = Expectation{Permitted: fromICPC(AC, WA, TLE), Required: fromICPC(TLE)}
		folders["run_time_error"] = Expectation{Permitted: anything, Required: fromICPC(RTE)}
	} else {
		folders["rejected"] = Expectation{Permitted: anything, Required: fromICPC(WA, TLE, RTE)}
		folders["brute_force"] = Expectation{Permitted: fromICPC(AC, TLE, RTE), Required: fromICPC(TLE, RTE)}
	}
	if l.legacyRange == nil {
		return folders
	}
	// With legacy scoring, a folder names the verdict that the graders arrive at.
	overall := map[string]Verdict{"wrong_answer": WA, "time_limit_exceeded": TLE, "run_time_error": RTE}
	for name, verdict := range overall {
		folders[name] = Expectation{Permitted: anything, Overall: fromICPC(verdict)}
	}
	full, partial := l.scoreRanges()
	folders["accepted"] = Expectation{Permitted: anything, Overall: fromICPC(AC), Score: full}
	folders["partially_accepted"] = Expectation{Permitted: anything, Overall: fromICPC(AC), Score: partial}
	return folders
}

// scoreRanges returns the scores expected of accepted and of partially accepted solutions, or nil where any will
// do. If a validator gives the scores, no solution need reach the best.
func (l *icpcLoader) scoreRanges() (full, partial *ScoreRange) {
	const gap = 1e-6
	best, low, high := l.legacyRange.High, l.legacyRange.Low, l.legacyRange.High-gap
	if l.Spec.LowerIsBetter {
		best, low, high = l.legacyRange.Low, l.legacyRange.Low+gap, l.legacyRange.High
	}
	if math.IsInf(best, 0) {
		return nil, nil
	}
	if !l.Spec.ValidatorScores {
		full = &ScoreRange{Min: best, Max: best}
	}
	return full, finiteRange(icpc.Range{Low: low, High: high})
}

func finiteRange(r icpc.Range) *ScoreRange {
	return &ScoreRange{Min: max(r.Low, -math.MaxFloat64), Max: min(r.High, math.MaxFloat64)}
}

// icpcSubmission is a solution while rules are being applied to it.
type icpcSubmission struct {
	Solution
	isModel bool
}

// readSubmissions reads the solutions. One that cannot be read is only a warning, unless the time limit would be
// derived from it.
func (l *icpcLoader) readSubmissions() error {
	rules, err := l.readRules()
	if err != nil {
		return err
	}
	entries, err := l.List("submissions")
	if err != nil {
		return err
	}
	known := l.verdictFolders()
	var all []icpcSubmission
	for _, entry := range entries {
		if !entry.IsDir {
			if entry.Name != "submissions.yaml" && !filetree.IsNote(entry.Name) {
				l.Warn("%s is ignored: solutions go in a folder named for their verdict", entry)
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
			l.Warn("%s: %.80q matches no submission", rule.pos, rule.pattern)
		}
	}
	for _, s := range all {
		l.p.Solutions = append(l.p.Solutions, s.Solution)
	}
	l.chooseReference(all)
	return nil
}

func (l *icpcLoader) readVerdictFolder(
	folder string, known map[string]Expectation, rules []*icpcRule,
) (found []icpcSubmission, err error) {
	names, err := l.FindPrograms("submissions/" + folder)
	for _, name := range names {
		program, readErr := l.readProgram(name)
		expected, isKnown := known[folder]
		if !isKnown {
			expected.Permitted = fromICPC(icpcVerdicts...)
		}
		expected.Name = path.Base(path.Dir(program.Name))
		s := icpcSubmission{Solution: Solution{Program: program, Expected: expected}}
		hasRule := l.applyRules(&s, strings.TrimPrefix(name, "submissions/"), rules)
		s.SetsTime = s.SetsTime && !l.Spec.OutputOnly
		isTagged := l.applyDOMjudgeTag(&s)
		switch {
		case !isKnown && !hasRule && !isTagged:
			names := slices.Sorted(maps.Keys(known))
			l.Warn("%s is ignored%s: the folders of solutions are %s",
				l.Root.Join("submissions/"+folder), suggest.Hint(folder, names), message.List(names))
		case readErr != nil && s.SetsTime && l.Spec.Limits.Time == 0:
			return nil, readErr
		case readErr != nil:
			l.Warn("a solution is left out: %v", readErr)
		default:
			found = append(found, s)
		}
	}
	return found, err
}

var (
	domjudgeTag      = lazyregexp.New(`@EXPECTED_RESULTS@:\s*([\w, -]+)`)
	domjudgeVerdicts = map[string]Verdict{
		"CORRECT": AC, "ACCEPTED": AC, "WRONG_ANSWER": WA, "NO_OUTPUT": WA, "OUTPUT_LIMIT": OLE,
		"TIMELIMIT": TLE, "TIME_LIMIT_EXCEEDED": TLE, "RUN_ERROR": RTE, "RUN_TIME_ERROR": RTE,
	}
)

// applyDOMjudgeTag applies an @EXPECTED_RESULTS@ comment in the source, and reports whether it did.
func (l *icpcLoader) applyDOMjudgeTag(s *icpcSubmission) (tagged bool) {
	var verdicts []Verdict
	for _, file := range s.Program.Files {
		if tag := domjudgeTag.FindSubmatch(file.Data); tag != nil {
			for word := range strings.SplitSeq(strings.ToUpper(string(tag[1])), ",") {
				verdicts = append(verdicts, domjudgeVerdicts[strings.ReplaceAll(strings.TrimSpace(word), "-", "_")])
			}
		}
	}
	if !l.Spec.Legacy || s.Expected.Name == "accepted" || len(verdicts) == 0 || slices.Contains(verdicts, "") {
		return false
	}
	s.Expected = Expectation{
		Name:      s.Expected.Name,
		Permitted: fromICPC(icpcVerdicts...),
		Overall:   fromICPC(verdicts...),
	}
	return true
}

// chooseReference picks an accepted solution: the setter's model solution, or else one in a language that is fast
// and that most hosts have.
func (l *icpcLoader) chooseReference(all []icpcSubmission) {
	rank := func(s icpcSubmission) int {
		has := func(extensions ...string) bool {
			return slices.ContainsFunc(s.Program.Files, func(f File) bool {
				return filetree.HasExtension(f.Name, extensions...)
			})
		}
		switch {
		case s.isModel:
			return 0
		case has(".cpp", ".cc", ".cxx", ".c++", ".c"):
			return 1
		case s.Program.Language != "python2" && has(".go", ".rs", ".java", ".py", ".js"):
			return 2
		}
		return 3
	}
	accepted := slices.DeleteFunc(all, func(s icpcSubmission) bool { return s.Expected.Name != "accepted" })
	if len(accepted) > 0 {
		best := slices.MinFunc(accepted, func(a, b icpcSubmission) int { return cmp.Compare(rank(a), rank(b)) })
		l.p.Reference = &best.Program
	}
}
