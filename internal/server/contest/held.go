package contest

import (
	"context"
	"fmt"
	"slices"

	"github.com/onlinejudge/onlinejudge/judge"
	"github.com/onlinejudge/onlinejudge/problems"
)

// HeldError is an error of [Options.Load] for a problem that must not keep the contest from opening.
// Submissions to it wait until a reload succeeds.
type HeldError struct {
	// Known is what is known of the problem, with its id. Its tests give no verdict.
	Known *problems.Problem
	Err   error
}

func (e *HeldError) Error() string { return e.Err.Error() }

func (e *HeldError) Unwrap() error { return e.Err }

// HeldWarning says why the problem cannot be judged, or is empty.
func (p *Problem) HeldWarning() string {
	if p.Held == nil {
		return ""
	}
	return fmt.Sprintf(
		"problem %s (%s) cannot be judged, and submissions to it wait until it is mended and reloaded: %v",
		p.Label, p.ID, p.Held)
}

// sampleJob prepares only the samples of a problem that cannot be judged, for its page. If they fail, it has none.
func (c *Contest) sampleJob(ctx context.Context, source *problems.Problem) judge.Job {
	samples := *source
	samples.Tests = slices.DeleteFunc(slices.Clone(source.Tests), func(t problems.Test) bool { return !t.Sample })
	samples.Limits = problems.Blank(source.ID).Limits // so that no time limit is derived
	job, err := c.Engine.Prepare(ctx, &samples, nil)
	if err != nil {
		job = judge.Job{}
	}
	job.Limits = source.Limits
	return job
}
