package terminal

import (
	"maps"
	"slices"
	"strings"

	"github.com/onlinejudge/onlinejudge/internal/text/escape"
	"github.com/onlinejudge/onlinejudge/problems"
)

// describeBuild has a line for each of the problem's own rules on compiling.
func describeBuild(p *problems.Problem) string {
	var b strings.Builder
	words := func(command []string) string { return escape.Line(strings.Join(command, " ")) }
	if p.Build != nil && !p.HasOnlySuites() {
		b.WriteString("Built with: " + words(p.Build.Command) + "\nRun as: " + words(p.Build.Run) + "\n")
	}
	for _, language := range slices.Sorted(maps.Keys(p.Flags)) {
		b.WriteString("Flags for " + escape.Line(language) + ": " + words(p.Flags[language]) + "\n")
	}
	if slices.ContainsFunc(p.Tests, func(test problems.Test) bool { return test.Procedure.Memcheck }) {
		b.WriteString("C and C++ are checked for memory errors and leaks.\n")
	}
	return b.String()
}
