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
	"sync"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/onlinejudge/onlinejudge/internal/course/marks"
	"github.com/onlinejudge/onlinejudge/internal/judging/intake"
	"github.com/onlinejudge/onlinejudge/internal/judging/outcome"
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
	// Workers, unless nil, judge in the place of Engine.
	Workers    Workers
	Download   *intake.Download
	Problems   []*problems.Problem
	Assignment *Assignment
	// Encoding is the one that the engine was given.
	Encoding string
	// OnProgress, unless nil, is called one call at a time.
	OnProgress func(stage Stage, done, total int)

	parts []*part
	store *store

	learnExtensions sync.Once
	extensions      []string

	mu    sync.Mutex
	tally Tally
}

// Workers is a [judge.Judger] whose capacity changes as machines come and go.
type Workers interface {
	judge.Judger
	// Capacity is how many jobs keep it busy; for "", in any language.
	Capacity(language string) int
	// Fingerprint changes with the workers' settings. It cannot tell of their toolchains.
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

// Mark judges the class. One student's trouble is that student's status, and no error.
func (s *Session) Mark(ctx context.Context, out *Folder) (*marks.Class, error) {
	s.store = out.store
	class := &marks.Class{Version: marks.Version, Title: s.Assignment.Title, Layout: s.Download.Layout, Warnings: s.warnings()}
	s.progress(Preparing, 0, 0)
	for _, problem := range s.Problems {
		p, err := s.newPart(ctx, problem)
		if err != nil {
			return nil, err
		}
		s.parts, class.Problems = append(s.parts, p), append(class.Problems, p.Problem)
		class.MaxTotal = round(class.MaxTotal + p.Points)
		class.Warnings = append(class.Warnings, s.checkReference(ctx, p)...)
	}
	class.Students = make([]marks.Student, len(s.Download.Students))
	err := s.forEach(ctx, Judging, len(class.Students), func(ctx context.Context, i int) (err error) {
		class.Students[i], err = s.markStudent(ctx, s.Download.Students[i])
		return err
	})
	namePages(class.Students)
	return class, err
}

func (s *Session) markStudent(ctx context.Context, upload intake.Student) (marks.Student, error) {
	student := marks.Student{ID: upload.ID, Name: upload.Name, Submitted: upload.Submitted}
	var found []Found
	found, student.Notes = s.Find(upload)
	for i, p := range s.parts {
		work, err := s.markWork(ctx, p, found[i])
		if err != nil {
			return student, err
		}
		student.Work = append(student.Work, work)
	}
	s.Assignment.settle(&student, s.Assignment.lateSteps(upload))
	return student, nil
}

func (s *Session) markWork(ctx context.Context, p *part, found Found) (marks.Work, error) {
	work := marks.Work{Problem: p.ID, Status: found.Status, Reason: found.Reason}
	if found.Status != marks.Graded {
		return work, nil
	}
	program, err := found.program()
	if err != nil {
		work.Status, work.Reason = marks.NeedsAttention, fmt.Sprintf("%v; ask the student for the file again", err)
		return work, nil
	}
	work.Source = found.source
	record, err := s.judge(ctx, p, program)
	switch {
	case ctx.Err() != nil:
		return work, ctx.Err()
	case errors.Is(err, errStore):
		return work, err
	case errors.Is(err, judge.ErrInvalid):
		work.Status, work.Reason = marks.NeedsAttention, err.Error()
	case err != nil:
		s.count(func(t *Tally) { t.JudgeFailures++ })
		work.Status, work.Reason = marks.NeedsAttention, fmt.Sprintf("the judge failed: %v; mend that and grade again", err)
	default:
		points := p.points(record.Report)
		work.Report, work.Points = &record.Report, &points
	}
	return work, nil
}

// checkReference warns of a problem on which a right program would lose marks.
func (s *Session) checkReference(ctx context.Context, p *part) []string {
	if p.source.Reference == nil {
		return nil
	}
	var report judge.Report
	record, err := s.judge(ctx, p, *p.source.Reference)
	if err == nil {
		report = record.Report
	}
	if warning := outcome.ReferenceWarning(p.ID, report, err); warning != "" && ctx.Err() == nil {
		return []string{warning}
	}
	return nil
}

func (s *Session) forEach(ctx context.Context, stage Stage, n int, work func(context.Context, int) error) error {
	group, groupCtx := errgroup.WithContext(ctx)
	running, freed := 0, make(chan struct{}, n)
	var mu sync.Mutex
	done := 0
	s.progress(stage, 0, n)
	for i := 0; i < n && groupCtx.Err() == nil; i++ {
		for running >= s.width(stage) {
			select {
			case <-freed:
				running--
			case <-time.After(100 * time.Millisecond): // A worker may have joined.
			}
		}
		running++
		group.Go(func() error {
			defer func() { freed <- struct{}{} }()
			err := work(groupCtx, i)
			mu.Lock()
			defer mu.Unlock()
			done++
			s.progress(stage, done, n)
			return err
		})
	}
	if err := group.Wait(); err != nil {
		return err
	}
	return ctx.Err()
}

// width is how many students are in hand at once. A few more than there are
// slots keep those busy while files are read and written.
func (s *Session) width(stage Stage) int {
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
