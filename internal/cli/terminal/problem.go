package terminal

import (
	"fmt"
	"slices"
	"strings"
	"unicode"

	"github.com/onlinejudge/onlinejudge/internal/judging/sample"
	"github.com/onlinejudge/onlinejudge/internal/text/escape"
	"github.com/onlinejudge/onlinejudge/internal/text/textdiff"
	"github.com/onlinejudge/onlinejudge/internal/text/units"
	"github.com/onlinejudge/onlinejudge/problems"
)

// Problem shows a statement and its samples.
func (s Style) Problem(p *problems.Problem, samples []sample.Sample) string {
	var b strings.Builder
	b.WriteString(s.heading(p, p.Limits))
	b.WriteString(describeBuild(p))
	if statement := strings.TrimSpace(p.Statement); statement != "" {
		b.WriteString("\n" + textdiff.EndLine(escape.Text(strings.Map(plainSpace, statement))))
	} else if p.StatementPDF != nil {
		b.WriteString("\nThe statement is a PDF, which \"judge print\" shows.\n")
	} else {
		b.WriteString("\nThere is no statement to show.\n")
	}
	if len(p.Groups) > 1 {
		b.WriteString("\n" + s.groups(p.Groups))
	}
	return b.String() + s.samples(samples) + s.attachments(p)
}

// plainSpace maps no-break and wide spaces to a plain one, so that they are not shown as escapes in prose.
func plainSpace(r rune) rune {
	if unicode.Is(unicode.Zs, r) {
		return ' '
	}
	return r
}

func (s Style) heading(p *problems.Problem, limits problems.Limits) string {
	title := p.ID
	if p.Title != "" && p.Title != p.ID {
		title += ": " + p.Title
	}
	facts := strings.Join([]string{
		timeLimit(limits, "time limit derived from the solutions"),
		units.FormatSize(limits.Memory),
		countTests(p),
		describeJudging(p),
	}, ", ")
	if p.IO.Input != "" {
		facts += ", reads " + p.IO.Input
	}
	if p.IO.Output != "" {
		facts += ", writes " + p.IO.Output
	}
	if p.Groups != nil {
		facts += ", " + describeScoring(p.Groups[0])
	}
	if notes := sample.LanguageNotes(p.Languages, limits.Time); len(notes) > 0 && !p.OutputOnly {
		facts += "; " + strings.Join(notes, "; ")
	}
	if len(p.Forbid) > 0 {
		facts += "; forbidden: " + strings.Join(p.Forbid, ", ")
	}
	return s.paint(bold, escape.Line(title)) + "\n" + s.paint(faint, escape.Line(facts)) + "\n"
}

// countTests names suites apart, as their cases are known only once the problem has been prepared.
func countTests(p *problems.Problem) string {
	suites := 0
	for _, test := range p.Tests {
		if test.Procedure.Suite != "" && test.Procedure.Case == "" {
			suites++
		}
	}
	switch suites {
	case 0:
		return plural(len(p.Tests), "test")
	case len(p.Tests):
		return plural(suites, "suite")
	}
	return plural(len(p.Tests)-suites, "test") + " and " + plural(suites, "suite")
}

func timeLimit(limits problems.Limits, unknown string) string {
	if limits.Time == 0 {
		return unknown
	}
	return units.FormatDuration(limits.Time)
}

func describeJudging(p *problems.Problem) string {
	if p.HasOnlySuites() {
		return "unit tests"
	}
	text := describeChecker(p.Checker)
	if p.Interactor != nil {
		text = "interactive"
	}
	switch {
	case p.Passes > 0:
		return fmt.Sprintf("%s, up to %d passes", text, p.Passes)
	case p.OutputOnly:
		return text + ", output only"
	case p.Interactor != nil:
		return text
	}
	hasOthers := slices.ContainsFunc(p.Tests, func(test problems.Test) bool { return !test.Procedure.Call })
	if len(p.Tests) > 0 && !hasOthers && p.Checker.Kind == problems.Tokens && !p.Checker.IgnoreCase {
		text = "calls of Python functions"
	}
	own := 0
	for _, test := range p.Tests {
		if test.Procedure.Checker != nil {
			own++
		}
	}
	if own > 0 {
		text += fmt.Sprintf(" (another on %d of the tests)", own)
	}
	return text
}

func describeScoring(root problems.Group) string {
	if root.MaxScore == 0 {
		return "scored"
	}
	return "scored out of " + points(root.MaxScore)
}

func describeChecker(c problems.Checker) string {
	text := fmt.Sprintf("%s checker", c.Kind)
	if c.Kind == problems.Floats || c.Absolute > 0 || c.Relative > 0 {
		text += fmt.Sprintf(" (absolute %g, relative %g)", c.Absolute, c.Relative)
	}
	if len(c.Args) > 0 {
		text += " (" + strings.Join(c.Args, " ") + ")"
	}
	if c.IgnoreCase {
		text += ", any letter case"
	}
	return text
}

// Warning formats a warning line for stderr.
func (s Style) Warning(text string) string {
	return "judge: " + s.paint(yellow, "warning:") + " " + escape.Text(text) + "\n"
}
