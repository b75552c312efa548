package stress

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/onlinejudge/onlinejudge/internal/judging/validate"
	"github.com/onlinejudge/onlinejudge/judge"
	"github.com/onlinejudge/onlinejudge/problems"
)

// ErrCannotStress marks a problem or a program that cannot be stressed as given.
var ErrCannotStress = errors.New("cannot stress")

// Candidate is a program under test.
type Candidate struct {
	Program problems.Program
	// Excused are the verdicts that are no failure, such as TLE for a brute force.
	Excused []problems.Verdict
}

// Tester judges programs on single inputs, with the reference's output as the answer.
type Tester struct {
	Candidates []Candidate
	// Check, unless nil, says why an input is invalid, or returns "".
	Check func(ctx context.Context, input []byte) (string, error)

	engine    *judge.Engine
	reference *problems.Program
	job       judge.Job // with one test, which lacks its data
}

// NewTester takes the checker, the limits and the reference from the problem.
func NewTester(ctx context.Context, engine *judge.Engine, problem *problems.Problem) (*Tester, error) {
	if problem.Reference == nil && problem.Interactor == nil {
		return nil, fmt.Errorf("%w %s: it has no reference to give the answers; name one with --reference", ErrCannotStress, problem.ID)
	}
	bare := *problem
	if bare.Limits.Time != 0 {
		bare.Tests = nil // They are needed only to derive the limit.
	}
	job, err := engine.Prepare(ctx, &bare, nil)
	job.Groups, job.Tests = nil, []judge.Test{{Name: "stress"}}
	if last := len(problem.Tests) - 1; last >= 0 {
		job.Tests[0].CheckerArgs = problem.Tests[last].CheckerArgs
	}
	return &Tester{engine: engine, reference: problem.Reference, job: job}, err
}

// CandidatesOf returns the problem's solutions that must never be wrong, apart from
// a reference that gives the answers, with the brute forces first.
func CandidatesOf(problem *problems.Problem) (candidates []Candidate) {
	if problem.Interactor != nil && problem.Reference != nil {
		candidates = append(candidates, Candidate{Program: *problem.Reference})
	}
	for _, solution := range problem.Solutions {
		rule := solution.Expected
		switch {
		case problem.Reference != nil && solution.Program.Name == problem.Reference.Name:
		case rule.Name == "brute_force":
			excused := slices.DeleteFunc(slices.Clone(rule.Permitted), func(v problems.Verdict) bool { return v == problems.AC || v == problems.WA })
			candidates = slices.Insert(candidates, 0, Candidate{solution.Program, excused})
		case mustPass(rule):
			candidates = append(candidates, Candidate{Program: solution.Program})
		}
	}
	return candidates
}

// Accepted returns the reference, and then the other solutions that must pass every test.
func Accepted(problem *problems.Problem) (programs []problems.Program) {
	if problem.Reference != nil {
		programs = append(programs, *problem.Reference)
	}
	for _, solution := range problem.Solutions {
		if mustPass(solution.Expected) && (problem.Reference == nil || solution.Program.Name != problem.Reference.Name) {
			programs = append(programs, solution.Program)
		}
	}
	return programs
}

func mustPass(rule problems.Expectation) bool {
	return rule.Name == "accepted" || slices.Equal(rule.Permitted, []problems.Verdict{problems.AC})
}

// InputCheckOf returns a [Tester.Check] from the problem's format and validators, or nil if it has neither.
func InputCheckOf(engine *judge.Engine, problem *problems.Problem) func(context.Context, []byte) (string, error) {
	if problem.Format == nil && len(problem.Validators) == 0 {
		return nil
	}
	validators := secretValidators(problem)
	return func(ctx context.Context, input []byte) (string, error) {
		if problem.Format != nil {
			if err := problem.Format.Validate(strings.NewReader(string(input))); err != nil {
				return err.Error(), nil //nolint:nilerr // Reading a string cannot fail, so this is the violation.
			}
		}
		for _, validator := range validators {
			if refusal, err := validate.With(ctx, engine, validator, judge.NewBlob(input)); refusal != "" || err != nil {
				return refusal, err
			}
		}
		return "", nil
	}
}

// secretValidators are the problem's, with the arguments that all its secret tests give them, if they agree.
func secretValidators(problem *problems.Problem) []problems.Tool {
	validators := slices.Clone(problem.Validators)
	secret := slices.DeleteFunc(slices.Clone(problem.Tests), func(t problems.Test) bool { return t.Sample })
	for i, validator := range validators {
		var given [][]string
		for _, test := range secret {
			args := validator.Args
			if i < len(test.Validators) && test.Validators[i].Program.Name == validator.Program.Name {
				args = test.Validators[i].Args
			}
			given = append(given, args)
		}
		if given = slices.CompactFunc(given, slices.Equal); len(given) == 1 {
			validators[i].Args = given[0]
		}
	}
	return validators
}

// Builds returns nil if the program compiles here.
func (t *Tester) Builds(ctx context.Context, program problems.Program) error {
	job := t.job
	job.Submission, job.Interactor, job.Checker = program, nil, problems.Checker{Kind: problems.Tokens}
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	compiled := false
	report, err := t.engine.Judge(ctx, job, func(event judge.Event) {
		if event.Stage == judge.Testing {
			compiled = true
			cancel()
		}
	})
	switch {
	case compiled:
		return nil
	case err == nil:
		return fmt.Errorf("%w %s: it does not compile:\n%s", ErrCannotStress, program.Name, strings.TrimSpace(report.Message))
	}
	return err
}

// warmUp compiles everything, so that the search's clock measures the search.
func (t *Tester) warmUp(ctx context.Context) error {
	group, ctx := errgroup.WithContext(ctx)
	for _, candidate := range t.Candidates {
		group.Go(func() error { return t.Builds(ctx, candidate.Program) })
	}
	if t.answers() {
		group.Go(func() error { return t.Builds(ctx, *t.reference) })
	}
	return group.Wait()
}

// answers reports whether the reference is run: an interactor needs no answer.
func (t *Tester) answers() bool { return t.job.Interactor == nil }

type outcome struct {
	failure *Failure
	tooSlow bool
}

func (t *Tester) try(ctx context.Context, input []byte) (o outcome, err error) {
	answer, failure, err := t.Answer(ctx, input)
	if failure != nil || err != nil {
		return outcome{failure: failure}, err
	}
	for _, candidate := range t.Candidates {
		failure, err := t.Judge(ctx, candidate, input, answer, 1)
		switch {
		case err != nil:
			return outcome{}, err
		case failure != nil && slices.Contains(candidate.Excused, failure.Test.Verdict):
			o.tooSlow = true
		case failure != nil:
			return outcome{failure: failure}, nil
		}
	}
	return o, nil
}

// Answer checks the input and runs the reference on it.
func (t *Tester) Answer(ctx context.Context, input []byte) ([]byte, *Failure, error) {
	if t.Check != nil {
		refusal, err := t.Check(ctx, input)
		if err != nil {
			return nil, nil, err
		}
		if refusal != "" {
			return nil, &Failure{Kind: InvalidInput, Input: input, Test: judge.TestResult{Message: refusal}}, nil
		}
	}
	if !t.answers() {
		return nil, nil, nil
	}
	run, err := t.engine.Answer(ctx, t.job, *t.reference, judge.NewBlob(input))
	if err != nil || run.OK() {
		return run.Stdout, nil, err
	}
	return nil, &Failure{
		Kind: ReferenceFailed, Program: *t.reference, Input: input,
		Test: judge.TestResult{Verdict: run.Verdict, Message: run.Failure, Stderr: run.Stderr},
	}, nil
}

// Judge returns nil if the candidate is accepted, with its time limit stretched by so much.
func (t *Tester) Judge(ctx context.Context, candidate Candidate, input, answer []byte, stretch float64) (*Failure, error) {
	job := t.jobOn(input, answer)
	job.Submission, job.Limits.Time = candidate.Program, time.Duration(stretch*float64(job.Limits.Time))
	report, output, err := t.engine.JudgeWithOutput(ctx, job)
	switch {
	case err != nil || report.Verdict == problems.AC:
		return nil, err
	case report.Verdict == problems.CE:
		return nil, fmt.Errorf("%w %s: it does not compile:\n%s", ErrCannotStress, candidate.Program.Name, strings.TrimSpace(report.Message))
	case report.Verdict == problems.TLE:
		output = nil // How much it wrote depends on the host's speed.
	}
	return &Failure{
		Kind: Wrong, Program: candidate.Program, Test: report.Tests[0],
		Input: input, Answer: answer, Output: output, candidate: candidate,
	}, nil
}

// Test is an input and its answer, with the checker's arguments that a saved test would have.
func (t *Tester) Test(input, answer []byte) judge.Test {
	test := t.job.Tests[0]
	test.Input, test.Answer = judge.NewBlob(input), judge.NewBlob(answer)
	return test
}

func (t *Tester) jobOn(input, answer []byte) judge.Job {
	job := t.job
	job.Tests = []judge.Test{t.Test(input, answer)}
	return job
}
