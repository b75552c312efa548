package judge

import (
	"context"
	"encoding/json"
	"fmt"

	"github.com/onlinejudge/onlinejudge/problems"
)

// Judger judges one submission.
type Judger interface {
	// Judge calls onEvent, which may be nil, one event at a time. An error
	// means that the judge failed or ctx ended, and says nothing of the
	// submission; the report then has the verdict JE and the tests done so far.
	Judge(ctx context.Context, job Job, onEvent func(Event)) (Report, error)
}

// Job is a submission with all that is needed to judge it. It can be encoded
// as JSON. [Engine.Prepare] fills in everything that comes from the problem.
type Job struct {
	Problem    string           `json:"problem"`
	Submission problems.Program `json:"submission"`
	Limits     problems.Limits  `json:"limits"`
	Checker    problems.Checker `json:"checker"`
	Interactor *problems.Tool   `json:"interactor,omitempty"`
	IO         problems.IO      `json:"io,omitzero"`
	// Passes and OutputOnly are as in [problems.Problem].
	Passes     int  `json:"passes,omitempty"`
	OutputOnly bool `json:"output_only,omitempty"`
	// Include lists, by language, the files that the problem adds. It replaces Submission.Include.
	Include map[string][]problems.File `json:"include,omitempty"`
	// Flags and Build say how the submission is compiled. They replace the Submission's own.
	Flags map[string][]string `json:"flags,omitempty"`
	Build *problems.Build     `json:"build,omitempty"`
	// Languages choose the Python, and scale Limits.Time for the submission's language.
	Languages problems.LanguageRules `json:"languages,omitzero"`
	// Forbid is as in [problems.Problem].
	Forbid []string `json:"forbid,omitempty"`
	// Groups are nil when the tests share 100 points.
	Groups []problems.Group `json:"groups,omitempty"`
	Tests  []Test           `json:"tests"`
	// Suites are the sets of unit tests that Tests name.
	Suites []problems.Suite `json:"suites,omitempty"`
	// FailFast leaves out the tests after the first that fails. With groups it
	// leaves out only tests that could not change the score.
	FailFast bool `json:"fail_fast,omitempty"`
	// Warnings are what [Engine.Prepare] has to tell the user. They change no verdict, and so are not in the JSON.
	Warnings []string `json:"-"`
}

// Program returns a submission, a solution or the reference as the job's problem builds it.
func (j Job) Program(program problems.Program) problems.Program {
	program.Include = j.Include
	program.Flags = j.Flags
	program.Build = j.Build
	program.Python = j.Languages.Python
	program.Entry = entryForCalls(j.Tests, program)
	if j.OutputOnly {
		return program.AsOutputs()
	}
	return program
}

// Test is a test whose input and answer are ready.
type Test struct {
	Name   string `json:"name"`
	Sample bool   `json:"sample,omitempty"`
	Input  Blob   `json:"input"`
	Answer Blob   `json:"answer"`
	// HasExample marks a sample whose own data is secret, and which is thus no Sample; see [problems.Example].
	HasExample bool `json:"has_example,omitempty"`
	// The rest are as in [problems.Test].
	Group       string             `json:"group,omitempty"`
	Points      float64            `json:"points,omitempty"`
	FailPoints  float64            `json:"fail_points,omitempty"`
	Weight      *float64           `json:"weight,omitempty"`
	CheckerArgs []string           `json:"checker_args,omitempty"`
	Procedure   problems.Procedure `json:"procedure,omitzero"`
	// Feedback is left out of the JSON, as it changes no verdict and so must change no hash of a job.
	Feedback problems.Feedback `json:"-"`
	// Known, if set, is this submission's result from an earlier job with the
	// same test, limits and checker. It is used, and the test is not run.
	Known *TestResult `json:"known,omitempty"`
}

// Key is equal for two tests of a job if one run of a submission decides both.
// Names, groups and points are no part of it. Its format may change between versions.
func (t Test) Key() string {
	return fmt.Sprintf("%s %s %q %s", t.Input.Hash, t.Answer.Hash, t.CheckerArgs, hashOfProcedure(t.Procedure))
}

// hashOfProcedure is empty for the zero value.
func hashOfProcedure(procedure problems.Procedure) string {
	data, _ := json.Marshal(procedure) // It holds only strings, bytes and finite numbers.
	if string(data) == "{}" {
		return ""
	}
	return NewBlob(data).Hash
}

// Blob names data by its content. [Engine.Open] reads it.
type Blob struct {
	// Hash is the SHA-256 of the data, in hexadecimal.
	Hash string `json:"hash"`
	Size int64  `json:"size"`
	// Data holds a small blob whole. A larger one lives in the cache.
	Data []byte `json:"data,omitempty"`
}
