package problems

// Checker says how an output is compared with the answer.
type Checker struct {
	Kind CheckerKind `json:"kind"`
	// IgnoreCase folds letter case before comparing.
	IgnoreCase bool `json:"ignore_case,omitempty"`
	// Absolute and Relative are the tolerances of [Floats]. Meeting either is enough.
	Absolute float64 `json:"absolute,omitempty"`
	Relative float64 `json:"relative,omitempty"`
}

// CheckerKind names a way of comparing.
type CheckerKind string

// The ways of comparing.
const (
	// Tokens compares the words and ignores the white space between them.
	Tokens CheckerKind = "tokens"
	// Lines compares line by line, ignoring white space at the end of a line
	// and blank lines at the end of the output.
	Lines CheckerKind = "lines"
	// Exact compares every byte, except that the last newline is optional.
	Exact CheckerKind = "exact"
	// Floats is Tokens, with a tolerance on numbers.
	Floats CheckerKind = "floats"
)
