package terminal

import (
	"fmt"
	"strings"

	"github.com/onlinejudge/onlinejudge/internal/cli/doctor"
	"github.com/onlinejudge/onlinejudge/internal/text/escape"
	"github.com/onlinejudge/onlinejudge/internal/text/units"
)

var statusColours = map[doctor.Status]textAttribute{
	doctor.Works:   green,
	doctor.Missing: yellow,
	doctor.Untried: yellow,
	doctor.Broken:  red,
}

// Findings shows what a host enforces and which languages work, with remedies.
func (s Style) Findings(f doctor.Findings) string {
	var b strings.Builder
	fmt.Fprintf(&b, "%s %s\n", s.paint(bold, "Isolation:"), f.Host.Level)
	for _, warning := range f.Host.Warnings {
		fmt.Fprintf(&b, "  %s\n", warning)
	}
	if f.Host.MaxStack != 0 {
		fmt.Fprintf(&b, "  The stack is capped at %s, whatever the memory limit.\n", units.FormatSize(f.Host.MaxStack))
	}
	for _, missing := range f.Host.Missing {
		fmt.Fprintf(&b, "\n  %s: %s\n    %s\n", s.paint(yellow, "No level "+string(missing.Level)),
			escape.Line(missing.Cause), escape.Line(missing.Remedy))
	}
	b.WriteString(s.checks("Limits", f.Sandbox) + s.checks("Languages", f.Languages))
	b.WriteString(s.checks("Build tools", f.BuildTools) + s.checks("Unit tests", f.Frameworks))
	b.WriteString(s.checks("Statements and printing", f.Printing))
	return b.String()
}

func (s Style) checks(title string, checks []doctor.Check) string {
	var b strings.Builder
	b.WriteString("\n" + s.paint(bold, title) + "\n")
	for _, check := range checks {
		first, rest, more := strings.Cut(escape.Text(check.Detail), "\n")
		status := s.paint(statusColours[check.Status], fmt.Sprintf("%-7s", check.Status))
		fmt.Fprintf(&b, "  %s %-11s %s\n", status, escape.Line(check.Name), first)
		if more {
			b.WriteString(s.indent(rest, "      ", maxDataLines))
		}
	}
	return b.String()
}
