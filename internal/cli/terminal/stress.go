package terminal

import (
	"fmt"
	"strings"

	"github.com/onlinejudge/onlinejudge/internal/authoring/stress"
	"github.com/onlinejudge/onlinejudge/internal/text/escape"
	"github.com/onlinejudge/onlinejudge/internal/text/units"
)

const maxInputLines = 60

// StressReport is a search's result, with what its reader needs besides.
type StressReport struct {
	stress.Result
	Seed uint64
	// Command repeats the search, unless the generator is Unrepeatable.
	Command      string
	Unrepeatable bool
	// Saved is where the case went, if anywhere.
	Saved string
	// Assumptions is not nil if the inputs were inferred and nothing could validate them.
	Assumptions []string
}

// Stress shows what a search found.
func (s Style) Stress(r StressReport) string {
	cases := r.Runs - r.Skipped[stress.Repeated].Count
	pace := fmt.Sprintf("%s in %s, %.0f a second, seed %d", plural(cases, "case"), units.FormatDuration(r.Elapsed),
		float64(cases)/max(r.Elapsed.Seconds(), 1e-9), r.Seed)
	var b strings.Builder
	if r.Failure == nil {
		if r.Passed > 0 {
			pace = plural(r.Passed, "test") + " and " + pace
		}
		fmt.Fprintf(&b, "%s %s\n", s.paint(green, "No failure:"), pace)
	} else {
		effort := "after " + pace
		if r.Example != "" {
			effort = "on the test " + escape.Line(r.Example)
		}
		effort = s.paint(faint, effort+describeShrinking(r.Result))
		fmt.Fprintf(&b, "%s\n%s\n\n%s\n", s.headline(r.Failure), effort, s.Counterexample(r.Failure))
	}
	b.WriteString(describeGaps(r.Result))
	b.WriteString(Assumptions(r.Assumptions))
	if r.Failure != nil && r.Unrepeatable {
		b.WriteString("No command repeats this, as the generator ignores its seed. --save-to DIR keeps what a search finds.\n")
	} else if r.Failure != nil {
		fmt.Fprintf(&b, "Reproduce: %s\n", escape.Line(r.Command))
	}
	if r.Saved != "" {
		fmt.Fprintf(&b, "Saved: %s\n", escape.Line(r.Saved))
	}
	return b.String()
}

// Assumptions says that inputs were inferred, and lists what was assumed. For nil it returns "".
func Assumptions(assumptions []string) string {
	if assumptions == nil {
		return ""
	}
	text := "Inputs were inferred from the tests, and no validator checked them, so compare them with the statement.\n"
	if len(assumptions) > 0 {
		text += "Assumed:\n"
	}
	for _, assumption := range assumptions {
		text += "  " + escape.Line(assumption) + "\n"
	}
	return text + "To change that, edit what \"judge format\" prints, and pass it with --format FILE.\n"
}

var skipDescriptions = map[stress.SkipCause]string{
	stress.Refused:    "as invalid",
	stress.Unanswered: "that the reference did not answer",
	stress.Disputed:   "on which the accepted solutions disagree",
}

// describeGaps tells on which inputs the programs were not compared. After a failure, only the gaps that point to
// a fault of the problem matter.
func describeGaps(r stress.Result) (text string) {
	if r.TooSlow > 0 {
		text += fmt.Sprintf("A brute force was too slow to compare on %s.\n", plural(r.TooSlow, "case"))
	}
	if r.Exhausted {
		text += "The search ended early, as no other input follows from the tests. Add tests, a format or a generator.\n"
	}
	if r.Untried > 0 && r.Failure == nil {
		text += fmt.Sprintf("There was no time for the longest %s; \"judge run\" judges all.\n", plural(r.Untried, "test"))
	}
	for _, cause := range stress.SkipCauses {
		skipped := r.Skipped[cause]
		if skipped.Count == 0 || cause == stress.Repeated || r.Failure != nil && cause != stress.Disputed {
			continue
		}
		text += fmt.Sprintf("Left out %s %s", plural(skipped.Count, "case"), skipDescriptions[cause])
		if reason, _, _ := strings.Cut(skipped.Reason, "\n"); reason != "" {
			text += "; the first: " + escape.Line(reason)
		}
		text += "\n"
	}
	return text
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
	} else if r.Example != r.Failure.Example {
		text = ", with its values made simpler"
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
	b.WriteString(s.dialogue(f.Dialogue, f.Test, ""))
	section("stderr:", f.Test.Stderr, maxDataLines)
	return b.String() + s.indent(escape.Text(f.Test.Message), "", maxDataLines)
}
