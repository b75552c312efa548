// Package similar finds submissions that share much of their code.
package similar

import (
	"context"
	"errors"

	"github.com/onlinejudge/onlinejudge/internal/grade/marks"
	"github.com/onlinejudge/onlinejudge/problems"
)

// Pair is two students' work on one problem.
type Pair struct {
	Problem string  `json:"problem"`
	First   string  `json:"first_id"`
	Second  string  `json:"second_id"`
	Share   float64 `json:"share"`
}

// Find returns the most similar pairs, best first.
func Find(ctx context.Context, class *marks.Class, starter []problems.File) ([]Pair, error) {
	return nil, errors.ErrUnsupported
}
