package problems

// Procedure says how a test is run and checked. Its zero value feeds the input to the program, and compares
// what it prints with the answer. Every field can change a verdict, and so is part of the test's key.
type Procedure struct {
	// Args are the program's arguments.
	Args []string `json:"args,omitempty"`
}
