package contest

import (
	"time"

	"github.com/onlinejudge/onlinejudge/internal/server/refusal"
	"github.com/onlinejudge/onlinejudge/internal/server/store"
)

// Outdated counts the verdicts on a problem that were given before its last change. It leaves out those that the
// jury has overruled or has chosen to keep.
func (s *State) Outdated(p *Problem) (count int) {
	var keptUntil time.Time
	for _, kept := range s.Kept {
		if kept.Problem == p.ID && kept.Edition == p.Edition {
			keptUntil = kept.At
		}
	}
	for _, submission := range s.Submissions {
		if j := submission.Current(); submission.Problem == p.ID && s.Counts(submission) &&
			!submission.IsOverruled() && p.isNewerThan(j) && j.Ended.After(keptUntil) {
			count++
		}
	}
	return count
}

// isNewerThan reports whether the problem has changed since a judgement, which may be nil.
func (p *Problem) isNewerThan(j *store.Judgement) bool {
	return j != nil && p.Held == nil && j.Edition != p.Edition
}

// KeepVerdicts lets a problem's outdated verdicts stand, until the problem changes again.
func (c *Contest) KeepVerdicts(actor store.Account, id string) error {
	return c.change(func(e *edit) error {
		p := e.Problem(id)
		if p == nil {
			return refusal.Newf(refusal.NotFound, "there is no problem %q", id)
		}
		count := e.Outdated(p)
		if count == 0 {
			return refusal.Newf(refusal.Conflict, "problem %s has no verdict from before its last change", p.Label)
		}
		kept := store.KeptVerdicts{Problem: id, Edition: p.Edition, At: e.Now}
		e.Kept = append(e.Kept, kept)
		e.Tx.AddKeptVerdicts(kept)
		e.LogAction(actor, "kept the verdicts on problem %s from before its last change (%d)", id, count)
		return nil
	})
}
