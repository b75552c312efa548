package contest

import (
	"slices"
	"time"

	"github.com/onlinejudge/onlinejudge/internal/contest/clics"
	"github.com/onlinejudge/onlinejudge/internal/contest/store"
	"github.com/onlinejudge/onlinejudge/judge"
	"github.com/onlinejudge/onlinejudge/problems"
)

// JudgementTypes names each verdict, and says what it costs.
var JudgementTypes = []clics.JudgementType{
	{ID: string(problems.AC), Name: "Accepted", Solved: true},
	{ID: string(problems.WA), Name: "Wrong answer", Penalty: true},
	{ID: string(problems.TLE), Name: "Time limit exceeded", Penalty: true},
	{ID: string(problems.MLE), Name: "Memory limit exceeded", Penalty: true},
	{ID: string(problems.OLE), Name: "Output limit exceeded", Penalty: true},
	{ID: string(problems.RTE), Name: "Run-time error", Penalty: true},
	{ID: string(problems.CE), Name: "Compile error"},
	{ID: string(problems.JE), Name: "Judge error"},
}

// TypeOf takes an unknown verdict for a judge error.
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
func judgementOf(report judge.Report, scored bool) store.Judgement {
	j := store.Judgement{Verdict: report.Verdict, Score: max(report.Score, 0), Final: true}
	for _, test := range report.Tests {
		j.Slowest = max(j.Slowest, time.Duration(test.CPUMillis)*time.Millisecond)
	}
	if scored || j.Verdict != problems.AC {
		return j
	}
	const rounding = 1e-9
	if i := slices.IndexFunc(report.Tests, func(t judge.TestResult) bool { return t.Verdict != problems.AC }); i >= 0 {
		j.Verdict = report.Tests[i].Verdict
	} else if report.Score < report.MaxScore*(1-rounding) {
		j.Verdict = problems.WA
	}
	return j
}
