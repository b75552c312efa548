package verify

import (
	"cmp"
	"context"
	"slices"
	"time"

	"github.com/onlinejudge/onlinejudge/judge"
	"github.com/onlinejudge/onlinejudge/problems"
)

const defaultMargin = 1.5

// Timing places a time limit between the solutions that must pass and those that must not.
type Timing struct {
	// SuggestedMillis is the lowest limit that leaves the problem's own margin above Slowest.
	SuggestedMillis float64 `json:"suggested_ms"`
	// Slowest is the slowest of the solutions that must be in time.
	Slowest Timed `json:"slowest_in_time"`
	// Fastest is the fastest of those that must be too slow, if there are any.
	Fastest *Timed `json:"fastest_too_slow,omitempty"`
	// Separates says that the suggestion also leaves the margin below Fastest.
	Separates bool `json:"separates"`
}

// Timed is a solution's time on its slowest test, divided by its language's multiplier.
type Timed struct {
	Path      string  `json:"path"`
	CPUMillis float64 `json:"cpu_ms"`
	// Stopped means that it was killed at CPUMillis, and would have taken longer.
	Stopped bool `json:"stopped,omitempty"`
}

func (v *verifier) measureTiming(ctx context.Context) error {
	var slowest Timed
	var tooSlow []Solution
	for _, s := range v.result.Solutions {
		switch {
		case s.Skipped || s.Verdict == problems.CE || s.Verdict == problems.JE:
		case s.source.SetsTime && s.CPUMillis/s.multiplier >= slowest.CPUMillis:
			slowest = Timed{s.Path, s.CPUMillis / s.multiplier, s.Verdict == problems.TLE}
		case slices.Equal(s.source.Expected.Required, []problems.Verdict{problems.TLE}):
			tooSlow = append(tooSlow, s)
		}
	}
	if slowest.Path == "" {
		return nil
	}
	suggested := v.problem.Timing.Limit(time.Duration(slowest.CPUMillis * float64(time.Millisecond)))
	margin := cmp.Or(v.problem.Timing.Margin, defaultMargin)
	times, err := mapParallel(ctx, tooSlow, func(ctx context.Context, s Solution) (Timed, error) {
		return v.timeBeyondLimit(ctx, s, time.Duration(margin*float64(max(suggested, v.job.Limits.Time))))
	})
	if err != nil {
		return err
	}
	timing := &Timing{SuggestedMillis: milliseconds(suggested), Slowest: slowest, Separates: true}
	if len(times) > 0 {
		fastest := slices.MinFunc(times, func(a, b Timed) int { return cmp.Compare(a.CPUMillis, b.CPUMillis) })
		timing.Fastest = &fastest
		timing.Separates = fastest.CPUMillis >= margin*timing.SuggestedMillis
	}
	v.result.Timing = timing
	return nil
}

// timeBeyondLimit gives a solution more time on the tests where it ran out.
func (v *verifier) timeBeyondLimit(ctx context.Context, s Solution, limit time.Duration) (Timed, error) {
	timed := Timed{Path: s.Path, CPUMillis: s.CPUMillis / s.multiplier}
	job := v.job
	job.Submission = s.source.Program
	job.Limits.Time = limit
	job.Groups = nil
	job.FailFast = true
	job.Tests = slices.DeleteFunc(slices.Clone(job.Tests), func(t judge.Test) bool {
		return s.Failures[t.Name] != problems.TLE
	})
	timed.Stopped = len(job.Tests) > 0
	if !timed.Stopped || timed.CPUMillis >= milliseconds(limit) {
		return timed, nil
	}
	report, err := v.judge(ctx, job, v.watch())
	timed.Stopped = report.Verdict == problems.TLE
	for _, test := range report.Tests {
		timed.CPUMillis = max(timed.CPUMillis, test.CPUMillis/s.multiplier)
	}
	if timed.Stopped { // perhaps by the wall clock
		timed.CPUMillis = max(timed.CPUMillis, milliseconds(limit))
	}
	return timed, err
}

func milliseconds(d time.Duration) float64 { return float64(d.Microseconds()) / 1000 }
