// Package sample says what to show of a sample, or of any other test that students may see, for the terminal
// and for pages alike.
package sample

import (
	"fmt"
	"path"

	"github.com/onlinejudge/onlinejudge/internal/text/escape"
	"github.com/onlinejudge/onlinejudge/problems"
)

// Part is something of a sample, other than its input and answer, that its reader must know.
type Part struct {
	Title string
	// Path is a relative name under which to save the part.
	Path   string
	Data   []byte
	Binary bool
}

// Given lists the command line and the files that the program starts with.
func Given(procedure problems.Procedure) (parts []Part) {
	if command := escape.Command(procedure.Args); command != "" {
		parts = append(parts, Part{Title: "Command", Path: "command.txt", Data: []byte(command + "\n")})
	}
	for _, file := range procedure.Files {
		parts = append(parts, Part{"File " + file.Name, path.Join("files", file.Name), file.Data, file.Binary})
	}
	return parts
}

// Expected lists the files that the program must leave, and an exit code other than 0.
func Expected(procedure problems.Procedure) (parts []Part) {
	for _, file := range procedure.ExpectFiles {
		title := "Expected file " + file.Name
		parts = append(parts, Part{title, path.Join("expected", file.Name), file.Data, file.Binary})
	}
	if code := procedure.ExitCode; code != 0 {
		parts = append(parts, Part{Title: "Exit code", Path: "exit-code.txt", Data: fmt.Appendln(nil, code)})
	}
	return parts
}

// HasInput reports whether a test has an input worth naming. An empty one is not, if the test is about
// arguments, files or an exit code, or is a unit test.
func HasInput(procedure problems.Procedure, inputSize int64) bool {
	return inputSize > 0 || IsPlain(procedure) && procedure.Suite == ""
}

// HasAnswer reports whether a test has an answer that the program's output is compared with.
func HasAnswer(procedure problems.Procedure) bool {
	return !procedure.IgnoreOutput && procedure.Suite == ""
}

// InputNote returns words to append to the title of an input that does not come on standard input.
func InputNote(procedure problems.Procedure, streams problems.IO) string {
	if procedure.Call {
		return ", a call"
	}
	return inFile(streams.Input)
}

// AnswerNote returns words to append to the title of an answer that is not simply what to print.
func AnswerNote(procedure problems.Procedure, problem *problems.Problem) string {
	if procedure.Call {
		return ", the value to return"
	}
	return inFile(problem.IO.Output) + looseNotes[procedure.CheckerOr(problem.Checker).Kind]
}

var looseNotes = map[problems.CheckerKind]string{
	problems.Numbers:  ", of which only the numbers count",
	problems.Contains: ", which the output must contain",
	problems.Matches:  ", as a regular expression",
}

func inFile(name string) string {
	if name == "" {
		return ""
	}
	return ", in the file " + name
}

// IsPlain reports whether an input and an answer say all about a test: it has no arguments, files or exit code.
func IsPlain(procedure problems.Procedure) bool {
	return !procedure.IgnoreOutput && len(Given(procedure))+len(Expected(procedure)) == 0
}
