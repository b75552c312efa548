package terminal

import (
	"fmt"
	"slices"
	"strings"

	"github.com/onlinejudge/onlinejudge/internal/judging/interactive"
	"github.com/onlinejudge/onlinejudge/internal/judging/outcome"
	"github.com/onlinejudge/onlinejudge/internal/text/escape"
	"github.com/onlinejudge/onlinejudge/judge"
	"github.com/onlinejudge/onlinejudge/problems"
)

const (
	maxMessageLines = 45
	maxDataLines    = 21
)

// verdict shows a verdict with its name.
func (s Style) verdict(v problems.Verdict) string {
	text := fmt.Sprintf("%s, %s", v, strings.ToLower(outcome.Name(v)))
	if v == problems.JE {
		text += "; this says nothing of the program"
	}
	return s.paint(verdictColour(v), text)
}

// details explains a report, with the first test to get each failing verdict.
func (s Style) details(name string, r judge.Report, scored bool, dialogues ...interactive.Dialogue) string {
	var b strings.Builder
	b.WriteString(s.reportHeading(name, r, s.verdict(r.Verdict)))
	if r.Message != "" && (r.Verdict == problems.CE || r.Verdict == problems.JE) {
		b.WriteString(s.indent(escape.Text(r.Message), "  ", maxMessageLines))
	}
	if scored && hasScore(r) {
		b.WriteString(s.scores(r))
	}
	return b.String() + s.failures(r, dialogues)
}

// failures shows the first test to get each failing verdict, and the hints.
func (s Style) failures(r judge.Report, dialogues []interactive.Dialogue) string {
	var b strings.Builder
	for _, test := range outcome.FirstFailures(r) {
		b.WriteString(s.failure(test))
		isOwn := func(d interactive.Dialogue) bool { return d.Submission == r.Submission && d.Test == test.Name }
		if i := slices.IndexFunc(dialogues, isOwn); i >= 0 {
			b.WriteString(s.dialogue(&dialogues[i], test, "    "))
		}
	}
	return b.String() + s.hints(r.Tests)
}

// reportHeading names the program and its result, and lists the report's notes.
func (s Style) reportHeading(name string, r judge.Report, result string) string {
	var b strings.Builder
	language := ""
	if r.Language != "" {
		language = " (" + escape.Line(r.Language) + ")"
	}
	fmt.Fprintf(&b, "%s%s: %s\n", s.paint(bold, escape.Line(name)), language, result)
	for _, note := range r.Notes {
		fmt.Fprintf(&b, "  %s %s\n", s.paint(cyan, "note:"), escape.Line(note))
	}
	return b.String()
}

// hints gives each of the problem's hints once, with the first failed test that has it.
func (s Style) hints(tests []judge.TestResult) string {
	var b strings.Builder
	shown := []string{""}
	for _, test := range tests {
		if !slices.Contains(shown, test.Hint) {
			shown = append(shown, test.Hint)
			fmt.Fprintf(&b, "  %s\n", s.paint(cyan, "hint for "+escape.Line(test.Name)+":"))
			b.WriteString(s.indent(escape.Text(test.Hint), "    ", maxDataLines))
		}
	}
	return b.String()
}

func (s Style) failure(t judge.TestResult) string {
	var b strings.Builder
	section := func(title, body string) {
		fmt.Fprintf(&b, "    %s\n%s", s.paint(faint, title), body)
	}
	fmt.Fprintf(&b, "  %s on %s\n", s.paint(verdictColour(t.Verdict), string(t.Verdict)), escape.Line(t.Name))
	if t.Message != "" {
		b.WriteString(s.indent(escape.Text(t.Message), "    ", maxDataLines))
	}
	d := t.Difference
	if d != nil && d.Hint != "" {
		fmt.Fprintf(&b, "    %s %s\n", s.paint(cyan, "hint:"), escape.Line(d.Hint))
	}
	if t.Command != "" {
		section("command:", s.indent(escape.Text(t.Command), "      ", maxDataLines))
	}
	if t.Input != "" {
		section("input:", s.indent(escape.Text(t.Input), "      ", maxDataLines))
	}
	if d != nil {
		section("diff (- expected, + got):", s.diff(escape.Text(d.Answer), escape.Text(d.Output), "    "))
	}
	if t.Stderr != "" {
		section("stderr:", s.indent(escape.Text(t.Stderr), "      ", maxDataLines))
	}
	return b.String()
}
