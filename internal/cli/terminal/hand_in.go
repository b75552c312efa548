package terminal

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/onlinejudge/onlinejudge/internal/course/feedback"
	"github.com/onlinejudge/onlinejudge/internal/course/marks"
	"github.com/onlinejudge/onlinejudge/internal/judging/outcome"
	"github.com/onlinejudge/onlinejudge/internal/server/courseapi"
	"github.com/onlinejudge/onlinejudge/internal/text/escape"
	"github.com/onlinejudge/onlinejudge/judge"
	"github.com/onlinejudge/onlinejudge/problems"
)

// Receipt shows that a course has stored a hand-in.
func (s Style) Receipt(r courseapi.Receipt) string {
	var b strings.Builder
	if r.Repeated {
		b.WriteString("These are the files of your last hand-in, so this is its receipt. It cost no attempt.\n")
	}
	timing := s.paint(green, "on time")
	if r.Late {
		timing = s.paint(yellow, "late")
	}
	fmt.Fprintf(&b, "Handed in %s, %s: %s.\n", escape.Line(r.Assignment), timing, escape.Line(r.TimeText))
	fmt.Fprintf(&b, "Receipt %s, attempt %d", s.paint(bold, escape.Line(r.ID)), r.Attempt)
	if r.AttemptsLeft != nil {
		fmt.Fprintf(&b, ", %s left", plural(*r.AttemptsLeft, "attempt"))
	}
	b.WriteString(".\n")
	for _, file := range r.Files {
		hash := s.paint(faint, "SHA-256 "+escape.Line(file.SHA256))
		fmt.Fprintf(&b, "  %s, %s, %s\n", escape.Line(file.Name), plural(int(file.Size), "byte"), hash)
	}
	for _, program := range r.Programs {
		files := cmp.Or(strings.Join(program.Files, ", "), "nothing")
		if program.Kept {
			files += ", kept from before"
		}
		fmt.Fprintf(&b, "  for %s: %s\n", escape.Line(program.Problem), escape.Line(files))
	}
	if len(r.Ignored) > 0 {
		fmt.Fprintf(&b, "  %s %s\n", s.paint(yellow, "in no program:"), escape.Line(strings.Join(r.Ignored, ", ")))
	}
	return b.String()
}

// HandInResults shows what a student may know of each program of a hand-in. It is empty if there are no results.
func (s Style) HandInResults(h courseapi.HandIn) string {
	if len(h.Results) == 0 {
		return ""
	}
	var b strings.Builder
	for _, result := range h.Results {
		if result.Status != courseapi.Missing {
			b.WriteString("\n" + s.programResult(result))
		}
	}
	switch {
	case !h.Counts:
		b.WriteString("\nAnother of your attempts counts, and not this one.\n")
	case h.Late:
		b.WriteString("\nThis attempt counts. It is late, and its points are shown before any penalty.\n")
	default:
		b.WriteString("\nThis attempt counts.\n")
	}
	return b.String()
}

func (s Style) programResult(r courseapi.Result) string {
	report := judge.Report{Verdict: escapeVerdict(r.Verdict), Language: r.Language, Message: r.Message, Notes: r.Notes}
	if r.Status == courseapi.JudgeFailed {
		return s.reportHeading(r.Problem, report, s.verdict(problems.JE))
	}
	points := s.paint(yellow, "no points yet")
	if r.Points != nil {
		colour := yellow
		if outcome.IsFullScore(*r.Points, r.MaxPoints) {
			colour = green
		}
		points = s.paint(colour, marks.Format(*r.Points)+" of "+marks.Format(r.MaxPoints)+" points")
	}
	if r.Verdict == problems.CE {
		heading := s.reportHeading(r.Problem, report, points+"; "+s.verdict(problems.CE))
		return heading + s.indent(escape.Text(r.Message), "  ", maxMessageLines)
	}
	passed := 0
	for _, test := range r.Tests {
		if test.Verdict == problems.AC {
			passed++
		}
	}
	summary := fmt.Sprintf("%s; passed %d of %s", points, passed, plural(len(r.Tests), "test"))
	return s.reportHeading(r.Problem, report, summary) + s.groupScores(r.Groups) + s.failedTests(r.Tests) +
		s.counterexample(r)
}

// failedTests explains the first few that a student may see in full, and then names some of the others.
func (s Style) failedTests(tests []feedback.Result) string {
	const maxExplained, maxNamed = 3, 10
	var explained, named []string
	var failed []judge.TestResult
	for _, test := range tests {
		if !test.Failed() {
			continue
		}
		test.Verdict = escapeVerdict(test.Verdict)
		failed = append(failed, test.TestResult)
		if test.Show == problems.ShowDiff && len(explained) < maxExplained {
			explained = append(explained, s.failure(test.TestResult))
		} else {
			named = append(named, s.failure(judge.TestResult{Name: test.Name, Verdict: test.Verdict}))
		}
	}
	if len(named) > maxNamed+1 {
		named = append(named[:maxNamed], fmt.Sprintf("  and %d more failed\n", len(named)-maxNamed))
	}
	return strings.Join(slices.Concat(explained, named), "") + s.hints(failed)
}

func (s Style) counterexample(r courseapi.Result) string {
	found := r.Counterexample
	if r.Status == courseapi.Searching {
		return "  The server is still looking for a small failing input. The hand-in's page will show it.\n"
	}
	if found == nil {
		return ""
	}
	test := judge.TestResult{
		Name:    "this small input, which is none of the hidden tests",
		Verdict: escapeVerdict(found.Verdict),
		Message: strings.TrimSpace(found.Message + "\n" + found.Caution()),
		Input:   found.Input,
	}
	if found.Answer != "" || found.Output != "" {
		test.Difference = &judge.Difference{Answer: found.Answer, Output: found.Output}
	}
	return s.failure(test)
}

// escapeVerdict makes a verdict that came from a server safe to print.
func escapeVerdict(v problems.Verdict) problems.Verdict {
	return problems.Verdict(escape.Line(string(v)))
}
