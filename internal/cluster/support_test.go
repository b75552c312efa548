package cluster

import (
	"bytes"
	"cmp"
	"context"
	"flag"
	"io"
	"log/slog"
	"net/url"
	"sync"
	"testing"
	"time"

	"github.com/onlinejudge/onlinejudge/internal/cluster/status"
	"github.com/onlinejudge/onlinejudge/internal/testkit/linktest"
	"github.com/onlinejudge/onlinejudge/judge"
	"github.com/onlinejudge/onlinejudge/problems"
	"github.com/onlinejudge/onlinejudge/sandbox"
)

// TestMain runs many tests at once unless told otherwise, as most of their time goes in waiting for a lease to end.
func TestMain(m *testing.M) {
	_ = flag.Set("test.parallel", "8")
	m.Run()
}

// openEngine has a cache of its own, as another machine would.
func openEngine(t testing.TB, cache string) *judge.Engine {
	t.Helper()
	engine, err := judge.New(judge.Options{CacheDir: cmp.Or(cache, t.TempDir()), Jobs: 2})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { engine.Close() })
	return engine
}

func logOf(t testing.TB) *slog.Logger { return slog.New(slog.NewTextHandler(t.Output(), nil)) }

func startCluster(t testing.TB, o Options) *Cluster {
	t.Helper()
	if o.Engine == nil {
		o.Engine = openEngine(t, "")
	}
	if o.URL == "" {
		o.Listen = "127.0.0.1:0"
	}
	o.Dir, o.Isolation, o.Log = cmp.Or(o.Dir, t.TempDir()), cmp.Or(o.Isolation, sandbox.None), logOf(t)
	c, err := Start(t.Context(), o)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(c.Close)
	return c
}

func tokenOf(t testing.TB, c *Cluster) Token {
	t.Helper()
	token, err := ReadToken(c.TokenPath())
	if err != nil {
		t.Fatal(err)
	}
	return token
}

// linkTo returns a link to the cluster, and a token that goes through it.
func linkTo(t testing.TB, c *Cluster) (*linktest.Link, Token) {
	t.Helper()
	token := tokenOf(t, c)
	address, _ := url.Parse(token.URLs[0])
	link := linktest.New(t, address.Host)
	token, err := token.At(link.Address)
	if err != nil {
		t.Fatal(err)
	}
	return link, token
}

func workerOn(t testing.TB, name string, engine Engine, languages ...string) *Worker {
	return &Worker{Engine: engine, Log: logOf(t), Worker: status.Worker{
		Name: name, Isolation: sandbox.Full, Slots: 2, Languages: append(languages, "executable"), Calibration: time.Millisecond,
	}}
}

// run keeps a worker going until the test ends, or the function that it returns is called.
func run(t testing.TB, w *Worker, token Token) (stop func()) {
	ctx, cancel := context.WithCancel(context.Background())
	var running sync.WaitGroup
	running.Go(func() {
		if err := w.Run(ctx, token); err != nil {
			t.Errorf("worker %s: %v", w.Name, err)
		}
	})
	stop = func() { cancel(); running.Wait() }
	t.Cleanup(stop)
	return stop
}

// scripted is an engine whose verdicts a test decides.
type scripted struct {
	*judge.Engine
	decide func(context.Context, judge.Job) (judge.Report, error)
}

func (s scripted) Judge(ctx context.Context, job judge.Job, _ func(judge.Event)) (judge.Report, error) {
	return s.decide(ctx, job)
}

// signing accepts every job, and says who did.
func signing(t testing.TB, name string) scripted {
	return scripted{openEngine(t, ""), func(context.Context, judge.Job) (judge.Report, error) {
		return judge.Report{Verdict: problems.AC, Message: name}, nil
	}}
}

type data []byte

func (d data) Open() (io.ReadCloser, error) { return io.NopCloser(bytes.NewReader(d)), nil }

func script(text string) problems.Program {
	return problems.Program{Name: "main", Files: []problems.File{{Name: "main", Data: []byte("#!/bin/sh\n" + text + "\n")}}}
}

// jobOf takes an input and an answer for each test.
func jobOf(t testing.TB, engine *judge.Engine, submission problems.Program, texts ...string) judge.Job {
	t.Helper()
	problem := &problems.Problem{ID: "p", Limits: problems.Limits{Time: 10 * time.Second, Memory: 256 << 20}, Checker: problems.Checker{Kind: problems.Tokens}}
	for i := 0; i < len(texts); i += 2 {
		problem.Tests = append(problem.Tests, problems.Test{Name: string(rune('a' + i/2)), Input: data(texts[i]), Answer: data(texts[i+1])})
	}
	job, err := engine.Prepare(t.Context(), problem, nil)
	if err != nil {
		t.Fatal(err)
	}
	job.Submission = submission
	return job
}

func mustJudge(t testing.TB, judger judge.Judger, job judge.Job, want problems.Verdict) judge.Report {
	t.Helper()
	ctx, cancel := context.WithTimeout(t.Context(), 3*time.Minute)
	defer cancel()
	report, err := judger.Judge(ctx, job, nil)
	if err != nil || report.Verdict != want {
		t.Errorf("got %s (%.300s) and the error %v, want %s", report.Verdict, report.Message, err, want)
	}
	return report
}

func eventually(t testing.TB, what string, holds func() bool) {
	t.Helper()
	for deadline := time.Now().Add(2 * time.Minute); !holds(); time.Sleep(20 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatalf("gave up waiting until %s", what)
		}
	}
}
