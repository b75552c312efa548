package reuse

import (
	"math"
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/onlinejudge/onlinejudge/judge"
	"github.com/onlinejudge/onlinejudge/problems"
)

func TestOnlyVerdictsThatDoNotHangOnTheHostAreRepeatable(t *testing.T) {
	for _, c := range []struct {
		name           string
		verdict        problems.Verdict
		cpu, wall      float64
		wasQuiet, want bool
	}{
		{"a pass on a busy host", problems.AC, 500, 5000, false, true},
		{"a pass near the limit", problems.AC, 950, 950, true, false},
		{"too slow even at double speed", problems.TLE, 2001, 9000, false, true},
		{"too slow on a quiet host", problems.TLE, 1001, 1010, true, true},
		{"too slow on a busy host", problems.TLE, 1001, 1010, false, false},
		{"stopped by the wall clock", problems.TLE, 10, 3000, true, false},
		{"a quick failure", problems.WA, 10, 20, false, true},
		{"a failure after a wait", problems.WA, 400, 900, false, false},
		{"a failure of the judge", problems.JE, 0, 0, true, false},
	} {
		result := judge.TestResult{Verdict: c.verdict, CPUMillis: c.cpu, WallMillis: c.wall}
		if got := IsRepeatable(result, time.Second, c.wasQuiet); got != c.want {
			t.Errorf("%s: got %v", c.name, got)
		}
	}
}

func TestTheHostIsQuietIfOthersUsedLittleOfItDuringTheRun(t *testing.T) {
	// Two cores, a second apart: both busy, then one and a half, then one.
	var samples []loadSample
	for i, line := range []string{
		"cpu  0 0 0 0 0 0 0 0 0 0\ncpu0 1",
		"cpu  200 0 0 0 0 0 0 0",
		"cpu  300 0 20 20 20 0 0 40",
		"cpu  400 0 20 20 120 0 0 40",
	} {
		sample, ok := parseLoad(line)
		if !ok {
			t.Fatalf("cannot read %q", line)
		}
		sample.at = time.Unix(int64(i), 0)
		samples = append(samples, sample)
	}
	run := judge.TestResult{CPUMillis: 990, WallMillis: 990}
	for count, want := range map[int]bool{1: false, 2: false, 3: false, 4: true} {
		if got := wasQuiet(samples[:count], run); got != want {
			t.Errorf("a run that ends at sample %d: got %v", count, got)
		}
	}
}

func FuzzParseLoad(f *testing.F) {
	f.Add("cpu  1 2 3 4 5 6 7 8\n")
	f.Fuzz(func(t *testing.T, stat string) {
		first, ok := parseLoad(stat)
		if again, stillOK := parseLoad(stat + "\ncpu 1 1 1 1 1 1 1 1"); again != first || stillOK != ok {
			t.Errorf("a later line changes %v to %v", first, again)
		}
	})
}

func TestInstallingAPackageChangesTheHostKey(t *testing.T) {
	engine, err := judge.New(judge.Options{CacheDir: t.TempDir()})
	if err != nil {
		t.Fatal(err)
	}
	defer engine.Close()
	record := filepath.Join(t.TempDir(), "status")
	defer func(records []string) { packageRecords = records }(packageRecords)
	packageRecords = []string{record}
	seen := map[string]bool{}
	for _, installed := range []string{"gcc", "gcc numpy"} {
		if err := os.WriteFile(record, []byte(installed), 0o644); err != nil {
			t.Fatal(err)
		}
		seen[HostKey(engine)] = true
		seen[HostKey(engine)] = true
	}
	if len(seen) != 2 {
		t.Errorf("got %d keys for two states of the host", len(seen))
	}
}

func TestValuesThatJSONCannotHoldShareNoKey(t *testing.T) {
	if KeyOf([]float64{math.Inf(1), 1}, "") == KeyOf([]float64{math.Inf(1), 2}, "") {
		t.Error("the keys are equal")
	}
}
