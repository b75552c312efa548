package problems

import "slices"

// Suite is a set of unit tests. The [Test] whose [Procedure] names it stands for all its cases. Package judge
// lists them, and makes a test of each.
type Suite struct {
	// Name is unique within the problem.
	Name      string    `json:"name"`
	Framework Framework `json:"framework"`
	// Files are the test file, and then any that the framework reads with it. An [XMLReport] suite has none.
	Files []File `json:"files,omitempty"`
	// Command runs an [XMLReport] suite, and writes the file Report.
	Command []string `json:"command,omitempty"`
	Report  string   `json:"report,omitempty"`
	// RenameReport says that the report may be given another name in the problem's included files too, and not only
	// in Command. Package judge sets it if that works with the reference.
	RenameReport bool `json:"rename_report,omitempty"`
	// SourceName is the name under which Command finds a submission of one file. Package judge takes the reference's.
	SourceName string `json:"source_name,omitempty"`
	// Modules are the Python modules that a submission supplies. Cases identify the cases to the framework.
	// Package judge fills in what the problem does not state.
	Modules []string `json:"modules,omitempty"`
	Cases   []string `json:"cases,omitempty"`
	// Skipped counts the cases that the tests mark as skipped, and that Cases lacks. Package judge sets it.
	Skipped int `json:"skipped,omitempty"`
}

// Framework is what runs a [Suite].
type Framework string

// The frameworks.
const (
	Pytest Framework = "pytest"
	JUnit  Framework = "junit"
	GoTest Framework = "gotest"
	// XMLReport is any command that writes JUnit XML.
	XMLReport Framework = "suite"
)

// HasOnlySuites reports whether all the problem's tests are unit tests, so that a submission needs no main.
func (p *Problem) HasOnlySuites() bool {
	return len(p.Suites) > 0 && !slices.ContainsFunc(p.Tests, func(test Test) bool { return test.Procedure.Suite == "" })
}
