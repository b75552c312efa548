package export

import (
	"slices"

	"github.com/onlinejudge/onlinejudge/judge"
)

// checkBuild refuses a problem that compiles its submissions in its own way.
func (p *plan) checkBuild() error {
	switch {
	case p.job.Build != nil:
		return cannotExpress(`a problem's own "build": remove it`)
	case len(p.job.Flags) > 0:
		return cannotExpress(`a problem's own "flags": remove them, and set them in the other judge's languages`)
	case slices.ContainsFunc(p.job.Tests, func(test judge.Test) bool { return test.Procedure.Memcheck }):
		return cannotExpress(`"memcheck": remove it`)
	}
	return nil
}
