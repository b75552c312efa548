package terminal

import (
	"fmt"
	"slices"
	"strings"

	"github.com/onlinejudge/onlinejudge/internal/escape"
	"github.com/onlinejudge/onlinejudge/judge"
	"github.com/onlinejudge/onlinejudge/problems"
)

const (
	maxMessageLines = 45
	maxDataLines    = 21
)

var verdictNames = map[problems.Verdict]string{
	problems.AC:  "accepted",
	problems.WA:  "wrong answer",
	problems.TLE: "time limit exceeded",
	problems.MLE: "memory limit exceeded",
	problems.OLE: "output limit exceeded",
	problems.RTE: "run-time error",
	problems.CE:  "compile error",
	problems.JE:  "the judge failed; this says nothing of the program",
}

// details explains a report, with the first test to get each failing verdict.
func (s Style) details(name string, r judge.Report, scored bool) string {
	var b strings.Builder
	language := ""
	if r.Language != "" {
		language = " (" + escape.Line(r.Language) + ")"
	}
	fmt.Fprintf(&b, "%s%s: %s\n", s.paint(bold, escape.Line(name)), language,
		s.paint(inkOf(r.Verdict), fmt.Sprintf("%s, %s", r.Verdict, verdictNames[r.Verdict])))
	for _, note := range r.Notes {
		fmt.Fprintf(&b, "  %s %s\n", s.paint(cyan, "note:"), escape.Line(note))
	}
	if r.Message != "" && (r.Verdict == problems.CE || r.Verdict == problems.JE) {
		b.WriteString(s.indent(escape.Text(r.Message), "  ", maxMessageLines))
	}
	if scored && isMarked(r) {
		b.WriteString(s.scores(r))
	}
	shown := []problems.Verdict{problems.AC}
	for _, test := range r.Tests {
		if !slices.Contains(shown, test.Verdict) {
			shown = append(shown, test.Verdict)
			b.WriteString(s.failure(test))
		}
	}
	return b.String()
}

func (s Style) failure(t judge.TestResult) string {
	var b strings.Builder
	section := func(title, body string) {
		fmt.Fprintf(&b, "    %s\n%s", s.paint(faint, title), body)
	}
	fmt.Fprintf(&b, "  %s on %s\n", s.paint(inkOf(t.Verdict), string(t.Verdict)), escape.Line(t.Name))
	if t.Message != "" {
		b.WriteString(s.indent(escape.Text(t.Message), "    ", maxDataLines))
	}
	d := t.Difference
	if d != nil && d.Hint != "" {
		fmt.Fprintf(&b, "    %s %s\n", s.paint(cyan, "hint:"), escape.Line(d.Hint))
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
