// Package grade marks a class: it judges each student's upload, applies the
// assignment's rules, and writes the gradebooks and the feedback.
//
// Each result is stored as it comes, so a run that is killed resumes, and a
// second run does only what has changed.
package grade

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"sync"

	"github.com/onlinejudge/onlinejudge/internal/course/assignment"
	"github.com/onlinejudge/onlinejudge/internal/course/marking"
	"github.com/onlinejudge/onlinejudge/internal/course/marks"
	"github.com/onlinejudge/onlinejudge/internal/judging/intake"
	"github.com/onlinejudge/onlinejudge/internal/judging/outcome"
	"github.com/onlinejudge/onlinejudge/internal/parallel"
	"github.com/onlinejudge/onlinejudge/judge"
	"github.com/onlinejudge/onlinejudge/problems"
)

// Stage is a part of the work, for a progress display.
type Stage string

// The stages, in order.
const (
	Preparing  Stage = "preparing the tests"
	Judging    Stage = "grading"
	Explaining Stage = "finding small failing inputs"
	Writing    Stage = "writing pages"
)

// Session is the grading of one class.
type Session struct {
	Engine *judge.Engine
	// Workers, unless nil, judge instead of Engine.
	Workers    Workers
	Download   *intake.Download
	Problems   []*problems.Problem
	Assignment *assignment.Assignment
	// MarksFile is the sheet of hand marks. If it is empty, the output folder's own is used.
	MarksFile string
	// Reveal shows students every test in full.
	Reveal bool
	// Encoding is the one that the engine was given.
	Encoding string
	// OnProgress, unless nil, is never called concurrently.
	OnProgress func(stage Stage, done, total int)

	parts []*part
	store *store

	mu    sync.Mutex
	tally Tally
}

// Workers is a [judge.Judger] whose capacity changes as machines come and go.
type Workers interface {
	judge.Judger
	// Capacity is how many jobs keep it busy; for "", in any language.
	Capacity(language string) int
	// Fingerprint changes with the workers' settings. It does not cover their toolchains.
	Fingerprint() string
}

// Tally counts the work of a session.
type Tally struct {
	// Run and Reused count tests.
	Run    int `json:"tests_run"`
	Reused int `json:"tests_reused"`
	// JudgeFailures counts the programs that need attention through the judge's own fault.
	JudgeFailures int `json:"judge_failures"`
}

// Tally is what has been done so far.
func (s *Session) Tally() Tally {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.tally
}

func (s *Session) count(add func(*Tally)) {
	s.mu.Lock()
	defer s.mu.Unlock()
	add(&s.tally)
}

// Mark judges the class. A failure that concerns one student sets that student's status, and is not returned.
func (s *Session) Mark(ctx context.Context, out *Folder) (*marks.Class, error) {
	s.store = out.store
	warnings := s.warnings()
	var parts []*marking.Part
	s.progress(Preparing, 0, 0)
	for _, problem := range s.Problems {
		problem, warning := s.Engine.WithUsableReference(ctx, problem)
		if warning != "" {
			warnings = append(warnings, warning)
		}
		p, err := s.newPart(ctx, problem)
		if err != nil {
			return nil, err
		}
		s.parts = append(s.parts, p)
		parts = append(parts, p.Part)
		warnings = slices.Concat(warnings, outcome.SkippedWarnings(p.Job), s.checkReference(ctx, p))
	}
	class := marking.NewClass(s.Assignment, parts)
	class.Layout = s.Download.Layout
	class.Warnings = warnings
	class.Students = make([]marks.Student, len(s.Download.Students))
	order, locks := judgingOrder(s.Download.Students)
	err := s.forEach(ctx, Judging, len(order), func(ctx context.Context, turn int) (err error) {
		i := order[turn]
		if lock := locks[s.Download.Students[i].Group]; lock != nil {
			lock.Lock()
			defer lock.Unlock()
		}
		class.Students[i], err = s.markStudent(ctx, s.Download.Students[i])
		return err
	})
	if err != nil {
		return class, err
	}
	for i, p := range s.parts {
		class.Warnings = append(class.Warnings, p.FlagSetUpFaults(class.Students, i)...)
	}
	namePages(class.Students)
	return class, s.setTotals(class, out)
}

func newStudent(sent intake.Student) marks.Student {
	return marks.Student{ID: sent.ID, Name: sent.Name, Group: sent.Group, Submitted: sent.Submitted}
}

func (s *Session) markStudent(ctx context.Context, sent intake.Student) (marks.Student, error) {
	student := newStudent(sent)
	var found []Found
	found, student.Notes = s.Find(sent)
	for i, p := range s.parts {
		work, err := s.markWork(ctx, p, found[i])
		if err != nil {
			return student, err
		}
		student.Work = append(student.Work, work)
	}
	return student, nil
}

func (s *Session) markWork(ctx context.Context, p *part, found Found) (marks.Work, error) {
	work := marks.Work{Problem: p.ID, Status: found.Status, Reason: found.Reason}
	if found.Status != marks.Graded {
		return work, nil
	}
	program, err := found.choice.Program()
	if err != nil {
		work.Status = marks.NeedsAttention
		work.Reason = fmt.Sprintf("%v; ask the student for the file again", err)
		return work, nil
	}
	record, err := s.judge(ctx, p, program)
	switch {
	case ctx.Err() != nil:
		return work, ctx.Err()
	case errors.Is(err, errStore):
		return work, err
	case errors.Is(err, judge.ErrInvalid):
		work.Status = marks.NeedsAttention
		work.Reason = err.Error()
	case err != nil:
		s.count(func(t *Tally) { t.JudgeFailures++ })
		work.Status = marks.NeedsAttention
		work.Reason = fmt.Sprintf("the judge failed: %v; mend that and grade again", err)
	default:
		work = p.Mark(program, found.choice.Notes, record.Report)
	}
	work.Source = found.source
	return work, nil
}

// checkReference warns of a problem on which a right program would lose marks.
func (s *Session) checkReference(ctx context.Context, p *part) []string {
	if p.Source.Reference == nil {
		return nil
	}
	var report judge.Report
	record, err := s.judge(ctx, p, *p.Source.Reference)
	if err == nil {
		report = record.Report
	}
	if warning := outcome.ReferenceWarning(p.ID, report, err); warning != "" && ctx.Err() == nil {
		return []string{warning}
	}
	return nil
}

// forEach does n items of a stage in parallel, and reports the progress.
func (s *Session) forEach(ctx context.Context, stage Stage, n int, work parallel.Work) error {
	progress := parallel.NewProgress(0, func(done int) { s.progress(stage, done, n) })
	limit := func() int { return s.concurrency(stage) }
	return parallel.ForEachUpTo(ctx, limit, n, func(ctx context.Context, i int) error {
		defer progress.Update(func(done *int) { *done++ })
		return work(ctx, i)
	})
}

// concurrency is how many students are worked on at once. It is a little above the number of
// judging slots, so that those stay busy while files are read and written.
func (s *Session) concurrency(stage Stage) int {
	slots := s.Engine.Jobs()
	if s.Workers != nil && stage == Judging {
		slots = s.Workers.Capacity("")
	}
	return slots + slots/4 + 1
}

func (s *Session) progress(stage Stage, done, total int) {
	if s.OnProgress != nil {
		s.OnProgress(stage, done, total)
	}
}
