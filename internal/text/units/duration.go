package units

import (
	"strconv"
	"strings"
	"time"
)

// Duration is a span of time that decodes from text such as "2s".
type Duration time.Duration

// UnmarshalText applies [ParseDuration].
func (d *Duration) UnmarshalText(text []byte) error {
	n, err := ParseDuration(string(text))
	*d = Duration(n)
	return err
}

const (
	millisecond = int64(time.Millisecond)
	second      = int64(time.Second)
	minute      = int64(time.Minute)
	hour        = int64(time.Hour)
)

var durations = quantity{
	noun: "duration", units: "ms, s, min or h", usual: "s", example: "2s",
	scale: map[string]int64{
		"ms": millisecond, "msec": millisecond, "millisecond": millisecond, "milliseconds": millisecond,
		"s": second, "sec": second, "secs": second, "second": second, "seconds": second,
		"m": minute, "min": minute, "mins": minute, "minute": minute, "minutes": minute,
		"h": hour, "hour": hour, "hours": hour,
		"d": 24 * hour, "day": 24 * hour, "days": 24 * hour,
	},
}

// ParseDuration reads a positive duration such as "2s", "1.5 s" or "1h30m".
func ParseDuration(text string) (time.Duration, error) {
	if d, err := time.ParseDuration(strings.TrimSpace(text)); err == nil && d > 0 {
		return d, nil
	}
	n, err := durations.parse(text)
	return time.Duration(n), err
}

// FormatDuration writes seconds to the millisecond, as in "2 s" and "1.25 s".
// Below a second it writes "350 ms", and below 10 ms it keeps one decimal.
func FormatDuration(d time.Duration) string {
	precision := time.Millisecond
	if d < 10*time.Millisecond {
		precision /= 10
	}
	d = d.Round(precision)
	scale, unit := time.Second, " s"
	if d < time.Second {
		scale, unit = time.Millisecond, " ms"
	}
	return strconv.FormatFloat(float64(d)/float64(scale), 'f', -1, 64) + unit
}
