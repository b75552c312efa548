package web

import (
	"context"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/onlinejudge/onlinejudge/internal/server/auth"
	"github.com/onlinejudge/onlinejudge/internal/server/contest"
	"github.com/onlinejudge/onlinejudge/internal/server/folder"
	"github.com/onlinejudge/onlinejudge/internal/server/store"
	"github.com/onlinejudge/onlinejudge/internal/testkit/testenv"
	"github.com/onlinejudge/onlinejudge/judge"
	"github.com/onlinejudge/onlinejudge/problems"
)

// The usernames. Each has the password of [passwordOf].
const (
	public  = ""
	alpha   = "alpha"
	beta    = "beta"
	gamma   = "gamma"
	referee = "referee"
	admin   = "admin"
)

const (
	api = "/api/contests/cup"
	// patience is far more than anything takes on a loaded machine.
	patience = 2 * time.Minute
	// A contest lasts length, and is frozen from freezeAt.
	length, freezeAt = 20 * time.Minute, 10 * time.Minute

	passFail = "scoreboard_type: pass-fail\n"
	points   = "scoreboard_type: score\n"
)

func TestMain(m *testing.M) {
	auth.WeakenForTests()
	m.Run()
	quitChromium()
}

func passwordOf(username string) string { return "password-of-" + username }

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func newEngine(t *testing.T) *judge.Engine {
	engine, err := judge.New(judge.Options{CacheDir: testenv.CacheDir(t)})
	check(t, err)
	t.Cleanup(func() { check(t, engine.Close()) })
	return engine
}

// testSite is a contest with its server and a real database.
type testSite struct {
	*contest.Contest
	t      *testing.T
	server *Server
	// tokens are those of the sessions, by username.
	tokens map[string]string
	script *script
}

// simulate runs a test on a clock that skips ahead whenever all is idle, and that starts
// at the same moment each time. A [script] judges, and has not started to.
func simulate(t *testing.T, engine *judge.Engine, settings string, test func(*testSite)) {
	synctest.Test(t, func(t *testing.T) {
		script := &script{}
		s := newSite(t, engine, script, settings)
		s.script = script
		test(s)
	})
}

// newSite opens a contest that has not started. settings are lines for its contest.yaml.
func newSite(t *testing.T, engine *judge.Engine, judges contest.Judges, settings string) *testSite {
	dir, accounts := t.TempDir(), ""
	for _, a := range [][3]string{{alpha, "team", "Team Alpha"}, {beta, "team", "Team Beta"}, {gamma, "team", "Team Gamma"}, {referee, "judge", "Referee"}, {admin, "admin", "Admin"}} {
		accounts += fmt.Sprintf("- {username: %s, password: %s, type: %s, name: %s}\n", a[0], passwordOf(a[0]), a[1], a[2])
	}
	settings += fmt.Sprintf("id: cup\nname: The Cup\nduration: %s\nscoreboard_freeze_duration: %s\nproblems: [sum, parts]\nlanguages: [c, python3]\n", length, length-freezeAt)
	check(t, os.WriteFile(filepath.Join(dir, folder.AccountsFile), []byte(accounts), 0o600))
	check(t, os.WriteFile(filepath.Join(dir, folder.ConfigFile), []byte(settings), 0o600))
	check(t, os.WriteFile(filepath.Join(dir, "contest.pdf"), []byte("%PDF-ready"), 0o600))
	config := must(folder.ReadConfig(dir))
	return open(t, contest.Options{
		Dir: dir, Config: config, Engine: engine, Judges: judges, Load: loadProblem,
		Languages: must(contest.Offered(engine, config, true)), Log: slog.New(slog.DiscardHandler),
	})
}

func open(t *testing.T, options contest.Options) *testSite {
	c, err := contest.Open(t.Context(), options)
	check(t, err)
	t.Cleanup(func() { check(t, c.Close()) })
	return &testSite{Contest: c, t: t, server: New(c), tokens: map[string]string{}}
}

// fork opens a copy of the contest, on which nothing is judged.
func (s *testSite) fork() *testSite { return open(s.t, s.copyDatabase()) }

// copyDatabase returns the options for a new folder that has only a copy of the database.
func (s *testSite) copyDatabase() contest.Options {
	options := s.Options
	options.Dir = s.t.TempDir()
	data := filepath.Join(options.Dir, folder.DataDir)
	check(s.t, os.Mkdir(data, 0o700))
	check(s.t, store.Copy(s.t.Context(), filepath.Join(s.Dir, folder.DataDir), filepath.Join(data, store.File)))
	return options
}

type pdf struct{}

func (pdf) Open() (io.ReadCloser, error) { return io.NopCloser(strings.NewReader("%PDF-1.4")), nil }

func loadProblem(id string) (*problems.Problem, error) {
	p, err := must(problems.LoadCatalogue("testdata")).Find(id)
	if id == "sum" {
		p.StatementPDF = pdf{}
	}
	return p, err
}

// begin starts the contest and the judging.
func (s *testSite) begin() {
	check(s.t, s.Start(s.account(admin)))
	s.startJudging()
}

func (s *testSite) startJudging() {
	var running sync.WaitGroup
	running.Go(func() { s.Run(s.t.Context()) })
	s.t.Cleanup(running.Wait)
}

func (s *testSite) account(username string) store.Account { return s.State().Account(username) }

// sleepUntil takes a time since the start.
func (s *testSite) sleepUntil(at time.Duration) {
	time.Sleep(time.Until(s.State().Settings.Clock.Start.Add(at)))
}

// settle waits until all is judged.
func (s *testSite) settle() {
	s.t.Helper()
	for deadline := time.Now().Add(patience); len(s.Queue()) > 0; time.Sleep(20 * time.Millisecond) {
		if time.Now().After(deadline) {
			s.t.Fatalf("the queue is stuck at %+v", s.Queue())
		}
	}
}

func (s *testSite) submit(team, problem, source string) {
	s.t.Helper()
	_, err := s.Submit(s.account(team), contest.Upload{At: contest.Now(), Problem: problem, Files: []problems.File{{Name: "main.c", Data: []byte(source)}}})
	check(s.t, err)
}

// rejudge returns once the rejudge awaits a decision.
func (s *testSite) rejudge(filter contest.Filter) int {
	s.t.Helper()
	id, err := s.Rejudge(s.account(referee), filter)
	check(s.t, err)
	s.settle()
	return id
}

// script judges without running anything. Unless it is told otherwise, a source is its own verdict.
type script struct {
	outcomes sync.Map // by source
}

type outcome struct {
	verdict problems.Verdict
	score   float64
	takes   time.Duration
	groups  []judge.GroupResult
}

func (*script) Capacity(string) int { return 2 }

func (s *script) Judge(_ context.Context, job judge.Job, _ func(judge.Event)) (judge.Report, error) {
	source := string(job.Submission.Files[0].Data)
	o := outcome{verdict: problems.Verdict(source)}
	if told, found := s.outcomes.Load(source); found {
		o = told.(outcome)
	}
	time.Sleep(o.takes)
	report := judge.Report{Verdict: o.verdict, Score: o.score, MaxScore: 100, Groups: o.groups}
	switch o.verdict {
	case problems.JE:
		return report, errors.New("the checker crashed on secret-name")
	case problems.CE:
		return report, nil
	case problems.AC:
		report.Score = report.MaxScore
	}
	for _, test := range job.Tests {
		report.Tests = append(report.Tests, judge.TestResult{Name: test.Name, Sample: test.Sample, Verdict: o.verdict, CPUMillis: float64(o.takes.Milliseconds())})
	}
	return report, nil
}
