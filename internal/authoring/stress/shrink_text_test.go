package stress

import (
	"errors"
	"fmt"
	"strings"
	"testing"
	"unicode/utf8"
)

// shrunk returns the last input that shrinkText was told fails.
func shrunk(t *testing.T, input string, fails func(lines []string) bool) string {
	t.Helper()
	best := input
	err := shrinkText([]byte(input), func(candidate []byte) (bool, error) {
		if !fails(strings.Split(strings.TrimSuffix(string(candidate), "\n"), "\n")) {
			return false, nil
		}
		if len(candidate) > len(best) {
			t.Errorf("%q is longer than %q", candidate, best)
		}
		best = string(candidate)
		return true, nil
	})
	if err != nil {
		t.Fatal(err)
	}
	return best
}

func TestAGridLosesRowsAndColumnsWithItsCounts(t *testing.T) {
	got := shrunk(t, "4 5\n.....\n..ab.\n.....\n.....\n", func(lines []string) bool {
		var rows, columns int
		if _, err := fmt.Sscan(lines[0], &rows, &columns); err != nil || rows != len(lines)-1 {
			return false
		}
		for _, row := range lines[1:] {
			if len(row) != columns {
				return false
			}
		}
		return strings.Contains(strings.Join(lines[1:], "\n"), "ab")
	})
	if want := "1 2\nab\n"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestWholeCasesGoWithTheirCount(t *testing.T) {
	got := shrunk(t, "3\n2\n5 6\n2\n8 77\n1\n9\n", func(lines []string) bool {
		if lines[0] != fmt.Sprint(len(lines)/2) || len(lines)%2 == 0 {
			return false
		}
		for i := 1; i < len(lines); i += 2 {
			if lines[i] != fmt.Sprint(len(strings.Fields(lines[i+1]))) {
				return false
			}
		}
		return strings.Contains(strings.Join(lines, " "), "77")
	})
	if want := "1\n1\n77\n"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestShrinkingStopsAtTheFirstError(t *testing.T) {
	calls, stop := 0, errors.New("out of time")
	err := shrinkText([]byte("3\n1 2 3\n"), func([]byte) (bool, error) {
		calls++
		return false, stop
	})
	if !errors.Is(err, stop) || calls != 1 {
		t.Errorf("got %v after %d calls", err, calls)
	}
}

func FuzzShrinkText(f *testing.F) {
	f.Add("3 2\nab\ncd\nef\n", uint64(0x9249))
	f.Add("2\n-5 7\n\n", ^uint64(0))
	f.Fuzz(func(t *testing.T, input string, replies uint64) {
		seen := map[string]bool{input: true}
		_ = shrinkText([]byte(input[:min(len(input), 200)]), func(candidate []byte) (bool, error) {
			if seen[string(candidate)] && len(input) <= 200 {
				t.Fatalf("%q was offered twice", candidate)
			}
			seen[string(candidate)] = true
			return replies>>(len(seen)%64)&1 == 1, nil
		})
	})
}

func TestAWordIsCutBetweenCharacters(t *testing.T) {
	got := shrunk(t, "añ世界ú\n", func(lines []string) bool {
		if !utf8.ValidString(lines[0]) {
			t.Errorf("%q was offered", lines[0])
		}
		return strings.Contains(lines[0], "世")
	})
	if want := "世\n"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}
