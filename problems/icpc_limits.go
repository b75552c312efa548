package problems

import (
	"cmp"
	"slices"
	"time"

	"github.com/onlinejudge/onlinejudge/internal/text/strictyaml"
	"github.com/onlinejudge/onlinejudge/internal/text/units"
	"github.com/onlinejudge/onlinejudge/problems/internal/icpc"
)

// outputOnlyTime bounds the jury's programs in an output-only problem that states no time limit.
const outputOnlyTime = time.Minute

func (l *icpcLoader) setLimits() error {
	stated := l.Spec.Limits
	multiplier, margin := icpc.Amount(2), icpc.Amount(1.5)
	if l.Spec.Legacy {
		multiplier, margin = 5, 2
	}
	l.p.Timing = Timing{
		Multiplier: float64(cmp.Or(stated.Multiplier, multiplier)),
		Margin:     float64(cmp.Or(stated.Margin, margin)),
		Resolution: cmp.Or(stated.Resolution, 1).Seconds(),
	}
	l.p.Limits = Limits{
		Time:   stated.Time.Seconds(),
		Memory: cmp.Or(stated.Memory, 2048).Mebibytes(),
		Output: stated.Output.Mebibytes(),

		TotalOutput: l.Spec.Is2025,
		ReadOnly:    l.Spec.ReadOnly,
	}
	if l.Spec.OutputOnly {
		l.p.Limits.Time = cmp.Or(l.p.Limits.Time, outputOnlyTime)
	}
	if largest := l.Data.LargestAnswer(); l.p.Limits.Output <= largest {
		l.p.Limits.Output = max(2*largest, 8<<20)
		if stated.Output != 0 {
			l.Warn("%s: an answer does not fit the output limit, which is raised to %s",
				l.Root, units.FormatSize(l.p.Limits.Output))
		}
	}
	canDeriveTime := slices.ContainsFunc(l.p.Solutions, func(s Solution) bool { return s.SetsTime })
	if stated.Time == 0 && !canDeriveTime && !l.Root.Join("problem.yaml").Present() {
		l.p.Limits.Time = defaultLimits.Time
	}
	checked := l.p.Limits
	checked.Time = cmp.Or(checked.Time, time.Second)
	return strictyaml.Position{File: l.Root.String()}.Wrap(checked.Validate())
}
