package stress

import (
	"github.com/onlinejudge/onlinejudge/internal/judging/interactive"
	"github.com/onlinejudge/onlinejudge/judge"
	"github.com/onlinejudge/onlinejudge/problems"
)

// Kind says whose fault a failure is.
type Kind string

// The kinds of failure.
const (
	// Wrong is a program under test that fails, every time.
	Wrong Kind = "wrong"
	// Flaky is a program that does not always do the same on one input.
	Flaky Kind = "flaky"
	// ReferenceFailed is a reference that gives no answer.
	ReferenceFailed Kind = "reference_failed"
	// InvalidInput is a generated input that breaks the problem's rules.
	InvalidInput Kind = "invalid_input"
)

// Failure is an input on which something went wrong.
type Failure struct {
	Kind Kind
	// Program is the one at fault; empty for [InvalidInput].
	Program problems.Program
	// Test has the verdict, the message and the difference.
	Test judge.TestResult
	// Output is from the run that Test describes. It is empty for a program that ran out of time.
	Input, Answer, Output []byte
	// Args are those that made the input, until it is shrunk.
	Args []string

	// Example names the problem's test that is the input, until it is shrunk.
	Example string
	// Dialogue is set by [Tester.RecordDialogue].
	Dialogue *interactive.Dialogue

	candidate Candidate
	test      judge.Test
}
