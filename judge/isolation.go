package judge

// This file names the isolation level when it is the likely cause of a failure. It changes no verdict.

import (
	"regexp"
	"slices"
	"strings"

	"github.com/onlinejudge/onlinejudge/internal/text/lexer"
	"github.com/onlinejudge/onlinejudge/problems"
	"github.com/onlinejudge/onlinejudge/sandbox"
)

// landlockCause is the note. Package outcome finds it in a report by its first words.
const landlockCause = `the isolation level landlock is the likely cause: ` +
	`it gives a program no /tmp, /dev/shm or named sockets, ` +
	`which tmpfile() and Python's multiprocessing need; "judge doctor" says how to get a stronger level`

// readOnlyAdvice ends the message of a run that was refused something in a problem that forbids writing files.
const readOnlyAdvice = "; this problem does not let a program write files"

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
	var stderr strings.Builder
	for _, test := range tests {
		if !strings.HasSuffix(test.Message, readOnlyAdvice) { // There the problem's own rule refused it.
			stderr.WriteString(test.Stderr)
		}
	}
	if !mayNeedMoreThanLandlock(program, stderr.String()) {
		return nil
	}
	return []string{landlockCause}
}

// isolationAdvice is the same note for a failure of one of the problem's own programs, as the end of a message.
func (e *Engine) isolationAdvice(program problems.Program, stderr string) string {
	if e.Host().Level != sandbox.Landlock || !mayNeedMoreThanLandlock(program, stderr) {
		return ""
	}
	return "; " + landlockCause
}

func mayNeedMoreThanLandlock(program problems.Program, stderr string) bool {
	return wasRefused.MatchString(stderr) || slices.ContainsFunc(program.Files, func(file problems.File) bool {
		return usesSharedFolder.MatchString(withoutComments(file))
	})
}

func withoutComments(file problems.File) string {
	var code strings.Builder
	source := string(file.Data)
	for token := range lexer.ForFile(file.Name).Tokens(source) {
		if token.Kind != lexer.Comment {
			code.WriteString(source[token.Start:token.End] + " ")
		}
	}
	return code.String()
}
