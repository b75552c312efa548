package outcome

import (
	"fmt"
	"strings"

	"github.com/onlinejudge/onlinejudge/judge"
	"github.com/onlinejudge/onlinejudge/problems"
)

// ReferenceFault takes the result of judging a problem's reference, and says what
// is wrong as the rest of a sentence, such as "gets WA on its own tests". It is
// empty if the reference is sound.
//
// A reference that passes every test must also reach the stated maximum, as
// marks and scoreboards are measured against that.
func ReferenceFault(report judge.Report, err error) string {
	switch verdict := failedVerdict(report); {
	case err != nil:
		return "cannot be judged"
	case verdict == problems.CE && strings.TrimSpace(report.Message) != "":
		first, _, _ := strings.Cut(strings.TrimSpace(report.Message), "\n")
		return fmt.Sprintf("gets CE on its own tests (%.200s)", first)
	case verdict != "":
		return fmt.Sprintf("gets %s on its own tests", verdict)
	case !IsFullScore(report.Score, report.MaxScore):
		return fmt.Sprintf("scores %g of %g on its own tests", report.Score, report.MaxScore)
	}
	return ""
}

// ReferenceWarning is [ReferenceFault] with its consequence, and its cause or remedy.
func ReferenceWarning(problemID string, report judge.Report, err error) string {
	fault := ReferenceFault(report, err)
	switch {
	case fault == "":
		return ""
	case err != nil:
		return fmt.Sprintf("the reference of %s %s, so its tests and limits are unchecked: %v", problemID, fault, err)
	}
	return WithIsolationCause(fmt.Sprintf(
		`the reference of %s %s, so verdicts and marks may be wrong; run "judge verify" on it`, problemID, fault), report)
}
