// Package inputformat describes the input of a problem once, and derives from that
// description a validator, a generator and a shrinker. docs/format.md gives
// the notation.
//
// A description parses into blocks of steps (model.go). Each kind of step can
// do three things: read itself from an input (read*.go), generate itself
// (generate*.go), and write itself back from an edited tree of values
// (shrink*.go). The shrinker reads every candidate again before it offers it,
// so an edit need only be likely to be valid.
package inputformat

import (
	"fmt"
	"io"
	"os"

	"github.com/onlinejudge/onlinejudge/internal/text/strictyaml"
)

// Format is a parsed description. It is immutable and safe for concurrent use.
type Format struct {
	pos     strictyaml.Position
	root    *block
	vars    []*variable
	tallies int
	bounds  []*bound
}

// Violation is a place at which an input breaks its format. Line and Column count from 1.
type Violation struct {
	Line, Column int
	Rule         string
}

func (v *Violation) Error() string {
	return fmt.Sprintf("line %d, column %d: %s", v.Line, v.Column, v.Rule)
}

// Load reads a file that holds a format key and, optionally, "version: 1".
func Load(path string) (*Format, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, fmt.Errorf("cannot read the format: %w", err)
	}
	defer file.Close()
	data, err := io.ReadAll(io.LimitReader(file, strictyaml.MaxSize+1))
	if err != nil {
		return nil, fmt.Errorf("cannot read the format: %w", err)
	}
	return parseFile(path, data)
}

func parseFile(name string, data []byte) (*Format, error) {
	var spec struct {
		Version strictyaml.At[int] `yaml:"version"`
		Format  strictyaml.Node    `yaml:"format,required"`
	}
	if err := strictyaml.Unmarshal(name, data, &spec); err != nil {
		return nil, err
	}
	if spec.Version.IsSet() && spec.Version.Value != 1 {
		return nil, spec.Version.Pos.Errorf("version %d is not known: write 1, or upgrade judge", spec.Version.Value)
	}
	return Parse(spec.Format)
}

// Validate returns a [*Violation] for a bad input. Any other error means that
// the input could not be read, or is [ErrTooCostly].
func (f *Format) Validate(input io.Reader) error {
	_, err := f.newReader(input).readAll(f)
	return err
}
