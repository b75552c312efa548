package judge

import (
	"context"
	"errors"
	"slices"
	"testing"
	"time"

	"github.com/onlinejudge/onlinejudge/judge/internal/runner"
	"github.com/onlinejudge/onlinejudge/sandbox"
)

var oneSecond = sandbox.Limits{CPU: time.Second, Wall: 3 * time.Second}

// scripted plays the outcomes, one an attempt, on an engine of two slots. With
// company, other work overlaps the first attempt.
func scripted(t *testing.T, company bool, outcomes ...sandbox.Outcome) (last sandbox.Outcome, alone []bool) {
	t.Helper()
	e := &Engine{runner: runner.New(nil, 2)}
	err := e.runTimed(t.Context(), oneSecond, &last, func(limits sandbox.Limits) error {
		if len(alone) == len(outcomes) {
			return errors.New("one attempt too many")
		}
		last = outcomes[len(alone)]
		if len(alone) == 0 {
			alone = append(alone, false)
			if !company {
				return nil
			}
			return e.runner.WithSlot(t.Context(), func() error { return nil })
		}
		if limits != oneSecond {
			t.Errorf("the second attempt has the limits %+v", limits)
		}
		// A free slot would be granted at once.
		ctx, cancel := context.WithTimeout(t.Context(), 50*time.Millisecond)
		defer cancel()
		alone = append(alone, e.runner.WithSlot(ctx, func() error { return nil }) != nil)
		return nil
	})
	if err != nil {
		t.Fatal(err)
	}
	return last, alone
}

func TestATimeNearTheLimitIsMeasuredAgainAlone(t *testing.T) {
	var (
		quick   = sandbox.Outcome{CPU: 700 * time.Millisecond}
		near    = sandbox.Outcome{CPU: 1100 * time.Millisecond}
		stopped = sandbox.Outcome{CPU: 1010 * time.Millisecond, Exceeded: sandbox.CPULimit}
		endless = sandbox.Outcome{CPU: 2010 * time.Millisecond, Exceeded: sandbox.CPULimit}
		asleep  = sandbox.Outcome{CPU: time.Millisecond, Wall: 3 * time.Second, Exceeded: sandbox.WallLimit}
	)
	for name, outcomes := range map[string][]sandbox.Outcome{
		"slowed by others": {near, quick},
		"slow alone too":   {near, stopped},
		"within the limit": {quick},
		"far over":         {endless},
		"asleep":           {asleep},
	} {
		t.Run(name, func(t *testing.T) {
			got, alone := scripted(t, true, outcomes...)
			if want := []bool{false, true}[:len(outcomes)]; !slices.Equal(alone, want) || got != outcomes[len(outcomes)-1] {
				t.Errorf("ended with %+v after attempts that were alone %v, want %v", got, alone, want)
			}
		})
	}
}

func TestASlowRunThatHadNoCompanyStands(t *testing.T) {
	if got, _ := scripted(t, false, sandbox.Outcome{CPU: 1100 * time.Millisecond}); got.Exceeded != sandbox.CPULimit {
		t.Errorf("got %+v, want the CPU limit", got)
	}
}
