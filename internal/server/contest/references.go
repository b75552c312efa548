package contest

import (
	"context"
	"errors"
	"slices"
	"time"

	"github.com/onlinejudge/onlinejudge/internal/cluster/status"
	"github.com/onlinejudge/onlinejudge/internal/judging/outcome"
	"github.com/onlinejudge/onlinejudge/internal/server/core"
	"github.com/onlinejudge/onlinejudge/judge"
)

// ReferenceWarning says how the problem's reference solution failed, or is empty.
func (p *Problem) ReferenceWarning() string {
	if warning := p.referenceWarning.Load(); warning != nil {
		return *warning
	}
	return ""
}

// checkReferences judges each problem's reference solution once after each load, until ctx ends. It runs in
// the background, so that a restart stays quick. A reference in a language that the server lacks is judged
// again once a worker has that language.
func (c *Contest) checkReferences(ctx context.Context) {
	tick := time.NewTicker(core.PollInterval)
	defer tick.Stop()
	for {
		for _, listed := range c.State().Problems {
			p, release := c.Hold(listed.ID)
			if p.Held == nil && p.Source.Reference != nil && p.referenceWarning.Load() == nil {
				c.checkReference(ctx, p, c.Engine)
			}
			if p.missingLanguage != "" && c.hasWorkerFor(p.missingLanguage) {
				c.checkReference(ctx, p, c.Judges)
				p.missingLanguage = ""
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

func (c *Contest) checkReference(ctx context.Context, p *Problem, judger judge.Judger) {
	job := p.Job
	job.Submission = *p.Source.Reference
	report, err := judger.Judge(ctx, job, nil)
	if ctx.Err() != nil {
		return
	}
	if errors.Is(err, judge.ErrNoToolchain) {
		p.missingLanguage = report.Language
	}
	warning := outcome.ReferenceWarning(p.ID, report, err)
	if warning != "" {
		c.Log.Warn(warning)
	}
	p.referenceWarning.Store(&warning)
}

func (c *Contest) hasWorkerFor(language string) bool {
	cluster := c.Workers()
	return cluster != nil && slices.ContainsFunc(cluster.Workers, func(w status.Worker) bool {
		return slices.Contains(w.Languages, language)
	})
}
