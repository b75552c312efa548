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
	"github.com/onlinejudge/onlinejudge/internal/judging/validate"
	"github.com/onlinejudge/onlinejudge/judge"
	"github.com/onlinejudge/onlinejudge/problems"
)

// The search for one student is short, as a class has many.
const (
	searchRuns = 1500
	searchTime = 3 * time.Second
	shrinkTime = 3 * time.Second
	// maxRemembered is how many earlier findings are tried first. Students make the same mistakes.
	maxRemembered = 12
	// maxExample is the length of the longest input that is worth showing.
	maxExample = 4 << 10
)

// explainer finds counterexamples for one problem.
type explainer struct {
	tester *stress.Tester
	source stress.Source
	key    string
	// isInferred says that the inputs come from the tests, not from a format.
	isInferred bool
	// warnings name the validators that were left out.
	warnings []string

	mu      sync.Mutex
	earlier []*stress.Failure // shortest first
}

// Explain gives each program that is wrong or crashes a small input on which it
// does, where the problem has a reference. It changes no mark.
func (s *Session) Explain(ctx context.Context, class *marks.Class) error {
	for i, p := range s.parts {
		var failing []int
		for n, student := range class.Students {
			report := student.Work[i].Report
			if report != nil && slices.ContainsFunc(report.Tests, isWrongOrCrash) {
				failing = append(failing, n)
			}
		}
		if len(failing) == 0 || p.source.Reference == nil || p.job.Interactor != nil || p.job.Passes > 0 {
			continue
		}
		e, err := s.newExplainer(ctx, p)
		if err == nil {
			for _, warning := range e.warnings {
				class.Warnings = append(class.Warnings, fmt.Sprintf("in the search for small failing inputs of %s, %s",
					p.ID, warning))
			}
			err = s.forEach(ctx, Explaining, len(failing), func(ctx context.Context, n int) (err error) {
				found, _ := s.Find(s.Download.Students[failing[n]])
				class.Students[failing[n]].Work[i].Counterexample, err = s.explain(ctx, p, e, found[i])
				return err
			})
		}
		if ctx.Err() != nil {
			return ctx.Err()
		}
		if err != nil && isWorthWarning(p.source, err) {
			class.Warnings = append(class.Warnings, fmt.Sprintf("not every page on %s has a small failing input: %v",
				p.ID, err))
		}
	}
	return nil
}

// isWorthWarning reports whether the teacher can have expected counterexamples despite the error. Many problems
// have tests from which no new input follows.
func isWorthWarning(problem *problems.Problem, err error) bool {
	if problem.Format == nil && !stress.UsesCalls(problem) {
		return !errors.Is(err, stress.ErrCannotStress) && !errors.Is(err, errAllHidden)
	}
	return !errors.Is(err, stress.ErrNoNewCall)
}

func isWrongOrCrash(test judge.TestResult) bool {
	return test.Verdict == problems.WA || test.Verdict == problems.RTE
}

func (s *Session) newExplainer(ctx context.Context, p *part) (*explainer, error) {
	problem := *p.source
	problem.Limits = p.job.Limits
	tester, err := stress.NewTester(ctx, s.Engine, &problem)
	if err != nil {
		return nil, err
	}
	rules, err := validate.NewRules(ctx, s.Engine, &problem, "")
	if err != nil {
		return nil, err
	}
	e := &explainer{tester: tester, warnings: rules.Warnings}
	if stress.UsesCalls(&problem) {
		tester.Check = rules.Refusal
		e.source, err = stress.FromCalls(tester, p.job.Tests, true)
		e.key = keyOf([]string{p.jobKey}, problem.Reference)
		return e, err
	}
	inputs, err := stress.NewSource(ctx, tester, rules, stress.ForStudents)
	if err != nil {
		return nil, err
	}
	source := withoutHidden{inputs, map[string]bool{}}
	for _, test := range p.job.Tests {
		if !test.Sample { // A large one has no Data, and is too long to be shown anyway.
			source.hidden[normalizeSpace(test.Input.Data)] = true
		}
	}
	e.source = source
	if tests, ok := inputs.(*stress.TestSource); ok {
		e.isInferred = true
		e.key = keyOf([]string{p.jobKey, tests.Fingerprint()}, problem.Reference)
		return e, nil
	}
	// The key includes a generated input, so that it changes when the format does.
	sample, err := problem.Format.Generate(0, 0.5)
	e.key = keyOf([]string{p.jobKey, string(sample)}, problem.Reference)
	return e, err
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
	f, err := e.search(ctx, program, e.sourceFor(p.job.Tests, r.Report))
	if err != nil {
		return nil, err
	}
	r.SearchKey = e.key
	r.Counterexample = nil
	if f != nil && len(f.Input) <= maxExample {
		r.Counterexample = &marks.Counterexample{
			Verdict: f.Test.Verdict, Message: f.Test.Message,
			Input: excerpt(f.Input), Answer: excerpt(f.Answer), Output: excerpt(f.Output),
			Inferred: e.isInferred,
		}
		if d := f.Test.Difference; d != nil && d.Hint != "" {
			r.Counterexample.Message += "\nHint: " + d.Hint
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

// sourceFor returns the source of inputs for one program. New calls resemble those that it failed.
func (e *explainer) sourceFor(tests []judge.Test, report judge.Report) stress.Source {
	calls, ok := e.source.(*stress.CallSource)
	if !ok {
		return e.source
	}
	return calls.Near(slices.DeleteFunc(slices.Clone(tests), func(test judge.Test) bool {
		return !slices.ContainsFunc(report.Tests, func(result judge.TestResult) bool {
			return result.Name == test.Name && isWrongOrCrash(result)
		})
	}))
}

func (e *explainer) search(
	ctx context.Context, program problems.Program, source stress.Source,
) (*stress.Failure, error) {
	tester := *e.tester
	excused := []problems.Verdict{problems.TLE, problems.MLE, problems.OLE}
	candidate := stress.Candidate{Program: program, AllowedVerdicts: excused}
	tester.Candidates = []stress.Candidate{candidate}
	e.mu.Lock()
	earlier := slices.Clone(e.earlier)
	e.mu.Unlock()
	for _, known := range earlier {
		f, err := tester.Judge(ctx, candidate, known.Input, known.Answer, 1)
		if err != nil || f != nil && !isWrongOrCrash(f.Test) {
			return nil, err
		}
		if f != nil {
			return f, nil
		}
	}
	search := stress.Search{
		Tester: &tester, Source: source, Runs: searchRuns, Duration: searchTime, ShrinkTime: shrinkTime, Workers: 1,
	}
	result, err := search.Run(ctx)
	switch f := result.Failure; {
	case err != nil || f == nil || f.Kind == stress.Flaky && f.Program.Name == program.Name:
		return nil, err
	case f.Kind != stress.Wrong:
		return nil, errors.New(`the problem's own reference or format is at fault; run "judge stress" on it`)
	case !result.Unfinished:
		e.remember(f)
	}
	return result.Failure, nil
}

// remember keeps a failing input, to be tried first on the next programs.
func (e *explainer) remember(f *stress.Failure) {
	e.mu.Lock()
	defer e.mu.Unlock()
	e.earlier = append(e.earlier, f)
	slices.SortStableFunc(e.earlier, func(a, b *stress.Failure) int { return len(a.Input) - len(b.Input) })
	e.earlier = e.earlier[:min(len(e.earlier), maxRemembered)]
}

func normalizeSpace(input []byte) string { return strings.Join(strings.Fields(string(input)), " ") }

var errAllHidden = errors.New("the hidden tests hold nearly every input that there is")

// withoutHidden is a source of inputs that skips those of the hidden tests, so that students never see them.
type withoutHidden struct {
	stress.Source
	hidden map[string]bool
}

func (f withoutHidden) Case(ctx context.Context, seed uint64, n int) (stress.Case, error) {
	const tries = 100
	for try := range tries {
		c, err := f.Source.Case(ctx, seed+uint64(try), n+try*try)
		if err != nil || !f.hidden[normalizeSpace(c.Input)] {
			return c, err
		}
	}
	return stress.Case{}, errAllHidden
}

func (f withoutHidden) Shrink(ctx context.Context, failing stress.Case, fails func([]byte) (bool, error)) error {
	return f.Source.Shrink(ctx, failing, func(input []byte) (bool, error) {
		if f.hidden[normalizeSpace(input)] {
			return false, nil
		}
		return fails(input)
	})
}
