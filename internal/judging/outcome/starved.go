package outcome

import (
	"slices"
	"strings"

	"github.com/onlinejudge/onlinejudge/judge"
)

// oldWallClockMessages are the endings of the first release's messages about the wall-clock limit. That release
// counted time spent waiting for a core, so a correct program could pass the limit on a busy host.
var oldWallClockMessages = []string{
	"); it may be sleeping or waiting for input",
	"); it also waited, or the machine was busy with other work",
}

// MayBeStarved reports whether a stored report may blame a program, or its compiler, for a busy host.
func MayBeStarved(report judge.Report) bool {
	return isOldWallClockMessage(report.Message) || slices.ContainsFunc(report.Tests, RunMayBeStarved)
}

// RunMayBeStarved is [MayBeStarved] for one test.
func RunMayBeStarved(test judge.TestResult) bool { return isOldWallClockMessage(test.Message) }

func isOldWallClockMessage(message string) bool {
	return slices.ContainsFunc(oldWallClockMessages, func(ending string) bool {
		return strings.Contains(message, ending)
	})
}
