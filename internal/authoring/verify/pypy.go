package verify

import (
	"context"
	"fmt"
	"maps"
	"slices"

	"github.com/onlinejudge/onlinejudge/problems"
)

const pypy = "pypy3"

// mayNeedPyPy reports whether CPython failed the solution in a way that PyPy may not: PyPy is faster, packs lists
// of numbers, and recurses more deeply.
func (s *Solution) mayNeedPyPy() bool {
	return !s.OK && s.Language == "python3" && (s.got(problems.TLE) || s.got(problems.MLE) || s.got(problems.RTE))
}

func (s *Solution) got(verdict problems.Verdict) bool {
	return slices.Contains(slices.Collect(maps.Values(s.Failures)), verdict)
}

// tryPyPy judges the solution again under PyPy, and adds to its Reason if that helps or might.
func (v *verifier) tryPyPy(ctx context.Context, s *Solution) error {
	job := v.job
	job.Languages.Python = pypy
	again, err := v.judgeIn(ctx, job, s.source)
	switch {
	case err != nil:
		return err
	case again.Skipped && s.got(problems.TLE):
		s.Reason += "\nmany contests run Python with PyPy, which could not be tried: " + again.Reason
	case again.OK && !again.Skipped:
		s.PassesUnderPyPy = true
		s.Reason += fmt.Sprintf("\nunder PyPy it is as declared (%s, %.0f ms): give --python pypy3, "+
			`or set "python: pypy3" for the problem or in contest.yaml`, again.Verdict, again.CPUMillis)
	}
	return nil
}
