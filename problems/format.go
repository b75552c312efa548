package problems

import "io"

// Format describes a problem's input. It is safe for concurrent use.
type Format interface {
	// Validate returns nil for a valid input, and else an error with the place and the rule broken.
	Validate(input io.Reader) error
	// Generate makes the valid input for a seed. Size runs from 0, for a tiny one, to 1.
	Generate(seed uint64, size float64) ([]byte, error)
	// Shrink returns the smallest valid input that it finds from this one for which fails is true.
	Shrink(input []byte, fails func(candidate []byte) (bool, error)) ([]byte, error)
}
