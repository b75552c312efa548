package contest

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/onlinejudge/onlinejudge/judge"
	"github.com/onlinejudge/onlinejudge/problems"
)

// Doubt says why the problem may be broken, or is empty.
func (p *Problem) Doubt() string {
	if doubt := p.doubt.Load(); doubt != nil {
		return *doubt
	}
	return ""
}

// checkReferences judges each problem's own reference, once for each time that it is loaded.
// It goes on beside the contest, as it would make a restart slow.
func (c *Contest) checkReferences(ctx context.Context) {
	tick := time.NewTicker(lookAgain)
	defer tick.Stop()
	for {
		for _, listed := range c.State().Problems {
			p, release := c.Hold(listed.ID)
			if p.Source.Reference != nil && p.doubt.Load() == nil {
				p.doubt.Store(new(c.doubtOn(ctx, p)))
			}
			release()
		}
		select {
		case <-ctx.Done():
			return
		case <-tick.C:
		}
	}
}

func (c *Contest) doubtOn(ctx context.Context, p *Problem) string {
	job := p.Job
	job.Submission = *p.Source.Reference
	report, err := c.Engine.Judge(ctx, job, nil)
	if ctx.Err() != nil || report.Verdict == problems.AC || errors.Is(err, judge.ErrNoToolchain) {
		return ""
	}
	doubt := fmt.Sprintf(`the reference of %s gets %s on its own tests, so verdicts may be wrong; run "judge verify" on it`, p.ID, report.Verdict)
	c.Log.Warn(doubt)
	return doubt
}
