package store

import (
	"database/sql/driver"
	"fmt"
	"time"
)

// unixMillis stores a time as milliseconds since 1970, and the zero time as 0.
type unixMillis time.Time

func (i unixMillis) Value() (driver.Value, error) {
	if time.Time(i).IsZero() {
		return int64(0), nil
	}
	return time.Time(i).UnixMilli(), nil
}

func (i *unixMillis) Scan(value any) error {
	millis, err := integer(value)
	*i = unixMillis{}
	if millis != 0 {
		*i = unixMillis(time.UnixMilli(millis))
	}
	return err
}

// durationMillis stores a duration as milliseconds.
type durationMillis time.Duration

func (l durationMillis) Value() (driver.Value, error) { return time.Duration(l).Milliseconds(), nil }

func (l *durationMillis) Scan(value any) error {
	millis, err := integer(value)
	*l = durationMillis(time.Duration(millis) * time.Millisecond)
	return err
}

func integer(value driver.Value) (int64, error) {
	n, ok := value.(int64)
	if !ok {
		return 0, fmt.Errorf("%v is not an integer", value)
	}
	return n, nil
}
