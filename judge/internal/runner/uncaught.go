package runner

import (
	"slices"
	"strings"
)

// uncaughtErrors lists what runtimes print when an error ends the program, by the code with which they then
// exit: Python, Java, Node and Mono with 1, and Go with 2.
var uncaughtErrors = map[int][]string{
	1: {"Traceback (most recent call last)", `Exception in thread "`, "\nNode.js v", "Unhandled Exception:"},
	2: {"\ngoroutine "},
}

// IsUncaughtError reports whether an exit code came from the language's runtime, and not from the program.
func IsUncaughtError(exitCode int, stderr string) bool {
	return slices.ContainsFunc(uncaughtErrors[exitCode], func(text string) bool {
		return strings.Contains(stderr, text)
	})
}

// MentionsUncaughtError is [IsUncaughtError] for any exit code, as a script may stand between the runtime and us.
func MentionsUncaughtError(stderr string) bool {
	for exitCode := range uncaughtErrors {
		if IsUncaughtError(exitCode, stderr) {
			return true
		}
	}
	return false
}
