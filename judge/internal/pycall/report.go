// Package pycall calls a function of a Python program, and compares what it returns with an expected value.
//
// A driver runs in the sandbox, in place of the program's main file. It is given only the call, and writes the
// returned value as a literal. The comparison happens here, so all that a program can gain by tampering with
// the driver is to return a value of its choice.
package pycall

import (
	_ "embed" // for the driver
	"io"
	"strconv"
	"strings"

	"github.com/onlinejudge/onlinejudge/internal/text/pyvalue"
)

//go:embed driver.py
var driver string

// Role says how the driver treats a source file.
type Role string

// The roles.
const (
	// Own is a submitted file. It is loaded if it defines what the call uses, or else if it is the first.
	Own Role = "own"
	// Library is a file of the problem. It is loaded first, and both the submission and the call get its names.
	Library Role = "library"
	// Caller is a file of the problem that imports the submission. It is loaded last, if the call uses it.
	Caller Role = "caller"
)

// Source is a file, named from the program's folder.
type Source struct {
	Role Role
	Name string
}

// Args returns the interpreter's arguments that start the driver, for a program in dir.
func Args(dir string, sources []Source) []string {
	args := []string{"-c", driver, strconv.Itoa(pyvalue.MaxSize), strconv.Itoa(pyvalue.MaxDepth), dir}
	for _, source := range sources {
		args = append(args, string(source.Role), source.Name)
	}
	return args
}

// Kind says how a call ended.
type Kind string

// The kinds. Each comment says what the Text of the report is.
const (
	Returned Kind = "returned" // the value, as a literal
	Unfit    Kind = "unfit"    // a description of a returned value that no literal can express
	Failed   Kind = "failed"   // why the call did not return
	Setup    Kind = "setup"    // what is wrong with the problem's call or files
)

// Report is what the driver wrote.
type Report struct {
	Kind Kind
	// Printed is the start of what the call printed.
	Printed string
	Text    string
}

// ReadReport reads the output of a driver that exited with 0. The driver writes the line "ready" before it runs
// any submitted code, so that such code cannot claim a fault of the set-up. Then it writes a line with the kind,
// a line with the printed text as a literal, and the report's text.
func ReadReport(output io.Reader) (Report, error) {
	data, err := io.ReadAll(io.LimitReader(output, 2*pyvalue.MaxSize))
	rest, ready := strings.CutPrefix(strings.ToValidUTF8(string(data), "\uFFFD"), "ready\n")
	kind, rest, _ := strings.Cut(rest, "\n")
	printed, text, complete := strings.Cut(rest, "\n")
	report := Report{Kind: Kind(kind), Text: text}
	if value, err := pyvalue.Parse(printed); err == nil {
		report.Printed = strings.ToValidUTF8(shorten(value.Text, maxText), "\uFFFD")
	}
	switch {
	case complete && ready && report.Kind == Returned:
	case complete && (ready && (report.Kind == Unfit || report.Kind == Failed) || !ready && report.Kind == Setup):
		report.Text = shorten(text, maxText)
	default:
		report.Kind = Failed
		report.Text = "the program ended before the call returned; use return to hand back the result"
	}
	return report, err
}

// maxText bounds, in characters, what a report says besides a value.
const maxText = 2000

// shorten cuts text to so many characters.
func shorten(text string, length int) string {
	for at := range text {
		if length == 0 {
			return text[:at] + "…"
		}
		length--
	}
	return text
}
