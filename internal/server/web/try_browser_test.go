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
	team.Open("/login")
	team.login(alpha)
	team.Open("/problems/parts")
	team.Fill("[name=language]", "Python")
	team.Fill("[name=source]", "print(4)")

	check(t, s.Pause(s.account(admin)))
	team.Sees("#submit-notice", "paused")
	check(t, s.Resume(s.account(admin)))
	team.Press("Try on the samples")
	team.Sees("#try", "Pending")
	team.Until("window.watched = true")
	s.startJudging()
	team.Until("window.watched && " + find("#try", "Samples passed: 0 of 1"))

	team.Press("Submit")
	team.Sees("#verdict", "30 of 100 points")
	team.Press("Edit and resubmit")
	team.Until(`document.querySelector("[name=source]").value === "print(4)"`)
}
