package validate

import (
	"context"
	"errors"
	"fmt"
	"io"
	"time"

	"github.com/onlinejudge/onlinejudge/internal/inputformat"
	"github.com/onlinejudge/onlinejudge/judge"
	"github.com/onlinejudge/onlinejudge/problems"
)

// IsCTD reports whether the validator is a Checktestdata script, which the judge interprets itself.
func IsCTD(validator problems.Tool) bool {
	files := validator.Program.Files
	return len(files) == 1 && inputformat.IsCTD(files[0].Name)
}

// withCTD is [With] for a Checktestdata script.
func withCTD(
	ctx context.Context, engine *judge.Engine, program problems.Program, input judge.Blob, limit time.Duration,
) (string, error) {
	script, err := inputformat.ParseCTD(program.Name, program.Files[0].Data)
	if err != nil {
		return "", err
	}
	stored, err := engine.Open(input)
	if err != nil {
		return "", err
	}
	data := make([]byte, stored.Size())
	if _, err := io.ReadFull(stored, data); err != nil {
		return "", err
	}
	limited, cancel := context.WithTimeout(ctx, limit)
	defer cancel()
	err = script.Validate(limited, data)
	if violation, ok := errors.AsType[*inputformat.CTDViolation](err); ok {
		return violation.Error(), nil
	}
	if errors.Is(err, context.DeadlineExceeded) && ctx.Err() == nil {
		// It does not wrap err, which a caller could take for the end of its own time.
		return "", fmt.Errorf("the validator %s ran for over %s: look for an endless loop", program.Name, limit)
	}
	return "", err
}
