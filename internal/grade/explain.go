package grade

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/onlinejudge/onlinejudge/internal/authoring/stress"
	"github.com/onlinejudge/onlinejudge/internal/course/marks"
	"github.com/onlinejudge/onlinejudge/judge"
	"github.com/onlinejudge/onlinejudge/problems"
)

// The search for one student is short, as a class has many.
const (
	searchRuns = 1500
	searchTime = 3 * time.Second
	shrinkTime = 3 * time.Second
	// maxShared is how many earlier findings are tried first. Students make the same mistakes.
	maxShared = 12
	// maxExample is the length of the longest input that is worth showing.
	maxExample = 4 << 10
)

// explainer finds counterexamples for one problem.
type explainer struct {
	arena  *stress.Tester
	source stress.Source
	key    string

	mu     sync.Mutex
	shared []*stress.Failure // shortest first
}

// Explain gives each program that is wrong or crashes a small input on which it
// does, where the problem has a format and a reference. It changes no mark.
func (s *Session) Explain(ctx context.Context, class *marks.Class) error {
	for i, p := range s.parts {
		var failing []int
		for n, student := range class.Students {
			if report := student.Work[i].Report; report != nil && slices.ContainsFunc(report.Tests, isMistake) {
				failing = append(failing, n)
			}
		}
		if len(failing) == 0 || p.source.Format == nil || p.source.Reference == nil || p.job.Interactor != nil {
			continue
		}
		e, err := s.newExplainer(ctx, p)
		if err == nil {
			err = s.forEach(ctx, Explaining, len(failing), func(ctx context.Context, n int) (err error) {
				found, _ := s.Find(s.Download.Students[failing[n]])
				class.Students[failing[n]].Work[i].Counterexample, err = s.explain(ctx, p, e, found[i])
				return err
			})
		}
		if ctx.Err() != nil {
			return ctx.Err()
		}
		if err != nil {
			class.Warnings = append(class.Warnings, fmt.Sprintf("not every page on %s has a small failing input: %v", p.ID, err))
		}
	}
	return nil
}

func isMistake(test judge.TestResult) bool {
	return test.Verdict == problems.WA || test.Verdict == problems.RTE
}

func (s *Session) newExplainer(ctx context.Context, p *part) (*explainer, error) {
	arena, err := stress.NewTester(ctx, s.Engine, p.source)
	if err != nil {
		return nil, err
	}
	arena.Check = stress.InputCheckOf(s.Engine, p.source)
	source := fresh{stress.FromFormat(p.source.Format), map[string]bool{}}
	for _, test := range p.job.Tests {
		if !test.Sample { // A large one has no Data, and is too long to be shown anyway.
			source.hidden[wordsOf(test.Input.Data)] = true
		}
	}
	// A generated input stands for the format in the key.
	sample, err := p.source.Format.Generate(0, 0.5)
	return &explainer{arena: arena, source: source, key: keyOf([]string{p.jobKey, string(sample)}, p.source.Reference)}, err
}

func (s *Session) explain(ctx context.Context, p *part, e *explainer, found Found) (*marks.Counterexample, error) {
	program, err := found.choice.Program()
	if err != nil {
		return nil, err
	}
	r, err := s.recordOf(p, program)
	if err != nil || r.SearchKey == e.key {
		return r.Counterexample, err
	}
	f, err := e.search(ctx, program)
	if err != nil {
		return nil, err
	}
	if r.SearchKey, r.Counterexample = e.key, nil; f != nil && len(f.Input) <= maxExample {
		r.Counterexample = &marks.Counterexample{
			Verdict: f.Test.Verdict, Message: f.Test.Message, Input: excerpt(f.Input), Answer: excerpt(f.Answer), Output: excerpt(f.Output),
		}
	}
	return r.Counterexample, s.store.save(r)
}

func excerpt(data []byte) string {
	if len(data) > maxExample {
		data = append(data[:maxExample:maxExample], "…"...)
	}
	return strings.ToValidUTF8(string(data), "\uFFFD")
}

func (e *explainer) search(ctx context.Context, program problems.Program) (*stress.Failure, error) {
	arena := *e.arena
	contender := stress.Candidate{Program: program, Excused: []problems.Verdict{problems.TLE, problems.MLE, problems.OLE}}
	arena.Candidates = []stress.Candidate{contender}
	e.mu.Lock()
	shared := slices.Clone(e.shared)
	e.mu.Unlock()
	for _, earlier := range shared {
		f, err := arena.Judge(ctx, contender, earlier.Input, earlier.Answer, 1)
		if err != nil || f != nil && !isMistake(f.Test) {
			return nil, err
		}
		if f != nil {
			return f, nil
		}
	}
	result, err := stress.Search{Tester: &arena, Source: e.source, Runs: searchRuns, Duration: searchTime, ShrinkTime: shrinkTime, Workers: 1}.Run(ctx)
	switch f := result.Failure; {
	case err != nil || f == nil || f.Kind == stress.Flaky && f.Program.Name == program.Name:
		return nil, err
	case f.Kind != stress.Wrong:
		return nil, errors.New(`the problem's own reference or format is at fault; run "judge stress" on it`)
	case !result.Unfinished:
		e.share(f)
	}
	return result.Failure, nil
}

func (e *explainer) share(f *stress.Failure) {
	e.mu.Lock()
	defer e.mu.Unlock()
	e.shared = append(e.shared, f)
	slices.SortStableFunc(e.shared, func(a, b *stress.Failure) int { return len(a.Input) - len(b.Input) })
	e.shared = e.shared[:min(len(e.shared), maxShared)]
}

func wordsOf(input []byte) string { return strings.Join(strings.Fields(string(input)), " ") }

// fresh is a source that never gives a hidden test away.
type fresh struct {
	stress.Source
	hidden map[string]bool
}

func (f fresh) Case(ctx context.Context, seed uint64, n int) (stress.Case, error) {
	const tries = 100
	for try := range tries {
		if c, err := f.Source.Case(ctx, seed+uint64(try), n+try*try); err != nil || !f.hidden[wordsOf(c.Input)] {
			return c, err
		}
	}
	return stress.Case{}, errors.New("the hidden tests hold nearly every input that there is")
}

func (f fresh) Shrink(ctx context.Context, failing stress.Case, fails func([]byte) (bool, error)) error {
	return f.Source.Shrink(ctx, failing, func(input []byte) (bool, error) {
		if f.hidden[wordsOf(input)] {
			return false, nil
		}
		return fails(input)
	})
}
