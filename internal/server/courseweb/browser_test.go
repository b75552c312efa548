package courseweb

import (
	"fmt"
	"os"
	"path/filepath"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/onlinejudge/onlinejudge/internal/testkit/browser"
)

func TestAnAssignmentFromOpeningToReleaseInChromium(t *testing.T) {
	t.Parallel()
	const opening = "opens: 2099-01-01 08:00"
	s := newSite(t, replacement{"hw1.yaml", "starter: starter",
		"  - {id: design, title: Design, points: 5}\nstarter: starter\n" + opening})
	url := s.listen()
	student, teacher := browser.NewTab(t, url), browser.NewTab(t, url)
	assistant := browser.NewLenientTab(t, url) // One of their forms is refused.
	for username, tab := range map[string]*browser.Tab{alice: student, tara: assistant, prof: teacher} {
		tab.Open("/")
		tab.Login(username, passwordOf(username))
	}

	t.Log("the teacher opens the assignment")
	student.Sees("#due", "Nothing is due")
	replaceIn(t, s.Dir, []replacement{{"hw1.yaml", opening, "opens: 2020-01-01 08:00"}})
	teacher.Press("Reload all files")
	student.Open("/")

	t.Log("students hand in")
	readAndHandIn(t, student)
	s.handIn(bob, file("sum.py", rightSum))
	s.handIn(carol, file("sum.py", wrongSum))

	t.Log("the assistant marks, by keyboard alone")
	commentOnTheGroup(assistant)
	markEveryone(assistant, func() { s.openMarking(prof, carol).send("mark.style=2&action=save", 200) })

	t.Log("the teacher adds points, and releases the marks")
	student.Open("/assignments/hw1/mark")
	student.Sees("main", "not out yet")
	adjustAndRelease(teacher)

	t.Log("the student reads the mark, and asks for a regrade")
	student.Open("/")
	student.Press("83 / 105")
	for _, text := range []string{"7 / 10", "A neat idea", "Good start.", "Try two negative numbers."} {
		student.Sees("main", text)
	}
	student.Until(browser.Find(".after-line", "Drop abs.") + `.previousSibling.lastChild.textContent.includes("abs(")`)
	student.Until(`!/HIDDEN|Bob|Carol/.test(document.documentElement.outerHTML)`)
	student.Press("Ask for a regrade")
	student.Fill("[name=text]", "Is abs so bad?")
	student.Press("Send")
	assistant.Open("/staff/inbox")
	assistant.Press("Alice Abara")
	assistant.Fill("[name=text]", "It loses the sign.")
	assistant.Press("Send")
	student.Open("/")
	student.Press("You have an answer")
	student.Sees(".said", "It loses the sign.")
	teacher.Press("Gradebook")
	for name, total := range map[string]string{"Alice": "83", "Bob": "75", "Carol": "47"} {
		teacher.Until(fmt.Sprintf("%s.textContent.includes(%q)", browser.Find("tr", name), total))
	}
}

// readAndHandIn pastes a program that fails a hidden test, and uploads a right one for the other problem.
func readAndHandIn(t *testing.T, student *browser.Tab) {
	student.Press("Homework 1")
	student.Press("Sum of two")
	student.Fill("textarea", wrongSum)
	student.Fill("[name=language]", "Python 3")
	student.Focus("button", "Hand in")
	student.Navigate(kb.Enter)
	student.Sees(".headline", "40 / 90")
	student.Sees("#results", "Numbers may be negative.")

	student.Press("Hand in again")
	path := filepath.Join(t.TempDir(), "double.py")
	check(t, os.WriteFile(path, []byte(rightDouble), 0o600))
	student.Do(chromedp.SetUploadFiles(chromedp.CSS("[name=files]"), []string{path}))
	student.Focus("button", "Hand in")
	student.Navigate(kb.Enter)
	student.Sees(".headline", "70 / 90")
}

// follow reaches a link or a button with the Tab key, and presses it.
func follow(tab *browser.Tab, text string) {
	tab.TabTo("a, button", text)
	tab.Navigate(kb.Enter)
}

func commentOnTheGroup(assistant *browser.Tab) {
	follow(assistant, "Homework 1")
	assistant.Sees("nav a", "Handed in 3")
	follow(assistant, "Students who fail alike")
	assistant.TabTo("textarea", "")
	assistant.Type("Try two negative numbers.")
	follow(assistant, "Comment on 2 programs")
	assistant.Sees(".said", "2 of 2 have this")
	follow(assistant, "Homework 1")
}

// markEveryone calls interfere while the last student is open.
func markEveryone(assistant *browser.Tab, interfere func()) {
	follow(assistant, "Start marking")
	assistant.Sees("h1", "Alice")
	assistant.Navigate("7jjcDrop abs." + kb.Enter)
	assistant.Sees(".after-line", "Drop abs.")
	assistant.Until(`document.querySelector("[name='mark.style']").value === "7"`)
	assistant.Navigate("gGood start." + kb.Escape + "4" + kb.Enter)

	assistant.Sees("h1", "Bob")
	assistant.Sees("#saved", "Alice Abara: 81 / 105")
	assistant.Navigate("p")
	assistant.Sees("h1", "Alice")
	assistant.Navigate("n")
	assistant.Navigate("a" + kb.Enter)

	assistant.Sees("h1", "Carol")
	assistant.Navigate("Jcabs" + kb.ArrowDown + kb.Enter)
	assistant.Sees(".after-line", "used 2 times")
	interfere()
	assistant.Navigate("m6" + kb.Enter + "f" + kb.Enter)
	assistant.Sees(".clash", "somebody else: 2")
	assistant.Type("a" + kb.Enter) // This was meant for the next student, and must do nothing.
	follow(assistant, "Keep theirs")
	assistant.Navigate("u")
	assistant.Sees("#saved", "Carol Chen: 47 / 105")
	assistant.Sees("main", "Nobody else waits for you")
}

func adjustAndRelease(teacher *browser.Tab) {
	teacher.Press("Homework 1")
	teacher.Press("Alice Abara")
	teacher.Type("r" + kb.Tab + kb.Enter)
	teacher.TabTo("[name='points.']", "")
	teacher.Navigate("2" + kb.Tab + "A neat idea" + kb.Enter)
	teacher.Sees("#saved", "83 / 105")
	teacher.Press("Homework 1")
	teacher.Press("Release the marks")
	teacher.Focus("button", "Release the marks")
	teacher.Navigate(kb.Enter)
	teacher.Sees("[role=status]", "The marks were released")
}
