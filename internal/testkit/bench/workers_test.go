package bench

import (
	"context"
	"fmt"
	"io"
	"log/slog"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"sync"
	"sync/atomic"
	"syscall"
	"testing"
	"time"

	"github.com/onlinejudge/onlinejudge"
	"github.com/onlinejudge/onlinejudge/internal/cluster"
	"github.com/onlinejudge/onlinejudge/internal/cluster/status"
	"github.com/onlinejudge/onlinejudge/judge"
	"github.com/onlinejudge/onlinejudge/problems"
	"github.com/onlinejudge/onlinejudge/sandbox"
)

// farm is a cluster on loopback whose workers are processes of the real command.
type farm struct {
	workshop
	*cluster.Cluster
}

func newFarm(b *testing.B, programs ...string) farm {
	w := newWorkshop(b, programs...)
	engine, err := judge.New(judge.Options{})
	if err != nil {
		b.Fatal(err)
	}
	b.Cleanup(func() { engine.Close() })
	c, err := cluster.Start(b.Context(), cluster.Options{Engine: engine, Dir: w.dir, Listen: "127.0.0.1:0", Isolation: sandbox.None, Log: slog.New(slog.DiscardHandler)})
	if err != nil {
		b.Fatal(err)
	}
	b.Cleanup(c.Close)
	return farm{w, c}
}

// hire returns once the new workers have joined. They share a cache, which is not the server's.
func (f farm) hire(count, slots int) (workers []*exec.Cmd) {
	want := f.Capacity("") + count*slots
	for range count {
		worker := exec.Command(f.judge, "worker", "--token-file", f.TokenPath(), "-j", fmt.Sprint(slots))
		worker.Env = append(os.Environ(), "JUDGE_CACHE_DIR="+filepath.Join(f.dir, "worker-cache"))
		if err := worker.Start(); err != nil {
			f.Fatal(err)
		}
		f.Cleanup(func() { _, _ = worker.Process.Signal(syscall.SIGTERM), worker.Wait() })
		workers = append(workers, worker)
	}
	f.until(func() bool { return f.Capacity("") == want })
	return workers
}

func (f farm) until(holds func() bool) {
	for deadline := time.Now().Add(2 * time.Minute); !holds(); time.Sleep(10 * time.Millisecond) {
		if time.Now().After(deadline) {
			f.Fatal("gave up waiting for the workers")
		}
	}
}

// judgeAll keeps width jobs in progress.
func (f farm) judgeAll(judger judge.Judger, width int, jobs []judge.Job) {
	var next atomic.Int64
	var all sync.WaitGroup
	for range width {
		all.Go(func() {
			for i := next.Add(1) - 1; i < int64(len(jobs)); i = next.Add(1) - 1 {
				if report, err := judger.Judge(f.Context(), jobs[i], nil); err != nil || report.Verdict == problems.CE {
					f.Errorf("%s: %s: %v", jobs[i].Submission.Name, report.Message, err)
				}
			}
		})
	}
	all.Wait()
}

func (f farm) flood() (*problems.Problem, judge.Job) {
	catalogue, err := problems.LoadCatalogueFS(onlinejudge.Builtin, "problems.yaml")
	if err != nil {
		f.Fatal(err)
	}
	problem, _ := catalogue.Find("flood")
	job, err := f.Engine.Prepare(f.Context(), problem, nil)
	if err != nil {
		f.Fatal(err)
	}
	job.FailFast = true
	return problem, job
}

// BenchmarkRemoteWorker judges each of flood's solutions, right and wrong and in every
// language, as a source that was never seen. The server shares the cores with the worker.
func BenchmarkRemoteWorker(b *testing.B) {
	f := newFarm(b, "gcc", "g++", "python3", "node", "javac")
	f.hire(1, runtime.NumCPU())
	problem, job := f.flood()
	edition := 0
	fresh := func() (jobs []judge.Job) {
		for _, solution := range slices.Repeat(problem.Solutions, 3) {
			job.Submission, edition = solution.Program, edition+1
			job.Submission.Files = slices.Clone(job.Submission.Files)
			first, comment := &job.Submission.Files[0], "//"
			if filepath.Ext(first.Name) == ".py" {
				comment = "#"
			}
			first.Data = fmt.Appendf(slices.Clip(first.Data), "\n%s %d\n", comment, edition)
			jobs = append(jobs, job)
		}
		return jobs
	}
	medians := race(5, map[string]func(){
		"local":  func() { f.judgeAll(f.Engine, runtime.NumCPU(), fresh()) },
		"remote": func() { f.judgeAll(f.Cluster, runtime.NumCPU(), fresh()) },
	})
	b.ReportMetric(float64(len(fresh()))*1000/medians["local"], "local-jobs/s")
	b.ReportMetric(100*medians["local"]/medians["remote"], "%-of-local")
}

func (f farm) sleeper(length string) judge.Job {
	return judge.Job{
		Problem: "sleep", Limits: problems.Limits{Time: time.Minute, Memory: 64 << 20}, Checker: problems.Checker{Kind: problems.Tokens},
		Tests:      []judge.Test{{Name: "1", Input: judge.NewBlob(nil), Answer: judge.NewBlob(nil)}},
		Submission: problems.Program{Name: "sleep", Files: []problems.File{{Name: "sleep", Data: []byte("#!/bin/sh\nexec sleep " + length + "\n")}}},
	}
}

// BenchmarkManyWorkers has jobs that sleep for half a second in the sandbox.
func BenchmarkManyWorkers(b *testing.B) {
	f := newFarm(b)
	rate := func(workers int) float64 {
		f.hire(workers-f.Capacity(""), 1)
		jobs := slices.Repeat([]judge.Job{f.sleeper("0.5")}, 20*workers)
		f.judgeAll(f.Cluster, workers, jobs[:2*workers])
		return float64(len(jobs)) / timeOf(func() { f.judgeAll(f.Cluster, workers, jobs) })
	}
	one, many := rate(1), rate(32)
	b.ReportMetric(many, "jobs/s")
	b.ReportMetric(many/one, "times-one-worker")
}

// BenchmarkTakeover times from kill -9 of a worker until another has its job.
func BenchmarkTakeover(b *testing.B) {
	f := newFarm(b)
	doomed := f.hire(1, 1)[0]
	ctx, cancel := context.WithCancel(b.Context())
	starts := make(chan struct{}, 2)
	var judging sync.WaitGroup
	defer judging.Wait()
	defer cancel()
	judging.Go(func() {
		_, _ = f.Judge(ctx, f.sleeper("100"), func(event judge.Event) {
			if event.Stage == judge.Testing {
				starts <- struct{}{}
			}
		})
	})
	<-starts
	f.hire(1, 1)
	b.ReportMetric(timeOf(func() { _ = doomed.Process.Kill(); <-starts }), "s-to-take-over")
}

// instant is an engine that takes no time.
type instant struct{ *judge.Engine }

func (instant) Judge(_ context.Context, job judge.Job, _ func(judge.Event)) (judge.Report, error) {
	return judge.Report{Verdict: problems.AC, Tests: make([]judge.TestResult, len(job.Tests))}, nil
}

// BenchmarkDispatch sends flood's reference over TLS to 100 workers that judge
// nothing. They are in this process, so their share of the work is in the figure.
func BenchmarkDispatch(b *testing.B) {
	const workers, count = 100, 20_000
	f := newFarm(b)
	token, err := cluster.ReadToken(f.TokenPath())
	if err != nil {
		b.Fatal(err)
	}
	ctx, cancel := context.WithCancel(b.Context())
	var running sync.WaitGroup
	defer running.Wait()
	defer cancel()
	for range workers {
		w := &cluster.Worker{Engine: instant{f.Engine}, Log: slog.New(slog.NewTextHandler(io.Discard, nil)), Worker: status.Worker{Slots: 1, Isolation: sandbox.Full, Languages: []string{"go"}}}
		running.Go(func() { _ = w.Run(ctx, token) })
	}
	f.until(func() bool { return f.Capacity("") == workers })
	problem, job := f.flood()
	job.Submission = *problem.Reference
	jobs := slices.Repeat([]judge.Job{job}, count)
	f.judgeAll(f.Cluster, workers, jobs[:10*workers])
	b.ReportMetric(count/timeOf(func() { f.judgeAll(f.Cluster, workers, jobs) }), "jobs/s")
}
