package contest

import (
	"cmp"
	"context"
	"slices"
	"strings"
	"time"

	"github.com/onlinejudge/onlinejudge/internal/authoring/trial"
	"github.com/onlinejudge/onlinejudge/internal/course/feedback"
	"github.com/onlinejudge/onlinejudge/internal/judging/interactive"
	"github.com/onlinejudge/onlinejudge/internal/server/core"
	"github.com/onlinejudge/onlinejudge/internal/server/queue"
	"github.com/onlinejudge/onlinejudge/judge"
	"github.com/onlinejudge/onlinejudge/problems"
)

// tryProblem is the problem's id in the jobs of tries. Workers keep the tests of the latest job for each id, so
// under the true id a try would evict the tests that submissions need.
const tryProblem = "(try)"

// runTry runs the try of a task. If ctx ends first, it keeps the finished runs and returns when to go on.
func (c *Contest) runTry(ctx context.Context, t *queue.Task) (retry time.Time) {
	try, _ := c.tries.of(t.Team)
	if try.task != t {
		return time.Time{}
	}
	err := c.continueTry(ctx, &try)
	if ctx.Err() != nil {
		return time.Now().Add(core.StoppedDelay)
	}
	if err != nil {
		c.Log.Error("cannot run a try", "team", t.Team, "problem", try.Problem, "error", err)
		try.Verdict = problems.JE
	}
	try.Done = true
	c.tries.update(try)
	return time.Time{}
}

// continueTry makes the runs that a try lacks, one at a time, up to a compile error or a run that is too slow.
func (c *Contest) continueTry(ctx context.Context, try *Try) error {
	problem, release := c.Hold(try.Problem)
	defer release()
	if try.edition != problem.Edition {
		try.edition = problem.Edition
		try.Runs = nil
	}
	program, notes, err := c.programOf(problem, try.Language, try.Entry, try.Files)
	if err != nil {
		return err
	}
	jobs := problem.tryJobs(program, try.Input)
	for len(try.Runs) < min(len(jobs), MaxTrySamples) {
		run, report, err := c.runOnce(ctx, jobs[len(try.Runs)])
		if err := cmp.Or(err, ctx.Err()); err != nil {
			return err
		}
		report.Notes = slices.Concat(notes, report.Notes)
		c.wording().RewordReport(&report)
		try.addMessages(report)
		if report.Verdict == problems.CE {
			try.Verdict = problems.CE
			return nil
		}
		try.Runs = append(slices.Clip(try.Runs), run)
		if run.Verdict == problems.TLE {
			break
		}
		c.tries.update(*try)
	}
	try.LeftOut = len(jobs) - len(try.Runs)
	return nil
}

// addMessages takes what a run's report says of the program as a whole.
func (try *Try) addMessages(report judge.Report) {
	try.Message = report.Message
	for _, note := range report.Notes {
		if !slices.Contains(try.Notes, note) {
			try.Notes = append(slices.Clip(try.Notes), note)
		}
	}
}

// tryJobs returns a job for the input or, if that is nil, one for each sample. None holds a hidden test.
func (p *Problem) tryJobs(program problems.Program, input []byte) (jobs []judge.Job) {
	base := p.Job
	base.Problem = tryProblem
	base.Submission = program
	base.Suites = nil
	if input != nil {
		return []judge.Job{trial.Unchecked(base, input)}
	}
	for _, sample := range p.triedSamples() {
		job := interactive.JobOn(base, sample)
		job.Tests[0].Sample = true
		job.Tests[0].Feedback = sample.Feedback
		jobs = append(jobs, job)
	}
	return jobs
}

// runOnce runs a job of one test. As recording a dialogue slows a program, that takes a second run.
func (c *Contest) runOnce(ctx context.Context, job judge.Job) (run TryRun, _ judge.Report, err error) {
	var seen judge.Inspection
	if job.Interactor == nil {
		seen, err = c.Judges.Inspect(ctx, job)
	} else {
		seen.Report, err = c.Judges.Judge(ctx, job, nil)
	}
	if err != nil || seen.Report.Verdict == problems.CE {
		return run, seen.Report, err
	}
	if run.Dialogue = interactive.Record(ctx, c.Judges, job, job.Tests[0], seen.Report.Verdict); run.Dialogue != nil {
		seen.Stderr = run.Dialogue.Stderr
	}
	run.Result = feedback.Results(feedback.TestsOf(job, true), seen.Report)[0]
	run.Stderr = cmp.Or(run.Stderr, seen.Stderr)
	run.OutputIsCut = len(seen.Output) > MaxTryOutput
	run.Output = strings.ToValidUTF8(string(seen.Output[:min(len(seen.Output), MaxTryOutput)]), "\uFFFD")
	return run, seen.Report, nil
}
