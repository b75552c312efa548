package course

// This file judges programs again after their tests have changed. A regrade is a rejudge whose subject is the
// assignment's id. It touches no hand mark or comment.

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/onlinejudge/onlinejudge/internal/course/assignment"
	"github.com/onlinejudge/onlinejudge/internal/course/marks"
	"github.com/onlinejudge/onlinejudge/internal/server/core"
	"github.com/onlinejudge/onlinejudge/internal/server/refusal"
	"github.com/onlinejudge/onlinejudge/internal/server/store"
	"github.com/onlinejudge/onlinejudge/problems"
)

// OpenRegrade returns the id of the assignment's undecided regrade, or 0.
func (s *State) OpenRegrade(a *Assignment) int {
	for _, rejudge := range s.Rejudges {
		if rejudge.Subject == a.ID && rejudge.Status == store.Undecided {
			return rejudge.ID
		}
	}
	return 0
}

// Regrade reloads an assignment, and has the programs judged again that can give a mark and whose result is
// outdated or a failure of the judge. With all, it takes the others too. No mark changes until the regrade is
// applied, unless the reload itself changes the points or the deadline.
func (c *Course) Regrade(ctx context.Context, v View, assignmentID string, all bool) error {
	if err := c.Reload(ctx, v, cmp.Or(assignmentID, "?")); err != nil {
		return err
	}
	return c.Change(func(e *edit) error {
		a := e.Next.Assignment(assignmentID)
		if a == nil || a.Broken != nil || e.Next.OpenRegrade(a) != 0 {
			return refusal.New(refusal.Conflict, "a regrade is undecided; apply or discard that first")
		}
		picked := e.Next.toRegrade(a, all)
		if len(picked) == 0 {
			return refusal.New(refusal.Invalid, "the assignment is reloaded, and there is nothing to regrade: "+
				"every result that counts is from the present tests")
		}
		e.StartRejudge(v.Viewer, a.ID, picked)
		return nil
	})
}

// toRegrade lists submissions in order.
func (s *State) toRegrade(a *Assignment, all bool) (picked []int) {
	for _, student := range s.Students {
		for _, attempt := range s.attemptsOf(a, s.rulesFor(a, student), student.Username) {
			if !attempt.Counts && a.Rules.Counting() != assignment.Best {
				continue
			}
			for _, program := range attempt.Programs {
				if part := a.Part(program.Problem); part != nil && (all || !s.isWorthKeeping(part, program.Submission)) {
					picked = append(picked, program.Submission)
				}
			}
		}
	}
	slices.Sort(picked)
	return slices.Compact(picked)
}

// editionOf implements [core.Editions].
func (s *State) editionOf(key string) (edition string, exists bool) {
	if _, part := s.partOf(&store.Submission{Problem: key}); part != nil {
		return part.JobKey, true
	}
	return "", false
}

// Preview is what an undecided regrade has found so far.
type Preview struct {
	store.Rejudge
	// It can be applied once both counts in Progress are 0.
	core.Progress
	// Failures are the causes of the judge's failures, each once. Those programs keep their old results.
	Failures []string
	// Changes are the students whose marks would change, in the order of the class.
	Changes []Change
	// Warnings are those that the class would have.
	Warnings []string
}

// Change is a student before and after a regrade, with the hand marks, the penalty and the adjustments.
// [PointsOf] gives their points.
type Change struct{ Before, After marks.Student }

// Preview compares the marks as they are with what the assignment's undecided regrade would make them.
func (c *Course) Preview(ctx context.Context, v View, a *Assignment) (Preview, error) {
	before, err := c.Class(ctx, v, a)
	if err != nil {
		return Preview{}, err
	}
	id := v.OpenRegrade(a)
	if id == 0 {
		return Preview{}, refusal.New(refusal.NotFound, "no regrade of this assignment is undecided")
	}
	p := Preview{Rejudge: v.Rejudges[id-1], Progress: v.ProgressOf(id, v.editionOf)}
	applied := v.Successor()
	applied.Submissions = slices.Clone(applied.Submissions)
	applied.copyBook(a.ID)
	for _, number := range p.Submissions {
		changed := *v.Submission(number)
		core.ApplyResult(&changed, id)
		applied.Submissions[number-1] = &changed
		if j := changed.Result(id); j != nil && j.Verdict == problems.JE && !slices.Contains(p.Failures, j.Failure) {
			p.Failures = append(p.Failures, j.Failure)
		}
	}
	after, err := c.classOf(ctx, applied, a)
	if err != nil {
		return p, err
	}
	p.Warnings = after.Warnings
	for i, student := range before.Students {
		sameWork := func(x, y marks.Work) bool { return x.Status == y.Status && SamePoints(x.Points, y.Points) }
		if next := after.Students[i]; !SamePoints(PointsOf(student), PointsOf(next)) ||
			!slices.EqualFunc(student.Work, next.Work, sameWork) {
			p.Changes = append(p.Changes, Change{student, next})
		}
	}
	return p, nil
}

// DecideRegrade applies a regrade that has finished, all at once, or discards one. id is the one that the teacher
// was shown.
func (c *Course) DecideRegrade(ctx context.Context, v View, a *Assignment, id int, status store.RejudgeStatus) error {
	if err := v.CheckTeacher(); err != nil {
		return err
	}
	if id < 1 || id > len(v.Rejudges) || v.Rejudges[id-1].Subject != a.ID {
		return refusal.New(refusal.NotFound, "this assignment has no such regrade")
	}
	return c.changeMarks(ctx, v.Viewer, a.ID, "", func(e *edit) (string, error) {
		return fmt.Sprintf("%s regrade %d", status, id), e.DecideRejudge(v.Viewer, id, status, e.Next.editionOf)
	})
}
