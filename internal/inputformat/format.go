// Package inputformat describes the input of a problem once, and derives from that description a validator,
// a generator and a shrinker. docs/format.md gives the notation.
//
// Callers import only this package. The work is done in the packages beneath it:
//
//   - model holds a parsed format, and evaluates its expressions.
//   - expr compiles expressions, and parse builds the model from YAML.
//   - polygon checks polygons.
//   - read validates an input, generate makes one, and shrink simplifies one.
//   - python writes a validator that runs without the judge.
package inputformat

import (
	"fmt"
	"io"
	"os"
	"slices"

	"github.com/onlinejudge/onlinejudge/internal/inputformat/generate"
	"github.com/onlinejudge/onlinejudge/internal/inputformat/model"
	"github.com/onlinejudge/onlinejudge/internal/inputformat/parse"
	"github.com/onlinejudge/onlinejudge/internal/inputformat/read"
	"github.com/onlinejudge/onlinejudge/internal/inputformat/shrink"
	"github.com/onlinejudge/onlinejudge/internal/text/strictyaml"
)

// Format is a parsed description. It is immutable and safe for concurrent use.
type Format struct {
	model *model.Format
	// narrowed allows the same inputs as model, but has the constraints in its bounds.
	narrowed    *model.Format
	constraints []string
}

// Violation is a place at which an input breaks its format.
type Violation = read.Violation

// Coverage finds the stated bounds that no input reaches.
type Coverage = read.Coverage

// ErrTooCostly means that validation was abandoned, because a condition such as all() ran too long.
var ErrTooCostly = read.ErrTooCostly

// Load reads a file that holds a format key and, optionally, "version: 1", or translates a Checktestdata script.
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
	if IsCTD(path) {
		format, _, err := FromCTD(path, data)
		return format, err
	}
	return wrap(parse.File(path, data))
}

// Parse reads the value of a format key.
func Parse(node strictyaml.Node) (*Format, error) { return wrap(parse.Node(node)) }

func wrap(parsed *model.Format, err error) (*Format, error) {
	if err != nil {
		return nil, err
	}
	return &Format{model: parsed, narrowed: parsed}, nil
}

// Constrain returns the format with further conditions, such as "n <= 10 and k == 1". Each applies where its names
// are in scope, and one on a list's name applies to each element. An error quotes the condition, and has no
// position: the caller knows where the condition was written.
func (f *Format) Constrain(conditions ...string) (*Format, error) {
	if len(conditions) == 0 {
		return f, nil
	}
	all := slices.Concat(f.constraints, conditions)
	stated, narrowed, err := parse.Constrained(f.model.Source, all)
	if err != nil {
		return nil, err
	}
	return &Format{stated, narrowed, all}, nil
}

// Validate returns a [*Violation] for a bad input. Any other error is a failure to read, or [ErrTooCostly].
func (f *Format) Validate(input io.Reader) error { return read.Validate(f.model, input) }

// NewCoverage returns a coverage that has seen no inputs.
func (f *Format) NewCoverage() *Coverage { return read.NewCoverage(f.model) }

// Generate makes a valid input, as [generate.Input] describes.
func (f *Format) Generate(seed uint64, size float64) ([]byte, error) {
	return generate.Input(f.narrowed, seed, size)
}

// Shrink simplifies a failing input, as [shrink.Input] describes.
func (f *Format) Shrink(input []byte, fails func(candidate []byte) (bool, error)) ([]byte, error) {
	return shrink.Input(f.narrowed, input, fails)
}
