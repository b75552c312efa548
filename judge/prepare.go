package judge

import (
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/onlinejudge/onlinejudge/internal/parallel"
	"github.com/onlinejudge/onlinejudge/internal/text/strictyaml"
	"github.com/onlinejudge/onlinejudge/internal/warm"
	"github.com/onlinejudge/onlinejudge/judge/internal/cache"
	"github.com/onlinejudge/onlinejudge/judge/internal/fault"
	"github.com/onlinejudge/onlinejudge/problems"
)

// Prepare turns a problem into a job that lacks only its submission. It runs
// generators, and the reference for missing answers, and caches what they write.
// A suite of unit tests becomes a test for each case.
// If the problem states no time limit, it times the solutions once to set one.
// The job's tests stay readable until [Engine.Release], or until the engine is closed.
func (e *Engine) Prepare(ctx context.Context, problem *problems.Problem, onEvent func(Event)) (Job, error) {
	ctx = warm.Forbid(ctx) // What it computes is cached.
	if problem.Dir != "" {
		if err := checkHidden("problem "+problem.ID, problem.Dir); err != nil {
			return Job{}, err
		}
	}
	problem = e.withOwnPython(problem)
	if err := e.checkLanguageIDs(problem); err != nil {
		return Job{}, err
	}
	job := jobFor(problem)
	lacksAnswer := func(test problems.Test) bool { return test.Answer == nil }
	if problem.Interactor == nil && slices.ContainsFunc(problem.Tests, lacksAnswer) {
		var warning string
		if problem, warning = e.WithUsableReference(ctx, problem); warning != "" {
			job.Warnings = []string{warning}
		}
	}
	job.Tests = make([]Test, len(problem.Tests))
	progress := startStage(onEvent, Preparing, len(job.Tests))
	err := parallel.ForEach(ctx, e.Jobs(), len(job.Tests), func(ctx context.Context, i int) (err error) {
		if job.Tests[i], err = e.prepareTest(ctx, problem, problem.Tests[i]); err != nil {
			return fmt.Errorf("problem %s, test %s: %w", problem.ID, problem.Tests[i].Name, err)
		}
		progress.Update(testDone(nil))
		return nil
	})
	if err == nil {
		err = e.expandSuites(ctx, problem, &job)
	}
	if err == nil && job.Limits.Time == 0 {
		job.Limits.Time, err = e.deriveTimeLimit(ctx, problem, job, onEvent)
	}
	if err != nil {
		e.Release(job)
	}
	return job, err
}

// jobFor returns a job with the problem's settings and no tests.
func jobFor(problem *problems.Problem) Job {
	return Job{
		Problem: problem.ID, Limits: problem.Limits, Checker: problem.Checker, Forbid: problem.Forbid,
		Interactor: problem.Interactor, IO: problem.IO, Include: problem.Include, Groups: problem.Groups,
		Flags: problem.Flags, Build: problem.Build, Languages: problem.Languages,
		Passes: problem.Passes, OutputOnly: problem.OutputOnly,
	}
}

func (e *Engine) prepareTest(
	ctx context.Context, problem *problems.Problem, source problems.Test,
) (test Test, err error) {
	test = Test{
		Name: source.Name, Sample: source.Sample, Feedback: source.Feedback,
		Group: source.Group, Points: source.Points, FailPoints: source.FailPoints, CheckerArgs: source.CheckerArgs,
		Weight: source.Weight, Procedure: source.Procedure,
		HasExample: slices.ContainsFunc(problem.Examples, func(e problems.Example) bool { return e.Name == source.Name }),
	}
	checker := source.Procedure.CheckerOr(problem.Checker)
	if source.Generator != nil {
		test.Input, err = e.produce(ctx, "generator", *source.Generator, runSetup{}, Blob{}, problem.Limits, checker)
	} else {
		test.Input, err = e.blobs.put(ctx, source.Input)
	}
	// A random input returns this type of error when a rule of its format cannot be met.
	if _, described := errors.AsType[*strictyaml.Error](err); described {
		err = fault.Invalidf("%w", err)
	}
	switch {
	case err != nil:
	case source.Answer != nil:
		test.Answer, err = e.blobs.put(ctx, source.Answer)
	case problem.Interactor != nil:
		test.Answer = NewBlob(nil) // An interactive reference cannot run on its own.
	case problem.Reference != nil && test.Procedure.Call:
		test.Answer, err = e.produceValue(ctx, problem, test)
	case problem.Reference != nil:
		reference := problems.Command{Program: *problem.Reference, Args: source.Procedure.Args}
		reference.Program = jobFor(problem).Program(reference.Program)
		setup := setupOf(jobFor(problem), source.Procedure)
		test.Answer, err = e.produce(ctx, "reference", reference, setup, test.Input, problem.Limits, checker)
	default:
		err = fault.Invalidf("there is no answer, and no reference to compute one")
	}
	return test, err
}

// produce runs a generator or a reference on an input, and returns its output, cleaned for the checker and cached.
func (e *Engine) produce(
	ctx context.Context, role string, command problems.Command, setup runSetup, input Blob, limits problems.Limits,
	checker problems.Checker,
) (Blob, error) {
	program, err := e.builder.Key(command.Program)
	if err != nil {
		return Blob{}, err
	}
	kind := "output for " + string(checker.Kind) + setup.key()
	key := cache.KeyOf(append([]string{kind, string(program), input.Hash}, command.Args...)...)
	return e.blobs.derive(ctx, key, func(ctx context.Context, to io.Writer) error {
		bounds := producerLimits(limits)
		bounds.Output = 1 << 30
		var run execution
		defer run.close()
		result, err := e.runCommand(ctx, command, setup, input, runLimits(bounds, 0), &run)
		if err != nil {
			return err
		}
		if result.Verdict != "" {
			commandLine := strings.Join(append([]string{command.Program.Name}, command.Args...), " ")
			return fault.Invalidf("the %s %s failed: %s", role, commandLine,
				strings.TrimSpace(result.Failure+"\n"+result.Stderr))
		}
		output, err := run.output()
		if err == nil {
			_, err = io.Copy(to, checker.Clean(output))
		}
		return err
	})
}
