package course

// This file looks for small failing inputs. A search takes seconds, so it starts only when someone looks at the
// result, and runs only on judges that hand-ins leave idle. Before a deadline it may wait for long.

import (
	"context"
	"sync"
	"time"

	"github.com/onlinejudge/onlinejudge/internal/course/marking"
	"github.com/onlinejudge/onlinejudge/internal/course/marks"
	"github.com/onlinejudge/onlinejudge/internal/server/core"
	"github.com/onlinejudge/onlinejudge/internal/server/queue"
	"github.com/onlinejudge/onlinejudge/internal/server/store"
	"github.com/onlinejudge/onlinejudge/judge"
)

// lazyExplainer holds a problem's explainer from its first use.
type lazyExplainer struct {
	// key changes with the tests and the reference.
	key string

	mu        sync.Mutex
	explainer *marking.Explainer
	err       error
}

func (l *lazyExplainer) get(ctx context.Context, part *Part, engine *judge.Engine) (*marking.Explainer, error) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.explainer == nil && l.err == nil {
		explainer, err := part.NewExplainer(ctx, engine)
		if ctx.Err() != nil {
			return nil, ctx.Err()
		}
		l.explainer = explainer
		l.err = err
	}
	return l.explainer, l.err
}

// counterexample returns what the search for a submission has found. If none has ended, it queues one.
func (c *Course) counterexample(
	ctx context.Context, s *State, id int, report *judge.Report,
) (found *marks.Counterexample, isSearching bool, err error) {
	submission := s.Submission(id)
	a, part := s.partOf(submission)
	if c.NoCounterexamples || !a.Rules.WantsCounterexamples() || !part.CanExplain(report) {
		return nil, false, nil
	}
	found, hasEnded, err := c.DB.Counterexample(ctx, id, part.explainer.key)
	if hasEnded || err != nil {
		return found, false, err
	}
	if _, isQueued := c.searches.LoadOrStore(id, true); !isQueued {
		c.Queue.Add(&queue.Task{
			Priority: queue.Try, Submission: id, Team: submission.Team, Language: submission.Language, Queued: time.Now(),
		})
	}
	return nil, true, nil
}

// search implements [core.Work.Try]. A search that fails is stored as one that found nothing.
func (c *Course) search(ctx context.Context, t *queue.Task) (retry time.Time) {
	submission := c.State().Submission(t.Submission)
	if _, part := c.State().partOf(submission); part != nil && part.Held == nil {
		found, err := c.find(ctx, part, submission)
		if ctx.Err() != nil {
			return time.Now().Add(core.StoppedDelay)
		}
		if err != nil && marking.IsWorthWarning(part.Source, err) {
			c.Log.Warn("cannot look for a small failing input", "problem", submission.Problem, "error", err)
		}
		c.WriteOrLog("a small failing input", func(tx *store.Tx) {
			tx.PutCounterexample(submission.ID, part.explainer.key, found)
		})
	}
	c.searches.Delete(t.Submission)
	return time.Time{}
}

func (c *Course) find(ctx context.Context, part *Part, submission *store.Submission) (*marks.Counterexample, error) {
	explainer, err := part.explainer.get(ctx, part, c.Engine)
	if err != nil {
		return nil, err
	}
	program, report, err := c.readJudged(ctx, judgementID{submission.ID, submission.CurrentAttempt})
	if err != nil {
		return nil, err
	}
	return explainer.Find(ctx, program, report)
}
