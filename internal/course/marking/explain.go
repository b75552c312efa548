package marking

import (
	"context"
	"errors"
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

// Explainer finds counterexamples for one problem. It is safe for concurrent use.
type Explainer struct {
	// Key changes with all that a search depends on, apart from the program.
	Key string
	// Warnings name the validators that were left out.
	Warnings []string

	tests  []judge.Test
	tester *stress.Tester
	source stress.Source
	// isInferred says that the inputs come from the tests, not from a format.
	isInferred bool

	mu      sync.Mutex
	earlier []*stress.Failure // shortest first
}

// IsWorthWarning reports whether the teacher can have expected counterexamples despite the error. Many problems
// have tests from which no new input follows.
func IsWorthWarning(problem *problems.Problem, err error) bool {
	if problem.Format == nil && !stress.UsesCalls(problem) {
		return !errors.Is(err, stress.ErrCannotStress) && !errors.Is(err, errAllHidden)
	}
	return !errors.Is(err, stress.ErrNoNewCall)
}

// CanExplain reports whether to look for a counterexample: the program was wrong or crashed, and the problem has a
// reference and plain inputs.
func (p *Part) CanExplain(report *judge.Report) bool {
	return report != nil && slices.ContainsFunc(report.Tests, isWrongOrCrash) &&
		p.Source.Reference != nil && p.Job.Interactor == nil && p.Job.Passes == 0
}

func isWrongOrCrash(test judge.TestResult) bool {
	return test.Verdict == problems.WA || test.Verdict == problems.RTE
}

// NewExplainer prepares the search, which runs programs on the engine.
func (p *Part) NewExplainer(ctx context.Context, engine *judge.Engine) (*Explainer, error) {
	problem := *p.Source
	problem.Limits = p.Job.Limits
	tester, err := stress.NewTester(ctx, engine, &problem)
	if err != nil {
		return nil, err
	}
	rules, err := validate.NewRules(ctx, engine, &problem, "")
	if err != nil {
		return nil, err
	}
	e := &Explainer{tests: p.Job.Tests, tester: tester, Warnings: rules.Warnings}
	if stress.UsesCalls(&problem) {
		tester.Check = rules.Refusal
		e.source, err = stress.FromCalls(tester, p.Job.Tests, true)
		e.Key = KeyOf([]string{p.JobKey}, problem.Reference)
		return e, err
	}
	inputs, err := stress.NewSource(ctx, tester, rules, stress.ForStudents)
	if err != nil {
		return nil, err
	}
	source := withoutHidden{inputs, map[string]bool{}}
	for _, test := range p.Job.Tests {
		if !test.Sample { // A large one has no Data, and is too long to be shown anyway.
			source.hidden[normalizeSpace(test.Input.Data)] = true
		}
	}
	e.source = source
	if tests, ok := inputs.(*stress.TestSource); ok {
		e.isInferred = true
		e.Key = KeyOf([]string{p.JobKey, tests.Fingerprint()}, problem.Reference)
		return e, nil
	}
	// The key includes a generated input, so that it changes when the format does.
	sample, err := problem.Format.Generate(0, 0.5)
	e.Key = KeyOf([]string{p.JobKey, string(sample)}, problem.Reference)
	return e, err
}

// Find returns a small input on which the program of the report fails, or nil.
func (e *Explainer) Find(
	ctx context.Context, program problems.Program, report judge.Report,
) (*marks.Counterexample, error) {
	f, err := e.search(ctx, program, e.sourceFor(report))
	if err != nil || f == nil || len(f.Input) > maxExample {
		return nil, err
	}
	found := &marks.Counterexample{
		Verdict: f.Test.Verdict, Message: f.Test.Message,
		Input: excerpt(f.Input), Answer: excerpt(f.Answer), Output: excerpt(f.Output),
		Inferred: e.isInferred,
	}
	if d := f.Test.Difference; d != nil && d.Hint != "" {
		found.Message += "\nHint: " + d.Hint
	}
	return found, nil
}

func excerpt(data []byte) string {
	if len(data) > maxExample {
		data = append(data[:maxExample:maxExample], "…"...)
	}
	return strings.ToValidUTF8(string(data), "\uFFFD")
}

// sourceFor returns the source of inputs for one program. New calls resemble those that it failed.
func (e *Explainer) sourceFor(report judge.Report) stress.Source {
	calls, ok := e.source.(*stress.CallSource)
	if !ok {
		return e.source
	}
	return calls.Near(slices.DeleteFunc(slices.Clone(e.tests), func(test judge.Test) bool {
		return !slices.ContainsFunc(report.Tests, func(result judge.TestResult) bool {
			return result.Name == test.Name && isWrongOrCrash(result)
		})
	}))
}

func (e *Explainer) search(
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
func (e *Explainer) remember(f *stress.Failure) {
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
