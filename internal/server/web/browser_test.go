package web

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/onlinejudge/onlinejudge/internal/server/contest"
	"github.com/onlinejudge/onlinejudge/internal/server/folder"
	"github.com/onlinejudge/onlinejudge/internal/server/store"
	"github.com/onlinejudge/onlinejudge/internal/testkit/testenv"
	"github.com/onlinejudge/onlinejudge/judge"
	"github.com/onlinejudge/onlinejudge/problems"
)

// held is an engine that judges only when it is let, so that a page is sure to show a submission as pending.
type held struct {
	contest.Local
	turns chan struct{}
}

func (h held) Judge(ctx context.Context, job judge.Job, onEvent func(judge.Event)) (judge.Report, error) {
	select {
	case <-h.turns:
	case <-ctx.Done():
	}
	return h.Local.Judge(ctx, job, onEvent)
}

const (
	addsUp   = "#include <stdio.h>\nint main(void) { int a, b; if (scanf(\"%d %d\", &a, &b) == 2) printf(\"%d\\n\", a + b); }\n"
	isSilent = "int main(void) { return 0; }"
	// cutAt is the playing time at which the power fails.
	cutAt = 4 * time.Minute
)

// afterAPowerCut returns a contest whose server went down at cutAt, and comes back ten minutes later. The
// submissions before the cut are given their times.
func afterAPowerCut(t *testing.T, engine *judge.Engine, judges contest.Judges) *testSite {
	start := time.Now().Add(-cutAt - 10*time.Minute).Truncate(time.Second)
	s := newSite(t, engine, contest.Local{Engine: engine}, passFail+"start_time: "+start.Format(time.RFC3339)+"\n")
	s.startJudging()
	for _, early := range []struct {
		at                    time.Duration
		team, problem, source string
	}{
		{20 * time.Second, gamma, "sum", addsUp},
		{40 * time.Second, gamma, "parts", addsUp},
		{70 * time.Second, beta, "sum", addsUp},
		{130 * time.Second, alpha, "parts", isSilent},
		{190 * time.Second, alpha, "parts", strings.Replace(addsUp, `"%d\n"`, `"Sum: %d\n"`, 1)},
	} {
		must(s.Submit(s.account(early.team), contest.Upload{
			At: start.Add(early.at), Problem: early.problem, Files: []problems.File{file("main.c", early.source)},
		}))
	}
	s.settle()
	options := s.copyDatabase()
	options.Judges = judges
	db := must(store.Open(t.Context(), filepath.Join(options.Dir, folder.DataDir)))
	check(t, db.Write(func(tx *store.Tx) error {
		tx.PutHeartbeat(start.Add(cutAt))
		return nil
	}))
	check(t, db.Close())
	s = open(t, options)
	s.startJudging()
	return s
}

const alphaRow, betaRow = `tr[data-team="alpha"] `, `tr[data-team="beta"] `

func TestAWholeContestInChromium(t *testing.T) {
	t.Parallel()
	testenv.Need(t, "gcc", "chromium")
	engine := newEngine(t)
	judges := held{contest.Local{Engine: engine}, make(chan struct{})}
	s := afterAPowerCut(t, engine, judges)
	b := newBrowser(s)
	team, jury, hall := b.newTab(), b.newTab(), b.newTab()

	t.Log("take the outage out of the clock, which lifts the freeze that it brought on")
	hall.Open("/")
	hall.Sees("#freeze", "Frozen at")
	jury.Open("/jury")
	jury.login(admin)
	jury.Sees("#downtime", "The server was down for 0:1")
	jury.Sees("#downtime", "shows the public the verdicts in between")
	jury.Press("Take it out of the clock")
	hall.Until("!" + find("#freeze", "Frozen"))
	team.Open("/login")
	team.login(alpha)
	team.Sees("#clock", "left")

	readAndSolve(team, func() { close(judges.turns) })
	hall.Sees(alphaRow+".solved", "2 tries")

	t.Log("overrule a verdict, and rejudge all")
	jury.Open("/submissions/5")
	jury.Sees("#verdict", "Wrong answer")
	jury.Focus("summary", "Overrule")
	jury.Do(chromedp.KeyEvent(kb.Enter))
	jury.Fill("[name=verdict]", "Accepted")
	jury.Navigate(kb.Tab + "The statement allows a label" + kb.Enter)
	jury.Press("Rejudges")
	jury.Focus("main button", "Rejudge")
	jury.Navigate(kb.Enter)
	jury.Sees("#preview", "The same: 7")
	jury.Press("Apply")
	team.Open("/submissions/5")
	team.Sees("main", "The statement allows a label")

	t.Log("disqualify the leader")
	hall.Sees("tbody tr:first-child", "Team Gamma")
	jury.Press("Teams")
	jury.Press("Team Gamma")
	jury.Fill("[name=status]:checked", kb.ArrowDown+kb.ArrowDown+kb.ArrowDown)
	jury.Navigate(kb.Tab + "Copied" + kb.Enter)
	jury.Sees("#summary", "disqualified")
	hall.Sees("tbody tr:first-child", "Team Alpha")

	t.Log("freeze, pause and end")
	jury.Press("Overview")
	jury.Press("Freeze now")
	s.submit(beta, "parts", addsUp)
	hall.Sees(betaRow+".pending", "0 + 1")
	jury.Press("Pause")
	team.Sees("#clock", "Paused")
	jury.Press("Resume")
	jury.Press("End now")
	s.settle()

	t.Log("reveal, once the open rejudge is settled")
	s.rejudge(contest.Filter{Submission: 1})
	jury.Sees("#state", "Rejudge 2 is open")
	jury.Press("See rejudge 2")
	jury.Press("Discard")
	jury.Press("Overview")
	jury.Press("Reveal step by step")
	jury.Until(`document.activeElement.textContent === "Reveal the next"`)
	jury.Navigate(" ")
	hall.Sees(betaRow+"#picked.solved", "1 try")
	jury.Press("Reveal the next")
	jury.Sees("main", "Everything is revealed")
	jury.Press("Overview")
	jury.Press("Finalize")
	jury.Sees("#state", "Reopen")

	// Both late solves come in playing minute 4, unless this host has taken over a minute since the restart.
	restart := s.State().Breaks[0].To
	minuteOf := func(id int) int { return int((cutAt + s.State().Submission(id).At.Sub(restart)) / time.Minute) }
	alphaSum, betaParts := minuteOf(7), minuteOf(8)
	// Gamma is gone, so its first solves pass on. Alpha pays 20 minutes for one wrong try at each problem.
	want := fmt.Sprintf("1|Team Beta|2|%d|★ 1 1 try|✓ %d 1 try / 2|Team Alpha|2|%d|✓ %d 2 tries|★ 3 2 tries",
		1+betaParts, betaParts, alphaSum+20+3+20, alphaSum)
	hall.Until("!" + find("#freeze", "Frozen"))
	hall.Until(shownBoard + " === " + strconv.Quote(want))

	t.Log("lose a login")
	jury.Press("Accounts")
	jury.Focus(`form[action*="/alpha/"] button`, "Reset")
	jury.Navigate(kb.Enter)
	team.Sees("#expired", "Your login has ended")
}

// shownBoard is JavaScript for the text of the board's rows.
const shownBoard = `[...document.querySelectorAll(".board tbody tr")].map((row) =>
	[...row.cells].map((cell) => cell.innerText.replace(/\s+/g, " ").trim()).join("|")).join(" / ")`

// readAndSolve has a team read the problem sum, paste a wrong program and upload a right one. It calls letJudge
// once the first is shown as pending.
func readAndSolve(team *tab, letJudge func()) {
	team.t.Log("read a problem")
	team.Press("Sum of two")
	team.Sees(".statement math", "a+b")
	team.Until(`document.querySelector(".statement img").naturalWidth > 0`)
	team.Focus("button", "Copy")
	team.Until(`addEventListener("copy", (e) => { window.copied = e.clipboardData.getData("text/plain"); }) ?? true`)
	team.Do(chromedp.KeyEvent(kb.Enter))
	team.Until(`window.copied === "1 2\n"`)

	team.t.Log("paste a wrong program, and upload a right one")
	team.Fill("[name=language]", "C")
	team.Fill("[name=source]", "int main(){}")
	team.Navigate(kb.Tab + kb.Enter)
	team.Sees("#verdict", "Pending")
	team.Until("window.watched = true")
	letJudge()
	team.Until("window.watched && " + find("#verdict", "Wrong answer"))
	team.Sees("#report .diff", "3")
	path := filepath.Join(team.t.TempDir(), "sum.c")
	check(team.t, os.WriteFile(path, []byte(addsUp), 0o600))
	team.Open("/problems/sum")
	team.Do(chromedp.SetUploadFiles(chromedp.CSS("[name=files]"), []string{path}))
	team.Focus("main button", "Submit")
	team.Navigate(kb.Enter)
	team.Sees("#verdict", "Accepted")
}
