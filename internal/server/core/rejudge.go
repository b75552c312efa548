package core

import (
	"slices"

	"github.com/onlinejudge/onlinejudge/internal/server/queue"
	"github.com/onlinejudge/onlinejudge/internal/server/refusal"
	"github.com/onlinejudge/onlinejudge/internal/server/store"
	"github.com/onlinejudge/onlinejudge/problems"
)

// StartRejudge queues the submissions, and returns the rejudge's id. They must be in order, and in no open rejudge.
// No verdict changes until it is applied.
func (e *Edit[S]) StartRejudge(actor store.Account, subject string, submissions []int) int {
	next := e.Next.Common()
	rejudge := store.Rejudge{
		ID: len(next.Rejudges) + 1, At: e.Now, Actor: actor.Username,
		Subject: subject, Status: store.Undecided, Submissions: submissions,
	}
	var tasks []*queue.Task
	for _, id := range submissions {
		tasks = append(tasks, newTask(next.Submission(id), rejudge.ID))
	}
	e.enqueue(tasks...)
	next.Rejudges = append(next.Rejudges, rejudge)
	e.Tx.AddRejudge(rejudge)
	e.LogAction(actor, "started %s %d of %s", e.server.words.Rejudge, rejudge.ID, subject)
	return rejudge.ID
}

// OpenRejudgeOf returns the id of the undecided rejudge that has the submission, or 0.
func (b *Base) OpenRejudgeOf(submission int) int {
	for _, rejudge := range b.Rejudges {
		if _, found := slices.BinarySearch(rejudge.Submissions, submission); found &&
			rejudge.Status == store.Undecided {
			return rejudge.ID
		}
	}
	return 0
}

// Editions returns the current edition of a submission's problem, or "" while that cannot be judged. exists is false
// for a problem that is gone, whose submissions no rejudge waits for.
type Editions func(problem string) (edition string, exists bool)

// Progress is what keeps a rejudge from being applied.
type Progress struct {
	// Waiting counts the submissions that have no new verdict yet.
	Waiting int
	// Stale counts the new verdicts that a problem's change has since outdated.
	Stale int
}

// ProgressOf returns the progress of a rejudge, which must exist.
func (b *Base) ProgressOf(rejudge int, editions Editions) (p Progress) {
	for _, id := range b.Rejudges[rejudge-1].Submissions {
		submission := b.Submission(id)
		result := submission.Result(rejudge)
		switch edition, exists := editions(submission.Problem); {
		case !exists:
		case result == nil:
			p.Waiting++
		case edition != "" && result.Edition != edition:
			p.Stale++
		}
	}
	return p
}

// VerdictBefore returns the judgement that a rejudge replaces: the current one while the rejudge is open, and
// otherwise the one that was current before it.
func (b *Base) VerdictBefore(submission *store.Submission, rejudge int) *store.Judgement {
	if b.Rejudges[rejudge-1].Status == store.Undecided {
		return submission.Judged()
	}
	for _, earlier := range slices.Backward(b.Rejudges[:rejudge-1]) {
		if j := submission.Result(earlier.ID); earlier.Status == store.Applied && j != nil && j.Verdict != problems.JE {
			return j
		}
	}
	return submission.Result(0)
}

// ApplyResult makes the result of a rejudge the current verdict, unless it is a judge error.
func ApplyResult(s *store.Submission, rejudge int) {
	if result := s.Result(rejudge); result != nil && result.Verdict != problems.JE {
		s.SetJudged(result.Attempt)
	}
}

// DecideRejudge applies a rejudge that has finished, all at once, or discards one.
func (e *Edit[S]) DecideRejudge(actor store.Account, id int, status store.RejudgeStatus, editions Editions) error {
	next := e.Next.Common()
	word := e.server.words.Rejudge
	if id < 1 || id > len(next.Rejudges) {
		return refusal.New(refusal.NotFound, "there is no such "+word)
	}
	rejudge := next.Rejudges[id-1]
	switch progress := next.ProgressOf(id, editions); {
	case rejudge.Status != store.Undecided:
		return refusal.Newf(refusal.Conflict, "%s %d is already %s", word, id, rejudge.Status)
	case status == store.Applied && progress.Stale > 0:
		return refusal.Newf(refusal.Conflict,
			"%s %d has verdicts from before a problem last changed; discard it, and %s again", word, id, word)
	case status == store.Applied && progress.Waiting > 0:
		return refusal.Newf(refusal.Conflict, "%d submissions of %s %d have no new verdict yet; wait for them",
			progress.Waiting, word, id)
	case status == store.Applied:
		for _, submission := range rejudge.Submissions {
			e.UpdateSubmission(submission, func(s *store.Submission) { ApplyResult(s, id) })
		}
	}
	rejudge.Status = status
	next.Rejudges = slices.Clone(next.Rejudges)
	next.Rejudges[id-1] = rejudge
	e.Tx.DecideRejudge(rejudge)
	e.LogAction(actor, "%s %s %d", status, word, id)
	e.AfterCommit(func() { e.server.Queue.DropRejudge(id) })
	return nil
}
