package inputformat

import "github.com/onlinejudge/onlinejudge/internal/inputformat/infer"

// Inferred is a format that was worked out from test inputs. docs/inference.md says how.
type Inferred struct {
	// Format is parsed from Text, so what is printed is what is used.
	*Format
	// Text is a whole format file.
	Text string
	// Assumptions are short sentences for a report, such as "N is 2..100".
	Assumptions []string
}

// InferOptions says what is known besides the tests.
type InferOptions = infer.Options

// ErrNoLayout means that no format fits all the tests.
var ErrNoLayout = infer.ErrNoLayout

// Infer works out a format that every test fits, once its white space is tidied, and that can generate inputs.
// The error is [ErrNoLayout] with a reason, or that of options.Accepts.
func Infer(tests [][]byte, options InferOptions) (*Inferred, error) {
	result, err := infer.Format(tests, options)
	if err != nil {
		return nil, err
	}
	format, err := wrap(result.Format, nil)
	return &Inferred{Format: format, Text: result.Text, Assumptions: result.Assumptions}, err
}
