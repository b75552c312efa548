package clics

import (
	"bytes"
	"errors"
	"fmt"
	"regexp"
	"strconv"
	"time"

	"github.com/onlinejudge/onlinejudge/internal/text/units"
)

// Time is a moment, written with milliseconds.
type Time time.Time

// TimeOrNull is nil for the zero time.
func TimeOrNull(t time.Time) *Time {
	if t.IsZero() {
		return nil
	}
	return (*Time)(&t)
}

// MarshalText implements [encoding.TextMarshaler].
func (t Time) MarshalText() ([]byte, error) {
	return time.Time(t).UTC().AppendFormat(nil, "2006-01-02T15:04:05.000Z"), nil
}

// UnmarshalText takes any spelling that [units.ParseTime] does, as long as it has a zone.
func (t *Time) UnmarshalText(text []byte) error {
	parsed, err := units.ParseTime(string(text))
	if err != nil && !errors.Is(err, units.ErrNotATime) {
		return err
	}
	if !parsed.HasOffset {
		return fmt.Errorf("%q is not a time with a zone; write it as 2027-03-06T10:00:00+01:00", text)
	}
	*t = Time(parsed.At)
	return nil
}

// RelTime is a length of time, written as 1:05:00.000.
type RelTime time.Duration

// MarshalText implements [encoding.TextMarshaler].
func (r RelTime) MarshalText() ([]byte, error) {
	return fmt.Appendf(nil, "%s.%03d", r, time.Duration(r).Abs().Milliseconds()%1000), nil
}

// String leaves out the milliseconds.
func (r RelTime) String() string {
	sign := ""
	seconds := int64(time.Duration(r).Abs() / time.Second)
	if r < 0 {
		sign = "-"
	}
	return fmt.Sprintf("%s%d:%02d:%02d", sign, seconds/3600, seconds/60%60, seconds%60)
}

var relTime = regexp.MustCompile(`^(-?)(\d{1,6}):([0-5]\d):([0-5]\d(?:\.\d{1,9})?)$`)

// UnmarshalText implements [encoding.TextUnmarshaler].
func (r *RelTime) UnmarshalText(text []byte) error {
	parts := relTime.FindStringSubmatch(string(text))
	if parts == nil {
		return fmt.Errorf("%q is not a length of time; write it as 1:30:00", text)
	}
	parsed, err := time.ParseDuration(parts[1] + parts[2] + "h" + parts[3] + "m" + parts[4] + "s")
	*r = RelTime(parsed)
	return err
}

// Minutes is a whole number of minutes. Later versions of the API write it as a [RelTime].
type Minutes int

// UnmarshalJSON takes either form, and also 20.0 and "20".
func (m *Minutes) UnmarshalJSON(data []byte) error {
	text := bytes.Trim(data, `"`)
	if n, err := strconv.Atoi(string(bytes.TrimSuffix(text, []byte(".0")))); err == nil {
		*m = Minutes(n)
		return nil
	}
	var length RelTime
	if length.UnmarshalText(text) != nil {
		return fmt.Errorf("%.40s is not a whole number of minutes", data)
	}
	*m = Minutes(time.Duration(length) / time.Minute)
	return nil
}
