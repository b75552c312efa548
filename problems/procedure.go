package problems

// Procedure says how a test is run and checked. Its zero value feeds the input to the program, and compares
// what it prints with the answer. Every field can change a verdict, and so is part of the test's key.
type Procedure struct {
	// Args are the program's arguments.
	Args []string `json:"args,omitempty"`
	// Files start out in the program's working folder.
	Files []TestFile `json:"files,omitempty"`
	// ExpectFiles must be in the working folder when the program ends.
	ExpectFiles []TestFile `json:"expect_files,omitempty"`
	// ExitCode is the code with which the program must exit.
	ExitCode int `json:"exit_code,omitempty"`
	// IgnoreOutput leaves the output unchecked.
	IgnoreOutput bool `json:"ignore_output,omitempty"`
	// Call says that the input is Python code that calls a function of the program, and that the answer is the
	// value that it must return, as a Python literal.
	Call bool `json:"call,omitempty"`
	// Suite names the problem's or the job's [Suite] that decides the test. Case is one of its Cases, and is set
	// only in a job.
	Suite string `json:"suite,omitempty"`
	Case  string `json:"case,omitempty"`
	// Checker, unless nil, replaces the problem's.
	Checker *Checker `json:"checker,omitempty"`
	// Memcheck fails a C or C++ program for an invalid access, a leak, undefined behaviour or the use of a value
	// that was never initialised.
	Memcheck bool `json:"memcheck,omitempty"`
}

// CheckerOr returns the test's own checker, or else the problem's.
func (p Procedure) CheckerOr(ofProblem Checker) Checker {
	if p.Checker != nil {
		return *p.Checker
	}
	return ofProblem
}

// TestFile is a file in the working folder of a test.
type TestFile struct {
	// Name is a slash-separated path within the folder.
	Name string `json:"name"`
	Data []byte `json:"data"`
	// Binary has an expected file compared byte by byte, and not as text.
	Binary bool `json:"binary,omitempty"`
}

// IO names the files in the working folder that take the place of the standard streams. An empty name leaves
// the stream in use.
type IO struct {
	Input  string `json:"input,omitempty"`
	Output string `json:"output,omitempty"`
}
