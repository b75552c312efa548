package web

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"

	"github.com/onlinejudge/onlinejudge/internal/server/site"
	"github.com/onlinejudge/onlinejudge/internal/server/store"
	"github.com/onlinejudge/onlinejudge/problems"
)

// openAs opens a page in a new tab, after logging in.
func (b *browser) openAs(username, path string) *tab {
	tab := b.newTab()
	tab.Open(site.LoginPath(path))
	tab.login(username)
	return tab
}

func TestTwoJudgesTypeAtOnce(t *testing.T) {
	t.Parallel()
	s := newSite(t, newEngine(t), &script{}, passFail)
	s.say(alpha, store.Clarification{Text: "Is 0 allowed?"})
	b := newBrowser(s)
	quick := b.openAs(admin, "/clarifications")
	slow := b.newLenientTab()
	slow.Open(site.LoginPath("/clarifications"))
	slow.login(referee)
	const stillTyping = `document.activeElement === window.field && field.value === "Never." &&
		field.selectionStart === 1 && field.selectionEnd === 3`

	t.Log("the list grows around a draft")
	slow.Fill(".answer textarea", "Never.")
	slow.Until(`(window.field = document.activeElement).setSelectionRange(1, 3) ?? true`)
	s.say(beta, store.Clarification{Text: "When is lunch?"})
	slow.Sees("#threads", "When is lunch?")
	slow.Until(stillTyping)

	t.Log("another judge answers first")
	quick.Fill(".answer textarea", "Always.")
	quick.Press("Answer this team")
	slow.Sees("#thread-1 .notice", "answered by admin")
	slow.Until(stillTyping + ` && field.checkVisibility() && document.querySelector("article").id === "thread-2"`)
	slow.Focus("#thread-1 button", "Answer this team")
	slow.Navigate(" ")
	slow.Sees("[role=alert]", "Your answer was not sent")
	slow.Until(`document.activeElement.value === "Never."`)
	slow.Press("Answer this team anyway")
	quick.Sees("#message-4", "Never.")

	t.Log("both correct one message")
	for _, judge := range []*tab{slow, quick} {
		judge.Focus("#message-4 summary", "Correct")
		judge.Do(chromedp.KeyEvent(" "))
		judge.Fill("#message-4 textarea", "Not ")
	}
	quick.Press("Send the correction")
	slow.Sees("#message-4 .overtaken", "changed while you wrote")
	slow.Until(`document.activeElement.value === "Not Never."`)
}

func TestARefreshKeepsWhatTheUserChose(t *testing.T) {
	t.Parallel()
	s := newSite(t, newEngine(t), &script{}, passFail)
	team := newBrowser(s).openAs(alpha, "/problems")
	path := filepath.Join(t.TempDir(), "sum.c")
	check(t, os.WriteFile(path, nil, 0o600))

	// Each row has the same fields, and no id. selected is the option that the server marks.
	team.Until(`window.show = (selected, ...rows) => replace(window.part ??= document.querySelector("main"),
		rows.map((row) => "<div><form action=/" + row + "><label>Note <input name=note></label>" +
			"<input type=file name=file><select name=pick>" +
			["a", "b", "c"].map((o) => "<option" + (o === selected ? " selected>" : ">") + o).join("") +
			"</select></form><details><summary>More</summary>" + selected + "</details></div>").join("")) ?? true`)
	team.Until(`show("a", "x", "y")`)
	team.Do(chromedp.SetUploadFiles(chromedp.CSS(`[action="/y"] [name=file]`), []string{path}))
	team.Fill(`[action="/y"] select`, "c")
	team.Fill(`[action="/y"] + details summary`, " ")
	team.Fill(`[action="/y"] [name=note]`, "mine")
	for _, rows := range []string{`"w", "x", "y"`, `"y", "w"`, `"z", "y"`, `"z"`} {
		team.Until(`show("b", ` + rows + `)`)
		team.Until(`((y, other) => y.note.value === "mine" && document.activeElement === y.note &&
			y.file.files.length === 1 && y.pick.value === "c" && y.nextSibling.open &&
			other.note.value === "" && other.pick.value === "b" && !other.nextSibling.open)(
			part.querySelector('[action="/y"]'), part.querySelector('form:not([action="/y"])'))`)
	}
	team.Until(`part.querySelectorAll("form").length === 2 && part.querySelector('[action="/y"][data-stale]')`)
}

func TestANoticeIsSeenFromTheBottomOfALongPage(t *testing.T) {
	t.Parallel()
	s := newSite(t, newEngine(t), &script{}, passFail)
	filler := strings.Repeat("\n\nA paragraph.", 200)
	s.reloadSum(func(p *problems.Problem) { p.Statement += filler })
	check(t, s.Start(s.account(admin)))
	team := newBrowser(s).openAs(alpha, "/problems/sum")
	seesOnTop := func(text string) {
		t.Helper()
		team.Until(`((link, box = link.getBoundingClientRect()) => scrollY > 2 * innerHeight &&
			document.elementFromPoint(box.x + 5, box.y + box.height / 2) === link)(` + find("#notices a", text) + `)`)
	}

	team.Fill("[name=source]", "int main")
	team.Until(`scrollTo(0, document.body.scrollHeight) ?? true`)
	s.say(referee, store.Clarification{Text: "Lunch is at noon."})
	seesOnTop("1 new announcement")
	s.reloadSum(func(p *problems.Problem) { p.Statement += filler + "\n\nBoth are small." })
	seesOnTop("has changed: statement")
	team.Sees(".statement", "Both are small.")
	team.Until(`document.title.startsWith("(2) ") && document.activeElement.value === "int main"`)
	team.Press("has changed")
	team.Press("1 new announcement")
	team.Until(`!document.title.startsWith("(") && !document.querySelector("#links .count, #notices a")`)

	t.Log("a hidden tab has no stream, changes its title, and reads nothing")
	const setHidden = `document.dispatchEvent(new Event("visibilitychange"))`
	team.Until(`Object.defineProperty(document, "hidden", {value: true, configurable: true}) && ` + setHidden)
	s.say(referee, store.Clarification{Text: "Lunch is late."})
	team.Until(`document.title.startsWith("(1) ") && events.readyState === EventSource.CLOSED`)
	team.Until(`delete document.hidden && ` + setHidden)
	team.Sees("[data-unread]", "Lunch is late.")
	team.Sees("#notices", "1 new announcement")
	team.Until(`document.querySelector("h1").click() ?? true`)
	team.Until(`!document.title.startsWith("(")`)
}
