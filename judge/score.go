package judge

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/onlinejudge/onlinejudge/judge/internal/fault"
	"github.com/onlinejudge/onlinejudge/problems"
)

const (
	// fullScore is shared among the tests of a job that has no groups.
	fullScore = 100
	// equalShares marks the single group of a job that had none. Its scores are summed.
	equalShares problems.Combine = "equal shares"
)

var (
	worstFirst   = []problems.Verdict{problems.RTE, problems.MLE, problems.TLE, problems.OLE, problems.WA, problems.AC}
	graderLimits = problems.Limits{Time: 10 * time.Second, Memory: 1 << 30}
	// legacyVerdicts replaces the verdicts that a grader does not know.
	legacyVerdicts = map[problems.Verdict]problems.Verdict{problems.MLE: problems.RTE, problems.OLE: problems.WA}
)

// withGroups returns the job with at least a root group, and with each test's points. It validates the groups
// of a job that has some.
func withGroups(job Job) (Job, error) {
	if len(job.Groups) == 0 {
		job.Groups = []problems.Group{{MaxScore: fullScore, Combine: equalShares}}
		job.Tests = slices.Clone(job.Tests)
		for i := range job.Tests {
			job.Tests[i].Group = ""
			job.Tests[i].FailPoints = 0
			if job.OutputOnly && job.Tests[i].needsNoOutput() { // It would otherwise earn points for nothing.
				job.Tests[i].Weight = new(0.0)
			}
		}
		job.Tests = shareByWeight(job)
		return job, nil
	}
	known := map[string]bool{}
	for i, group := range job.Groups {
		if known[group.Name] || i == 0 && group.Name != "" || i > 0 && !known[group.Parent] {
			return job, fault.Invalidf("problem %s: the groups are no tree at %q; "+
				"list the root first, and each parent before its children", job.Problem, group.Name)
		}
		known[group.Name] = true
	}
	for _, group := range job.Groups {
		if i := slices.IndexFunc(group.Requires, func(name string) bool { return !known[name] }); i >= 0 {
			return job, fault.Invalidf("problem %s: group %s requires the unknown group %q", job.Problem, group.Name,
				group.Requires[i])
		}
	}
	for _, test := range job.Tests {
		if !known[test.Group] {
			return job, fault.Invalidf("problem %s: test %s is in the unknown group %q", job.Problem, test.Name,
				test.Group)
		}
	}
	job.Tests = shareByWeight(job)
	return job, nil
}

// isScored reports whether a job from [withGroups] had groups of its own.
func isScored(job Job) bool { return job.Groups[0].Combine != equalShares }

// PassedAll reports that the submission was accepted and failed no test. A
// problem's groups may accept one that fails some.
func (r Report) PassedAll() bool {
	return r.Verdict == problems.AC && !slices.ContainsFunc(r.Tests, hasFailed)
}

// partResult is the result of a test or a group, as its parent sees it.
type partResult struct {
	first   int // the index of its first test
	verdict problems.Verdict
	score   float64
}

// score fills in the report's verdict and scores. results has an item for each
// test of the job, which is empty if the test was not run.
func (e *Engine) score(ctx context.Context, job Job, results []TestResult, report *Report) error {
	members := map[string][]partResult{}
	for i, result := range results {
		if group := job.Tests[i].Group; result.Verdict != "" {
			members[group] = append(members[group], partResult{i, result.Verdict, result.Score})
		}
	}
	failures := firstFailures(job, results)
	// Parents are listed before their children, so going backwards scores the children first.
	for i, group := range slices.Backward(job.Groups) {
		parts := members[group.Name]
		if len(parts) == 0 && i > 0 {
			continue
		}
		total, err := e.scoreGroup(ctx, group, parts)
		if err != nil {
			return fmt.Errorf("problem %s, %s: %w", job.Problem, describeGroup(group), err)
		}
		result := GroupResult{Name: group.Name, MaxScore: group.MaxScore}
		if at := slices.IndexFunc(group.Requires, func(name string) bool { return failures[name] != "" }); at >= 0 {
			result.BlockedBy = group.Requires[at]
			total.verdict = cmp.Or(failures[group.Name], failures[result.BlockedBy])
			total.score = 0
		}
		// Rounding makes seven sevenths of 100 come to 100.
		result.Verdict = total.verdict
		result.Score = roundScore(total.score)
		if i == 0 {
			report.Verdict = result.Verdict
			report.Score = result.Score
			break
		}
		report.Groups = append(report.Groups, result)
		if !group.Ignored {
			members[group.Parent] = append(members[group.Parent], total)
		}
	}
	slices.Reverse(report.Groups)
	return nil
}

func describeGroup(group problems.Group) string {
	if group.Name == "" {
		return "the total"
	}
	return "group " + group.Name
}

// roundScore rounds a fractional score to 11 significant digits, which removes floating-point noise.
func roundScore(score float64) float64 {
	if score == math.Trunc(score) {
		return score
	}
	rounded, _ := strconv.ParseFloat(strconv.FormatFloat(score, 'g', 11, 64), 64)
	return rounded
}

// firstFailures gives, for each group that has one, the verdict of a failed
// test that is in it, beneath it, or in a group that it requires.
func firstFailures(job Job, results []TestResult) map[string]problems.Verdict {
	failures := map[string]problems.Verdict{}
	for i, result := range results {
		if group := job.Tests[i].Group; result.Verdict != "" && hasFailed(result) && failures[group] == "" {
			failures[group] = result.Verdict
		}
	}
	for _, group := range slices.Backward(job.Groups) {
		failures[group.Parent] = cmp.Or(failures[group.Parent], failures[group.Name])
	}
	for changed := true; changed; {
		changed = false
		for _, group := range job.Groups {
			for _, required := range group.Requires {
				if failures[group.Name] == "" && failures[required] != "" {
					failures[group.Name] = failures[required]
					changed = true
				}
			}
		}
	}
	return failures
}

// scoreGroup combines the results of a group's tests and subgroups.
func (e *Engine) scoreGroup(
	ctx context.Context, group problems.Group, parts []partResult,
) (total partResult, err error) {
	if len(parts) == 0 {
		return partResult{verdict: problems.AC}, nil
	}
	slices.SortFunc(parts, func(a, b partResult) int { return a.first - b.first })
	if at := slices.IndexFunc(parts, partResult.failed); group.StopAtFailure && at >= 0 {
		parts = parts[:at+1]
	}
	if group.Grader != nil {
		total, err = e.runGrader(ctx, *group.Grader, parts)
	} else {
		total = partResult{verdict: combineVerdicts(group, parts), score: combineScores(group.Combine, parts)}
	}
	total.first = parts[0].first
	if total.failed() && group.FailScore != nil {
		total.score = *group.FailScore
	}
	if score := roundScore(total.score); err == nil && group.MaxScore > 0 && score > roundScore(group.MaxScore) {
		err = fmt.Errorf("the score %g is above the maximum of %g; mend the checker or the points", score,
			group.MaxScore)
	}
	return total, err
}

func (m partResult) failed() bool { return m.verdict != problems.AC }

func combineVerdicts(group problems.Group, parts []partResult) problems.Verdict {
	first := slices.IndexFunc(parts, partResult.failed)
	switch {
	case first < 0, group.Rule == problems.AlwaysAccept,
		group.AcceptAny && slices.ContainsFunc(parts, func(m partResult) bool { return !m.failed() }):
		return problems.AC
	case group.Rule == problems.WorstFailure:
		return slices.MinFunc(parts, func(a, b partResult) int {
			return slices.Index(worstFirst, a.verdict) - slices.Index(worstFirst, b.verdict)
		}).verdict
	}
	return parts[first].verdict
}

func combineScores(how problems.Combine, parts []partResult) float64 {
	sum, lowest, highest := 0.0, math.Inf(1), math.Inf(-1)
	for _, m := range parts {
		sum += m.score
		lowest = min(lowest, m.score)
		highest = max(highest, m.score)
	}
	switch how {
	case problems.Min:
		return lowest
	case problems.Max:
		return highest
	case problems.Average:
		return sum / float64(len(parts))
	}
	return sum
}

// runGrader lets the problem's grader combine the results. It uses the protocol of the legacy ICPC format,
// which has four verdicts.
func (e *Engine) runGrader(ctx context.Context, grader problems.Command, parts []partResult) (partResult, error) {
	var input []byte
	for _, m := range parts {
		verdict := legacyVerdicts[m.verdict]
		input = fmt.Appendf(input, "%s %s\n", cmp.Or(verdict, m.verdict), strconv.FormatFloat(m.score, 'f', -1, 64))
	}
	run, err := e.Run(ctx, grader, NewBlob(input), graderLimits)
	if err != nil && ctx.Err() == nil {
		// Not wrapped: nothing in the submission or the request is invalid.
		err = fmt.Errorf("the grader cannot be run: %s", err.Error())
	}
	if err != nil {
		return partResult{}, err
	}
	if !run.OK() {
		return partResult{}, fmt.Errorf("the grader %s failed: %s", grader.Program.Name,
			strings.TrimSpace(run.Failure+"\n"+run.Stderr))
	}
	words := strings.Fields(string(run.Stdout))
	if len(words) == 2 && slices.Contains(worstFirst, problems.Verdict(words[0])) {
		if score, err := strconv.ParseFloat(words[1], 64); err == nil && !math.IsNaN(score) && !math.IsInf(score, 0) {
			return partResult{verdict: problems.Verdict(words[0]), score: score}, nil
		}
	}
	return partResult{}, fmt.Errorf("the grader %s wrote %.80q in place of a verdict and a score", grader.Program.Name,
		run.Stdout)
}
