package terminal

import (
	"fmt"
	"strings"
	"time"

	"github.com/onlinejudge/onlinejudge/internal/authoring/trial"
	"github.com/onlinejudge/onlinejudge/internal/text/escape"
	"github.com/onlinejudge/onlinejudge/internal/text/units"
	"github.com/onlinejudge/onlinejudge/problems"
)

const maxOutputLines = 300

// Trial shows what each program did on one input.
func (s Style) Trial(t *trial.Trial, runs []trial.Run) string {
	var parts []string
	for _, run := range runs {
		if len(run.Report.Tests) == 0 {
			parts = append(parts, s.details(run.Report.Submission, run.Report, false))
		} else {
			parts = append(parts, s.trialRun(t, run))
		}
	}
	return strings.Join(parts, "\n")
}

func (s Style) trialRun(t *trial.Trial, run trial.Run) string {
	var b strings.Builder
	section := func(title, text string, lines int) {
		if text != "" {
			fmt.Fprintf(&b, "  %s\n%s", s.paint(faint, title), s.indent(escape.Text(text), "    ", lines))
		}
	}
	test := run.Report.Tests[0]
	b.WriteString(s.reportHeading(run.Report.Submission, run.Report, s.trialVerdict(t, run)))
	fmt.Fprintf(&b, "  time %s of %s, memory %s of %s\n",
		units.FormatDuration(time.Duration(test.CPUMillis*float64(time.Millisecond))),
		units.FormatDuration(t.Limits().Time), units.FormatSize(test.MemoryBytes), units.FormatSize(t.Limits().Memory))
	if len(run.Output) == 0 && run.Dialogue == nil {
		fmt.Fprintf(&b, "  %s\n", s.paint(faint, "no output"))
	}
	section("output:", string(run.Output), maxOutputLines)
	b.WriteString(s.dialogue(run.Dialogue, test, "  "))
	section("stderr:", run.Stderr, maxOutputLines)
	if test.Message != "" {
		b.WriteString(s.indent(escape.Text(test.Message), "  ", maxDataLines))
	}
	if d := test.Difference; d != nil {
		fmt.Fprintf(&b, "  %s\n%s", s.paint(faint, "diff (- reference, + got):"),
			s.diff(escape.Text(d.Answer), escape.Text(d.Output), "  "))
		section("hint:", d.Hint, 1)
	} else if test.Verdict == problems.WA && run.Dialogue == nil {
		section("the reference's output:", string(t.Answer), maxDataLines)
	}
	b.WriteString(s.indent(escape.Text(describeCheck(t, run)), "  ", maxDataLines))
	return b.String()
}

// trialVerdict names no verdict that only a check could give, unless there was one.
func (s Style) trialVerdict(t *trial.Trial, run trial.Run) string {
	if !t.HasVerdict(run) {
		return "ended normally"
	}
	return s.verdict(run.Report.Verdict)
}

func describeCheck(t *trial.Trial, run trial.Run) string {
	switch {
	case t.Unchecked != "":
		return "Not checked: " + t.Unchecked
	case run.Dialogue != nil:
		return "Checked by the interactor."
	case run.Report.Verdict == problems.AC || run.Report.Verdict == problems.WA:
		return "Checked against the reference's output."
	}
	return "Not checked: the program failed"
}
