// Package sample says what to show of a sample test, for the terminal and for pages alike.
package sample

import (
	"fmt"
	"path"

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
	if command := procedure.CommandLine(); command != "" {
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
// arguments, files or an exit code.
func HasInput(procedure problems.Procedure, inputSize int64) bool {
	return inputSize > 0 || IsPlain(procedure)
}

// InFile returns words to append to the title of an input or an answer that lies in the named file, if any.
func InFile(name string) string {
	if name == "" {
		return ""
	}
	return ", in the file " + name
}

// IsPlain reports whether an input and an answer say all about a test: it has no arguments, files or exit code.
func IsPlain(procedure problems.Procedure) bool {
	return !procedure.IgnoreOutput && len(Given(procedure))+len(Expected(procedure)) == 0
}
