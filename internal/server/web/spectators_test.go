package web

import (
	"fmt"
	"log/slog"
	"math/rand/v2"
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/chromedp/chromedp"

	"github.com/onlinejudge/onlinejudge/internal/server/contest"
	"github.com/onlinejudge/onlinejudge/internal/server/folder"
	"github.com/onlinejudge/onlinejudge/internal/server/roster"
	"github.com/onlinejudge/onlinejudge/internal/testkit/testenv"
	"github.com/onlinejudge/onlinejudge/problems"
)

// hallTeams are more than fit on a projector.
const hallTeams = 48

// newHall opens a contest of 13 problems in its frozen last hour. Its teams have long names and affiliations, and
// are Guests, Juniors or Seniors. Their ids are t1, t2 and so on, and the last submits nothing.
func newHall(t *testing.T, teams int, mainGroup string) *testSite {
	dir := t.TempDir()
	accounts := fmt.Sprintf("- {username: admin, password: %s, type: admin}\n", passwordOf(admin))
	for i := 1; i <= teams; i++ {
		name := []string{"Owls", "The Extraordinarily Persistent Segmentation Faults", "Dijkstra's Dream Team"}[i%3]
		accounts += fmt.Sprintf("- {username: t%d, password: some-password, type: team, name: %s %[1]d, group: %[3]s, "+
			"organization: Northern University of Applied Sciences and Technology}\n",
			i, name, []string{"Guests", "Juniors", "Seniors", "Seniors"}[i%4])
	}
	settings := "id: cup\nname: The Regional Programming Championship\nduration: 5h\nscoreboard_freeze_duration: 1h\n" +
		"problems: [a, b, c, d, e, f, g, h, i, j, k, l, m]\nlanguages: [c]\nunranked_groups: [Guests]\n" +
		"start_time: " + time.Now().Add(-270*time.Minute).Format(time.RFC3339) + "\n"
	check(t, os.WriteFile(filepath.Join(dir, folder.AccountsFile), []byte(accounts), 0o600))
	check(t, os.WriteFile(filepath.Join(dir, folder.ConfigFile), []byte(settings), 0o600))
	config := must(folder.ReadConfig(dir))
	if mainGroup != "" { // Only a jury's folder has a key for it.
		config.MainGroup = config.UnrankedGroups[0]
		config.MainGroup.Value = mainGroup
	}
	engine := newEngine(t)
	judges := &script{}
	judges.outcomes.Store("WA", outcome{verdict: problems.WA, score: 100.0 / 3})
	s := open(t, contest.Options{
		Dir: dir, Config: config, Engine: engine, Judges: judges, Log: slog.New(slog.DiscardHandler),
		Languages: must(contest.Offered(engine, config, true)),
		Load: func(id string) (*problems.Problem, error) {
			p, err := loadProblem("parts")
			p.ID = id
			return p, err
		},
	})
	s.startJudging()
	random := rand.New(rand.NewPCG(1, 0))
	for at := time.Minute; at < 260*time.Minute; at += 65 * time.Minute / time.Duration(teams) {
		source := pick(random, "AC", "AC", "WA", "TLE")
		must(s.Submit(s.account(fmt.Sprint("t", 1+random.IntN(teams-1))), contest.Upload{
			At: config.Clock.Start.Add(at), Problem: pick(random, s.State().Problems...).ID,
			Files: []problems.File{file("main.c", source)},
		}))
	}
	s.settle()
	return s
}

// showTeams puts that many of the hall's teams on the board, and hides the rest.
func (s *testSite) showTeams(count int) {
	for i := 1; i <= hallTeams; i++ {
		status := roster.Ranked
		if i > count {
			status = roster.Hidden
		}
		if id := fmt.Sprint("t", i); s.State().Team(id).Hidden != (i > count) {
			check(s.t, s.SetTeamStatus(s.account(admin), id, status, ""))
		}
	}
}

// shown is JavaScript that tells whether an element is wholly on the screen, with nothing over its corners.
const shown = `((e) => {
	const r = e.getBoundingClientRect();
	return [[r.left + 2, r.top + 2], [r.right - 2, r.bottom - 2]].every(([x, y]) => e.contains(document.elementFromPoint(x, y)));
})`

const (
	boardBox  = `document.getElementById("board")`
	boardRows = `[...document.querySelectorAll("#board tbody tr")]`
)

func TestTheBoardOnAPhoneAndOnAProjector(t *testing.T) {
	t.Parallel()
	testenv.Need(t, "gcc", "chromium")
	s := newHall(t, hallTeams, "")
	b := newBrowser(s)
	checkPhone(s, b.newTab())
	hall := b.newTab()
	checkProjectorFits(s, hall)
	checkProjectorScrolls(s, hall)
}

func checkPhone(s *testSite, phone *tab) {
	phone.Do(chromedp.EmulateViewport(390, 844, chromedp.EmulateMobile))
	phone.Open("/scoreboard")
	phone.Until(`document.documentElement.scrollWidth <= 390`)
	phone.Until(`(scrollTo(0, 1e6), ` + boardBox + `.scrollTo(1e6, ` + boardRows + `[30].offsetTop - 200), true)`)
	inView := boardBox + `.scrollLeft > 100 && ` + boardBox + `.scrollTop > 500 && [
		document.querySelector("thead th:last-child"),
		...` + boardRows + `[30].querySelectorAll(".rank, .team, .total, td:last-child"),
	].every(` + shown + `)`
	phone.Until(inView)

	// An update keeps the place.
	check(s.t, s.RenameTeam(s.account(admin), "t48", "Owls 48b"))
	phone.Sees(".team", "Owls 48b")
	phone.Until(inView)

	phone.Press("Juniors")
	phone.Until(boardRows + `.length === 12`)
	check(s.t, s.RenameTeam(s.account(admin), "t1", "Renamed"))
	phone.Until(find(".team", "Renamed") + ` && ` + boardRows + `.length === 12`)
}

func checkProjectorFits(s *testSite, hall *tab) {
	hall.Do(chromedp.EmulateViewport(1920, 1080))
	hall.Open("/scoreboard")
	hall.Press("Projector view")
	check(s.t, s.Pause(s.account(admin)))
	hall.Sees("header", "The contest is paused")
	hall.Sees("header", "Frozen at")
	for _, count := range []int{20, 40} {
		s.showTeams(count)
		hall.Until(fmt.Sprint(boardRows, ".length === ", count))
		hall.Until(boardBox + `.scrollHeight === ` + boardBox + `.clientHeight`)
		hall.Until(`[...document.querySelectorAll("#board :is(th, td), h1, #clock, #clock-notices p")].every(` + shown + `)`)
		hall.Until(`[...document.querySelectorAll("#board :is(td, thead th)")].every((e) => e.scrollWidth <= e.clientWidth)`)
		hall.Until(`[...document.querySelectorAll("tbody :is(th, td)")].every((e) => parseFloat(getComputedStyle(e).fontSize) >= 18)`)
	}
	check(s.t, s.Resume(s.account(admin)))
}

func checkProjectorScrolls(s *testSite, hall *tab) {
	s.showTeams(hallTeams)
	hall.Until(fmt.Sprint(boardRows, ".length === ", hallTeams))
	// From here each frame counts for 100 ms, and the page notes where the board stood in it. Time stops on the way
	// down, until the board has been updated.
	hall.Until(`(() => {
		const request = requestAnimationFrame;
		let now = performance.now();
		window.positions = [];
		window.requestAnimationFrame = (step) => request(() => {
			now += window.updated || ` + boardBox + `.scrollTop < 50 ? 100 : 0;
			step(now);
			positions.push(` + boardBox + `.scrollTop);
		});
		return true;
	})()`)
	hall.Until(boardBox + `.scrollTop >= 50`)
	check(s.t, s.RenameTeam(s.account(admin), "t2", "Renamed too"))
	hall.Sees(".team", "Renamed too")
	hall.Until("window.updated = true")
	// It moves by small steps to the bottom, from there alone to the top, and rests there for 5 s or more.
	hall.Until(`(() => {
		const bottom = ` + boardBox + `.scrollHeight - ` + boardBox + `.clientHeight;
		const steps = positions.slice(1).map((to, i) => ({from: positions[i], to}));
		const back = steps.findIndex(({from, to}) => to < from);
		return back >= 0 && positions.length > back + 50 && positions.slice(back + 1, back + 51).every((p) => p === 0) &&
			steps.every(({from, to}) => to >= from && to - from < 10 || from >= bottom - 1 && to === 0);
	})()`)

	// The reveal begins out of sight, at the bottom.
	s.submit("t48", "a", "WA")
	s.settle()
	check(s.t, s.End(s.account(admin)))
	check(s.t, s.Reveal(s.account(admin)))
	hall.Until(`document.querySelector("#picked") && (positions = [])`)
	hall.Until(`positions.length > 60 && new Set(positions).size === 1 && ` + shown + `(document.getElementById("picked"))`)
}
