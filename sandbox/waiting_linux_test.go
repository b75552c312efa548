package sandbox

import (
	"context"
	"errors"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/onlinejudge/onlinejudge/internal/testkit/testenv"
)

// crowdOneCore makes five endless loops share the core of every later run. It opens a pool first,
// as a pool takes a version 2 cgroup only while this process is alone in it.
func crowdOneCore(t *testing.T) {
	openPool(t, levelsToTest(t)[0])
	testenv.CrowdOneCore(t, 5)
}

func TestWaitingForACoreDoesNotCountTowardsTheWallLimit(t *testing.T) {
	crowdOneCore(t)
	atEachLevel(t, func(t *testing.T, pool *Pool) {
		spec := act("spin", 300*time.Millisecond, 1)
		spec.Limits.Wall = 900 * time.Millisecond
		if end := succeed(t, pool, spec); end.Wall <= spec.Limits.Wall {
			t.Errorf("the run took %v, so the loops did not hold it up", end.Wall)
		}
		sleeper := act("sleep", patience)
		sleeper.Limits.Wall = 100 * time.Millisecond
		exceed(t, pool, sleeper, WallLimit)
	})
}

// startPair joins the first's output to the second's input.
func startPair(ctx context.Context, t *testing.T, pool *Pool, first, second Spec) (writer, reader *Process) {
	read, write := pipe(t)
	first.Stdout, second.Stdin = write, read
	writer, err := pool.Start(ctx, first)
	must(t, err)
	second.Peer = writer
	reader, err = pool.Start(ctx, second)
	must(t, errors.Join(err, read.Close(), write.Close()))
	return writer, reader
}

func TestTheWallClockStandsStillWhileThePeerIsBusy(t *testing.T) {
	crowdOneCore(t)
	pool := openPool(t, levelsToTest(t)[0])
	waiter := act("count", "/proc/self/fd/0")
	waiter.Limits.Wall = 1500 * time.Millisecond

	_, reader := startPair(t.Context(), t, pool, act("spin", 600*time.Millisecond, 1), waiter)
	if outcome, err := reader.Wait(); err != nil || !outcome.OK() || outcome.Wall <= waiter.Limits.Wall {
		t.Errorf("beside a busy peer: %+v, %v", outcome, err)
	}
	_, reader = startPair(t.Context(), t, pool, act("sleep", patience), waiter)
	if outcome, err := reader.Wait(); !errors.Is(err, errStalled) && outcome.Exceeded != WallLimit {
		t.Errorf("beside a sleeping peer: %+v, %v", outcome, err)
	}
}

// stuckWriter holds up its first write.
type stuckWriter struct{ wait func() }

func (w stuckWriter) Write(data []byte) (int, error) {
	w.wait()
	return len(data), nil
}

func TestWaitingForTheJudgeToReadDoesNotCountTowardsTheWallLimit(t *testing.T) {
	spec := act("print", mib)
	spec.Limits.Wall = time.Second
	spec.Stdout = stuckWriter{sync.OnceFunc(func() { time.Sleep(2 * spec.Limits.Wall) })}
	succeed(t, openPool(t, levelsToTest(t)[0]), spec)
}

func TestARunThatWaitsTooLongGivesNoOutcome(t *testing.T) {
	crowdOneCore(t)
	pool := openPool(t, levelsToTest(t)[0])
	pool.maxWait = 500 * time.Millisecond
	if end, err := try(t, pool, act("spin", patience/4, 1)); err == nil || !strings.Contains(err.Error(), "too busy") {
		t.Errorf("%+v, %v", end.Outcome, err)
	}
	if left := actors(); len(left) > 0 {
		t.Errorf("processes %v outlived their run", left)
	}
}

func TestARunWhoseJudgeWasHeldUpCannotBlameItsPeer(t *testing.T) {
	pool := openPool(t, levelsToTest(t)[0])
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	// It writes once, which holds up the pool, and then waits for its input.
	waiter := act("hold", 0)
	waiter.Limits.Wall = time.Second
	waiter.Stdout = stuckWriter{sync.OnceFunc(func() { time.Sleep(waiter.Limits.Wall + maxStall) })}
	_, reader := startPair(ctx, t, pool, act("sleep", patience), waiter)
	if outcome, err := reader.Wait(); !errors.Is(err, errStalled) {
		t.Errorf("%+v, %v", outcome, err)
	}
}
