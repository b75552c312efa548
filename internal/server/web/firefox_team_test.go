package web

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/onlinejudge/onlinejudge/internal/server/contest"
	"github.com/onlinejudge/onlinejudge/internal/server/store"
	"github.com/onlinejudge/onlinejudge/internal/testkit/testenv"
)

func TestATeamsPagesInFirefox(t *testing.T) {
	t.Parallel()
	testenv.Need(t, "python3")
	engine := newEngine(t)
	s := newSite(t, engine, contest.Local{Engine: engine}, points)
	f := newFirefox(s)

	t.Log("log in, and see the start")
	f.open("/login")
	f.fill("[name=username]", alpha)
	f.fill("[name=password]", passwordOf(alpha))
	f.click("main button", "Log in")
	f.sees("main", "when the contest starts")
	s.begin()
	f.sees("#clock", "left")
	f.press("Sum of two")
	f.until(`document.querySelector(".statement math").getBoundingClientRect().width > 0`)
	f.until(`document.querySelector(".statement img").naturalWidth > 0`)
	f.click("button", "Copy")
	f.sees("button", "Copied")

	t.Log("notice an announcement and a pause while typing, and keep the text")
	f.open("/problems/parts")
	const small = "print(min(sum(map(int, input().split())), 9))"
	f.fill("[name=language]", "Python")
	f.fill("[name=source]", small)
	must(s.Clarify(s.account(referee), store.Clarification{Text: "Mind large numbers."}))
	f.until(`document.title.startsWith("(1)")`)
	check(t, s.Pause(s.account(admin)))
	f.sees("#clock", "Paused")
	check(t, s.Resume(s.account(admin)))
	f.until("!" + find("#clock", "Paused"))

	t.Log("try, submit, and see partial points")
	f.press("Try on the samples")
	f.sees("#try-headline", "Samples passed: 1 of 1")
	f.click("form button.primary", "Submit")
	f.sees("#verdict .partial", "30 of 100 points")

	t.Log("edit, and add the other subtask")
	f.press("Edit and resubmit")
	f.until(`document.querySelector("[name=language]").value === "python3"`)
	f.until(`document.querySelector("[name=source]").value.trim() === "` + small + `"`)
	path := filepath.Join(t.TempDir(), "large.py")
	check(t, os.WriteFile(path, []byte("print(max(sum(map(int, input().split())), 9))\n"), 0o600))
	f.open("/problems/parts")
	f.fill("[name=files]", path)
	f.click("form button.primary", "Submit")
	f.sees("#verdict .partial", "70 of 100 points")
	f.press("Scoreboard")
	f.sees("tr.own .total", "100")

	t.Log("read the announcement, ask, and practise")
	f.press("Clarifications")
	f.sees(".said.jury", "Mind large numbers.")
	f.until(`!document.title.startsWith("(1)")`)
	f.fill("[name=text]", "Is 0 allowed?")
	f.press("Ask")
	f.sees("#threads", "Not answered")
	f.open("/problems/sum")
	check(t, s.End(s.account(admin)))
	f.fill("[name=files]", path)
	f.press("Submit for practice")
	f.sees("#verdict", "Practice")
}
