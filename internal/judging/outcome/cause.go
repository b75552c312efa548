package outcome

import (
	"slices"
	"strings"

	"github.com/onlinejudge/onlinejudge/internal/text/lazyregexp"
	"github.com/onlinejudge/onlinejudge/judge"
	"github.com/onlinejudge/onlinejudge/problems"
)

var (
	// ownContext matches the end of an error that depends on the code around the mistake.
	ownContext = lazyregexp.New(`(?i) before ['‘].*| before (?:numeric|string) constant.*|[;.] did you mean.*|` +
		` \(first use in this function\).*| \([^()]+, line \d+\)$`)
	// ownPlace matches a file with a line number.
	ownPlace = lazyregexp.New(`\S+\.\w+:\d+(?::\d+)?:? ?`)
	// ownNumber matches a number that stands alone, such as an index or an address.
	ownNumber = lazyregexp.New(`-?\b(?:0x[0-9a-fA-F]+|\d+)\b`)
	// javaSymbol matches what javac's "cannot find symbol" is about.
	javaSymbol = lazyregexp.New(`(?m)^\s+symbol: +(.+)`)
	// abortLine matches what a C++ or Rust program says before it aborts.
	abortLine = lazyregexp.New(`(?m)^terminate called after throwing an instance of (.+)|panicked at .+:\n(.+)`)
)

// Cause describes why a program failed, in words that are equal for programs with the same mistake: the first
// compile error, the exception or the signal, or what is odd about the output. It returns "" if the verdicts say
// all that is known. It needs a report that still has the data of its hidden tests, and may quote them.
func Cause(report judge.Report) string {
	if report.Verdict == problems.CE {
		return shorten(compileCause(report))
	}
	failed := slices.DeleteFunc(slices.Clone(report.Tests), func(test judge.TestResult) bool {
		return test.Verdict == problems.AC
	})
	if i := slices.IndexFunc(failed, func(test judge.TestResult) bool { return test.Verdict == problems.RTE }); i >= 0 {
		return shorten(crashCause(failed[i]))
	}
	switch {
	case len(failed) == 0 || failed[0].Verdict != problems.WA:
		return ""
	case failed[0].Difference != nil && failed[0].Difference.Hint != "":
		return shorten(failed[0].Difference.Hint)
	case len(failed) == len(report.Tests):
		// Any mistake can fail every test, so only the same wrong output suggests the same one.
		return shorten(failed[0].Message)
	}
	return ""
}

func compileCause(report judge.Report) string {
	message := earlyFailureOf(report).message
	if message == "" {
		message, _, _ = strings.Cut(strings.TrimSpace(report.Message), "\n")
	}
	if symbol := javaSymbol.FindStringSubmatch(report.Message); symbol != nil && message == "cannot find symbol" {
		message += ": " + symbol[1]
	}
	return generalise(message)
}

func crashCause(test judge.TestResult) string {
	if match := abortLine.FindStringSubmatch(test.Stderr); match != nil {
		return generalise(match[1] + match[2])
	}
	if exception := failureIn(test.Stderr, "").message; exception != "" {
		return generalise(exception)
	}
	firstLine, _, _ := strings.Cut(test.Message, "\n")
	return ownPlace.ReplaceAllString(firstLine, "")
}

// generalise drops what differs between programs with the same mistake. It keeps names, as an
// undeclared "cout" and an undeclared "i" need different advice.
func generalise(message string) string {
	message = ownContext.ReplaceAllString(message, "")
	message = ownPlace.ReplaceAllString(message, "")
	return ownNumber.ReplaceAllString(message, "N")
}
