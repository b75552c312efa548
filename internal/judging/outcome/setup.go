package outcome

// This file finds the failures that so much of a class shares that the set-up is their likely cause.

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/onlinejudge/onlinejudge/internal/text/lazyregexp"
	"github.com/onlinejudge/onlinejudge/judge"
	"github.com/onlinejudge/onlinejudge/problems"
)

// The fewest programs that must share a failure. Two students may well make the same slip in their own files.
const (
	minInOwnFile      = 3
	minInIncludedFile = 2
)

// SetUpFault is a failure that most programs share.
type SetUpFault struct {
	// Summary says how many programs fail, and how.
	Summary string
	// Programs are their indexes.
	Programs []int
}

var (
	// compileError matches a line with an error, and captures its file if it names one.
	compileError = lazyregexp.New(`(?m)^(?:(\S+?):\d+(?::\d+)?: (?:fatal )?error: (.+)|` +
		`(?:\S*ld: )?(\S+?):\S*: (undefined reference.+|multiple definition of \S+)|(\S+\.go):\d+:\d+: (.+)|` +
		`(\S+\.cs)\(\d+,\d+\): error (.+))`)
	// framePath matches the file of a frame in Python's traceback, or of an error from rustc.
	framePath = lazyregexp.New(`(?m)^\s*(?:File "(.+?)", line|--> (\S+?):\d)`)
	// topFrame matches the file of a frame in Java's or Node's stack trace, which starts with the innermost.
	topFrame = lazyregexp.New(`(?m)^\s+at [^/\s]+ ?\(([^:()]+):\d|\A(\S+\.[cm]?js):\d`)
	// exceptionLine matches the line of a traceback, a panic or rustc's log that says what went wrong.
	exceptionLine = lazyregexp.New(`(?m)^(?:Exception in thread "\w+" )?` +
		`((?:[\w.]*(?:Error|Exception)\b|panic:|error[:\[]).*)`)
	digits = lazyregexp.New(`\d+`)
)

// Start is how a program got on before it finished a test.
type Start struct {
	language string
	earlyFailure
}

// StartOf needs a report that still has the standard error of its hidden tests.
func StartOf(report judge.Report) *Start {
	failure := earlyFailureOf(report)
	failure.message = shorten(failure.message)
	return &Start{report.Language, failure}
}

// earlyFailure is how a program failed to compile, or crashed on every test.
type earlyFailure struct {
	// file is the base name of the file in which it failed, if that is known.
	file    string
	message string
}

// SetUpFaults takes the starts of a class on one problem, and the files that the problem includes.
// It returns the failures of more than half of the programs in one way, or of more
// than half of a language's programs in one included file. Only programs that never got through a test count.
func SetUpFaults(starts []*Start, include map[string][]problems.File) (faults []SetUpFault) {
	type place struct{ language, file string }
	byLanguage := map[string]int{}
	byMessage := map[string][]int{}
	byPlace := map[place][]int{}
	var places []place
	for i, start := range starts {
		byLanguage[start.language]++
		if start.message == "" {
			continue
		}
		byMessage[start.kind()] = append(byMessage[start.kind()], i)
		if at := (place{start.language, start.file}); isIncluded(include, at.file) {
			if byPlace[at] == nil {
				places = append(places, at)
			}
			byPlace[at] = append(byPlace[at], i)
		}
	}
	for _, at := range places {
		if group, all := byPlace[at], byLanguage[at.language]; len(group) >= minInIncludedFile && 2*len(group) > all {
			faults = append(faults, SetUpFault{fmt.Sprintf("%d of %d programs in %s fail in the included file %s (%s)",
				len(group), all, at.language, at.file, starts[group[0]].message), group})
		}
	}
	for _, group := range byMessage { // At most one has a majority.
		isCovered := slices.ContainsFunc(faults, func(f SetUpFault) bool { return slices.Equal(f.Programs, group) })
		if len(group) >= minInOwnFile && 2*len(group) > len(starts) && !isCovered {
			faults = append(faults, SetUpFault{fmt.Sprintf("%d of %d programs fail alike before they finish a test (%s)",
				len(group), len(starts), starts[group[0]].message), group})
		}
	}
	return faults
}

// kind is equal for failures that are alike.
func (f earlyFailure) kind() string {
	if missingFile.MatchString(f.message) && !strings.HasSuffix(f.message, ": No such file or directory") {
		return "a missing file" // Each language has its own words for it.
	}
	return digits.ReplaceAllString(f.message, "0")
}

// earlyFailureOf returns the zero value if the program compiled and ran to its end on some test.
func earlyFailureOf(report judge.Report) earlyFailure {
	endedOtherwise := func(test judge.TestResult) bool {
		return test.Verdict != problems.RTE && test.Verdict != problems.MLE
	}
	switch {
	case report.Verdict == problems.CE && strings.Contains(report.Message, `" is forbidden in this problem`):
		return earlyFailure{} // However many break the rule, each is at fault.
	case report.Verdict == problems.CE:
		if match := compileError.FindStringSubmatch(report.Message); match != nil {
			match = slices.DeleteFunc(match, func(group string) bool { return group == "" })
			return earlyFailure{path.Base(match[1]), match[2]}
		}
		firstLine, _, _ := strings.Cut(strings.TrimSpace(report.Message), "\n")
		return failureIn(report.Message, firstLine)
	case len(report.Tests) == 0 || slices.ContainsFunc(report.Tests, endedOtherwise):
		return earlyFailure{}
	}
	return failureIn(report.Tests[0].Stderr, report.Tests[0].Message)
}

// failureIn reads a traceback or the like. otherwise is the message if the text has none.
func failureIn(text, otherwise string) earlyFailure {
	found := earlyFailure{message: otherwise}
	if match := exceptionLine.FindStringSubmatch(text); match != nil {
		found.message = strings.TrimSpace(match[1])
	}
	if frames := framePath.FindAllStringSubmatch(text, -1); frames != nil {
		// Python prints the innermost frame last, and rustc its first error first.
		found.file = path.Base(frames[len(frames)-1][1] + frames[0][2])
	} else if frame := topFrame.FindStringSubmatch(text); frame != nil {
		found.file = path.Base(frame[1] + frame[2])
	}
	return found
}

func isIncluded(include map[string][]problems.File, baseName string) bool {
	for _, files := range include {
		if slices.ContainsFunc(files, func(file problems.File) bool { return path.Base(file.Name) == baseName }) {
			return true
		}
	}
	return false
}
