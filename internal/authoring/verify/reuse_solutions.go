package verify

// This file judges a solution on only those tests for which it has no stored result.

import (
	"context"
	"slices"
	"time"

	"github.com/onlinejudge/onlinejudge/internal/files/resultlog"
	"github.com/onlinejudge/onlinejudge/internal/judging/reuse"
	"github.com/onlinejudge/onlinejudge/judge"
	"github.com/onlinejudge/onlinejudge/problems"
)

// judge is [judge.Engine.Judge], with stored results. The job's tests must be among the problem's. The engine still
// chooses the tests and scores them, so results serve with and without [Options.FailFast].
func (v *verifier) judge(ctx context.Context, job judge.Job, onEvent func(judge.Event)) (judge.Report, error) {
	if v.stored == nil {
		return v.engine.Judge(ctx, job, onEvent)
	}
	r := &recorder{
		storedRuns: v.stored, log: v.stored.solutionLog(job),
		tests: map[string]judge.Test{}, wasQuiet: map[runTimes]bool{},
	}
	r.shortest, r.longest = timeLimitRange(job)
	job, _ = reuse.WithKnown(job, r.known)
	for _, test := range job.Tests {
		r.tests[test.Name] = test
	}
	report, err := v.engine.Judge(ctx, job, func(event judge.Event) {
		if event.Result != nil && ctx.Err() == nil {
			r.add(*event.Result)
		}
		if onEvent != nil {
			onEvent(event)
		}
	})
	switch {
	case err == nil && ctx.Err() == nil:
		r.finish(report.Limits.Time)
	case r.hasStored && (ctx.Err() == nil || len(report.Tests) == 0):
		// The judge failed, or withdrew the results because a compiled program was damaged.
		r.log.Delete()
	}
	return report, err
}

// solutionLog returns the log of the job's submission. Its name is no part of the key, so a solution that moves to
// the folder of another verdict keeps its results.
func (r *storedRuns) solutionLog(job judge.Job) *resultlog.Log {
	program := job.Program(job.Submission)
	parts := []string{"solution", r.problemKey}
	if program.Language == problems.Outputs { // Its files are matched to the tests by name.
		parts = append(parts, reuse.KeyOf(job.Tests, ""))
	} else {
		parts = append(parts, r.fingerprint(program))
	}
	job.Submission.Name = ""
	job.FailFast = false
	return r.log(reuse.KeyOf(parts, reuse.RulesKey(job)))
}

// timeLimitRange returns the least and the most time that the job gives any language.
func timeLimitRange(job judge.Job) (shortest, longest time.Duration) {
	limits := []time.Duration{job.Limits.Time}
	for language := range job.Languages.TimeMultipliers {
		limits = append(limits, job.Languages.TimeLimit(job.Limits.Time, language))
	}
	return slices.Min(limits), slices.Max(limits)
}

// runTimes tell one run from another.
type runTimes struct{ cpu, wall float64 }

func timesOf(result judge.TestResult) runTimes { return runTimes{result.CPUMillis, result.WallMillis} }

// recorder stores a job's results as they come, so that a process that is killed loses few.
type recorder struct {
	*storedRuns
	log   *resultlog.Log
	tests map[string]judge.Test
	// The submission's time limit lies between these. The engine tells it only at the end.
	shortest, longest time.Duration
	// wasQuiet remembers each run, as one may decide equal tests in several groups, and so be reported again later.
	wasQuiet map[runTimes]bool
	// pending are the new results that cannot be stored before the end of the job.
	pending   []judge.TestResult
	hasStored bool
}

func (r *recorder) known(test string) *judge.TestResult {
	if result, found := resultlog.Get[judge.TestResult](r.log, r.testKeys[test]); found {
		return &result
	}
	return nil
}

func (r *recorder) add(result judge.TestResult) {
	known := r.tests[result.Name].Known
	// The engine may run a test in spite of its known result.
	reused := known != nil && known.Verdict == result.Verdict && timesOf(*known) == timesOf(result)
	r.count(r.log, r.testKeys[result.Name], reused)
	if reused {
		return
	}
	if _, seen := r.wasQuiet[timesOf(result)]; !seen && result.Verdict == problems.TLE {
		r.wasQuiet[timesOf(result)] = r.load.WasQuiet(result)
	}
	// A crash waits for the engine's check that the interpreter works.
	if result.Verdict != problems.RTE && r.isRepeatable(result, r.shortest) && r.isRepeatable(result, r.longest) {
		r.put(result)
	} else {
		r.pending = append(r.pending, result)
	}
}

// finish stores what it can of the pending results, after a job that ended well.
func (r *recorder) finish(limit time.Duration) {
	for _, result := range r.pending {
		if r.isRepeatable(result, limit) {
			r.put(result)
		}
	}
}

func (r *recorder) isRepeatable(result judge.TestResult, limit time.Duration) bool {
	// Such a message may say that the memory check ran out of time.
	if r.tests[result.Name].Procedure.Memcheck && result.Verdict == problems.AC && result.Message != "" {
		return false
	}
	return reuse.IsRepeatable(result, limit, r.wasQuiet[timesOf(result)])
}

func (r *recorder) put(result judge.TestResult) {
	r.hasStored = true
	resultlog.Put(r.log, r.testKeys[result.Name], forStorage(result))
}
