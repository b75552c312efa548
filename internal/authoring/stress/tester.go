package stress

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/onlinejudge/onlinejudge/internal/judging/interactive"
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
	// Filters says that an invalid input is skipped. Otherwise it ends the search, as a fault of the generator.
	Filters bool
	// TestsReference says that a crash of the reference is a finding even on an inferred input.
	TestsReference bool

	engine    *judge.Engine
	problem   *problems.Problem
	reference *problems.Program
	job       judge.Job // with one test, which lacks its data
	limit     *timeLimit
	// guesses is nil unless the inputs are inferred.
	guesses *guesses
	// answers is nil unless the problem is interactive.
	answers *interactive.Answers
}

// NewTester takes the checker, the limits and the reference from the problem.
func NewTester(ctx context.Context, engine *judge.Engine, problem *problems.Problem) (*Tester, error) {
	if err := CheckKind(problem); err != nil {
		return nil, err
	}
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
	job, err := engine.Prepare(ctx, withoutTests(problem), nil)
	job.Checker = checker
	job.Groups = nil
	job.Tests = []judge.Test{{Name: "stress"}}
	if last := len(problem.Tests) - 1; last >= 0 {
		job.Tests[0].CheckerArgs = problem.Tests[last].CheckerArgs
	}
	t := &Tester{
		engine: engine, problem: problem, reference: problem.Reference, job: job, limit: newTimeLimit(problem),
	}
	if err == nil && problem.Interactor != nil {
		err = t.learnAnswerFiles(ctx)
	}
	return t, err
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

// needsAnswers reports whether the reference's output is the answer, as it is unless an interactor judges.
func (t *Tester) needsAnswers() bool { return t.job.Interactor == nil }

// attempt is how a case ended. At most one of failure and skipped is set.
type attempt struct {
	failure *Failure
	tooSlow bool
	skipped SkipCause
	reason  string
	// inferred is the hash of the input if that was inferred, and so is worth trying only once.
	inferred *inputHash
}

func (t *Tester) try(ctx context.Context, c Case) (o attempt, err error) {
	input, answer := c.Input, c.answer
	if answer == nil {
		if answer, o.failure, err = t.Answer(ctx, input); o.failure != nil || err != nil {
			return t.skipOrReport(o.failure), err
		}
	}
	for _, candidate := range t.Candidates {
		failure, err := t.Judge(ctx, candidate, input, answer, 1)
		switch {
		case err != nil:
			return attempt{}, err
		case failure != nil && failure.Kind == ReferenceFailed:
			return t.skipOrReport(failure), nil
		case failure != nil && slices.Contains(candidate.AllowedVerdicts, failure.Test.Verdict):
			o.tooSlow = true
		case failure != nil:
			if reason, err := t.dissent(ctx, failure); reason != "" || err != nil {
				return attempt{skipped: Disputed, reason: reason}, err
			}
			return attempt{failure: failure}, nil
		}
	}
	return o, nil
}

// skipOrReport decides what becomes of an input that has no answer.
func (t *Tester) skipOrReport(f *Failure) attempt {
	switch {
	case f == nil:
	case f.Kind == InvalidInput && t.Filters:
		return attempt{skipped: Refused, reason: f.Test.Message}
	case f.Kind == ReferenceFailed && t.guesses != nil && (!t.TestsReference || f.Test.Verdict != problems.RTE):
		reason := fmt.Sprintf("%s gets %s: %s", f.Program.Name, f.Test.Verdict, f.Test.Message)
		return attempt{skipped: Unanswered, reason: reason}
	}
	return attempt{failure: f}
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
		return t.answerFile(ctx, input)
	}
	run, err := t.runReference(ctx, input)
	if err != nil || run.Verdict == "" {
		return run.Stdout, nil, err
	}
	return nil, &Failure{
		Kind: ReferenceFailed, Program: *t.reference, Input: input,
		Test: judge.TestResult{Verdict: run.Verdict, Message: run.Failure, Stderr: run.Stderr},
	}, nil
}

// Judge runs a candidate on the input, with the time limit multiplied by timeFactor. It returns nil if the
// candidate is accepted. The failure is the reference's if an interactor cannot judge an inferred input.
func (t *Tester) Judge(
	ctx context.Context, candidate Candidate, input, answer []byte, timeFactor float64,
) (*Failure, error) {
	test := t.Test(input, answer)
	failure, err := t.judgeTest(ctx, candidate, test, timeFactor)
	if err != nil {
		if failed := t.interactorGivesUp(ctx, test); failed != nil {
			return failed, nil
		}
	}
	return failure, err
}

func (t *Tester) judgeTest(
	ctx context.Context, candidate Candidate, test judge.Test, timeFactor float64,
) (*Failure, error) {
	scaled := func(limit time.Duration) time.Duration { return time.Duration(timeFactor * float64(limit)) }
	given := t.limit.atLeast()
	report, output, err := t.run(ctx, candidate.Program, test, scaled(given))
	if err == nil && report.Verdict == problems.TLE && !slices.Contains(candidate.AllowedVerdicts, problems.TLE) {
		var limit time.Duration
		if limit, err = t.limit.exactly(ctx, t.engine); limit > given {
			report, output, err = t.run(ctx, candidate.Program, test, scaled(limit))
		}
	}
	switch {
	case err != nil || report.Verdict == problems.AC:
		return nil, err
	case report.Verdict == problems.CE:
		return nil, fmt.Errorf("%w %s: it does not compile:\n%s", ErrCannotStress, candidate.Program.Name,
			strings.TrimSpace(report.Message))
	case report.Verdict == problems.TLE:
		output = nil // How much it wrote depends on the host's speed.
	}
	f := &Failure{
		Kind: Wrong, Program: candidate.Program, Test: report.Tests[0], Output: output,
		candidate: candidate, test: test,
	}
	f.Test.Message = outcome.WithIsolationCause(f.Test.Message, report)
	if f.Input, err = readBlob(t.engine, test.Input); err != nil {
		return nil, err
	}
	if f.Answer, err = readBlob(t.engine, test.Answer); err != nil {
		return nil, err
	}
	return f, nil
}

func (t *Tester) run(
	ctx context.Context, program problems.Program, test judge.Test, limit time.Duration,
) (judge.Report, []byte, error) {
	job := t.job
	job.Tests = []judge.Test{test}
	job.Submission = program
	job.Limits.Time = limit
	return t.engine.JudgeWithOutput(ctx, job)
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
