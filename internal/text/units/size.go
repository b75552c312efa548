// Package units reads and writes sizes and durations as people write them.
package units

import (
	"fmt"
	"strings"
)

// Size is a number of bytes that decodes from text such as "128MiB".
type Size int64

// UnmarshalText applies [ParseSize].
func (s *Size) UnmarshalText(text []byte) error {
	n, err := ParseSize(string(text))
	*s = Size(n)
	return err
}

var sizes = quantity{
	noun: "size", units: "B, KiB, MiB or GiB", usual: "MiB", example: "256MiB",
	scale: map[string]int64{
		"b": 1, "byte": 1, "bytes": 1,
		"k": 1 << 10, "kb": 1 << 10, "kib": 1 << 10, "kilobyte": 1 << 10, "kilobytes": 1 << 10,
		"m": 1 << 20, "mb": 1 << 20, "mib": 1 << 20, "megabyte": 1 << 20, "megabytes": 1 << 20,
		"g": 1 << 30, "gb": 1 << 30, "gib": 1 << 30, "gigabyte": 1 << 30, "gigabytes": 1 << 30,
	},
}

// ParseSize reads a positive size such as "128MiB" or "1.5 GB" as bytes.
// K, KB, M, MB, G and GB are the binary units, as they are on judges.
func ParseSize(text string) (int64, error) {
	return sizes.parse(text)
}

// FormatSize writes bytes with at most one decimal: "128 MiB", "1.5 MiB".
func FormatSize(bytes int64) string {
	value, unit := float64(bytes), "B"
	for _, next := range []string{"KiB", "MiB", "GiB"} {
		if value < 1023.95 { // anything more rounds to 1024
			break
		}
		value, unit = value/1024, next
	}
	return strings.TrimSuffix(fmt.Sprintf("%.1f", value), ".0") + " " + unit
}
