package problems

import (
	"io"
	"time"

	"github.com/onlinejudge/onlinejudge/internal/text/textenc"
)

// Checker says how an output is compared with the answer.
type Checker struct {
	Kind CheckerKind `json:"kind"`
	// IgnoreCase folds letter case before comparing.
	IgnoreCase bool `json:"ignore_case,omitempty"`
	// IgnorePrompts lets the output have prompts such as "Enter n: ", and sentences around the answer.
	IgnorePrompts bool `json:"ignore_prompts,omitempty"`
	// Absolute and Relative are the tolerances of [Floats] and [Numbers]. Meeting either is enough.
	Absolute float64 `json:"absolute,omitempty"`
	Relative float64 `json:"relative,omitempty"`
	// Args are the flags of [ICPCDefault].
	Args []string `json:"args,omitempty"`
	// Tools are the programs of [Custom]. Each must accept the output.
	Tools []Tool `json:"tools,omitempty"`
}

// Clean returns the data of a test that has this checker, as if it had been saved cleanly: no byte-order mark,
// UTF-8 in place of UTF-16, LF line ends and, unless the kind is [Diff], a last newline.
func (c Checker) Clean(data io.Reader) io.Reader {
	if c.Kind == Diff {
		return textenc.CleanKeepingEnd(data)
	}
	return textenc.Clean(data)
}

// CheckerKind names a way of comparing.
type CheckerKind string

// The ways of comparing.
const (
	// Tokens compares the words and ignores the white space between them.
	Tokens CheckerKind = "tokens"
	// Lines compares line by line, ignoring white space at the end of a line
	// and blank lines at the end of the output.
	Lines CheckerKind = "lines"
	// Exact compares every byte, except that the last newline is optional.
	Exact CheckerKind = "exact"
	// Diff is Exact, but the last newline counts. None is added to the data of its tests.
	Diff CheckerKind = "diff"
	// Floats is Tokens, with a tolerance on numbers.
	Floats CheckerKind = "floats"
	// Numbers compares only the numbers, in order and as values, with the tolerances.
	Numbers CheckerKind = "numbers"
	// Contains looks for each line of the answer in the output, in order, as whole words and numbers.
	Contains CheckerKind = "contains"
	// Matches searches the output for the answer, which is a regular expression.
	Matches CheckerKind = "matches"
	// ICPCDefault is the default output validator of the ICPC package format.
	ICPCDefault CheckerKind = "icpc"
	// Custom runs programs. After an interactor, they check the file that a
	// [Testlib] interactor wrote.
	Custom CheckerKind = "custom"
)

// Tool is a checker, an interactor or an input validator.
type Tool struct {
	Command
	Protocol Protocol `json:"protocol"`
	// PassFail ignores any score that it gives.
	PassFail bool `json:"pass_fail,omitempty"`
	// Time bounds its CPU time on one test. Zero means 10 s.
	Time time.Duration `json:"time_ns,omitempty"`
	// Percent says that the points of a [Testlib] tool are a percentage of the test's.
	Percent bool `json:"percent,omitempty"`
	// SeesProcedure says that an input validator gets the test's Args after its own, and the test's Files.
	SeesProcedure bool `json:"sees_procedure,omitempty"`
}

// Protocol is how a [Tool] is called and how it replies.
type Protocol string

// The protocols.
const (
	// ICPC tools exit with 42 to accept and 43 to reject.
	ICPC Protocol = "icpc"
	// Testlib tools exit with 0 to accept.
	Testlib Protocol = "testlib"
)
