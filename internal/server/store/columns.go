package store

import (
	"database/sql/driver"
	"encoding/json"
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

// jsonText stores a value as JSON. Empty text leaves the value as it is.
type jsonText[T any] struct{ value *T }

func asJSON[T any](value *T) jsonText[T] { return jsonText[T]{value} }

func (j jsonText[T]) Value() (driver.Value, error) {
	text, err := json.Marshal(j.value)
	return string(text), err
}

func (j jsonText[T]) Scan(value any) error {
	text, ok := value.(string)
	if !ok {
		return fmt.Errorf("%v is not text", value)
	}
	if text == "" {
		return nil
	}
	return json.Unmarshal([]byte(text), j.value)
}
