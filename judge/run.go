package judge

import (
	"cmp"
	"context"
	"io"
	"strings"

	"github.com/onlinejudge/onlinejudge/judge/internal/build"
	"github.com/onlinejudge/onlinejudge/judge/internal/fault"
	"github.com/onlinejudge/onlinejudge/judge/internal/runner"
	"github.com/onlinejudge/onlinejudge/problems"
	"github.com/onlinejudge/onlinejudge/sandbox"
)

// defaultRunOutput bounds what [Engine.Run] holds in memory.
const defaultRunOutput = 64 << 20

// Execution is a run whose output nobody has judged.
type Execution struct {
	sandbox.Outcome
	// Failure says how a run that is not OK ended.
	Failure string
	Stdout  []byte
	// Stderr is the start and the end of what it wrote there.
	Stderr string
}

// Run runs any program once in the sandbox: a generator, say, or a validator.
// Output is limited to 64 MiB by default. A program that does not compile is an [ErrInvalid].
func (e *Engine) Run(ctx context.Context, command problems.Command, input Blob, limits problems.Limits) (Execution, error) {
	if err := limits.Validate(); err != nil {
		return Execution{}, fault.Invalidf("%w", err)
	}
	limits.Output = cmp.Or(limits.Output, defaultRunOutput)
	enforced := runLimits(limits, 0)
	var run execution
	defer run.close()
	if err := e.runCommand(ctx, command, input, enforced, &run); err != nil {
		return Execution{}, err
	}
	result := Execution{Outcome: run.Outcome, Stderr: run.stderr.String()}
	if !run.OK() {
		result.Failure = runner.Describe(run.Outcome, enforced)
	}
	stdout := run.stdout.Reader()
	result.Stdout = make([]byte, stdout.Size())
	_, err := io.ReadFull(stdout, result.Stdout)
	return result, err
}

func (e *Engine) runCommand(ctx context.Context, command problems.Command, input Blob, limits sandbox.Limits, run *execution) error {
	built, err := e.buildOwn(ctx, command.Program)
	if err != nil {
		return err
	}
	defer built.Release()
	err = e.blobs.withRebuild(ctx, func() error {
		return e.runner.WithSlot(ctx, func() error {
			return e.execute(ctx, built.Spec(limits, command.Args...), input, run)
		})
	})
	return cmp.Or(built.CheckFiles(err != nil || !run.OK()), err)
}

// buildOwn builds one of a problem's own programs, which must compile.
func (e *Engine) buildOwn(ctx context.Context, program problems.Program) (*build.Built, error) {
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
