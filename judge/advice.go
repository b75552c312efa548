package judge

// This file explains the failures that beginners meet. It changes no verdict.

import (
	"bytes"
	"cmp"
	"io"
	"regexp"
	"slices"

	"github.com/onlinejudge/onlinejudge/judge/internal/language"
	"github.com/onlinejudge/onlinejudge/problems"
)

var (
	// opensInput matches a call, outside a comment, that opens a file such as input.txt or sum.in.
	opensInput = regexp.MustCompile(`(?m)^[^/#\n]*(?:open|Open|ifstream\s+\w+|File\w*)\s*\(\s*` +
		`["']([\w./-]{0,60}(?:\.inp?|(?i:in|input)\d{0,9}\.txt))["']`)
	// duplicateMain matches the error of a linker or compiler that was given several main functions.
	duplicateMain = regexp.MustCompile("multiple definition of .main'|duplicate symbol '_main'|main redeclared")
)

// adviceOnCrash returns text to append to the message of a run that wrote the right output and then
// failed, or that crashed in place of an exit with the test's code. For any other run it returns "".
func (t *judging) adviceOnCrash(test Test, tested testRun, output *io.SectionReader) (string, error) {
	if test.Procedure.ExitCode != 0 || test.Procedure.IgnoreOutput {
		return adviceOnExitCode(tested.outcome, test.Procedure.ExitCode), nil
	}
	if tested.Verdict != problems.RTE || tested.outcome.Exceeded != "" || len(t.checkersOf(test)) > 0 ||
		output.Size() == 0 {
		return "", nil
	}
	r, err := t.compare(test, output)
	switch {
	case err != nil:
		return "", err
	case r.Verdict == problems.AC && tested.outcome.Signal == 0 && tested.stderr == "":
		return "; the output was right, but the exit code must be 0: return 0 from main", nil
	case r.Verdict == problems.AC:
		return "; the output was right, but the program must also end without an error", nil
	}
	lines, err := withoutLastPrompt(output)
	if lines == nil {
		return "", err
	}
	r, err = t.compare(test, lines)
	if err != nil || r.Verdict != problems.AC {
		return "", err
	}
	return "; the output was right but for an unfinished last line: do not prompt or wait for a key at the end", nil
}

// withoutLastPrompt drops a short last line that has no line end. It returns nil if there is none.
func withoutLastPrompt(output *io.SectionReader) (*io.SectionReader, error) {
	const longest = 256
	start := max(output.Size()-longest, 0)
	tail, err := io.ReadAll(io.NewSectionReader(output, start, longest))
	end := bytes.LastIndexByte(tail, '\n') + 1
	if err != nil || end == 0 || end == len(tail) {
		return nil, err
	}
	return io.NewSectionReader(output, 0, start+int64(end)), nil
}

// notesOnCompileError returns advice for compiler errors whose cause the log does not make obvious.
func notesOnCompileError(program problems.Program, log string) []string {
	if len(program.Files) < 2 || !duplicateMain.MatchString(log) {
		return nil
	}
	return []string{"a folder is compiled as one program; " + language.KeepOneProgram}
}

// notesOnFailure looks in the source for a cause of the failed tests.
func notesOnFailure(job Job, l *language.Language, tests []TestResult) []string {
	program := job.Submission
	if !slices.ContainsFunc(tests, hasFailed) {
		return nil
	}
	if job.IO.Input != "" {
		return notesOnInputFile(job, tests)
	}
	givesFiles := func(test Test) bool { return len(test.Procedure.Files) > 0 }
	if l.ID == language.Executable || slices.ContainsFunc(job.Tests, givesFiles) {
		return nil
	}
	_, included := l.DataFiles(program)
	for _, file := range program.Files {
		found := opensInput.FindSubmatch(file.Data)
		isIncluded := func(data problems.File) bool { return data.Name == string(found[1]) }
		if found != nil && !slices.ContainsFunc(included, isIncluded) && !bytes.Contains(file.Data, []byte("ONLINE_JUDGE")) {
			return []string{"the source opens " + string(found[1]) +
				", but the input comes on stdin and the output goes to " + cmp.Or(job.IO.Output, "stdout")}
		}
	}
	return nil
}

// notesOnInputFile reminds of the problem's input file, unless the program has shown that it knows of it: by
// passing a test, or by naming the file in code that is not kept from judges.
func notesOnInputFile(job Job, tests []TestResult) []string {
	namesFile := func(file problems.File) bool {
		return bytes.Contains(file.Data, []byte(job.IO.Input)) && !bytes.Contains(file.Data, []byte("ONLINE_JUDGE"))
	}
	hasPassed := func(test TestResult) bool { return !hasFailed(test) }
	if slices.ContainsFunc(job.Submission.Files, namesFile) || slices.ContainsFunc(tests, hasPassed) {
		return nil
	}
	return []string{"check that the program reads the file " + job.IO.Input +
		": this problem's input is there, and standard input is empty"}
}
