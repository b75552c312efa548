package web

import (
	"context"
	"os"
	"path/filepath"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/onlinejudge/onlinejudge/internal/server/contest"
	"github.com/onlinejudge/onlinejudge/internal/testkit/testenv"
	"github.com/onlinejudge/onlinejudge/judge"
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

func TestAContestInChromium(t *testing.T) {
	t.Parallel()
	testenv.Need(t, "gcc", "chromium")
	engine := newEngine(t)
	judges := held{contest.Local{Engine: engine}, make(chan struct{})}
	s := newSite(t, engine, judges, passFail)
	s.startJudging()
	b := newBrowser(s)
	team, jury, hall := b.newTab(), b.newTab(), b.newTab()
	const alphaRow, betaRow = `tr[data-team="alpha"] `, `tr[data-team="beta"] `

	t.Log("log in, and start")
	hall.open("/")
	team.open("/login")
	team.login(alpha)
	team.sees("main", "when the contest starts")
	jury.open("/jury")
	jury.login(admin)
	jury.press("Start now")
	team.sees("#clock", "left")

	t.Log("read a problem")
	team.press("Sum of two")
	team.sees(".statement math", "a+b")
	team.until(`document.querySelector(".statement img").naturalWidth > 0`)
	team.focus("button", "Copy")
	team.until(`addEventListener("copy", (e) => { window.copied = e.clipboardData.getData("text/plain"); }) ?? true`)
	team.do(chromedp.KeyEvent(kb.Enter))
	team.until(`window.copied === "1 2\n"`)

	t.Log("paste a wrong program, and upload a right one")
	team.fill("[name=language]", "C")
	team.fill("[name=source]", "int main(){}")
	team.navigate(kb.Tab + kb.Enter)
	team.sees("#verdict", "Pending")
	team.until("window.watched = true")
	close(judges.turns)
	team.until("window.watched && " + find("#verdict", "Wrong answer"))
	team.sees("#report .diff", "3")
	const right = "#include <stdio.h>\nint main(void) { int a, b; if (scanf(\"%d %d\", &a, &b) == 2) printf(\"%d\\n\", a + b); }\n"
	path := filepath.Join(t.TempDir(), "sum.c")
	check(t, os.WriteFile(path, []byte(right), 0o600))
	team.open("/problems/sum")
	team.do(chromedp.SetUploadFiles(chromedp.CSS("[name=files]"), []string{path}))
	team.focus("main button", "Submit")
	team.navigate(kb.Enter)
	team.sees("#verdict", "Accepted")
	hall.sees(alphaRow+".first", "2 tries")

	t.Log("ask and answer")
	jury.press("Clarifications")
	team.press("Clarifications")
	team.fill("[name=text]", "Is 0 allowed?")
	team.navigate(kb.Tab + kb.Enter)
	team.fill("[name=text]", "A draft")
	jury.fill(".answer textarea", "Yes.")
	jury.press("Answer this team")
	team.sees(".said.jury", "Yes.")
	team.until(`document.activeElement.value === "A draft"`)

	t.Log("freeze")
	jury.press("Overview")
	jury.press("Freeze now")
	s.submit(beta, "parts", right)
	s.submit(beta, "sum", right)
	s.settle()
	hall.sees("#freeze", "Frozen at")
	hall.until(`document.querySelectorAll('` + betaRow + `.pending').length === 2`)

	t.Log("rejudge")
	jury.press("Rejudges")
	jury.focus("main button", "Rejudge")
	jury.navigate(kb.Enter)
	jury.sees("#preview", "The same: 4")
	jury.press("Apply")
	jury.sees("#preview", "was applied")

	t.Log("reveal")
	jury.press("Overview")
	jury.press("End now")
	jury.press("Reveal step by step")
	for _, cell := range []string{"#picked.solved", "#picked.first"} {
		jury.until(`document.activeElement.textContent === "Reveal the next"`)
		jury.navigate(" ")
		hall.sees(betaRow+cell, "1 try")
	}
	jury.press("Reveal the next")
	jury.sees("main", "Everything is revealed")
	hall.sees("tbody tr:first-child", "Team Beta")
	hall.until("!" + find("#freeze", "Frozen"))

	t.Log("lose a login")
	must(s.ResetPassword(s.account(admin), alpha))
	team.sees("#expired", "Your login has ended")
}
