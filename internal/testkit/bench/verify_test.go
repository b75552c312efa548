package bench

import (
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"testing"
	"time"
)

// BenchmarkVerifyAgain verifies the built-in problems, or the folder that $JUDGE_BENCH_CONTEST names with --fail-fast.
// The baseline has no stored results, and finds all else in the cache: compiled programs, tests and answers.
func BenchmarkVerifyAgain(b *testing.B) {
	w := newWorkshop(b)
	args := []string{"verify", "--json"}
	if contest := os.Getenv("JUDGE_BENCH_CONTEST"); contest != "" {
		args = append(args, "--fail-fast", contest)
	}
	// verify returns the seconds taken, and the part of the results that was reused.
	verify := func(flags ...string) (seconds, reused float64) {
		command := exec.Command(w.judge, slices.Concat(args, flags)...)
		command.Dir = w.dir
		start := time.Now()
		output, err := command.Output()
		seconds = time.Since(start).Seconds()
		var document struct{ Results struct{ Reused, Run float64 } }
		// The exit code 1 is a mismatch, which a real contest may have.
		if json.Unmarshal(output, &document) != nil || command.ProcessState.ExitCode() > 1 {
			b.Fatalf("%v\n%s", err, output)
		}
		return seconds, document.Results.Reused / (document.Results.Reused + document.Results.Run)
	}
	verify("--fail-fast") // It fills the cache.
	if err := os.RemoveAll(filepath.Join(os.Getenv("JUDGE_CACHE_DIR"), "results-v1")); err != nil {
		b.Fatal(err)
	}
	first, reused := verify()
	if reused > 0 {
		b.Fatal("the baseline reused results")
	}
	again, reused := verify()
	b.ReportMetric(first, "first-s")
	b.ReportMetric(again, "again-s")
	b.ReportMetric(100*again/first, "%-of-first")
	b.ReportMetric(100*reused, "%-reused")
}
