package icpc

import (
	"fmt"
	"math"
	"strconv"
	"strings"
	"time"

	"github.com/onlinejudge/onlinejudge/internal/text/strictyaml"
)

// Amount is a count of seconds or MiB, or a ratio. It is zero when not stated.
type Amount float64

// UnmarshalText accepts a number from 0.001 to 2^20.
func (a *Amount) UnmarshalText(text []byte) error {
	value, err := strconv.ParseFloat(strings.TrimSpace(string(text)), 64)
	if err != nil || !(value >= 1e-3 && value <= 1<<20) {
		return fmt.Errorf("%.40q is not a limit: give a plain number from 0.001 to 1048576, such as 2 or 1.5",
			strings.TrimSpace(string(text)))
	}
	*a = Amount(value)
	return nil
}

// Seconds converts a number of seconds to a duration.
func (a Amount) Seconds() time.Duration { return time.Duration(math.Round(float64(a) * 1e9)) }

// Mebibytes converts a number of MiB to bytes.
func (a Amount) Mebibytes() int64 { return int64(a * (1 << 20)) }

// Limits are the limits that the package states.
type Limits struct {
	Time, Resolution, Multiplier, Margin Amount
	Memory, Output, ValidationTime       Amount
	// Passes is the most passes of a multi-pass problem, and 0 for any other.
	Passes int
}

func (p *Package) readLimits(k *Keys) error {
	limits := &p.Spec.Limits
	Take(k, "time_limit", &limits.Time)
	Take(k, "time_resolution", &limits.Resolution)
	Take(k, "time_multiplier", &limits.Multiplier)
	Take(k, "time_safety_margin", &limits.Margin)
	Take(k, "memory", &limits.Memory)
	Take(k, "output", &limits.Output)
	Take(k, "validation_time", &limits.ValidationTime)
	if node, given := k.node("time_multipliers"); given {
		ratios := KeysOf(node)
		Take(ratios, "ac_to_time_limit", &limits.Multiplier)
		Take(ratios, "time_limit_to_tle", &limits.Margin)
		k.Fail(p.Finish(ratios))
	}
	ignored := []string{"code", "compilation_time", "compilation_memory", "validation_memory", "validation_output"}
	for _, key := range ignored {
		if node, given := k.node(key); given {
			p.Warn("%s: the judge's own limit takes the place of %s", node.Pos(), key)
		}
	}
	for _, key := range []string{"time", "memory_limit"} {
		if node, given := k.node(key); given {
			k.Fail(node.Pos().Errorf("unknown limit %q: write time_limit in seconds, or memory in MiB", key))
		}
	}
	p.readPasses(k)
	return p.Finish(k)
}

func (p *Package) readPasses(k *Keys) {
	passes := strictyaml.At[int]{Value: 2}
	switch given := Take(k, "validation_passes", &passes); {
	case p.Spec.MultiPass && passes.Value < 2:
		k.Fail(passes.Pos.Errorf("validation_passes is %d: give a whole number of 2 or more", passes.Value))
	case p.Spec.MultiPass:
		p.Spec.Limits.Passes = passes.Value
	case given:
		p.Warn("%s: validation_passes is ignored, as problem.yaml lacks type: multi-pass", passes.Pos)
	}
}
