package terminal

import (
	"fmt"
	"strings"

	"github.com/onlinejudge/onlinejudge/internal/authoring/stress"
	"github.com/onlinejudge/onlinejudge/internal/text/escape"
	"github.com/onlinejudge/onlinejudge/internal/text/units"
)

const maxInputLines = 60

// Stress shows what a search found. command reproduces it, and saved is where the case went, if anywhere.
func (s Style) Stress(r stress.Result, seed uint64, command, saved string) string {
	pace := fmt.Sprintf("%s in %s, %.0f a second, seed %d", plural(r.Runs, "case"), units.FormatDuration(r.Elapsed),
		float64(r.Runs)/max(r.Elapsed.Seconds(), 1e-9), seed)
	var b strings.Builder
	if r.Failure == nil {
		fmt.Fprintf(&b, "%s %s\n", s.paint(green, "No failure:"), pace)
	} else {
		effort := s.paint(faint, "after "+pace+describeShrinking(r))
		fmt.Fprintf(&b, "%s\n%s\n\n%s", s.headline(r.Failure), effort, s.Counterexample(r.Failure))
		fmt.Fprintf(&b, "\nReproduce: %s\n", escape.Line(command))
	}
	if r.TooSlow > 0 {
		fmt.Fprintf(&b, "A brute force was too slow to compare on %s.\n", plural(r.TooSlow, "case"))
	}
	if saved != "" {
		fmt.Fprintf(&b, "Saved: %s\n", escape.Line(saved))
	}
	return b.String()
}

func (s Style) headline(f *stress.Failure) string {
	name := s.paint(bold, escape.Line(f.Program.Name))
	verdict := f.Test.Verdict
	switch f.Kind {
	case stress.InvalidInput:
		return s.paint(red, "The generator made an invalid input") + ", so no program was judged on it"
	case stress.ReferenceFailed:
		return fmt.Sprintf("%s %s: %s", s.paint(red, "The reference fails:"), name, verdict)
	case stress.Flaky:
		return fmt.Sprintf("%s %s\nLook for uninitialised memory, unseeded randomness, or a time close to the limit.",
			s.paint(red, "Flaky:"), name)
	}
	return fmt.Sprintf("%s: %s", name, s.verdict(verdict))
}

func describeShrinking(r stress.Result) (text string) {
	if size := len(r.Failure.Input); size != r.FirstSize {
		text = fmt.Sprintf("; shrunk from %d to %s", r.FirstSize, plural(size, "byte"))
	}
	if r.Unfinished {
		text += "; the shrinking was cut short"
	}
	return text
}

// Counterexample shows a failing input with both outputs.
func (s Style) Counterexample(f *stress.Failure) string {
	var b strings.Builder
	section := func(title, text string, lines int) {
		if text != "" {
			fmt.Fprintf(&b, "%s\n%s", s.paint(faint, title), s.indent(escape.Text(text), "  ", lines))
		}
	}
	section("generator arguments:", strings.Join(f.Args, " "), 1)
	section("input:", string(f.Input), maxInputLines)
	section("answer:", string(f.Answer), maxDataLines)
	section("output:", string(f.Output), maxDataLines)
	if d := f.Test.Difference; d != nil {
		fmt.Fprintf(&b, "%s\n%s", s.paint(faint, "diff (- expected, + got):"),
			s.diff(escape.Text(d.Answer), escape.Text(d.Output), ""))
		section("hint:", d.Hint, 1)
	}
	section("stderr:", f.Test.Stderr, maxDataLines)
	return b.String() + s.indent(escape.Text(f.Test.Message), "", maxDataLines)
}
