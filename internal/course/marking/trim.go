package marking

import (
	"slices"
	"strings"

	"github.com/onlinejudge/onlinejudge/internal/course/feedback"
	"github.com/onlinejudge/onlinejudge/judge"
	"github.com/onlinejudge/onlinejudge/problems"
)

// What is kept of a test's text is small, as a whole class is held in memory.
const (
	maxMessage       = 2 << 10
	maxHiddenMessage = 400
	maxStderr        = 2 << 10
)

// TrimForStorage shortens long texts. It keeps the data of a hidden test, which a later run may reveal,
// and drops the hint, which may change while the result stands.
func TrimForStorage(test judge.TestResult) judge.TestResult {
	test.Hint = ""
	test.Message = shorten(test.Message, maxMessage)
	if n := len(test.Stderr); n > maxStderr {
		test.Stderr = strings.ToValidUTF8(test.Stderr[:maxStderr/2]+"\n…\n"+test.Stderr[n-maxStderr/2:], "")
	}
	return test
}

func shorten(text string, size int) string {
	if len(text) <= size {
		return text
	}
	return strings.ToValidUTF8(text[:size], "") + "…"
}

// WithoutHiddenData returns a copy of a stored report for the marks. Of a test that students do not see in full,
// the teacher's reports use only the start of the message.
func WithoutHiddenData(report judge.Report, tests []feedback.Test) *judge.Report {
	isShown := map[string]bool{}
	for _, test := range tests {
		isShown[test.Name] = test.Shown() == problems.ShowDiff
	}
	report.Tests = slices.Clone(report.Tests)
	for i := range report.Tests {
		if test := &report.Tests[i]; !isShown[test.Name] {
			test.Command, test.Input, test.Stderr, test.Difference = "", "", "", nil
			test.Message = shorten(test.Message, maxHiddenMessage)
		}
	}
	return &report
}
