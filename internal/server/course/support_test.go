package course

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/onlinejudge/onlinejudge/internal/course/assignment"
	"github.com/onlinejudge/onlinejudge/internal/course/marks"
	"github.com/onlinejudge/onlinejudge/internal/server/auth"
	"github.com/onlinejudge/onlinejudge/internal/server/core"
	"github.com/onlinejudge/onlinejudge/internal/server/folder"
	"github.com/onlinejudge/onlinejudge/internal/server/refusal"
	"github.com/onlinejudge/onlinejudge/internal/server/store"
	"github.com/onlinejudge/onlinejudge/internal/testkit/fileset"
	"github.com/onlinejudge/onlinejudge/internal/testkit/testenv"
	"github.com/onlinejudge/onlinejudge/judge"
	"github.com/onlinejudge/onlinejudge/problems"
)

// The programs for the problem "double", and what they get of its 40 points.
const (
	right     = "print(2 * int(input()))\n"      // 40
	absolute  = "print(2 * abs(int(input())))\n" // 30
	constant  = "print(42)\n"                    // 10
	negates   = "print(-int(input()))\n"         // all 20 of the problem "negate"
	twoParts  = "problems: [{id: double, points: 40}, {id: negate, points: 20}]\n"
	onePart   = "problems: [{id: double, points: 40}]\n"
	withStyle = "rubric: [{id: style, points: 10}, {id: design, points: 10}]\n"
	dueInPast = "deadline: 2020-03-01 12:00\nlate_penalty: {percent: 10, per: 24h}\n"

	catalogue = `version: 1
problems:
  - id: double
    reference: double.py
    limits: {time: 10s}
    tests:
      - {name: sample, input: "21", answer: "42", sample: true}
      - {name: secret-negative, input: "-40417", answer: "-80834"}
      - {name: secret-large, input: "70001", answer: "140002"}
      - {name: secret-zero, input: "0", answer: "0"}
  - id: negate
    limits: {time: 10s}
    tests: [{name: one, input: "5", answer: "-5"}]
`
	accounts = `- {username: teacher, password: p, type: admin}
- {username: tia, password: p, type: judge}
- {username: ann, password: p, type: team}
- {username: bob, password: p, type: team}
- {username: cy, password: p, type: team}
`
	courseFile = "version: 1\nid: c\nname: C\ntime_zone: UTC\nsubmissions_per_minute: 100\nassignments: [hw.yaml]\n"
)

func TestMain(m *testing.M) {
	auth.WeakenForTests()
	core.RetryDelays = nil
	os.Exit(m.Run())
}

// stage is a course's folder, and the course that is running on it. Its one assignment is hw.
type stage struct {
	*Course
	t      *testing.T
	dir    string
	judges *faulty
	stop   func()
}

// faulty is the real engine, which can be made to fail.
type faulty struct {
	core.Local
	// failsOn, unless nil, is the problem whose programs it fails on.
	failsOn atomic.Pointer[string]
}

func (f *faulty) Judge(ctx context.Context, job judge.Job, onEvent func(judge.Event)) (judge.Report, error) {
	if problem := f.failsOn.Load(); problem != nil && *problem == job.Problem {
		return judge.Report{}, errors.New("the sandbox is on fire")
	}
	return f.Local.Judge(ctx, job, onEvent)
}

func loadBeside(_ folder.Course, _ folder.CourseAssignment, a *assignment.Assignment) assignment.Loader {
	return func(id string) (*problems.Problem, error) {
		loaded, err := problems.LoadCatalogue(a.Path("problems.yaml"))
		if err != nil {
			return nil, err
		}
		i := slices.IndexFunc(loaded.Problems, func(p *problems.Problem) bool { return p.ID == id })
		if i < 0 {
			return nil, fmt.Errorf("there is no problem %s", id)
		}
		return loaded.Problems[i], nil
	}
}

func newStage(t *testing.T, assignmentText string) *stage {
	t.Helper()
	t.Parallel()
	testenv.Need(t, "python3")
	s := &stage{t: t, stop: func() {}, dir: fileset.Contents{
		folder.CourseFile: courseFile, folder.AccountsFile: accounts, "hw.yaml": assignmentText,
		"problems.yaml": catalogue, "double.py": right + "# the reference\n",
	}.AsFolder(t)}
	engine, err := judge.New(judge.Options{CacheDir: testenv.CacheDir(t)})
	s.must(err)
	s.judges = &faulty{Local: core.Local{Engine: engine}}
	t.Cleanup(func() {
		s.stop()
		engine.Close()
	})
	s.restart()
	return s
}

func (s *stage) restart() {
	s.t.Helper()
	s.stop()
	c, err := Open(s.t.Context(), Options{
		Dir: s.dir, Engine: s.judges.Engine, Judges: s.judges, Load: loadBeside, Log: slog.New(slog.DiscardHandler),
	})
	s.must(err)
	ctx, cancel := context.WithCancel(context.Background())
	var running sync.WaitGroup
	running.Go(func() { c.Run(ctx) })
	s.Course = c
	s.stop = sync.OnceFunc(func() {
		cancel()
		running.Wait()
		s.must(c.Close())
	})
	s.await("the tests", func() bool { return !slices.ContainsFunc(c.State().Assignments, (*Assignment).isPreparing) })
}

func (s *stage) must(err error) {
	s.t.Helper()
	if err != nil {
		s.t.Fatal(err)
	}
}

func (s *stage) await(what string, isDone func() bool) {
	s.t.Helper()
	for start := time.Now(); !isDone(); time.Sleep(5 * time.Millisecond) {
		if time.Since(start) > 2*time.Minute {
			s.t.Fatal("gave up waiting for " + what)
		}
	}
}

func (s *stage) settle() {
	s.t.Helper()
	s.await("the queue", func() bool { return len(s.Queue.List()) == 0 })
}

func (s *stage) write(name, text string) {
	s.t.Helper()
	s.must(os.WriteFile(filepath.Join(s.dir, name), []byte(text), 0o600))
}

func (s *stage) as(username string) View { return s.View(s.State().Account(username)) }
func (s *stage) hw() *Assignment         { return s.State().Assignment("hw") }

// uploadOf takes a time in UTC, or "" for now, and then names and contents.
func uploadOf(at string, namesAndTexts ...string) Upload {
	sent := Upload{At: core.Now()}
	if at != "" {
		sent.At, _ = time.Parse(time.DateTime, at)
	}
	for pair := range slices.Chunk(namesAndTexts, 2) {
		sent.Files = append(sent.Files, problems.File{Name: pair[0], Data: []byte(pair[1])})
	}
	return sent
}

func (s *stage) try(username, at string, namesAndTexts ...string) (Receipt, error) {
	return s.HandIn(s.t.Context(), s.as(username), "hw", uploadOf(at, namesAndTexts...))
}

// send hands in, and waits for the results.
func (s *stage) send(username, at string, namesAndTexts ...string) Receipt {
	s.t.Helper()
	receipt, err := s.try(username, at, namesAndTexts...)
	s.must(err)
	s.settle()
	return receipt
}

func (s *stage) wantRefusal(err error, want string) {
	s.t.Helper()
	if r, refused := errors.AsType[*refusal.Error](err); !refused || !strings.Contains(r.Message, want) {
		s.t.Errorf("got %v, want a refusal with %q", err, want)
	}
}

func errorOf[T any](_ T, err error) error { return err }

func (s *stage) wantText(what, got, want string) {
	s.t.Helper()
	if got != want {
		s.t.Errorf("%s:\n got %s\nwant %s", what, got, want)
	}
}

func pointsText(points *float64) string {
	if points == nil {
		return "-"
	}
	return marks.Format(*points)
}

// wantMarks compares each student's total, or their status if they have none.
func (s *stage) wantMarks(want string) {
	s.t.Helper()
	class, err := s.Class(s.t.Context(), s.as("tia"), s.hw())
	s.must(err)
	var got []string
	for _, student := range class.Students {
		if student.Total != nil {
			got = append(got, pointsText(student.Total))
		} else {
			got = append(got, string(student.Status))
		}
	}
	s.wantText("the marks", strings.Join(got, " "), want)
}

func (s *stage) wantLog(username string, want ...string) {
	s.t.Helper()
	changes, err := s.MarkLog(s.t.Context(), s.as("tia"), store.MarkFilter{Student: username})
	s.must(err)
	var got []string
	for _, c := range slices.Backward(changes) {
		got = append(got, fmt.Sprintf("%s %s>%s %s", c.Actor, pointsText(c.Old), pointsText(c.New), c.Text))
	}
	s.wantText("the log", strings.Join(got, "\n     "), strings.Join(want, "\n     "))
}

func (s *stage) standing(username string) Standing {
	s.t.Helper()
	standing, err := s.as(username).Standing(s.hw(), username)
	s.must(err)
	return standing
}

func (s *stage) result(username string, receipt Receipt) Result {
	s.t.Helper()
	result, err := s.Result(s.t.Context(), s.as(username), receipt.ID)
	s.must(err)
	return result
}

func (s *stage) mark(marker string, receipt Receipt, rubric map[string]Field) error {
	return s.SaveMarks(s.t.Context(), s.as(marker), s.hw(), receipt.Student, HandMarks{HandIn: receipt.ID, Rubric: rubric})
}

var bothItems = map[string]Field{"style": {Typed: "7,5"}, "design": {Typed: "10/10"}}
