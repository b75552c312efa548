package terminal

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/onlinejudge/onlinejudge/internal/authoring/strengthen"
	"github.com/onlinejudge/onlinejudge/internal/text/escape"
	"github.com/onlinejudge/onlinejudge/internal/text/units"
)

const (
	// maxGapsShown limits the gaps listed for each input.
	maxGapsShown = 6
	// maxSurvivorsShown limits the survivors listed for each solution, if inputs were searched for.
	maxSurvivorsShown = 8
	maxCodeLines      = 4
)

// Strengthen shows the survivors, then the gaps, then the totals, so that the most important part stays on
// screen. command reproduces the result.
func (s Style) Strengthen(r strengthen.Result, command string) string {
	var b strings.Builder
	if len(r.Survivors) > 0 {
		b.WriteString(s.survivors(r) + "\n")
	}
	for i, finding := range r.Findings {
		b.WriteString(s.gapsOn(fmt.Sprintf("Input %d of %d", i+1, len(r.Findings)), finding, r.Against) + "\n")
	}
	for _, e := range r.Errors[:min(len(r.Errors), maxGapsShown)] {
		fmt.Fprintf(&b, "%s %s\n%s\n",
			s.paint(magenta, "The judge failed on"), locationOf(e.Candidate),
			s.indent(escape.Text(e.Message), "  ", maxDataLines))
	}
	fmt.Fprintf(&b, "%s\n%s\n%s\n", s.countsTable(r), s.gapSummary(r), s.paint(faint, coverage(r)))
	return b.String() + "Reproduce: " + escape.Line(command) + "\n"
}

func candidateNoun(against bool) string {
	if against {
		return "submission"
	}
	return "mutant"
}

func locationOf(candidate strengthen.Candidate) string {
	if candidate.Change == nil {
		return escape.Line(candidate.Path)
	}
	return escape.Line(candidate.Path) + ":" + strconv.Itoa(candidate.Line)
}

func (s Style) gapsOn(title string, f strengthen.Finding, against bool) string {
	var b strings.Builder
	tests := "the tests"
	if f.Group != "" {
		tests += " of group " + escape.Line(f.Group)
	}
	fmt.Fprintf(&b, "%s exposes %s that %s accept\n",
		s.paint(bold, title), plural(len(f.Gaps), candidateNoun(against)), tests)
	fmt.Fprintf(&b, "  %s\n%s", s.paint(faint, "input:"), s.indent(escape.Text(f.Input), "    ", maxDataLines))
	if f.Answer != "" {
		fmt.Fprintf(&b, "  %s\n%s", s.paint(faint, "answer:"), s.indent(escape.Text(f.Answer), "    ", maxDataLines))
	}
	for i, gap := range f.Gaps {
		if i == maxGapsShown && !against && len(f.Gaps) > i+1 {
			fmt.Fprintf(&b, "\n  %s\n", s.paint(faint, fmt.Sprintf("… and %d more, which --json lists", len(f.Gaps)-i)))
			break
		}
		fmt.Fprintf(&b, "\n  %s", s.paint(cyan, locationOf(gap.Candidate)))
		if gap.Change != nil {
			change := s.diff(codeOf(gap.Before), codeOf(gap.After), "    ")
			fmt.Fprintf(&b, ", %s\n%s", gap.Kind, strings.TrimSuffix(change, "\n"))
		}
		reason, _, _ := strings.Cut(gap.Message, "\n")
		verdict := s.paint(verdictColour(gap.Verdict), string(gap.Verdict))
		b.WriteString("\n" + s.indent(verdict+" "+escape.Line(reason), "    ", 1))
	}
	return b.String()
}

// codeOf escapes source lines, and keeps them short enough to compare.
func codeOf(lines string) string {
	if lines == "" {
		return ""
	}
	return Style{}.indent(escape.Text(lines), "", maxCodeLines)
}

func (s Style) survivors(r strengthen.Result) string {
	var b strings.Builder
	title := " pass the tests, and no input was found to expose them. They may be right."
	if !r.Searched {
		title = " pass the tests. Each is harmless, or a bug that the tests miss."
	}
	b.WriteString(s.paint(bold, "Survivors") + title + "\n")
	for rest := r.Survivors; len(rest) > 0; {
		first := rest[0]
		sameFile := 1
		for first.Change != nil && sameFile < len(rest) && rest[sameFile].Path == first.Path {
			sameFile++
		}
		if first.Change == nil {
			fmt.Fprintf(&b, "  %s %s\n", escape.Line(first.Path),
				s.paint(faint, "("+plural(first.Runs, "input")+")")+s.flakyNote(first))
		} else {
			b.WriteString(s.survivingMutants(rest[:sameFile], r.Searched))
		}
		rest = rest[sameFile:]
	}
	return b.String()
}

func (s Style) flakyNote(survivor strengthen.Survivor) string {
	if survivor.Unsteady {
		return s.paint(yellow, " fails now and then")
	}
	return ""
}

// survivingMutants gives a line to each mutant of one file.
func (s Style) survivingMutants(mutants []strengthen.Survivor, searched bool) string {
	var b strings.Builder
	fmt.Fprintf(&b, "  %s\n", s.paint(cyan, escape.Line(mutants[0].Path)))
	shown := mutants
	if searched && len(mutants) > maxSurvivorsShown+1 {
		// Flaky mutants come first, so that they are not cut off.
		flaky := slices.DeleteFunc(slices.Clone(mutants), func(m strengthen.Survivor) bool { return !m.Unsteady })
		others := slices.DeleteFunc(slices.Clone(mutants), func(m strengthen.Survivor) bool { return m.Unsteady })
		shown = slices.Concat(flaky, others)[:maxSurvivorsShown]
	}
	for _, m := range shown {
		fmt.Fprintf(&b, "  %s  %s%s\n",
			s.paint(faint, fmt.Sprintf("%4d", m.Line)), s.inlineChange(m.Before, m.After), s.flakyNote(m))
	}
	if len(shown) < len(mutants) {
		fmt.Fprintf(&b, "        %s\n",
			s.paint(faint, fmt.Sprintf("… and %d more, which --json lists", len(mutants)-len(shown))))
	}
	return b.String()
}

// inlineChange shows the words that differ, with two on each side.
func (s Style) inlineChange(before, after string) string {
	const context = 2
	old := strings.Fields(escape.Text(before))
	changed := strings.Fields(escape.Text(after))
	head := 0
	tail := 0
	shorter := min(len(old), len(changed))
	for head < shorter && old[head] == changed[head] {
		head++
	}
	for head+tail < shorter && old[len(old)-1-tail] == changed[len(changed)-1-tail] {
		tail++
	}
	side := func(words []string, highlight textAttribute) string {
		if len(words) == 0 {
			return s.paint(highlight, "(nothing)")
		}
		end := len(words) - tail
		leading := words[max(head-context, 0):head]
		difference := s.paint(highlight, strings.Join(words[head:end], " "))
		trailing := words[end:min(end+context, len(words))]
		parts := slices.Concat(leading, []string{difference}, trailing)
		return strings.Join(slices.DeleteFunc(parts, func(part string) bool { return part == "" }), " ")
	}
	return side(old, green) + s.paint(faint, "  →  ") + side(changed, red)
}

func (s Style) countsTable(r strengthen.Result) string {
	const numbersWidth = 52
	row := func(name string, t strengthen.Tally) []string {
		gaps := strconv.Itoa(t.KilledByNewTests)
		if t.KilledByNewTests > 0 {
			gaps = s.paint(red, gaps)
		}
		cells := []string{
			shorten(escape.Line(name), max(s.width()-numbersWidth, 20)),
			strconv.Itoa(t.Mutants),
			strconv.Itoa(t.KilledByTests),
			gaps,
			strconv.Itoa(t.Survived),
		}
		if r.NotReached > 0 {
			cells = append(cells, strconv.Itoa(t.NotReached))
		}
		return cells
	}
	header := []string{"", candidateNoun(r.Against) + "s", "killed", "gaps", "survived"}
	if r.NotReached > 0 {
		header = append(header, "not reached")
	}
	var body [][]string
	for _, solution := range r.Solutions {
		body = append(body, row(solution.Path, solution.Tally))
	}
	total := [][]string{row("all", r.Tally)}
	switch len(body) {
	case 0:
		return renderTable(header, total, nil)
	case 1:
		return renderTable(header, body, nil)
	}
	return renderTable(header, body, total)
}

func (s Style) gapSummary(r strengthen.Result) string {
	gaps := plural(r.KilledByNewTests, "proven gap")
	tests := plural(len(r.Tests), "new test")
	switch {
	case !r.Searched:
		return s.paint(yellow, "No input was searched for:") +
			" give the problem a format, or use --format FILE or --generator FILE."
	case len(r.Tests) == 0 && !r.Complete:
		return s.paint(yellow, "No proven gap so far.")
	case len(r.Tests) == 0:
		return s.paint(green, "No proven gap.")
	case r.Tests[len(r.Tests)-1].Saved != "":
		text := s.paint(green, "Saved "+tests) + " to close " + gaps + ":"
		for _, test := range r.Tests {
			detail := fmt.Sprintf("(%s, closes %d)", plural(len(test.Input), "byte"), test.Closes)
			text += fmt.Sprintf("\n  %s %s", escape.Line(test.Saved), s.paint(faint, detail))
		}
		return text
	}
	return s.paint(red, gaps+".") + " Give --save to close all with " + tests + "."
}

func coverage(r strengthen.Result) string {
	noun := candidateNoun(r.Against)
	took := units.FormatDuration(r.Elapsed)
	text := fmt.Sprintf("Covered every %s in %s.", noun, took)
	if !r.Complete {
		text = fmt.Sprintf("Cut short after %s, with %d of %s through the tests; a longer --duration covers more.",
			took, r.Mutants, plural(r.Mutants+r.NotReached+r.Undecided, noun))
	}
	if r.Searched && len(r.Survivors) > 0 {
		least := r.Survivors[0].Runs
		most := 0
		for _, survivor := range r.Survivors {
			least = min(least, survivor.Runs)
			most = max(most, survivor.Runs)
		}
		runs := plural(most, "generated input")
		if least < most {
			runs = fmt.Sprintf("%d to %s", least, runs)
		}
		text += "\nEach survivor was tried on " + runs + "."
	}
	if r.NotCompiled > 0 {
		text += fmt.Sprintf("\nNot counted: %s that did not compile.", plural(r.NotCompiled, noun))
	}
	return text
}
