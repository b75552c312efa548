package terminal

import (
	"fmt"
	"strconv"
	"strings"
	"unicode"

	"github.com/onlinejudge/onlinejudge/internal/escape"
	"github.com/onlinejudge/onlinejudge/internal/units"
	"github.com/onlinejudge/onlinejudge/problems"
)

// Sample is a test that contestants may see.
type Sample struct {
	Name   string `json:"name"`
	Input  string `json:"input"`
	Answer string `json:"answer"`
}

// Catalogue shows a problem a line.
func (s Style) Catalogue(all []*problems.Problem) string {
	var body [][]string
	for _, p := range all {
		body = append(body, []string{
			s.paint(bold, escape.Line(p.ID)), escape.Line(p.Title),
			units.FormatDuration(p.Limits.Time), units.FormatSize(p.Limits.Memory), strconv.Itoa(len(p.Tests)),
		})
	}
	return grid([]string{"id", "title", "time", "memory", "tests"}, body, nil)
}

// Problem shows a statement and its samples. Samples are not indented, so that they can be copied.
func (s Style) Problem(p *problems.Problem, samples []Sample) string {
	var b strings.Builder
	b.WriteString(s.heading(p, p.Limits))
	if statement := strings.TrimSpace(p.Statement); statement != "" {
		b.WriteString("\n" + endLine(escape.Text(strings.Map(plainSpace, statement))))
	}
	for _, sample := range samples {
		name := escape.Line(sample.Name)
		fmt.Fprintf(&b, "\n%s\n%s", s.paint(bold, "Input of "+name+":"), endLine(escape.Text(sample.Input)))
		fmt.Fprintf(&b, "\n%s\n%s", s.paint(bold, "Answer of "+name+":"), endLine(escape.Text(sample.Answer)))
	}
	return b.String()
}

// plainSpace spares prose the escapes of no-break and wide spaces.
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
	facts := fmt.Sprintf("%s, %s, %s, %s", units.FormatDuration(limits.Time), units.FormatSize(limits.Memory),
		plural(len(p.Tests), "test"), describeChecker(p.Checker))
	return s.paint(bold, escape.Line(title)) + "\n" + s.paint(faint, facts) + "\n"
}

func describeChecker(c problems.Checker) string {
	text := fmt.Sprintf("%s checker", c.Kind)
	if c.Kind == problems.Floats {
		text += fmt.Sprintf(" (absolute %g, relative %g)", c.Absolute, c.Relative)
	}
	if c.IgnoreCase {
		text += ", any letter case"
	}
	return text
}

// Warning is a line for stderr.
func (s Style) Warning(text string) string {
	return "judge: " + s.paint(yellow, "warning:") + " " + escape.Text(text) + "\n"
}
