package verify

import (
	"context"
	"slices"

	"github.com/onlinejudge/onlinejudge/internal/render/statement"
)

// noteStatements warns of what the statement cannot show, in each of its languages.
func (v *verifier) noteStatements(ctx context.Context) error {
	limited := *v.problem
	limited.Limits = v.job.Limits // a statement may show a time limit that was derived
	for _, written := range limited.Statements() {
		rendered := statement.Render(ctx, v.engine, &limited, written.Language)
		if ctx.Err() != nil { // The warnings may then be of that.
			return ctx.Err()
		}
		for _, warning := range rendered.Warnings {
			if !slices.Contains(v.result.Warnings, warning) {
				v.result.Warnings = append(v.result.Warnings, warning)
			}
		}
	}
	return nil
}
