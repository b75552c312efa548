package web

// This file renders each problem once for each load.

import (
	"time"

	"github.com/onlinejudge/onlinejudge/internal/render/statement"
	"github.com/onlinejudge/onlinejudge/internal/server/contest"
	"github.com/onlinejudge/onlinejudge/internal/server/site"
)

func (s *Server) handoutSlot(p *contest.Problem) *site.Lazy[site.Translations] {
	return s.handouts.Slot(p, func() []*contest.Problem { return s.contest.State().Problems })
}

// handoutOf renders a problem, unless that is done. The caller must hold the problem.
func (s *Server) handoutOf(p *contest.Problem) (site.Translations, error) {
	all, err := s.handoutSlot(p).Get(func() (*site.Translations, error) {
		ctx, cancel := s.UntilClosing()
		defer cancel()
		var others []statement.Neighbour
		for _, other := range s.contest.State().Problems {
			others = append(others, statement.Neighbour{Label: other.Label, Problem: other.Source})
		}
		return site.Translate(ctx, s.contest.Engine, s.contest.Log, p.Source, p.Job, p.Label, others)
	})
	if err != nil {
		return nil, err
	}
	return *all, nil
}

// prepareHandouts renders each load of a problem before anyone asks for it, until the server closes. It prints the
// problem set ahead only before the start, when nothing is being judged.
func (s *Server) prepareHandouts() {
	const settleTime = 5 * time.Second // The jury may be reloading one problem after another.
	tick := time.NewTicker(pollInterval)
	defer tick.Stop()
	var rendered []*contest.Problem
	var printAt time.Time
	for {
		view := s.contest.View(nobody)
		for i, listed := range view.Problems {
			if i >= len(rendered) || rendered[i] != listed {
				s.prepareHandout(listed.ID)
				printAt = time.Now().Add(settleTime)
			}
		}
		rendered = view.Problems
		if !printAt.IsZero() && time.Now().After(printAt) && view.Phase() == contest.Waiting {
			printAt = time.Time{}
			s.prepareSet()
		}
		select {
		case <-s.Closing():
			return
		case <-tick.C:
		}
	}
}

func (s *Server) prepareHandout(id string) {
	p, release := s.contest.Hold(id)
	defer release()
	if _, err := s.handoutOf(p); err != nil && !isCancelled(err) {
		s.contest.Log.Error("cannot render a problem", "problem", id, "error", err)
	}
}

// statementWarning is what the jury's overview says of one problem.
type statementWarning struct {
	Problem *contest.Problem
	Texts   []string
}

// statementWarnings does not wait for a problem that is still being rendered.
func (s *Server) statementWarnings(all []*contest.Problem) (warnings []statementWarning) {
	for _, p := range all {
		warning := statementWarning{Problem: p}
		if rendered := s.handoutSlot(p).Peek(); rendered != nil {
			for _, translation := range *rendered {
				warning.Texts = append(warning.Texts, translation.Statement.Warnings...)
			}
		}
		if len(warning.Texts) > 0 {
			warnings = append(warnings, warning)
		}
	}
	return warnings
}
