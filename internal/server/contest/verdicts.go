package contest

import (
	"github.com/onlinejudge/onlinejudge/internal/judging/outcome"
	"github.com/onlinejudge/onlinejudge/internal/server/clics"
	"github.com/onlinejudge/onlinejudge/internal/server/core"
	"github.com/onlinejudge/onlinejudge/internal/server/store"
	"github.com/onlinejudge/onlinejudge/judge"
	"github.com/onlinejudge/onlinejudge/problems"
)

// JudgementTypes names each verdict, and says what it costs.
var JudgementTypes = []clics.JudgementType{
	{ID: string(problems.AC), Name: outcome.Name(problems.AC), Solved: true},
	{ID: string(problems.WA), Name: outcome.Name(problems.WA), Penalty: true},
	{ID: string(problems.TLE), Name: outcome.Name(problems.TLE), Penalty: true},
	{ID: string(problems.MLE), Name: outcome.Name(problems.MLE), Penalty: true},
	{ID: string(problems.OLE), Name: outcome.Name(problems.OLE), Penalty: true},
	{ID: string(problems.RTE), Name: outcome.Name(problems.RTE), Penalty: true},
	{ID: string(problems.CE), Name: outcome.Name(problems.CE)},
	{ID: string(problems.JE), Name: outcome.Name(problems.JE)},
}

// TypeOf returns a verdict's entry in [JudgementTypes], or that of JE for an unknown verdict.
func TypeOf(verdict problems.Verdict) clics.JudgementType {
	for _, t := range JudgementTypes {
		if t.ID == string(verdict) {
			return t
		}
	}
	return TypeOf(problems.JE)
}

// judgementOf sums up a report. Under ICPC rules only full marks solve a problem,
// even one whose groups accept less.
func judgementOf(problem *problems.Problem, report judge.Report, scored bool) store.Judgement {
	j := core.JudgementOf(report)
	if !scored {
		j.Verdict = outcome.StrictVerdict(problem, report)
	}
	return j
}
