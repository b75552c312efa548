// Package interactive holds what a setter's commands need of interactive problems: the dialogue of a test, and the
// answer file of a new input.
//
// A dialogue gives its test away. It is no part of a [judge.Report], so it cannot reach a student or a team with one.
package interactive

import (
	"context"
	"slices"

	"github.com/onlinejudge/onlinejudge/internal/judging/outcome"
	"github.com/onlinejudge/onlinejudge/judge"
	"github.com/onlinejudge/onlinejudge/problems"
)

// recordingTimeFactor multiplies the time limit of a recorded run, so that the delay of recording does not end it.
const recordingTimeFactor = 4

// Dialogue is what a program and the interactor wrote to each other when a test was run a second time.
type Dialogue struct {
	Submission string `json:"submission"`
	Test       string `json:"test"`
	// Verdict and Message are those of the second run. They count for nothing, and may differ from the first's.
	Verdict problems.Verdict     `json:"verdict"`
	Message string               `json:"message"`
	Lines   []judge.DialogueLine `json:"lines"`
	// Stderr is the program's.
	Stderr string `json:"stderr,omitempty"`
}

// Inspector is an engine, or a cluster of them.
type Inspector interface {
	// Inspect is as [judge.Engine.Inspect].
	Inspect(ctx context.Context, job judge.Job) (judge.Inspection, error)
}

// Record runs the job's submission again on a test, where it got the verdict. It returns nil if the job is not
// interactive. If the judge fails, the dialogue has the verdict JE and the lines up to then.
func Record(
	ctx context.Context, engine Inspector, job judge.Job, test judge.Test, verdict problems.Verdict,
) *Dialogue {
	if job.Interactor == nil {
		return nil
	}
	job = JobOn(job, test)
	if verdict != problems.TLE {
		job = relaxed(job)
	}
	run, _ := engine.Inspect(ctx, job) // The report describes the error.
	dialogue := &Dialogue{
		Submission: job.Submission.Name, Test: test.Name, Verdict: run.Report.Verdict, Message: run.Report.Message,
		Stderr: run.Stderr, Lines: append([]judge.DialogueLine{}, run.Dialogue...),
	}
	if len(run.Report.Tests) > 0 {
		dialogue.Message = run.Report.Tests[0].Message
	}
	return dialogue
}

// RecordFailures records the first test to get each failing verdict in a report of the job.
func RecordFailures(ctx context.Context, engine *judge.Engine, job judge.Job, report judge.Report) []Dialogue {
	var dialogues []Dialogue
	for _, failed := range outcome.FirstFailures(report) {
		i := slices.IndexFunc(job.Tests, func(test judge.Test) bool { return test.Name == failed.Name })
		if dialogue := Record(ctx, engine, job, job.Tests[i], failed.Verdict); dialogue != nil {
			dialogues = append(dialogues, *dialogue)
		}
	}
	return dialogues
}

// relaxed returns the job with the time limit of a recorded run.
func relaxed(job judge.Job) judge.Job {
	limits := job.Limits
	limits.Time *= recordingTimeFactor
	if limits.Validate() == nil {
		job.Limits = limits
	}
	return job
}

// JobOn returns the job with the test alone, which then passes or fails, and has no points.
func JobOn(job judge.Job, test judge.Test) judge.Job {
	job.Groups = nil
	job.Tests = []judge.Test{{
		Name: test.Name, Input: test.Input, Answer: test.Answer, CheckerArgs: test.CheckerArgs, Procedure: test.Procedure,
	}}
	return job
}
