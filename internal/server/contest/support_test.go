package contest

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/onlinejudge/onlinejudge/internal/server/auth"
	"github.com/onlinejudge/onlinejudge/internal/server/core"
	"github.com/onlinejudge/onlinejudge/internal/server/folder"
	"github.com/onlinejudge/onlinejudge/internal/server/refusal"
	"github.com/onlinejudge/onlinejudge/internal/server/store"
	"github.com/onlinejudge/onlinejudge/internal/testkit/testenv"
	"github.com/onlinejudge/onlinejudge/judge"
	"github.com/onlinejudge/onlinejudge/problems"
)

func init() {
	core.RetryDelays = []time.Duration{time.Millisecond, time.Millisecond}
	auth.WeakenForTests()
}

// stage is a contest folder, and the contest that is open on it. Its verdicts come from judges.
type stage struct {
	*Contest
	t      *testing.T
	dir    string
	engine *judge.Engine
	judges *scripted
	// stop ends the judging and closes the contest.
	stop func()
}

const stageAccounts = `- {username: admin, password: admin-password, type: admin}
- {username: red, password: red-password, type: team}
- {username: blue, password: blue-password, type: team}
`

var admin = store.Account{Username: "admin", Role: folder.Admin}

// startedAgo is the line of contest.yaml for such a start.
func startedAgo(ago time.Duration) string {
	return "start_time: " + time.Now().Add(-ago).Format(time.RFC3339) + "\n"
}

// newStage opens a contest of 5 hours, the last one frozen, on the problems a and b, with more lines for contest.yaml.
func newStage(t *testing.T, config string) *stage {
	t.Parallel()
	s := stageIn(t, t.TempDir())
	s.writeFolder(config)
	s.restart()
	return s
}

func stageIn(t *testing.T, dir string) *stage {
	engine, err := judge.New(judge.Options{CacheDir: testenv.CacheDir(t)})
	if err != nil {
		t.Fatal(err)
	}
	s := &stage{t: t, dir: dir, engine: engine, judges: &scripted{}, stop: func() {}}
	t.Cleanup(func() {
		s.stop()
		s.must(engine.Close())
	})
	return s
}

func (s *stage) writeFolder(config string) {
	s.write(folder.ConfigFile, "id: cup\nduration: 5h\nscoreboard_freeze_duration: 1h\nproblems: [a, b]\n"+config)
	s.write(folder.AccountsFile, stageAccounts)
	for _, name := range []string{"a/1.in", "a/1.ans", "b/1.in", "b/1.ans"} {
		s.write(name, "1\n")
	}
}

func (s *stage) must(err error) {
	s.t.Helper()
	if err != nil {
		s.t.Fatal(err)
	}
}

func (s *stage) write(name, text string) {
	s.t.Helper()
	path := filepath.Join(s.dir, name)
	s.must(errors.Join(os.MkdirAll(filepath.Dir(path), 0o700), os.WriteFile(path, []byte(text), 0o600)))
}

func (s *stage) edit(name, from, to string) {
	s.t.Helper()
	text, err := os.ReadFile(filepath.Join(s.dir, name))
	if !strings.Contains(string(text), from) {
		s.t.Fatalf("%s lacks %q: %v", name, from, err)
	}
	s.write(name, strings.Replace(string(text), from, to, 1))
}

func (s *stage) options() Options {
	s.t.Helper()
	config, err := folder.ReadConfig(s.dir)
	s.must(err)
	return Options{
		Dir: s.dir, Config: config, Engine: s.engine, Judges: s.judges, Languages: []judge.Language{{ID: "c"}}, Log: slog.New(slog.DiscardHandler),
		Load: func(name string) (*problems.Problem, error) { return problems.Load(filepath.Join(s.dir, name)) },
	}
}

// reopen stops the contest, and opens it again without judging.
func (s *stage) reopen(adjust ...func(*Options)) error {
	s.stop()
	options := s.options()
	for _, change := range adjust {
		change(&options)
	}
	c, err := Open(s.t.Context(), options)
	if err == nil {
		s.Contest, s.stop = c, sync.OnceFunc(func() { s.must(c.Close()) })
	}
	return err
}

func (s *stage) restart() {
	s.t.Helper()
	s.must(s.reopen())
	s.run()
}

// run starts the judging.
func (s *stage) run() {
	ctx, cancel := context.WithCancel(context.Background())
	var judging sync.WaitGroup
	c, closeContest := s.Contest, s.stop
	judging.Go(func() { c.Run(ctx) })
	s.stop = func() {
		cancel()
		judging.Wait()
		closeContest()
	}
}

// upload is a source that arrives at that time since the start.
func (s *stage) upload(problem string, at time.Duration, source string) Upload {
	return Upload{At: s.State().Settings.Clock.Start.Add(at).Local(), Problem: problem, Files: []problems.File{{Name: "main.c", Data: []byte(source)}}}
}

func (s *stage) submit(team, problem string, at time.Duration, source string) int {
	s.t.Helper()
	submission, err := s.Submit(s.State().Account(team), s.upload(problem, at, source))
	s.must(err)
	return submission.ID
}

func (s *stage) await(what string, done func() bool) {
	s.t.Helper()
	for deadline := time.Now().Add(time.Minute); !done(); time.Sleep(time.Millisecond) {
		if time.Now().After(deadline) {
			s.t.Fatalf("gave up waiting for %s; the queue is %+v", what, s.Queue())
		}
	}
}

func (s *stage) settle() {
	s.t.Helper()
	s.await("an empty queue", func() bool { return len(s.Queue()) == 0 })
}

// rejudge returns once all is judged again.
func (s *stage) rejudge(filter Filter) int {
	s.t.Helper()
	id, err := s.Rejudge(admin, filter)
	s.must(err)
	s.settle()
	return id
}

// wantBoard takes rows such as "red 1/30*?": solved and minutes, or the score,
// then a star for each first solve and a question mark for each pending attempt.
func (s *stage) wantBoard(viewer, want string) {
	s.t.Helper()
	var rows []string
	b := s.View(s.State().Account(viewer)).Board()
	for _, row := range b.Rows {
		text, pending := fmt.Sprintf("%s %d/%d", row.Team.ID, row.Solved, row.Minutes), 0
		if b.Scored {
			text = fmt.Sprint(row.Team.ID, " ", row.Score)
		}
		for _, cell := range row.Cells {
			if pending += cell.Pending; cell.First {
				text += "*"
			}
		}
		rows = append(rows, text+strings.Repeat("?", pending))
	}
	if got := strings.Join(rows, ", "); got != want {
		s.t.Errorf("%q sees the board %s, want %s", viewer, got, want)
	}
}

func (s *stage) wantRefusal(err error, reason refusal.Reason, part string) {
	s.t.Helper()
	if r, refused := errors.AsType[*refusal.Error](err); !refused || r.Reason != reason || !strings.Contains(r.Message, part) {
		s.t.Errorf("got %#v, want a refusal of kind %d with %q", err, reason, part)
	}
}

func errorOf[T any](_ T, err error) error { return err }

// scripted judges one job at a time by its source, which lists what each judging of it
// gives, as "JE WA:40 AC". The last word repeats. "hang" lasts until the contest stops.
type scripted struct {
	mu    sync.Mutex
	calls map[string]int
}

type isPermanent struct{ error }

func (isPermanent) Permanent() {}

func (*scripted) Capacity(string) int { return 1 }

func (j *scripted) next(source string) string {
	j.mu.Lock()
	defer j.mu.Unlock()
	if j.calls == nil {
		j.calls = map[string]int{}
	}
	j.calls[source]++
	words := strings.Fields(source)
	return words[min(j.calls[source], len(words))-1]
}

func (j *scripted) count(source string) int {
	j.mu.Lock()
	defer j.mu.Unlock()
	return j.calls[source]
}

func (j *scripted) Judge(ctx context.Context, job judge.Job, _ func(judge.Event)) (judge.Report, error) {
	verdict, score, scored := strings.Cut(j.next(string(job.Submission.Files[0].Data)), ":")
	report := judge.Report{Verdict: problems.Verdict(verdict), MaxScore: 100}
	report.Tests = []judge.TestResult{{Name: "sample", Sample: true, Verdict: problems.AC}, {Name: "secret", Verdict: report.Verdict}}
	switch {
	case verdict == "hang":
		<-ctx.Done()
		return report, ctx.Err()
	case verdict == "starved": // as the first release reported it
		report.Verdict, report.Tests[1].Verdict = problems.TLE, problems.TLE
		report.Tests[1].Message = "exceeded the wall-clock limit of 3 s (CPU 276 ms, wall clock 3.02 s); it may be sleeping or waiting for input"
	case verdict == "isPermanent":
		return report, isPermanent{errors.New("no compiler")}
	case report.Verdict == problems.JE:
		report.Message = "the checker crashed"
		return report, errors.New(report.Message)
	case scored:
		return report, errorOf(fmt.Sscan(score, &report.Score))
	case report.Verdict == problems.AC:
		report.Score = 100
	}
	return report, nil
}
