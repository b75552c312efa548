// Package format describes the input of a problem once, and derives from that
// description a validator, a generator and a shrinker.
package format

import (
	"errors"
	"fmt"
	"io"

	"github.com/onlinejudge/onlinejudge/internal/strictyaml"
)

// Format is a parsed description. It is immutable and safe for concurrent use.
type Format struct{}

// Violation is the first place at which an input breaks its format.
type Violation struct {
	Line, Column int
	Rule         string
}

func (v *Violation) Error() string {
	return fmt.Sprintf("line %d, column %d: %s", v.Line, v.Column, v.Rule)
}

// Parse reads the value of a format key.
func Parse(strictyaml.Node) (*Format, error) { return nil, errors.ErrUnsupported }

// Load reads a file that holds only a format key.
func Load(string) (*Format, error) { return nil, errors.ErrUnsupported }

// Validate returns a [*Violation] for a bad input, else nil or an I/O error.
func (f *Format) Validate(io.Reader) error { return errors.ErrUnsupported }

// Generate makes a valid input, from the tiniest at size 0 to the largest at 1.
func (f *Format) Generate(uint64, float64) ([]byte, error) { return nil, errors.ErrUnsupported }

// Shrink returns the simplest input that it finds for which fails holds.
func (f *Format) Shrink(input []byte, _ func(candidate []byte) (bool, error)) ([]byte, error) {
	return input, errors.ErrUnsupported
}
