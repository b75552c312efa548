package judge

// This file names the isolation level when it is the likely cause of a failure. It changes no verdict.

import (
	"regexp"
	"slices"

	"github.com/onlinejudge/onlinejudge/problems"
	"github.com/onlinejudge/onlinejudge/sandbox"
)

var (
	// usesSharedFolder matches source that needs /tmp or /dev/shm. Such a program
	// often crashes on the null pointer that it gets, with no word of the cause.
	usesSharedFolder = regexp.MustCompile(`\b(?:tmpfile|tmpnam|sem_open|shm_open)\s*\(|["']/tmp\b|` +
		`/dev/shm|\bmultiprocessing\b|\bProcessPoolExecutor\b`)
	// wasRefused matches how runtimes report a system call that the sandbox refused.
	wasRefused = regexp.MustCompile(`(?i)permission denied|operation not permitted|` +
		`PermissionError|AccessDeniedException|\bEACCES\b|\bEPERM\b`)
)

// notesOnIsolation returns a note if the tests probably failed because of what the level landlock forbids.
func notesOnIsolation(level sandbox.Level, program problems.Program, tests []TestResult) []string {
	if level != sandbox.Landlock || !slices.ContainsFunc(tests, hasFailed) {
		return nil
	}
	refused := slices.ContainsFunc(tests, func(test TestResult) bool { return wasRefused.MatchString(test.Stderr) })
	needsFolder := slices.ContainsFunc(program.Files, func(file problems.File) bool {
		return usesSharedFolder.Match(file.Data)
	})
	if !refused && !needsFolder {
		return nil
	}
	return []string{`the isolation level landlock is the likely cause: ` +
		`it gives a program no /tmp, /dev/shm or local sockets, ` +
		`which tmpfile() and Python's multiprocessing need; "judge doctor" says how to get a stronger level`}
}
