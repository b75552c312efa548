// Package strengthen finds wrong programs that a problem's tests accept, and the fewest new tests that reject
// them.
//
// A candidate is a mutant of an accepted solution, or someone's submission. One that passes the tests is a
// survivor. A survivor is run on the witnesses, which are the inputs that other candidates have failed on, and
// then on generated inputs. One that is proven to fail is exposed, and counts as a gap in the tests.
//
// Candidates are run in parallel, but witnesses are made in the candidates' order, so a seed gives the same
// result at any parallelism.
package strengthen

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"sync"
	"time"

	"github.com/onlinejudge/onlinejudge/internal/authoring/stress"
	"github.com/onlinejudge/onlinejudge/internal/judging/validate"
	"github.com/onlinejudge/onlinejudge/internal/parallel"
	"github.com/onlinejudge/onlinejudge/judge"
	"github.com/onlinejudge/onlinejudge/problems"
)

const (
	// DefaultRuns is the usual [Study.Runs].
	DefaultRuns = 600
	// firstPassDivisor divides the runs for the first pass. Most gaps show in it.
	firstPassDivisor = 3
	// searchShare is the part of the duration after which nothing new is begun.
	searchShare = 0.9
)

// ErrCannotStrengthen marks a problem or submissions that cannot be studied as given.
var ErrCannotStrengthen = errors.New("cannot strengthen")

// Study is one measurement of a problem's tests.
type Study struct {
	Engine  *judge.Engine
	Problem *problems.Problem
	// Job is the problem, prepared.
	Job judge.Job
	// Tester and Source make new tests. With a nil Source, survivors are only listed.
	Tester *stress.Tester
	Source stress.Source
	// Rules, unless nil, are those of the Tester. If they are of one group, only its tests are studied.
	Rules *validate.Rules
	// SubtaskInputs, unless nil, returns a Tester and a Source that keep to one subtask. It needs Rules.
	SubtaskInputs func(ctx context.Context, name string) (*stress.Tester, stress.Source, error)
	// Submissions, unless nil, are the candidates, in place of mutants.
	Submissions []problems.Program
	Seed        uint64
	// Runs is how many generated inputs a survivor is tried on. A mutant in a
	// language that is slow to start gets fewer.
	Runs int
	// Duration, unless zero, bounds the work that follows the judging of the solutions themselves.
	Duration time.Duration
	// OnProgress, unless nil, is called one call at a time.
	OnProgress func(Progress)
}

// Progress is the state of a study.
type Progress struct {
	// Pass counts from 1. In it, Done of Total candidates have been dealt with.
	Pass, Done, Total int
	Gaps              int
	// Group is the subtask that is being studied, or "" for the whole problem.
	Group string
}

// run is a study under way.
type run struct {
	Study
	runner     *runner
	cases      *cases
	solutions  []*solution
	candidates []*candidate
	progress   *parallel.Progress[Progress]
	abort      context.CancelCauseFunc
	// takers are the subtasks that take new tests.
	takers []validate.Subtask

	// Only [run.makeWitness] writes these.
	notes notes
	// origins are the inputs that the witnesses were shrunk from.
	origins []*testCase

	mu        sync.Mutex
	witnesses []*testCase
}

// pass is one sweep over the candidates that are still open.
type pass struct {
	// fullLimit lets a slow mutant use its real time limit.
	fullLimit bool
	// depth is how many generated inputs a candidate has had by its end.
	depth func(*candidate) int
}

// proven is the gaps that a search has proven.
type proven struct {
	findings []Finding
	tests    []Test
	// complete is false if the search was cut short.
	complete bool
}

func newRun(s Study, abort context.CancelCauseFunc) *run {
	return &run{Study: s, runner: newRunner(s.Engine, s.Job), cases: newCases(s), abort: abort}
}

// Run returns what it knows also with an error, such as that of ctx.
func (s Study) Run(ctx context.Context) (Result, error) {
	ctx, abort := context.WithCancelCause(ctx)
	defer abort(nil)
	var takers []validate.Subtask
	if s.Rules != nil {
		var err error
		if takers, err = s.Rules.Takers(ctx); err != nil {
			return Result{}, err
		}
	}
	s.Job = s.chosenJob(takers)
	r := newRun(s, abort)
	r.takers = takers
	if err := r.listCandidates(ctx); err != nil {
		return Result{}, err
	}
	start := time.Now()
	subtasks := r.subtasksToStudy()
	duration := s.Duration
	var deadline time.Time
	if duration > 0 && len(subtasks) > 0 {
		deadline = start.Add(duration)
		duration -= time.Duration(subtaskShare * float64(duration))
	}
	found, err := r.findGaps(ctx, duration)
	r.placeTests(ctx, found.tests)
	if err == nil {
		err = r.studySubtasks(ctx, subtasks, deadline, &found)
	}
	result := r.result(found)
	result.Elapsed = time.Since(start)
	return result, cmp.Or(err, context.Cause(ctx))
}

// findGaps tests and searches the candidates for a duration, or for zero until it is done.
func (r *run) findGaps(ctx context.Context, duration time.Duration) (proven, error) {
	whole := ctx
	search := ctx
	if duration > 0 {
		var endWhole, endSearch context.CancelFunc
		whole, endWhole = context.WithTimeout(ctx, duration)
		defer endWhole()
		search, endSearch = context.WithTimeout(ctx, time.Duration(searchShare*float64(duration)))
		defer endSearch()
	}
	r.progress = parallel.NewProgress(Progress{}, func(p Progress) {
		if r.OnProgress != nil && p.Done > 0 && search.Err() == nil {
			r.OnProgress(p)
		}
	})
	for _, p := range r.passes() {
		r.runPass(whole, search, p)
	}
	complete := search.Err() == nil
	found := r.describeGaps(whole)
	found.complete = complete && whole.Err() == nil
	if i := r.notes.index(unusableInput); i >= 0 && len(found.tests) == 0 && r.cases.allRefused(search, r.Runs) {
		return found, fmt.Errorf("%w %s: no input is of use, as %s", ErrCannotStrengthen, r.Problem.ID,
			r.notes[i].text)
	}
	return found, context.Cause(ctx)
}

func (r *run) passes() []pass {
	share := func(s *candidate) int { return (r.Runs + s.cost.start - 1) / s.cost.start }
	passes := []pass{{false, func(s *candidate) int { return share(s) / firstPassDivisor }}, {true, share}}
	if r.Submissions != nil {
		passes = append(passes, pass{true, func(*candidate) int { return r.Runs }})
	}
	// The last pass only shows each survivor the witnesses that were made after its turn.
	return append(passes, pass{true, func(*candidate) int { return 0 }})
}

// runPass makes one pass over the open candidates. It starts work until search ends, and proves what it has
// found until ctx ends.
func (r *run) runPass(ctx, search context.Context, p pass) {
	var open []*candidate
	for _, s := range r.candidates {
		if s.state == untested || s.state == slow || s.isOpen() {
			open = append(open, s)
		}
	}
	r.progress.Update(func(p *Progress) { *p = Progress{Pass: p.Pass + 1, Total: len(open), Gaps: p.Gaps} })
	inOrder(ctx, r.Engine.Jobs(), len(open),
		func(i int) { r.attempt(search, open[i], func() error { return r.searchCandidate(search, open[i], p) }) },
		func(i int) {
			r.attempt(ctx, open[i], func() error { return r.makeWitness(ctx, search, open[i]) })
			r.progress.Update(func(p *Progress) {
				p.Done = i + 1
				if open[i].state == exposed {
					p.Gaps++
				}
			})
		})
}

// attempt runs work for a candidate. If the judge fails on it, as a checker may on bad output, the candidate
// becomes undecided. Errors that would affect every candidate abort the study.
func (r *run) attempt(ctx context.Context, s *candidate, work func() error) {
	if ctx.Err() != nil {
		return
	}
	switch err := work(); {
	case err == nil || ctx.Err() != nil:
	case errors.Is(err, stress.ErrCannotStress) || errors.Is(err, judge.ErrNoToolchain) ||
		errors.As(err, new(sourceError)):
		r.abort(err)
	default:
		s.state = undecided
		s.err = err
	}
}
