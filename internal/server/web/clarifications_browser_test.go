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
	tab.open(site.LoginPath(path))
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
	slow.open(site.LoginPath("/clarifications"))
	slow.login(referee)
	const stillTyping = `document.activeElement === window.field && field.value === "Never." &&
		field.selectionStart === 1 && field.selectionEnd === 3`

	t.Log("the list grows around a draft")
	slow.fill(".answer textarea", "Never.")
	slow.until(`(window.field = document.activeElement).setSelectionRange(1, 3) ?? true`)
	s.say(beta, store.Clarification{Text: "When is lunch?"})
	slow.sees("#threads", "When is lunch?")
	slow.until(stillTyping)

	t.Log("another judge answers first")
	quick.fill(".answer textarea", "Always.")
	quick.press("Answer this team")
	slow.sees("#thread-1 .notice", "answered by admin")
	slow.until(stillTyping + ` && field.checkVisibility() && document.querySelector("article").id === "thread-2"`)
	slow.focus("#thread-1 button", "Answer this team")
	slow.navigate(" ")
	slow.sees("[role=alert]", "Your answer was not sent")
	slow.until(`document.activeElement.value === "Never."`)
	slow.press("Answer this team anyway")
	quick.sees("#message-4", "Never.")

	t.Log("both correct one message")
	for _, judge := range []*tab{slow, quick} {
		judge.focus("#message-4 summary", "Correct")
		judge.do(chromedp.KeyEvent(" "))
		judge.fill("#message-4 textarea", "Not ")
	}
	quick.press("Send the correction")
	slow.sees("#message-4 .overtaken", "changed while you wrote")
	slow.until(`document.activeElement.value === "Not Never."`)
}

func TestARefreshKeepsWhatTheUserChose(t *testing.T) {
	t.Parallel()
	s := newSite(t, newEngine(t), &script{}, passFail)
	team := newBrowser(s).openAs(alpha, "/problems")
	path := filepath.Join(t.TempDir(), "sum.c")
	check(t, os.WriteFile(path, nil, 0o600))

	// Each row has the same fields, and no id. selected is the option that the server marks.
	team.until(`window.show = (selected, ...rows) => replace(window.part ??= document.querySelector("main"),
		rows.map((row) => "<div><form action=/" + row + "><label>Note <input name=note></label>" +
			"<input type=file name=file><select name=pick>" +
			["a", "b", "c"].map((o) => "<option" + (o === selected ? " selected>" : ">") + o).join("") +
			"</select></form><details><summary>More</summary>" + selected + "</details></div>").join("")) ?? true`)
	team.until(`show("a", "x", "y")`)
	team.do(chromedp.SetUploadFiles(chromedp.CSS(`[action="/y"] [name=file]`), []string{path}))
	team.fill(`[action="/y"] select`, "c")
	team.fill(`[action="/y"] + details summary`, " ")
	team.fill(`[action="/y"] [name=note]`, "mine")
	for _, rows := range []string{`"w", "x", "y"`, `"y", "w"`, `"z", "y"`, `"z"`} {
		team.until(`show("b", ` + rows + `)`)
		team.until(`((y, other) => y.note.value === "mine" && document.activeElement === y.note &&
			y.file.files.length === 1 && y.pick.value === "c" && y.nextSibling.open &&
			other.note.value === "" && other.pick.value === "b" && !other.nextSibling.open)(
			part.querySelector('[action="/y"]'), part.querySelector('form:not([action="/y"])'))`)
	}
	team.until(`part.querySelectorAll("form").length === 2 && part.querySelector('[action="/y"][data-stale]')`)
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
		team.until(`((link, box = link.getBoundingClientRect()) => scrollY > 2 * innerHeight &&
			document.elementFromPoint(box.x + 5, box.y + box.height / 2) === link)(` + find("#notices a", text) + `)`)
	}

	team.fill("[name=source]", "int main")
	team.until(`scrollTo(0, document.body.scrollHeight) ?? true`)
	s.say(referee, store.Clarification{Text: "Lunch is at noon."})
	seesOnTop("1 new announcement")
	s.reloadSum(func(p *problems.Problem) { p.Statement += filler + "\n\nBoth are small." })
	seesOnTop("has changed: statement")
	team.sees(".statement", "Both are small.")
	team.until(`document.title.startsWith("(2) ") && document.activeElement.value === "int main"`)
	team.press("has changed")
	team.press("1 new announcement")
	team.until(`!document.title.startsWith("(") && !document.querySelector("#links .count, #notices a")`)

	t.Log("a hidden tab has no stream, changes its title, and reads nothing")
	const setHidden = `document.dispatchEvent(new Event("visibilitychange"))`
	team.until(`Object.defineProperty(document, "hidden", {value: true, configurable: true}) && ` + setHidden)
	s.say(referee, store.Clarification{Text: "Lunch is late."})
	team.until(`document.title.startsWith("(1) ") && events.readyState === EventSource.CLOSED`)
	team.until(`delete document.hidden && ` + setHidden)
	team.sees("[data-unread]", "Lunch is late.")
	team.sees("#notices", "1 new announcement")
	team.until(`document.querySelector("h1").click() ?? true`)
	team.until(`!document.title.startsWith("(")`)
}
