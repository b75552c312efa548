package store

import (
	"database/sql/driver"
	"fmt"
	"time"
)

// instant is a time as its column holds it.
type instant time.Time

func (i instant) Value() (driver.Value, error) {
	if time.Time(i).IsZero() {
		return int64(0), nil
	}
	return time.Time(i).UnixMilli(), nil
}

func (i *instant) Scan(value any) error {
	millis, err := integer(value)
	if *i = (instant{}); millis != 0 {
		*i = instant(time.UnixMilli(millis))
	}
	return err
}

// length is a duration as its column holds it.
type length time.Duration

func (l length) Value() (driver.Value, error) { return time.Duration(l).Milliseconds(), nil }

func (l *length) Scan(value any) error {
	millis, err := integer(value)
	*l = length(time.Duration(millis) * time.Millisecond)
	return err
}

func integer(value driver.Value) (int64, error) {
	n, ok := value.(int64)
	if !ok {
		return 0, fmt.Errorf("%v is not an integer", value)
	}
	return n, nil
}
