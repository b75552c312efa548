package judge

// This file runs Python programs warm, for searches. Package warm explains how the processes cooperate.

import (
	"context"
	"crypto/sha256"
	"io"

	"github.com/onlinejudge/onlinejudge/internal/warm"
	"github.com/onlinejudge/onlinejudge/judge/internal/build"
	"github.com/onlinejudge/onlinejudge/judge/internal/pyfork"
	"github.com/onlinejudge/onlinejudge/problems"
	"github.com/onlinejudge/onlinejudge/sandbox"
)

// validExitCode is how a validator of an ICPC package ends when all is well.
const validExitCode = 42

// executeBuilt is [Engine.executeWith], but runs the program warm if the context allows it and that works.
func (e *Engine) executeBuilt(
	ctx context.Context, built *build.Built, spec sandbox.Spec, setup runSetup, input Blob, run *execution,
) error {
	scope := warm.ScopeOf(ctx)
	var program *pyfork.Program
	if scope != nil && !setup.usesFiles() && e.Host().Level != sandbox.None {
		program = e.warmPrograms.Find(built.Language, spec)
	}
	if program == nil {
		return e.executeWith(ctx, spec, setup, input, run)
	}
	isWarm, compare := program.Next()
	if !isWarm {
		return e.execute(ctx, spec, input, run)
	}
	forkedCtx, forkedSpec := program.Forked(ctx, spec)
	err := e.executeOnce(forkedCtx, forkedSpec, input, run)
	switch {
	case err != nil || run.Exceeded != "" || run.ExitCode != 0 && run.ExitCode != validExitCode:
		program.Miss()
		return e.execute(ctx, spec, input, run)
	case compare:
		return e.compareWithCold(ctx, program, spec, input, run)
	}
	scope.MarkUsed()
	return nil
}

// compareWithCold replaces a warm run with a cold one, and distrusts the program if they differ. Different outputs
// are excused if those of two cold runs differ too.
func (e *Engine) compareWithCold(
	ctx context.Context, program *pyfork.Program, spec sandbox.Spec, input Blob, run *execution,
) error {
	warmCode := run.ExitCode
	warmOutput := run.outputHash()
	if err := e.execute(ctx, spec, input, run); err != nil {
		return err
	}
	if run.Exceeded != "" || run.ExitCode != warmCode {
		program.Distrust()
		return nil
	}
	coldOutput := run.outputHash()
	if coldOutput == warmOutput || program.Varies() {
		return nil
	}
	var again execution
	defer again.close()
	if err := e.execute(ctx, spec, input, &again); err != nil {
		return err
	}
	if again.outputHash() == coldOutput {
		program.Distrust()
	} else {
		program.MarkVarying()
	}
	return nil
}

func (x *execution) outputHash() string {
	hash := sha256.New()
	_, _ = io.Copy(hash, x.stdout.Reader()) // An error makes outputs differ, which costs only time.
	return string(hash.Sum(nil))
}

// runPlainTest is [judging.runProgram] for a test with an ordinary checker. If the submission fails it warm, a cold
// run decides.
func (t *judging) runPlainTest(ctx context.Context, test Test, limits sandbox.Limits) (testRun, error) {
	var scope *warm.Scope
	if warm.ScopeOf(ctx) != nil {
		ctx, scope = warm.Allow(ctx) // The caller's scope is only for outputs that it has to confirm.
	}
	tested, err := t.runProgram(ctx, test, limits, t.checkRun)
	if !scope.Used() || err == nil && tested.Verdict == problems.AC {
		return tested, err
	}
	tested, err = t.runProgram(warm.Forbid(ctx), test, limits, t.checkRun)
	if err == nil && tested.Verdict == problems.AC {
		t.warmPrograms.Find(t.submission.Language, t.submission.Spec(limits)).Distrust()
	}
	return tested, err
}
