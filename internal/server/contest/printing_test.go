package contest

import (
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/onlinejudge/onlinejudge/internal/server/refusal"
	"github.com/onlinejudge/onlinejudge/internal/server/store"
	"github.com/onlinejudge/onlinejudge/problems"
)

// reopenWithPrinter is [stage.reopen] with a shell script for a print command. Its $0 is the path of the tray.
func (s *stage) reopenWithPrinter(script string) {
	s.t.Helper()
	s.stop()
	options := s.options()
	options.PrintCommand = []string{"sh", "-c", script, filepath.Join(s.dir, "tray")}
	c, err := Open(s.t.Context(), options)
	s.must(err)
	s.Contest = c
	s.stop = sync.OnceFunc(func() { s.must(c.Close()) })
}

func (s *stage) printText(text string) {
	s.t.Helper()
	s.must(s.Print(s.State().Account("red"), problems.File{Name: "a.txt", Data: []byte(text)}))
}

func (s *stage) awaitPrintout(id int, status store.PrintoutStatus) store.Printout {
	s.t.Helper()
	s.await("a printout that is "+string(status), func() bool { return s.State().Printouts[id-1].Status == status })
	return s.State().Printouts[id-1]
}

func (s *stage) tray() string {
	text, _ := os.ReadFile(filepath.Join(s.dir, "tray"))
	return string(text)
}

func TestAfterACrashNoPrintoutIsLostOrPrintedTwice(t *testing.T) {
	s := newStage(t, "")
	s.reopenWithPrinter(`cat >> "$0"`)
	for _, text := range []string{"first", "second", "third"} {
		s.printText(text)
	}
	s.must(s.MarkPrintout(admin, 2, 0, store.PrintoutCancelled))
	s.startPrintout(t.Context()) // The server dies before it has stored a result.

	s.reopenWithPrinter(`cat >> "$0"`)
	s.run()
	s.awaitPrintout(3, store.PrintoutPrinted)
	interrupted := s.awaitPrintout(1, store.PrintoutFailed)
	if tray := s.tray(); strings.Count(tray, "Team red") != 1 || !strings.Contains(tray, "third") ||
		interrupted.Failure != errPrintInterrupted.Error() {
		t.Errorf("got %+v, and the tray has:\n%s", interrupted, tray)
	}

	s.must(s.MarkPrintout(admin, 1, interrupted.Version, store.PrintoutQueued))
	s.awaitPrintout(1, store.PrintoutPrinted)
	s.wantRefusal(s.MarkPrintout(admin, 1, interrupted.Version, store.PrintoutQueued), refusal.Conflict, "now printed")
	if tray := s.tray(); strings.Count(tray, "first") != 1 || !strings.Contains(tray, "page 1 of 1, reprint: a.txt") {
		t.Errorf("the tray has:\n%s", tray)
	}
}

func TestAPrintCommandThatHangsFailsAndTheQueueGoesOn(t *testing.T) {
	s := newStage(t, "")
	s.reopenWithPrinter("exec sleep 120")
	s.printer.timeout = 10 * time.Millisecond
	s.run()
	s.printText("first")
	s.printText("second")
	for id := 1; id <= 2; id++ {
		if p := s.awaitPrintout(id, store.PrintoutFailed); !strings.Contains(p.Failure, "was stopped after 10ms") {
			t.Errorf("got %+v", p)
		}
	}
}

func TestAStoppingServerLetsAPrintoutFinish(t *testing.T) {
	s := newStage(t, "")
	s.reopenWithPrinter(`sleep 0.1; cat >> "$0"`)
	s.run()
	s.printText("first")
	s.await("the start of the command", func() bool { return s.State().Printouts[0].Attempts == 1 })
	s.must(s.reopen())
	if p := s.State().Printouts[0]; p.Status != store.PrintoutPrinted || !strings.Contains(s.tray(), "first") {
		t.Errorf("got %+v, and the tray has %q", p, s.tray())
	}
}
