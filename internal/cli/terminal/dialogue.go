package terminal

import (
	"fmt"
	"strings"

	"github.com/onlinejudge/onlinejudge/internal/judging/interactive"
	"github.com/onlinejudge/onlinejudge/internal/text/escape"
	"github.com/onlinejudge/onlinejudge/judge"
	"github.com/onlinejudge/onlinejudge/problems"
)

// dialogue shows who wrote what, and how the recorded run ended if that differs from the judged one. It is empty
// for a nil dialogue.
func (s Style) dialogue(d *interactive.Dialogue, judged judge.TestResult, margin string) string {
	if d == nil {
		return ""
	}
	var b strings.Builder
	fmt.Fprintf(&b, "%s%s\n", margin, s.paint(faint, "dialogue, from a second run:"))
	margin += "  "
	remark := func(text string) { fmt.Fprintf(&b, "%s%s\n", margin, s.paint(faint, text)) }
	if len(d.Lines) == 0 {
		remark("neither side wrote anything")
	}
	var previous int64
	for _, line := range d.Lines {
		if gap := line.Number - previous - 1; gap > 0 {
			remark("… " + plural(int(gap), "line") + " left out")
		}
		previous = line.Number
		text, ended := strings.CutSuffix(line.Text, "\n")
		text = escape.Line(text)
		if line.LeftOut > 0 {
			text += s.paint(faint, "… "+plural(int(line.LeftOut), "more byte"))
		} else if !ended {
			text += s.paint(faint, " (no line end)")
		}
		fmt.Fprintf(&b, "%s%s %s\n", margin, s.paint(cyan, fmt.Sprintf("%-11s", line.From+":")), text)
	}
	// The message of a run that passed a limit holds measurements, which never repeat.
	if d.Verdict != judged.Verdict || d.Verdict == problems.WA && d.Message != judged.Message {
		remark("this run ended differently, with " + string(d.Verdict))
		if d.Message != "" {
			b.WriteString(s.indent(escape.Text(d.Message), margin, maxDataLines))
		}
	}
	return b.String()
}
