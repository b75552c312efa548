// The race detector empties pools of buffers at random.
//go:build !race

package judge_test

import (
	"fmt"
	"runtime"
	"testing"

	"github.com/onlinejudge/onlinejudge/judge"
	"github.com/onlinejudge/onlinejudge/problems"
)

func TestALargerOutputCostsTheJudgeNoMoreMemory(t *testing.T) {
	e := open(t, judge.Options{CacheDir: t.TempDir()})
	allocated := func(size int) uint64 {
		program := script(fmt.Sprintf("yes 123456789 123456789 123456789 1 | head -c %d", size))
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		job, err := e.Prepare(t.Context(), &problems.Problem{
			ID: "trial", Limits: roomy, Checker: problems.Checker{Kind: problems.Tokens},
			Reference: &program, Tests: []problems.Test{{Name: "only", Input: text("")}},
		}, nil)
		must(t, err)
		job.Submission = program
		expect(t, e, job, problems.AC)
		runtime.ReadMemStats(&after)
		return after.TotalAlloc - before.TotalAlloc
	}
	small, large := allocated(20*mib), allocated(200*mib)
	t.Logf("allocated %d bytes for 20 MiB and %d for 200 MiB", small, large)
	if large > small+mib || large > 10*mib {
		t.Error("the judge's memory grows with the output")
	}
}
