package cluster

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/onlinejudge/onlinejudge/judge"
	"github.com/onlinejudge/onlinejudge/problems"
)

func TestTestsCrossOnceEvenWhenTheWorkerRestarts(t *testing.T) {
	t.Parallel()
	c, cache := startCluster(t, Options{}), t.TempDir()
	link, token := linkTo(t, c)
	const size = 8 << 20
	job := jobOf(t, c.Engine, script("wc -c"), strings.Repeat("1234567\n", size/8), fmt.Sprint(size))
	for range 2 {
		stop := run(t, workerOn(t, "w", openEngine(t, cache)), token)
		var both sync.WaitGroup
		for range 3 {
			both.Go(func() { mustJudge(t, c, job, problems.AC) })
		}
		both.Wait()
		stop()
	}
	if crossed := link.Received.Load(); crossed < size || crossed > size*11/10 {
		t.Errorf("%d bytes crossed for a test of %d", crossed, size)
	}
}

func TestAFileWithTheWrongContentIsNoticedAndStoredAnew(t *testing.T) {
	t.Parallel()
	c := startCluster(t, Options{})
	job := jobOf(t, c.Engine, script("head -n 1"), strings.Repeat("a\n", 20_000), "a")
	if err := putFile(t.Context(), c.js, fileBucket, job.Tests[0].Input.Hash, strings.NewReader(strings.Repeat("b\n", 20_000)), 40_000); err != nil {
		t.Fatal(err)
	}
	run(t, workerOn(t, "w", openEngine(t, "")), tokenOf(t, c))
	mustJudge(t, c, job, problems.AC)
}

func TestAJobGoesOnlyToAWorkerWithItsLanguages(t *testing.T) {
	t.Parallel()
	c := startCluster(t, Options{LanguageTimeout: time.Hour})
	in := func(name string) problems.Program {
		return problems.Program{Name: name, Files: []problems.File{{Name: name, Data: []byte("x")}}}
	}
	run(t, workerOn(t, "only C", signing(t, "only C"), "c"), tokenOf(t, c))
	plain, checked := jobOf(t, c.Engine, in("a.c"), "", ""), jobOf(t, c.Engine, in("a.c"), "", "")
	checked.Checker = problems.Checker{Kind: problems.Custom, Tools: []problems.Tool{{Command: problems.Command{Program: in("check.py")}}}}
	var waiting sync.WaitGroup
	waiting.Go(func() {
		if by := mustJudge(t, c, checked, problems.AC).Message; by != "both" {
			t.Errorf("%s judged a job with a Python checker", by)
		}
	})
	warns := func(text string, held ...string) func() bool {
		return func() bool {
			return slices.ContainsFunc(c.Status(held).Warnings, func(w string) bool { return strings.Contains(w, text) })
		}
	}
	eventually(t, "the jury is warned", warns("a worker that has c and python3"))
	if mustJudge(t, c, plain, problems.AC); c.Capacity("c") != 3 || c.Capacity("java") != 0 || !warns("has java", "java")() || warns("times as long")() {
		t.Errorf("the capacity is %d for C and %d for Java, with %+v", c.Capacity("c"), c.Capacity("java"), c.Status([]string{"java"}))
	}
	slow := workerOn(t, "both", signing(t, "both"), "c", "python3")
	slow.Calibration *= 2
	run(t, slow, tokenOf(t, c))
	waiting.Wait()
	eventually(t, "the speeds are compared", warns("the worker both takes 2.0 times as long as only C"))
}

func TestAJobWithAMissingLanguageTimesOut(t *testing.T) {
	t.Parallel()
	c := startCluster(t, Options{LanguageTimeout: time.Millisecond})
	run(t, workerOn(t, "w", nil), tokenOf(t, c))
	job := jobOf(t, c.Engine, problems.Program{Name: "a.rs", Files: []problems.File{{Name: "a.rs", Data: []byte("fn main() {}")}}}, "", "")
	if _, err := c.Judge(t.Context(), job, nil); !errors.Is(err, judge.ErrNoToolchain) {
		t.Errorf("got %v", err)
	}
}

func TestAWorkerThatStopsGivesItsJobBackAtNoCost(t *testing.T) {
	t.Parallel()
	c, started := startCluster(t, Options{}), make(chan struct{})
	var waiting sync.WaitGroup
	job := jobOf(t, c.Engine, script(""), "", "")
	waiting.Go(func() { mustJudge(t, c, job, problems.AC) })
	engine := scripted{openEngine(t, ""), func(ctx context.Context, _ judge.Job) (judge.Report, error) {
		started <- struct{}{}
		<-ctx.Done()
		return judge.Report{}, ctx.Err()
	}}
	for range maxLosses {
		stop := run(t, workerOn(t, "leaving", engine), tokenOf(t, c))
		<-started
		stop()
	}
	run(t, workerOn(t, "staying", signing(t, "")), tokenOf(t, c))
	waiting.Wait()
}

func TestALateAnswerChangesNothing(t *testing.T) {
	t.Parallel()
	c := startCluster(t, Options{})
	link, token := linkTo(t, c)
	taken, takenAgain := make(chan claim, 1), make(chan struct{})
	holder := func() claim {
		c.mu.Lock()
		defer c.mu.Unlock()
		return *c.jobsByAge[0].holder
	}
	run(t, workerOn(t, "lost", scripted{openEngine(t, ""), func(ctx context.Context, _ judge.Job) (judge.Report, error) {
		link.Cut()
		taken <- holder()
		<-ctx.Done()
		return judge.Report{}, ctx.Err()
	}}), token)
	var waiting sync.WaitGroup
	job := jobOf(t, c.Engine, script(""), "", "")
	waiting.Go(func() { mustJudge(t, c, job, problems.AC) })
	late, answered := result{Claim: <-taken}, make(chan struct{})
	late.Report, _ = blobOf(jobReport{Report: judge.Report{Verdict: problems.WA}})
	run(t, workerOn(t, "next", scripted{openEngine(t, ""), func(context.Context, judge.Job) (judge.Report, error) {
		close(takenAgain)
		<-answered
		return judge.Report{Verdict: problems.AC}, nil
	}}), tokenOf(t, c))
	<-takenAgain
	if over, err := sendRequest[bool](t.Context(), c.conn, resultSubject, late); over || err != nil {
		t.Errorf("the late answer ended the job: %v", err)
	}
	close(answered)
	waiting.Wait()
}

func TestAJobThatKillsThreeWorkersIsAJudgeErrorAndItsNeighbourIsNot(t *testing.T) {
	t.Parallel()
	c := startCluster(t, Options{})
	var kills atomic.Int32
	killed := make(chan struct{}, 10)
	var stopping sync.WaitGroup
	over := make(chan struct{})
	defer stopping.Wait()
	defer close(over)
	startNext := func() {
		link, token := linkTo(t, c)
		stop := run(t, workerOn(t, "w", scripted{openEngine(t, ""), func(ctx context.Context, job judge.Job) (judge.Report, error) {
			if sleep(ctx, time.Second); job.Submission.Name != "killer" {
				sleep(ctx, time.Second)
				return judge.Report{Verdict: problems.AC}, nil
			}
			link.Cut()
			kills.Add(1)
			killed <- struct{}{}
			return judge.Report{}, nil
		}}), token)
		stopping.Go(func() { <-over; stop() }) // Side by side, as each tries in vain to take its leave.
	}
	neighbour, killer := jobOf(t, c.Engine, script(""), "", ""), jobOf(t, c.Engine, script(""), "", "")
	killer.Submission.Name = "killer"
	var waiting sync.WaitGroup
	waiting.Go(func() { mustJudge(t, c, neighbour, problems.AC) })
	waiting.Go(func() {
		if report, err := c.Judge(t.Context(), killer, nil); !errors.As(err, new(workersLostError)) || report.Verdict != problems.JE {
			t.Errorf("got %s and the error %v", report.Verdict, err)
		}
	})
	for startNext(); kills.Load() < maxLosses; startNext() {
		<-killed
	}
	if waiting.Wait(); kills.Load() != maxLosses {
		t.Errorf("the job killed %d workers", kills.Load())
	}
}
