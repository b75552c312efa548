package trial

import (
	"bytes"
	"io"

	"github.com/onlinejudge/onlinejudge/internal/authoring/stress"
	"github.com/onlinejudge/onlinejudge/judge"
	"github.com/onlinejudge/onlinejudge/problems"
)

// ReadsInput reports whether a problem's programs read an input. See [ErrNoInput].
func ReadsInput(problem *problems.Problem) bool {
	return !problem.HasOnlySuites() && !stress.UsesCalls(problem)
}

// Unchecked returns a job that runs the submission once on the input, and accepts any output. It holds none of the
// problem's tests, and runs neither its checker nor its interactor.
func Unchecked(job judge.Job, input []byte) judge.Job {
	input, _ = io.ReadAll(job.Checker.Clean(bytes.NewReader(input))) // Reading memory cannot fail.
	job.Checker = problems.Checker{Kind: problems.Tokens}
	job.Interactor = nil
	job.Passes = 0
	job.Groups = nil
	job.Suites = nil
	job.Tests = []judge.Test{{
		Name:      "input",
		Input:     judge.NewBlob(input),
		Procedure: problems.Procedure{IgnoreOutput: true},
	}}
	return job
}
