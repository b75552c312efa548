package terminal

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/onlinejudge/onlinejudge/internal/judging/sample"
	"github.com/onlinejudge/onlinejudge/internal/text/escape"
	"github.com/onlinejudge/onlinejudge/internal/text/textdiff"
	"github.com/onlinejudge/onlinejudge/internal/text/transcript"
	"github.com/onlinejudge/onlinejudge/problems"
)

// samples does not indent their texts, so that they can be copied.
func (s Style) samples(samples []sample.Sample) string {
	var b strings.Builder
	for _, one := range samples {
		for _, block := range one.Blocks {
			preposition, text := " of ", textdiff.EndLine(escape.Text(block.Text))
			switch {
			case block.Binary:
				text = "(binary, " + plural(len(block.Text), "byte") + ")\n"
			case block.Role == sample.Interaction:
				text = s.passes(block.Passes())
			case block.Role == sample.InteractorInput:
				preposition = " in "
			}
			title := escape.Line(block.Title + preposition + one.Name + block.Note + ":")
			fmt.Fprintf(&b, "\n%s\n%s", s.paint(bold, title), text)
		}
	}
	return b.String()
}

func (s Style) passes(passes []transcript.Pass) string {
	var b strings.Builder
	for i, pass := range passes {
		if len(passes) > 1 {
			fmt.Fprintf(&b, "Pass %d\n", i+1)
		}
		for _, turn := range pass {
			speaker := "    judge:"
			if turn.FromProgram {
				speaker = "  program:"
			}
			for line := range strings.Lines(escape.Text(turn.Text)) {
				b.WriteString(s.paint(faint, speaker) + " " + line)
			}
		}
	}
	return b.String()
}

func (s Style) attachments(p *problems.Problem) string {
	if len(p.Attachments) == 0 {
		return ""
	}
	names := strings.Join(slices.Sorted(maps.Keys(p.Attachments)), ", ")
	return "\n" + s.paint(bold, "Attachments:") + " " + escape.Line(names) + "\n"
}

// Printed says that a problem set was written.
func (s Style) Printed(count int, file string) string {
	return "Wrote " + plural(count, "problem") + " to " + escape.Line(file) + ".\n"
}
