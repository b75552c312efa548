package courseweb

import (
	"errors"
	"log/slog"
	"net"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/onlinejudge/onlinejudge/internal/course/assignment"
	"github.com/onlinejudge/onlinejudge/internal/server/auth"
	"github.com/onlinejudge/onlinejudge/internal/server/core"
	"github.com/onlinejudge/onlinejudge/internal/server/course"
	"github.com/onlinejudge/onlinejudge/internal/server/folder"
	"github.com/onlinejudge/onlinejudge/internal/server/store"
	"github.com/onlinejudge/onlinejudge/internal/testkit/browser"
	"github.com/onlinejudge/onlinejudge/internal/testkit/testenv"
	"github.com/onlinejudge/onlinejudge/judge"
	"github.com/onlinejudge/onlinejudge/problems"
)

// The usernames in testdata/course. Each has the password of [passwordOf].
const (
	public = ""
	alice  = "alice"
	bob    = "bob"
	carol  = "carol"
	// tara is an assistant, and prof the teacher.
	tara = "tara"
	prof = "prof"
)

// Programs for the assignment hw1, which has the problems sum (60 points) and double (30), and the rubric item
// style (10).
const (
	rightSum = "a, b = map(int, input().split())\nprint(a + b)\n"
	// wrongSum fails one of the three tests, the one with negative numbers.
	wrongSum    = "a, b = map(int, input().split())\nprint(abs(a + b))\n"
	rightDouble = "print(2 * int(input()))\n"
)

// patience is far more than anything takes on a loaded machine.
const patience = 2 * time.Minute

func TestMain(m *testing.M) {
	auth.WeakenForTests()
	m.Run()
	browser.Quit()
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

// testSite is a running course with its server, on a real database and a real engine.
type testSite struct {
	*course.Course
	t      *testing.T
	server *Server
	// tokens are those of the sessions, by username.
	tokens map[string]string
}

// replacement changes a text in a file of the course's folder.
type replacement struct{ file, old, new string }

// newSite runs a copy of testdata/course, with the replacements made. hw1 is open and due in 2099, and hw2 has not
// opened.
func newSite(t *testing.T, replacements ...replacement) *testSite {
	testenv.Need(t, "python3")
	dir := t.TempDir()
	check(t, os.CopyFS(dir, os.DirFS("testdata/course")))
	replaceIn(t, dir, replacements)
	engine, err := judge.New(judge.Options{CacheDir: testenv.CacheDir(t)})
	check(t, err)
	t.Cleanup(func() { check(t, engine.Close()) })
	return runSite(t, course.Options{
		Dir: dir, Engine: engine, Judges: core.Local{Engine: engine}, Load: loadFromFolder,
		Log: slog.New(slog.NewTextHandler(t.Output(), &slog.HandlerOptions{Level: slog.LevelError})),
	})
}

func replaceIn(t *testing.T, dir string, replacements []replacement) {
	t.Helper()
	for _, r := range replacements {
		path := filepath.Join(dir, r.file)
		text := string(must(os.ReadFile(path)))
		if !strings.Contains(text, r.old) {
			t.Fatalf("%s lacks %q", r.file, r.old)
		}
		check(t, os.WriteFile(path, []byte(strings.ReplaceAll(text, r.old, r.new)), 0o600))
	}
}

func loadFromFolder(config folder.Course, _ folder.CourseAssignment, _ *assignment.Assignment) assignment.Loader {
	return func(id string) (*problems.Problem, error) {
		catalogue, err := problems.LoadCatalogue(config.Dir)
		if err != nil {
			return nil, err
		}
		return catalogue.Find(id)
	}
}

// runSite returns once the tests are prepared.
func runSite(t *testing.T, options course.Options) *testSite {
	c, err := course.Open(t.Context(), options)
	check(t, err)
	var running sync.WaitGroup
	running.Go(func() { c.Run(t.Context()) })
	t.Cleanup(func() {
		running.Wait()
		check(t, c.Close())
	})
	s := &testSite{Course: c, t: t, server: New(c), tokens: map[string]string{}}
	isPreparing := func(p *course.Part) bool { return errors.Is(p.Held, course.ErrPreparing) }
	s.await("the tests are prepared", func() bool {
		return !slices.ContainsFunc(c.State().Assignments, func(a *course.Assignment) bool {
			return slices.ContainsFunc(a.Parts, isPreparing)
		})
	})
	return s
}

// fork runs a copy of the course until t ends.
func (s *testSite) fork(t *testing.T) *testSite {
	options := s.Options
	options.Dir = t.TempDir()
	check(t, os.CopyFS(options.Dir, os.DirFS(s.Dir)))
	data := folder.DataIn(options.Dir)
	check(t, errors.Join(os.RemoveAll(data), os.Mkdir(data, 0o700)))
	check(t, store.Copy(t.Context(), folder.DataIn(s.Dir), filepath.Join(data, store.File)))
	return runSite(t, options)
}

// change edits the course's files, and reloads them as the teacher.
func (s *testSite) change(replacements ...replacement) {
	s.t.Helper()
	replaceIn(s.t, s.Dir, replacements)
	check(s.t, s.Reload(s.t.Context(), s.as(prof), ""))
}

// as returns the course as someone sees it now.
func (s *testSite) as(username string) course.View { return s.View(s.State().Account(username)) }

func (s *testSite) hw1() *course.Assignment { return s.State().Assignment("hw1") }

func (s *testSite) await(what string, condition func() bool) {
	s.t.Helper()
	for deadline := time.Now().Add(patience); !condition(); time.Sleep(5 * time.Millisecond) {
		if time.Now().After(deadline) {
			s.t.Fatalf("gave up waiting until %s", what)
		}
	}
}

// settle waits until all is judged.
func (s *testSite) settle() {
	s.t.Helper()
	s.await("the queue is empty", func() bool { return len(s.Queue.List()) == 0 })
}

// handIn sends files for hw1, waits for their results, and returns the hand-in's id.
func (s *testSite) handIn(student string, files ...problems.File) string {
	s.t.Helper()
	receipt, err := s.HandIn(s.t.Context(), s.as(student), "hw1", course.Upload{At: core.Now(), Files: files})
	check(s.t, err)
	s.settle()
	return receipt.ID
}

// listen serves the course on a port of its own, and returns its address.
func (s *testSite) listen() string {
	listener := must(net.Listen("tcp", "127.0.0.1:0"))
	served := make(chan error)
	go func() { served <- s.server.Serve(s.t.Context(), listener, nil) }()
	s.t.Cleanup(func() { check(s.t, <-served) })
	return "http://" + listener.Addr().String()
}
