package cluster

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/onlinejudge/onlinejudge/judge"
	"github.com/onlinejudge/onlinejudge/problems"
)

// failing counts its calls.
func failing(t *testing.T, calls *atomic.Int32) scripted {
	return scripted{openEngine(t, ""), func(context.Context, judge.Job) (judge.Report, error) {
		calls.Add(1)
		return judge.Report{Verdict: problems.JE}, errors.New("no space left")
	}}
}

func TestABrokenWorkerCostsNoJobAndIsSuspended(t *testing.T) {
	t.Parallel()
	for name, languages := range map[string][]string{"in the same queue": nil, "in another": {"c"}} {
		t.Run(name, func(t *testing.T) {
			c, calls := startCluster(t, Options{}), new(atomic.Int32)
			run(t, workerOn(t, "broken", failing(t, calls), languages...), tokenOf(t, c))
			run(t, workerOn(t, "sound", scripted{openEngine(t, ""), func(ctx context.Context, _ judge.Job) (judge.Report, error) {
				sleep(ctx, 50*time.Millisecond)
				return judge.Report{Verdict: problems.AC}, nil
			}}), tokenOf(t, c))
			eventually(t, "both have joined", func() bool { return c.Capacity("") == 4 })
			job := jobOf(t, c.Engine, script(""), "", "")
			eventually(t, "the broken one has had a job", func() bool {
				var all sync.WaitGroup
				for range 10 {
					all.Go(func() { mustJudge(t, c, job, problems.AC) })
				}
				all.Wait()
				return calls.Load() > 0
			})
			if warnings := fmt.Sprint(c.Status(nil).Warnings); c.Capacity("") != 2 || !strings.Contains(warnings, "the worker broken failed") {
				t.Errorf("the capacity is %d, and the warnings are %s", c.Capacity(""), warnings)
			}
		})
	}
}

func TestAJobOnWhichAllFailIsAJudgeErrorAndSuspendsNobody(t *testing.T) {
	t.Parallel()
	c, calls := startCluster(t, Options{}), new(atomic.Int32)
	for range 2 {
		run(t, workerOn(t, "w", failing(t, calls)), tokenOf(t, c))
	}
	eventually(t, "both have joined", func() bool { return c.Capacity("") == 4 })
	if _, err := c.Judge(t.Context(), jobOf(t, c.Engine, script(""), "", ""), nil); err == nil || calls.Load() != 2 || c.Capacity("") != 4 {
		t.Errorf("got the error %v after %d tries, and the capacity is %d", err, calls.Load(), c.Capacity(""))
	}
}
