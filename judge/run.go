package judge

import (
	"bytes"
	"cmp"
	"context"
	"io"
	"strings"
	"time"

	"github.com/onlinejudge/onlinejudge/judge/internal/build"
	"github.com/onlinejudge/onlinejudge/judge/internal/fault"
	"github.com/onlinejudge/onlinejudge/problems"
	"github.com/onlinejudge/onlinejudge/sandbox"
)

// defaultRunOutput bounds what [Engine.Run] holds in memory.
const defaultRunOutput = 64 << 20

// Execution is the result of [Engine.Run]. Its output has not been checked.
type Execution struct {
	sandbox.Outcome
	// Verdict and Failure say how a run that is not OK ended, or that a reference wrote no output file.
	Verdict problems.Verdict
	Failure string
	Stdout  []byte
	// Stderr is the start and the end of what it wrote there.
	Stderr string
}

// Run runs any program once in the sandbox: a generator, say, or a validator.
// Output is limited to 64 MiB by default. A program that does not compile is an [ErrInvalid].
func (e *Engine) Run(
	ctx context.Context, command problems.Command, input Blob, limits problems.Limits,
) (Execution, error) {
	return e.runWith(ctx, command, runSetup{Files: command.Files}, input, limits)
}

// runWith is [Engine.Run] with a setup. The result's Stdout is the output file, if the setup names one.
func (e *Engine) runWith(
	ctx context.Context, command problems.Command, setup runSetup, input Blob, limits problems.Limits,
) (Execution, error) {
	if err := limits.Validate(); err != nil {
		return Execution{}, fault.Invalidf("%w", err)
	}
	limits.Output = cmp.Or(limits.Output, defaultRunOutput)
	var run execution
	defer run.close()
	result, err := e.runCommand(ctx, command, setup, input, runLimits(limits, 0), &run)
	if err != nil {
		return Execution{}, err
	}
	output, err := run.output()
	if err != nil {
		return Execution{}, err
	}
	result.Stdout = make([]byte, output.Size())
	_, err = io.ReadFull(output, result.Stdout)
	return result, err
}

// Answer runs a reference on an input as [Engine.Prepare] does for a test that
// has no answer, but caches nothing and limits the output to 64 MiB.
// If the result has no Verdict, its Stdout is the answer for a test of the job.
// If the job has one test, and that is a call, the input is a call too.
func (e *Engine) Answer(ctx context.Context, job Job, reference problems.Program, input Blob) (Execution, error) {
	reference = job.Program(reference)
	if len(job.Tests) == 1 && job.Tests[0].Procedure.Call {
		return e.callReference(ctx, reference, Test{Input: input, Procedure: job.Tests[0].Procedure}, job.Limits)
	}
	setup := setupOf(job, problems.Procedure{})
	result, err := e.runWith(ctx, problems.Command{Program: reference}, setup, input, producerLimits(job.Limits))
	result.Stdout, _ = io.ReadAll(job.Checker.Clean(bytes.NewReader(result.Stdout))) // reading memory cannot fail
	return result, err
}

// producerLimits are the limits of a program that writes test data. They are far
// above the problem's, as a reference may be a brute force.
func producerLimits(limits problems.Limits) problems.Limits {
	return problems.Limits{Time: max(10*limits.Time, 30*time.Second), Memory: max(2*limits.Memory, 2<<30)}
}

// runCommand builds and runs a command. It leaves the output in run, so the result has no Stdout. The
// caller must close run.
func (e *Engine) runCommand(
	ctx context.Context, command problems.Command, setup runSetup, input Blob, limits sandbox.Limits, run *execution,
) (Execution, error) {
	built, err := e.buildProblemProgram(ctx, command.Program)
	if err != nil {
		return Execution{}, err
	}
	defer built.Release()
	err = e.blobs.withRebuild(ctx, func() error {
		return e.runner.WithSlot(ctx, func() error {
			return e.executeBuilt(ctx, built, built.Spec(limits, command.Args...), setup, input, run)
		})
	})
	if err := cmp.Or(built.CheckFiles(err != nil || !run.OK()), err); err != nil {
		return Execution{}, err
	}
	result := Execution{Outcome: run.Outcome, Stderr: run.stderr.String()}
	if !run.endedNormally(setup.ExitCode) {
		failed := testRun{outcome: run.Outcome, stderr: result.Stderr}
		result.Verdict, result.Failure = failed.failure(built, limits)
		result.Failure += adviceOnExitCode(run.Outcome, setup.ExitCode)
		result.Failure += e.isolationAdvice(command.Program, result.Stderr)
	} else if message := cmp.Or(run.wrongExitCode(setup.ExitCode), run.missingOutput(setup.ExitCode)); message != "" {
		result.Verdict = problems.WA
		result.Failure = message
	}
	return result, nil
}

// buildProblemProgram builds a program that belongs to the problem, such as a generator or a checker. A
// compile error is an [ErrInvalid]. The caller must release the result.
func (e *Engine) buildProblemProgram(ctx context.Context, program problems.Program) (*build.Built, error) {
	built, err := e.builder.Build(ctx, program)
	if err != nil {
		return nil, err
	}
	if built.Failed {
		built.Release()
		return nil, fault.Invalidf("%s does not compile:\n%s", program.Name, strings.TrimSpace(built.Log))
	}
	return built, nil
}
