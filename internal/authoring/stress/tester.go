package stress

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/onlinejudge/onlinejudge/internal/judging/outcome"
	"github.com/onlinejudge/onlinejudge/internal/judging/sample"
	"github.com/onlinejudge/onlinejudge/internal/parallel"
	"github.com/onlinejudge/onlinejudge/judge"
	"github.com/onlinejudge/onlinejudge/problems"
)

// ErrCannotStress marks a problem or a program that cannot be stressed as given.
var ErrCannotStress = errors.New("cannot stress")

// Candidate is a program under test.
type Candidate struct {
	Program problems.Program
	// AllowedVerdicts are the verdicts that are no failure, such as TLE for a brute force.
	AllowedVerdicts []problems.Verdict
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
	if problem.HasOnlySuites() {
		return nil, fmt.Errorf("%w %s: it has only unit tests, which take no input; add cases to its test file",
			ErrCannotStress, problem.ID)
	}
	if problem.Reference == nil && problem.Interactor == nil {
		return nil, fmt.Errorf("%w %s: it has no reference to give the answers; name one with --reference",
			ErrCannotStress, problem.ID)
	}
	checker, err := checkerForNewInputs(problem)
	if err != nil {
		return nil, err
	}
	isPlain := func(test problems.Test) bool { return sample.IsPlain(test.Procedure) }
	if len(problem.Tests) > 0 && !slices.ContainsFunc(problem.Tests, isPlain) {
		return nil, fmt.Errorf("%w %s: all its tests have arguments, files or an exit code, and a search makes only "+
			"inputs; add a test that has just an input, if the program can run so", ErrCannotStress, problem.ID)
	}
	bare := *problem
	if bare.Limits.Time != 0 {
		bare.Tests = nil // They are needed only to derive the limit.
	}
	job, err := engine.Prepare(ctx, &bare, nil)
	job.Checker = checker
	job.Groups = nil
	job.Tests = []judge.Test{{Name: "stress"}}
	if last := len(problem.Tests) - 1; last >= 0 {
		job.Tests[0].CheckerArgs = problem.Tests[last].CheckerArgs
	}
	return &Tester{engine: engine, reference: problem.Reference, job: job}, err
}

// Checker returns the checker that judges new inputs.
func (t *Tester) Checker() problems.Checker { return t.job.Checker }

// CheckCompiles returns nil if the program compiles here.
func (t *Tester) CheckCompiles(ctx context.Context, program problems.Program) error {
	job := t.job
	job.Submission = program
	job.Interactor = nil
	job.Checker = problems.Checker{Kind: problems.Tokens}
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
		return fmt.Errorf("%w %s: it does not compile:\n%s", ErrCannotStress, program.Name,
			strings.TrimSpace(report.Message))
	}
	return err
}

// compileAll compiles the programs in advance, so that compiling does not count toward the search's duration.
func (t *Tester) compileAll(ctx context.Context) error {
	var programs []problems.Program
	for _, candidate := range t.Candidates {
		programs = append(programs, candidate.Program)
	}
	if t.needsAnswers() {
		programs = append(programs, *t.reference)
	}
	return parallel.ForEach(ctx, len(programs), len(programs), func(ctx context.Context, i int) error {
		return t.CheckCompiles(ctx, programs[i])
	})
}

// needsAnswers reports whether the reference is run: an interactor needs no answer.
func (t *Tester) needsAnswers() bool { return t.job.Interactor == nil }

type attempt struct {
	failure *Failure
	tooSlow bool
}

func (t *Tester) try(ctx context.Context, c Case) (o attempt, err error) {
	input, answer := c.Input, c.answer
	if answer == nil {
		if answer, o.failure, err = t.Answer(ctx, input); o.failure != nil || err != nil {
			return o, err
		}
	}
	for _, candidate := range t.Candidates {
		failure, err := t.Judge(ctx, candidate, input, answer, 1)
		switch {
		case err != nil:
			return attempt{}, err
		case failure != nil && slices.Contains(candidate.AllowedVerdicts, failure.Test.Verdict):
			o.tooSlow = true
		case failure != nil:
			return attempt{failure: failure}, nil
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
	if !t.needsAnswers() {
		return nil, nil, nil
	}
	run, err := t.engine.Answer(ctx, t.job, *t.reference, judge.NewBlob(input))
	if err != nil || run.Verdict == "" {
		return run.Stdout, nil, err
	}
	return nil, &Failure{
		Kind: ReferenceFailed, Program: *t.reference, Input: input,
		Test: judge.TestResult{Verdict: run.Verdict, Message: run.Failure, Stderr: run.Stderr},
	}, nil
}

// Judge runs a candidate on the input, with the time limit multiplied by timeFactor. It returns nil if the
// candidate is accepted.
func (t *Tester) Judge(
	ctx context.Context, candidate Candidate, input, answer []byte, timeFactor float64,
) (*Failure, error) {
	job := t.jobOn(input, answer)
	job.Submission, job.Limits.Time = candidate.Program, time.Duration(timeFactor*float64(job.Limits.Time))
	report, output, err := t.engine.JudgeWithOutput(ctx, job)
	switch {
	case err != nil || report.Verdict == problems.AC:
		return nil, err
	case report.Verdict == problems.CE:
		return nil, fmt.Errorf("%w %s: it does not compile:\n%s", ErrCannotStress, candidate.Program.Name,
			strings.TrimSpace(report.Message))
	case report.Verdict == problems.TLE:
		output = nil // How much it wrote depends on the host's speed.
	}
	test := report.Tests[0]
	test.Message = outcome.WithIsolationCause(test.Message, report)
	return &Failure{
		Kind: Wrong, Program: candidate.Program, Test: test,
		Input: input, Answer: answer, Output: output, candidate: candidate,
	}, nil
}

// Test is an input and its answer, with the checker's arguments that a saved test would have.
func (t *Tester) Test(input, answer []byte) judge.Test {
	test := t.job.Tests[0]
	test.Input = judge.NewBlob(input)
	test.Answer = judge.NewBlob(answer)
	return test
}

func (t *Tester) jobOn(input, answer []byte) judge.Job {
	job := t.job
	job.Tests = []judge.Test{t.Test(input, answer)}
	return job
}
