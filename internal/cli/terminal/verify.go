package terminal

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/onlinejudge/onlinejudge/internal/authoring/verify"
	"github.com/onlinejudge/onlinejudge/internal/judging/outcome"
	"github.com/onlinejudge/onlinejudge/internal/text/escape"
	"github.com/onlinejudge/onlinejudge/internal/text/units"
)

const maxFindings = 8

// Verification shows what verifying one problem found.
func (s Style) Verification(r verify.Result) string {
	var b strings.Builder
	b.WriteString(s.paint(bold, escape.Line(r.ID)))
	if len(r.Tests) > 0 {
		fmt.Fprintf(&b, ": %s, %s, %s",
			units.FormatDuration(r.Limits.Time), units.FormatSize(r.Limits.Memory), plural(len(r.Tests), "test"))
	}
	if r.Work.Reused > 0 {
		fmt.Fprintf(&b, " (%s)", reusedShare(r.Work))
	}
	b.WriteString("\n")
	for _, warning := range r.Warnings {
		b.WriteString(s.line(yellow, "note", escape.Line(warning)))
	}
	for _, check := range r.Checks {
		b.WriteString(s.status(check.OK, check.Skipped, escape.Line(check.Summary)))
		if len(check.Findings) > 0 {
			b.WriteString(s.indent(escape.Text(strings.Join(check.Findings, "\n")), "         ", maxFindings))
		}
	}
	for _, set := range r.Duplicates {
		b.WriteString(s.line(yellow, "note", "these tests have the same input: "+escape.Line(strings.Join(set, ", "))))
	}
	for _, bound := range r.Unreached {
		b.WriteString(s.line(yellow, "note", escape.Line(bound)))
	}
	b.WriteString(s.solutions(r.Solutions) + s.matrix(r) + s.timing(r))
	if r.Error != "" {
		cause := escape.Text(r.Error)
		if r.Incomplete {
			cause = "incomplete: " + cause
		}
		b.WriteString(s.line(red, "FAIL", strings.TrimSpace(s.indent(cause, "       ", maxMessageLines))))
	}
	if r.Interrupted {
		b.WriteString(s.line(red, "STOP", interruption(r)))
	}
	return b.String() + "\n"
}

func reusedShare(work verify.Work) string {
	return fmt.Sprintf("%d of %s reused", work.Reused, plural(work.Reused+work.Run, "result"))
}

func interruption(r verify.Result) string {
	if len(r.Unfinished) == 0 {
		return "interrupted before its last checks"
	}
	return fmt.Sprintf("interrupted, with %s still to judge", plural(len(r.Unfinished), "solution"))
}

func (s Style) line(i textAttribute, label, text string) string {
	return fmt.Sprintf("  %s %s\n", s.paint(i, fmt.Sprintf("%-4s", label)), text)
}

func (s Style) status(ok, skipped bool, text string) string {
	switch {
	case skipped:
		return s.line(yellow, "skip", text)
	case ok:
		return s.line(green, "ok", text)
	}
	return s.line(red, "FAIL", text)
}

func (s Style) solutions(all []verify.Solution) string {
	if len(all) == 0 {
		return ""
	}
	names := solutionNames(all)
	width := 0
	for _, name := range names {
		width = max(width, widthOf(name))
	}
	var b strings.Builder
	b.WriteString("\n")
	for i, solution := range all {
		text := fmt.Sprintf("%2d %s", i+1, names[i])
		if !solution.Skipped {
			text += strings.Repeat(" ", width-widthOf(names[i])) + " " + s.outcome(solution)
		}
		b.WriteString(s.status(solution.OK, solution.Skipped, text))
		if solution.Reason != "" {
			b.WriteString(s.indent(escape.Text(solution.Reason), "            ", maxFindings))
		}
	}
	return b.String()
}

// solutionNames returns each solution's path from the folder that declares its verdict. If no folder does, it
// returns the whole path and the expected verdict.
func solutionNames(all []verify.Solution) (names []string) {
	for _, solution := range all {
		name := solution.Path + " (" + solution.Expected + ")"
		if at := strings.LastIndex("/"+solution.Path, "/"+solution.Expected+"/"); at >= 0 {
			name = solution.Path[at:]
		}
		names = append(names, escape.Line(name))
	}
	return names
}

func (s Style) outcome(solution verify.Solution) string {
	text := s.paint(verdictColour(solution.Verdict), fmt.Sprintf("%-3s", solution.Verdict)) +
		fmt.Sprintf(" %7s", millis(solution.CPUMillis))
	// A score that has no maximum is always worth showing.
	isUnbounded := solution.MaxScore == 0 && solution.Score != 0
	hasPoints := solution.Verdict == "AC" || len(solution.Groups) > 0 && solution.Score != 0
	if hasPoints && (isUnbounded || !outcome.IsFullScore(solution.Score, solution.MaxScore)) {
		text += fmt.Sprintf("  %g points", solution.Score)
	}
	if solution.Test != "" {
		text += "  " + escape.Line(solution.Test)
	}
	return text
}

func millis(ms float64) string {
	return units.FormatDuration(time.Duration(ms * float64(time.Millisecond)))
}

// matrix has a column for each solution that fails anywhere. Tests that catch
// the same solutions in the same way share a row.
func (s Style) matrix(r verify.Result) string {
	var caught []int
	for i, solution := range r.Solutions {
		if len(solution.Failures) > 0 {
			caught = append(caught, i)
		}
	}
	if len(caught) == 0 {
		return ""
	}
	const cellWidth, nameWidth = 3, 32
	var rows []string
	testsByRow := map[string][]string{}
	for _, test := range r.Tests {
		var row strings.Builder
		for _, i := range caught {
			mark := s.paint(faint, ".")
			if verdict, failed := r.Solutions[i].Failures[test]; failed {
				mark = s.paint(verdictColour(verdict), string(verdict[:1]))
			}
			row.WriteString(strings.Repeat(" ", cellWidth-1) + mark)
		}
		cells := row.String()
		if testsByRow[cells] == nil {
			rows = append(rows, cells)
		}
		testsByRow[cells] = append(testsByRow[cells], test)
	}
	var b strings.Builder
	legend := s.paint(faint, "What catches each solution (W: WA, T: TLE, M: MLE, O: OLE, R: RTE)")
	fmt.Fprintf(&b, "\n  %s\n  %-*s", legend, nameWidth, "test \\ solution")
	for _, i := range caught {
		fmt.Fprintf(&b, "%*d", cellWidth, i+1)
	}
	b.WriteString("\n")
	labels := distinctLabels(r.Tests, nameWidth)
	for _, row := range rows {
		more := ""
		if others := len(testsByRow[row]) - 1; others > 0 {
			more = " and " + strconv.Itoa(others) + " more"
		}
		lines := strings.Split(labels[testsByRow[row][0]], "\n")
		if last := len(lines) - 1; widthOf(lines[last]+more) <= nameWidth {
			lines[last] += more
		} else {
			lines = append(lines, more)
		}
		lines[0] += strings.Repeat(" ", max(nameWidth-widthOf(lines[0]), 0)) + row
		fmt.Fprintf(&b, "  %s\n", strings.Join(lines, "\n  "))
	}
	return b.String()
}

func (s Style) timing(r verify.Result) string {
	t := r.Timing
	if t == nil {
		return ""
	}
	limit := float64(r.Limits.Time.Microseconds()) / 1000
	side := func(label string, timed verify.Timed, suggested, current float64) string {
		over := ""
		if timed.Stopped {
			over = "over "
		}
		number := 1 + slices.IndexFunc(r.Solutions, func(s verify.Solution) bool { return s.Path == timed.Path })
		return fmt.Sprintf("    %s: solution %d, %s%s; margin %.1fx (now %.1fx)\n",
			label, number, over, millis(timed.CPUMillis), suggested, current)
	}
	slowest := cmp.Or(t.Slowest.CPUMillis, 1)
	text := fmt.Sprintf("\n  Suggested time limit: %s (now %s)\n",
		s.paint(bold, millis(t.SuggestedMillis)), millis(limit)) +
		side("slowest that must pass", t.Slowest, t.SuggestedMillis/slowest, limit/slowest)
	if t.Fastest == nil {
		return text + "    no solution is meant to be too slow\n"
	}
	text += side("fastest that must fail", *t.Fastest, t.Fastest.CPUMillis/t.SuggestedMillis, t.Fastest.CPUMillis/limit)
	if !t.Separates {
		text += "    " + s.paint(yellow, "no limit separates the two safely; add a harder test") + "\n"
	}
	return text
}

// VerificationTotals counts the problems, their solutions and the results that were reused. notStarted names the
// problems that an interrupted verification did not reach.
func (s Style) VerificationTotals(results []verify.Result, notStarted []string) string {
	var ok, failed, incomplete int
	unfinished := len(notStarted)
	for _, r := range results {
		switch {
		case r.OK:
			ok++
		case r.Incomplete:
			incomplete++
		case r.Interrupted:
			unfinished++
		default:
			failed++
		}
	}
	total := len(results) + len(notStarted)
	colour := green
	if ok < total {
		colour = red
	}
	counts := fmt.Sprintf("%s: %d ok, %d failed, %d incomplete", plural(total, "problem"), ok, failed, incomplete)
	if unfinished > 0 {
		counts += fmt.Sprintf(", %d not finished", unfinished)
	}
	text := s.paint(colour, counts) + "\n" + solutionCounts(results) + "\n"
	if work := verify.TotalWork(results); work.Reused > 0 {
		text += reusedShare(work) + "; --fresh runs everything anew\n"
	}
	if unfinished > 0 {
		text += s.paint(red, "Interrupted: this verification is not complete.") +
			" Run it again to go on from here.\n" +
			"If you gave --fresh, give it again: what was not reached still has its old results.\n"
	}
	return text
}

func solutionCounts(results []verify.Result) string {
	var agreed, differed, skipped int
	for _, r := range results {
		for _, solution := range r.Solutions {
			switch {
			case solution.Skipped:
				skipped++
			case solution.OK:
				agreed++
			default:
				differed++
			}
		}
	}
	return fmt.Sprintf("%s: %d as declared, %d not, %d skipped",
		plural(agreed+differed+skipped, "solution"), agreed, differed, skipped)
}
