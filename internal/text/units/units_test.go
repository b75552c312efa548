package units_test

import (
	"strings"
	"testing"
	"time"

	"github.com/onlinejudge/onlinejudge/internal/text/units"
)

func TestSizesAreBinaryHoweverSpelled(t *testing.T) {
	for text, want := range map[string]int64{
		"128MiB": 128 << 20, "128 MB": 128 << 20, "128m": 128 << 20, " 128\u00a0megabytes ": 128 << 20,
		"1.5G": 3 << 29, ".5 kb": 512, "010 B": 10, "9223372036854775807B": 1<<63 - 1,
	} {
		if got, err := units.ParseSize(text); got != want || err != nil {
			t.Errorf("ParseSize(%q) = %d, %v; want %d", text, got, err, want)
		}
	}
}

func TestDurationsHoweverSpelled(t *testing.T) {
	for text, want := range map[string]time.Duration{
		"2s": 2 * time.Second, "2 Seconds": 2 * time.Second, "0.35 s": 350 * time.Millisecond,
		"350 ms": 350 * time.Millisecond, "1h30m": 90 * time.Minute, "1 min": time.Minute,
	} {
		if got, err := units.ParseDuration(text); got != want || err != nil {
			t.Errorf("ParseDuration(%q) = %v, %v; want %v", text, got, err, want)
		}
	}
}

func TestBadAmountsNameTheRemedy(t *testing.T) {
	for text, want := range map[string]string{
		"256": "as in 256MiB", "0MiB": "not above zero", "-1M": "not above zero", "1,5G": "comma", "": "not a size",
		"12 parsecs": "unknown unit", "8589934592G": "too large", "0.1B": "rounds to zero", "1e3M": "not a size",
	} {
		if _, err := units.ParseSize(text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("ParseSize(%q): %v; want %q", text, err, want)
		}
	}
	for text, want := range map[string]string{
		"2": "as in 2s", "0": "not above zero", "0s": "not above zero", "-1s": "not above zero",
		"2MiB": "unknown unit", "9999999h": "too large", "soon": "not a duration",
	} {
		if _, err := units.ParseDuration(text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("ParseDuration(%q): %v; want %q", text, err, want)
		}
	}
}

func TestFormatting(t *testing.T) {
	for size, want := range map[int64]string{
		0: "0 B", 1023: "1023 B", 1024: "1 KiB", 1<<20 - 1: "1 MiB", 3 << 19: "1.5 MiB", 128 << 20: "128 MiB", 1 << 41: "2048 GiB",
	} {
		if got := units.FormatSize(size); got != want {
			t.Errorf("FormatSize(%d) = %q; want %q", size, got, want)
		}
	}
	for micros, want := range map[time.Duration]string{
		0: "0 ms", 640: "0.6 ms", 350_400: "350 ms", 999_900: "1 s", 1_250_000: "1.25 s", 2_000_000: "2 s",
	} {
		if got := units.FormatDuration(micros * time.Microsecond); got != want {
			t.Errorf("FormatDuration(%d µs) = %q; want %q", micros, got, want)
		}
	}
}

func FuzzAmountsArePositiveOrRefused(f *testing.F) {
	for _, seed := range []string{"1.5 GiB", "2s", "+.5m", "1.k", "9223372036854775808B"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		if size, err := units.ParseSize(text); (size > 0) != (err == nil) {
			t.Errorf("ParseSize(%q) = %d, %v", text, size, err)
		}
		if d, err := units.ParseDuration(text); (d > 0) != (err == nil) {
			t.Errorf("ParseDuration(%q) = %v, %v", text, d, err)
		}
	})
}
