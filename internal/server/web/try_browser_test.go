package web

import (
	"testing"

	"github.com/onlinejudge/onlinejudge/internal/server/contest"
	"github.com/onlinejudge/onlinejudge/internal/testkit/testenv"
)

func TestATeamTriesAndSubmitsInABrowserThroughAPause(t *testing.T) {
	t.Parallel()
	testenv.Need(t, "python3", "chromium")
	engine := newEngine(t)
	s := newSite(t, engine, contest.Local{Engine: engine}, points+"score_rule: best-subtasks\n")
	check(t, s.Start(s.account(admin)))
	team := newBrowser(s).newTab()
	team.open("/login")
	team.login(alpha)
	team.open("/problems/parts")
	team.fill("[name=language]", "Python")
	team.fill("[name=source]", "print(4)")

	check(t, s.Pause(s.account(admin)))
	team.sees("#submit-notice", "paused")
	check(t, s.Resume(s.account(admin)))
	team.press("Try on the samples")
	team.sees("#try", "Pending")
	team.until("window.watched = true")
	s.startJudging()
	team.until("window.watched && " + find("#try", "Samples passed: 0 of 1"))

	team.press("Submit")
	team.sees("#verdict", "30 of 100 points")
	team.press("Edit and resubmit")
	team.until(`document.querySelector("[name=source]").value === "print(4)"`)
}
