package judge

// This file checks what a run left: its exit code, its output and its files.

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"slices"

	"github.com/onlinejudge/onlinejudge/judge/internal/compare"
	"github.com/onlinejudge/onlinejudge/judge/internal/runner"
	"github.com/onlinejudge/onlinejudge/judge/internal/tool"
	"github.com/onlinejudge/onlinejudge/judge/internal/workfiles"
	"github.com/onlinejudge/onlinejudge/problems"
	"github.com/onlinejudge/onlinejudge/sandbox"
)

// wholeTextCheckers compare all of a text with the answer, and so can compare files.
var wholeTextCheckers = []problems.CheckerKind{
	problems.Tokens, problems.Lines, problems.Exact, problems.Diff, problems.Floats, problems.ICPCDefault,
}

// endedNormally reports whether the run ended by its own choice, within the limits. Unless the test expects
// another exit code, only 0 is normal.
func (x *execution) endedNormally(wantedCode int) bool {
	if wantedCode == 0 {
		return x.OK()
	}
	return x.Exceeded == "" && x.Signal == 0 && !runner.IsUncaughtError(x.ExitCode, x.stderr.String())
}

// adviceOnExitCode returns text to append to the message of a run that crashed where it should have exited with
// a code other than 0.
func adviceOnExitCode(outcome sandbox.Outcome, wantedCode int) string {
	switch {
	case wantedCode == 0 || outcome.Exceeded != "":
		return ""
	case outcome.Signal != 0:
		return fmt.Sprintf("; the test expects the exit code %d", wantedCode)
	}
	return fmt.Sprintf(" on an uncaught error; the test expects the program itself to exit with code %d", wantedCode)
}

// wrongExitCode says that a run that ended normally has the wrong exit code, or returns "".
func (x *execution) wrongExitCode(wantedCode int) string {
	if x.ExitCode != wantedCode {
		return fmt.Sprintf("exited with code %d, but the test expects %d", x.ExitCode, wantedCode)
	}
	return ""
}

func wrongAnswer(message string) checkResult {
	return checkResult{Result: tool.Result{Verdict: problems.WA, Message: message}}
}

// checkRun judges a run that ended normally.
func (t *judging) checkRun(ctx context.Context, test Test, run *execution) (checkResult, error) {
	if message := run.wrongExitCode(test.Procedure.ExitCode); message != "" {
		return wrongAnswer(message), nil
	}
	result, err := t.checkOutput(ctx, test, run)
	if err != nil || result.Verdict != problems.AC {
		return result, err
	}
	for _, want := range test.Procedure.ExpectFiles {
		if r, err := t.checkFile(test, want, run.files); err != nil || r.Verdict != problems.AC {
			return r, err
		}
	}
	return result, nil
}

func (t *judging) checkOutput(ctx context.Context, test Test, run *execution) (checkResult, error) {
	if test.Procedure.IgnoreOutput {
		return checkResult{Result: tool.Result{Verdict: problems.AC}}, nil
	}
	if message := run.missingOutput(test.Procedure.ExitCode); message != "" {
		return wrongAnswer(message), nil
	}
	output, err := run.output()
	if err != nil {
		return checkResult{}, err
	}
	result, err := t.check(ctx, test, output)
	if run.outputFile != "" && result.Verdict == problems.WA {
		result.Message = run.outputFile + ": " + result.Message
		if output.Size() == 0 {
			result.Message += run.adviceOnEmptyOutput()
		}
	}
	return result, err
}

// checkFile compares a file that the run left with the expected one.
func (t *judging) checkFile(test Test, want problems.TestFile, files *workfiles.Folder) (r checkResult, err error) {
	if message := files.Missing(want.Name); message != "" {
		return wrongAnswer(message), nil
	}
	got, err := files.Open(want.Name)
	if err != nil {
		return r, err
	}
	if want.Binary {
		r, err = compareBytes(want.Data, got)
	} else {
		answer := workfiles.FileOf(want.Name, want.Data).Data
		r, err = t.compareWith(fileChecker(t.checkerOf(test)), compare.Origin{}, answer, got)
	}
	r.Message = want.Name + ": " + r.Message
	return r, err
}

// fileChecker returns the checker for the text files of a test that has the given checker.
func fileChecker(checker problems.Checker) problems.Checker {
	if !slices.Contains(wholeTextCheckers, checker.Kind) {
		return problems.Checker{Kind: problems.Tokens}
	}
	checker.IgnorePrompts = false
	return checker
}

func compareBytes(want []byte, got *io.SectionReader) (checkResult, error) {
	reader := bufio.NewReader(got)
	for i, wanted := range want {
		found, err := reader.ReadByte()
		if errors.Is(err, io.EOF) {
			break
		}
		if err != nil {
			return checkResult{}, err
		}
		if found != wanted {
			return wrongAnswer(fmt.Sprintf("at offset %d, expected the byte 0x%02x, got 0x%02x", i, wanted, found)), nil
		}
	}
	if got.Size() != int64(len(want)) {
		return wrongAnswer(fmt.Sprintf("expected %d bytes, got %d", len(want), got.Size())), nil
	}
	return checkResult{Result: tool.Result{Verdict: problems.AC}}, nil
}
