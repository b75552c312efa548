package contest

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/onlinejudge/onlinejudge/internal/server/folder"
	"github.com/onlinejudge/onlinejudge/internal/server/refusal"
	"github.com/onlinejudge/onlinejudge/internal/server/store"
)

// walker takes random steps with a contest's clock. Nothing is judged.
type walker struct {
	*stage
	random *rand.Rand
	trail  []string
}

func TestTheClockKeepsItsPromisesInAnyOrder(t *testing.T) {
	t.Parallel()
	engine := stageIn(t, t.TempDir()).engine
	for seed := range uint64(6) {
		synctest.Test(t, func(t *testing.T) {
			s := &stage{t: t, dir: t.TempDir(), engine: engine, judges: &scripted{}, stop: func() {}}
			defer func() { s.stop() }()
			s.writeFolder("")
			s.must(s.reopen())
			s.must(s.Start(admin))
			w := walker{stage: s, random: rand.New(rand.NewPCG(seed, 1))}
			for range 120 {
				time.Sleep(w.minutes(8) + time.Millisecond)
				before := s.View(admin)
				action, err := w.step()
				if _, refused := errors.AsType[*refusal.Error](err); !refused {
					s.must(err)
					w.trail = append(w.trail, fmt.Sprint(before.Now.Sub(before.Settings.Clock.Start), " ", action))
				}
				if broken := brokenPromise(before, s.View(admin), action); broken != "" {
					t.Fatalf("seed %d: %s, after\n%s", seed, broken, strings.Join(w.trail, "\n"))
				}
			}
		})
	}
}

func (w *walker) minutes(most int) time.Duration {
	return time.Duration(w.random.IntN(most+1)) * time.Minute
}

// step takes one action, which may be refused. The first word of its description is its kind.
func (w *walker) step() (action string, err error) {
	team := []string{"red", "blue"}[w.random.IntN(2)]
	length := w.minutes(60)
	switch n := w.random.IntN(40); {
	case n == 0:
		return "pause", w.Pause(admin)
	case n <= 6:
		return "resume", w.Resume(admin)
	case n == 7:
		return "freeze", w.Freeze(admin)
	case n == 8:
		return "end", w.End(admin)
	case n <= 10:
		return fmt.Sprint("extend ", length), w.Extend(admin, length)
	case n <= 12:
		return fmt.Sprint("shorten ", length), w.Extend(admin, -length)
	case n <= 14:
		return fmt.Sprint("extra ", team, " ", length), w.SetExtraTime(admin, team, length)
	case n <= 17:
		from := max(w.State().ContestTime(Now()), 0)
		from = max(min(from, w.State().Length())-length-w.minutes(3)*10, 0)
		return fmt.Sprint("break from ", from, " for ", length), w.RemoveOutage(admin, from, length)
	case n <= 21:
		id := 1 + w.random.IntN(len(w.State().Breaks)+1)
		status := []store.BreakStatus{store.BreakRemoved, store.BreakCounted}[w.random.IntN(2)]
		return fmt.Sprint("break ", id, " ", status), w.DecideBreak(admin, id, status)
	case n == 22:
		from := Now()
		time.Sleep(length)
		w.offerDowntime(from, Now())
		return fmt.Sprint("downtime ", length), nil
	case n == 23:
		return fmt.Sprint("file ", 5*length+time.Hour), w.editDuration(5*length + time.Hour)
	case n <= 25:
		id := 1 + w.random.IntN(len(w.State().Submissions)+1)
		return fmt.Sprint("ignore ", id, " ", n == 24), w.Ignore(admin, id, n == 24)
	}
	return "submit " + team, w.submitNow(team)
}

// editDuration restarts the contest with another duration in its file, or with the old one if that is refused.
func (w *walker) editDuration(duration time.Duration) error {
	stored, err := w.DB.Load(w.t.Context())
	w.must(err)
	if held := w.State().Records; !reflect.DeepEqual(stored.Decisions, held.Decisions) ||
		!reflect.DeepEqual(stored.Settings, held.Settings) {
		w.t.Fatalf("the database has %+v, and the state %+v", stored, held)
	}
	old, err := os.ReadFile(filepath.Join(w.dir, folder.ConfigFile))
	w.must(err)
	const config = "id: cup\nduration: %s\nscoreboard_freeze_duration: 1h\nproblems: [a]\n"
	w.write(folder.ConfigFile, fmt.Sprintf(config, duration))
	if err = w.reopen(); err != nil {
		w.write(folder.ConfigFile, string(old))
		w.must(w.reopen())
	}
	return err
}

// brokenPromise says what is wrong with the step from one view to the next, or returns "".
func brokenPromise(before, after View, action string) string {
	kind, _, _ := strings.Cut(action, " ")
	mayLiftFreeze := kind == "break" && before.ContestTime(before.Now) < before.Settings.Clock.Duration
	for i, s := range after.Submissions {
		switch {
		case s.Ignored:
		case after.isLate(s):
			return fmt.Sprintf("submission %d is late", s.ID)
		case s.At.Before(before.Settings.FrozenByAdmin): // It is frozen only while an outage covers both moments.
		case i < len(before.Submissions) && before.Counts(before.Submissions[i]) &&
			before.IsFrozen(s) && !after.IsFrozen(s) && !mayLiftFreeze:
			return fmt.Sprintf("submission %d is no longer frozen", s.ID)
		}
	}
	clock := after.Settings.Clock
	goesOn := before.Phase() == Ended && after.Phase() == Running
	switch {
	case clock.Freeze < 0 || clock.Freeze > clock.Duration:
		return fmt.Sprintf("the clock is %+v", clock)
	case goesOn && kind == "break" && !before.Settings.EndedByAdmin.IsZero():
		return "an admin's end was undone"
	case goesOn && kind == "break" && !after.Paused():
		return "regained time runs out unnoticed"
	case after.Phase() == Ended && after.EndTime().IsZero():
		return "the end has no time"
	}
	return ""
}
