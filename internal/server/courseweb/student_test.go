package courseweb

import (
	"archive/zip"
	"bytes"
	"crypto/sha256"
	"fmt"
	"html"
	"io"
	"maps"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/onlinejudge/onlinejudge/internal/course/marks"
	"github.com/onlinejudge/onlinejudge/internal/server/core"
	"github.com/onlinejudge/onlinejudge/internal/server/course"
	"github.com/onlinejudge/onlinejudge/internal/server/store"
	"github.com/onlinejudge/onlinejudge/internal/testkit/browser"
	"github.com/onlinejudge/onlinejudge/problems"
)

const (
	hw1Page    = "/assignments/hw1"
	hw1HandIns = hw1Page + "/hand-ins"
)

// dueAt gives hw1 another deadline.
func dueAt(t time.Time) replacement {
	return replacement{"hw1.yaml", "2099-03-01 23:59", t.Format(time.RFC3339)}
}

// withRule adds lines to hw1.yaml.
func withRule(lines string) replacement {
	return replacement{"hw1.yaml", "starter: starter", "starter: starter\n" + lines}
}

// handInAt is [testSite.handIn] at another time.
func (s *testSite) handInAt(at time.Time, student string, files ...problems.File) string {
	s.t.Helper()
	receipt, err := s.HandIn(s.t.Context(), s.as(student), "hw1", course.Upload{At: at, Files: files})
	check(s.t, err)
	s.settle()
	return receipt.ID
}

func (s *testSite) handInsOf(student string) []*store.HandIn {
	return s.State().Entry(s.hw1(), student).HandIns
}

// markByHand saves the rubric item and the comment for a student's last hand-in.
func (s *testSite) markByHand(student, style, comment string) {
	s.t.Helper()
	handIns := s.handInsOf(student)
	check(s.t, s.SaveMarks(s.t.Context(), s.as(tara), s.hw1(), student, course.HandMarks{
		HandIn:  handIns[len(handIns)-1].ID,
		Rubric:  map[string]course.Field{"style": {Typed: style}},
		Comment: course.Field{Typed: comment},
	}))
}

// commentOnSum adds a comment to the first line of a student's last program for sum.
func (s *testSite) commentOnSum(student, text string, atOnce bool) {
	s.t.Helper()
	handIns := s.handInsOf(student)
	last := handIns[len(handIns)-1]
	check(s.t, s.AddComment(s.as(tara), s.hw1(), course.NewComment{
		HandIns: []*store.HandIn{last}, Problem: "sum", File: last.Program("sum").Files[0], Line: 1,
		Text: text, AtOnce: atOnce,
	}))
}

var (
	tags   = regexp.MustCompile(`<[^>]*>`)
	blanks = regexp.MustCompile(`\s+`)
)

// reads checks the status of a page, and that a reader finds the phrases in it. It returns the page's text.
func (s *testSite) reads(got reply, status int, phrases ...string) string {
	s.t.Helper()
	text := html.UnescapeString(blanks.ReplaceAllString(tags.ReplaceAllString(s.expect(got, status), ""), " "))
	for _, phrase := range phrases {
		if !strings.Contains(text, phrase) {
			s.t.Errorf("the page lacks %q:\n%s", phrase, text)
		}
	}
	return text
}

// unzip returns the files of an archive by name.
func unzip(data []byte) map[string]string {
	files := map[string]string{}
	for _, entry := range must(zip.NewReader(bytes.NewReader(data), int64(len(data)))).File {
		files[entry.Name] = string(must(io.ReadAll(must(entry.Open()))))
	}
	return files
}

func TestAStudentReadsTheTask(t *testing.T) {
	t.Parallel()
	s := newSite(t, withRule("attempts: 3\ncloses: 2099-03-05 12:00"))
	check(t, s.Extend(t.Context(), s.as(prof), s.hw1(), alice, "48h"))
	s.reads(s.get(alice, "/"), 200, "Homework 1 To do", "Tue 3 Mar 2099, 23:59 CET (your extension)", "3 of 3 left")
	s.reads(s.get(bob, hw1Page), 200, "Deadline Sun 1 Mar 2099, 23:59 CET If late Late work loses 10%",
		"None is taken after Thu 5 Mar 2099, 12:00 CET", "The last one counts", "Sum of two 60 points",
		"Style (marked by hand) 10 points")
	s.expect(s.get(bob, hw1Page+"/problems/sum"), 200, hw1Page+"/problems/sum/figures/bars.svg", "<math", "1 2",
		`<option value="sum" selected>`, `<option value="python3" selected>`)
	starter := unzip(s.get(bob, hw1Page+"/starter.zip").Body.Bytes())
	if len(starter) != 1 || !strings.HasPrefix(starter["sum.py"], "# Read two numbers") {
		t.Errorf("the starter files are %q", starter)
	}
}

func TestAProblemThatCannotBeJudgedStillTakesWork(t *testing.T) {
	t.Parallel()
	s := newSite(t, replacement{"problems.yaml", "input: 1 2, answer: 3", "input: 1 2"},
		replacement{"sum.py", "print(a + b)", "raise SystemExit(1)"})
	s.reads(s.get(alice, hw1Page+"/problems/sum"), 200, "not ready yet", "and print")
	got := s.follow(alice, s.post(alice, hw1HandIns, uploadForm("", file("sum.py", rightSum))))
	s.expect(got, 200, "data-refreshes")
	s.reads(got, 200, "Handed in on time", "Tests: Being tested")
}

func TestAReceiptSaysWhatArrived(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	archive := must(core.Zip([]problems.File{file("sum/main.py", wrongSum), file("notes.txt", "Hello")}))
	first := s.post(alice, hw1HandIns, uploadForm("", file("work.zip", string(archive))))
	s.settle()
	got := s.follow(alice, first)
	s.expectNone(got.Body.String(), "data-refreshes")
	s.reads(got, 200, "Attempt 1", "This attempt counts", "Tests: 40 / 90", "Hint: Numbers may be negative.",
		"hidden test 2", "were not tested: notes.txt", "Nothing was handed in for this problem",
		fmt.Sprintf("notes.txt, 5 bytes SHA-256 %x", sha256.Sum256([]byte("Hello"))))
	sent := unzip(s.get(alice, first.Header().Get("Location")+"/files.zip").Body.Bytes())
	if want := map[string]string{"sum/main.py": wrongSum, "notes.txt": "Hello"}; !maps.Equal(sent, want) {
		t.Errorf("the download has %q", sent)
	}

	asBrowsersSend := strings.ReplaceAll(rightDouble, "\n", "\r\n")
	pasted := uploadForm("problem=double&language=python3" + field("source", asBrowsersSend))
	second := s.post(alice, hw1HandIns, pasted)
	s.settle()
	s.reads(s.follow(alice, second), 200, "Attempt 2", "Tests: 70 / 90", "main.py, kept from attempt 1",
		fmt.Sprintf("%x", sha256.Sum256([]byte(rightDouble))))
	s.reads(s.follow(alice, s.post(alice, hw1HandIns, pasted)), 200, "Attempt 2", "It cost no attempt")
	s.reads(s.follow(alice, first), 200, "Attempt 2 counts, and not this one")
	s.reads(s.get(alice, hw1Page), 200, "70 / 90 Counts Attempt 1", "40 / 90")
	s.reads(s.get(alice, "/"), 200, "Homework 1 Handed in", "Tests 70 / 90")
}

func TestARefusedHandInSaysWhyAndKeepsTheText(t *testing.T) {
	t.Parallel()
	s := newSite(t, withRule("attempts: 1"),
		replacement{"course.yaml", "assignments:", "max_submission_size: 1KiB\nassignments:"})
	const typed = "\nprint('</textarea>')"
	source := field("source", typed)
	refuse := func(b body, status int, why string) {
		t.Helper()
		got := s.post(alice, hw1HandIns, b)
		s.reads(got, status, why, "cost you no attempt")
		if strings.Contains(b.data, typed) {
			s.expect(got, status, ">\n"+html.EscapeString(typed)+"</textarea>")
		}
	}
	refuse(uploadForm(""), 400, "is empty")
	refuse(uploadForm("language=python3"+source), 400, "choose the problem")
	refuse(uploadForm("problem=sum"+source), 400, "choose the language")
	refuse(uploadForm("problem=other&language=python3"+source), 400, "choose one of sum, double")
	refuse(uploadForm(source, file("sum.py", rightSum)), 400, "both a file and pasted source")
	refuse(uploadForm("", file("main.py", rightSum)), 400, "Choose your files again")
	refuse(uploadForm("", file("work.zip", "PK broken")), 400, "archive cannot be used")
	refuse(uploadForm("problem=sum&language=python3"+field("source", strings.Repeat("x", 2<<10))), 413, "may have 1 KiB")
	refuse(uploadForm("", file("sum.py", strings.Repeat("#", 1<<20))), 413, "may have 1 KiB")
	s.handIn(alice, file("sum.py", rightSum))
	refuse(uploadForm("problem=sum&language=python3"+source), 403, "no attempt left")
	s.expectNone(s.expect(s.get(alice, hw1Page), 200, "no attempt left"), `type="file"`)
	if count := len(s.handInsOf(alice)); count != 1 {
		t.Errorf("there are %d hand-ins", count)
	}
}

func TestLateWorkReplacesWorkInTimeOnlyAfterAWarning(t *testing.T) {
	t.Parallel()
	deadline := time.Now().Add(-time.Hour)
	s := newSite(t, dueAt(deadline))
	s.handInAt(deadline.Add(-time.Minute), alice, file("sum.py", wrongSum))
	const warning = "Let it count in place of attempt 1, which was on time"
	s.reads(s.get(alice, hw1Page), 200, "will be late", warning)
	s.expectNone(s.reads(s.get(bob, hw1Page), 200, "Overdue", "will be late"), "in place of")

	late := file("sum.py", rightSum)
	s.reads(s.post(alice, hw1HandIns, uploadForm("", late)), 409, warning, "cost you no attempt")
	s.expect(s.post(alice, "/api"+hw1HandIns, uploadForm("keep_on_time=yes", late)), 409)
	// A retry whose first reply was lost still gets its receipt.
	s.expect(s.post(alice, "/api"+hw1HandIns, uploadForm("keep_on_time=yes", file("sum.py", wrongSum))), 200,
		`"late":false`, `"repeated":true`)
	got := s.post(alice, hw1HandIns, uploadForm("replace_on_time=yes", late))
	s.settle()
	s.reads(s.follow(alice, got), 200, "Handed in late", "This attempt counts", "60 / 90 before the late penalty")
}

func TestAStudentSeesTheMarkOnceItIsReleased(t *testing.T) {
	t.Parallel()
	s := newSite(t, dueAt(time.Now().Add(-time.Hour)))
	receipt := handInPath(s.handIn(alice, file("sum.py", wrongSum), file("double.py", rightDouble)))
	s.markByHand(alice, "7.5", "Well laid out.")
	s.commentOnSum(alice, "Name these better.", false)
	s.commentOnSum(alice, "Think of signs.", true)
	check(t, s.Adjust(t.Context(), s.as(prof), s.hw1(), alice, "", "2", "A bonus."))
	check(t, s.Adjust(t.Context(), s.as(prof), s.hw1(), bob, "sum", "33", "Shown in class."))
	for _, student := range []string{alice, bob} {
		for _, path := range []string{"/", hw1Page, hw1Page + "/mark", receipt, "/api" + receipt} {
			s.expectNone(s.get(student, path).Body.String(),
				"7.5 /", "71.75", "Well laid out", "Name these", "A bonus", "Shown in class", "2 comments")
		}
	}
	s.reads(s.get(alice, receipt), 200, "with 1 comment", "Think of signs.")

	check(t, s.Release(s.as(prof), s.hw1()))
	s.reads(s.get(alice, hw1Page+"/mark"), 200, "Your mark 71.75 / 100", "7.5 / 10", "Late: 10% off", "A bonus.",
		"Well laid out.", "Name these better.", "Ask for a regrade")
	s.reads(s.get(alice, "/"), 200, "Marks released", "Mark 71.75 / 100", "2 comments")
	s.reads(s.get(carol, hw1Page+"/mark"), 200, "No mark so far", "You have handed in nothing")
	check(t, s.Extend(t.Context(), s.as(prof), s.hw1(), carol, "48h"))
	s.reads(s.get(carol, "/"), 200, "Due Homework 1 To do", "in 46 hours")
	check(t, s.SaveMarks(t.Context(), s.as(tara), s.hw1(), bob, course.HandMarks{
		Rubric: map[string]course.Field{"style": {Typed: "5"}},
	}))
	s.reads(s.get(bob, hw1Page+"/mark"), 200, "Your mark 38 / 100", "Shown in class.")
}

func TestAStudentAsksAndIsAnswered(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	const messages = hw1Page + "/messages"
	s.reads(s.post(alice, messages, form("kind=regrade&text=Look+again")), 400, "nothing to regrade", "Look again")
	s.reads(s.post(alice, messages, form("kind=answer&text=Full+marks")), 400, "Full marks")
	s.handIn(alice, file("sum.py", rightSum))
	s.reads(s.follow(alice, s.post(alice, messages, form("kind=regrade&text=Look+again"))), 200,
		"You asked for a regrade", "Look again")
	s.expectNone(s.get(alice, "/").Body.String(), "You have an answer")
	check(t, s.Answer(s.as(tara), s.hw1(), alice, "It stands.", 1))
	s.reads(s.get(alice, "/"), 200, "You have an answer")
	s.reads(s.get(alice, messages), 200, "Tara Assistant", "It stands.")
}

func TestTheStaffSeeWhatAStudentSees(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	receipt := handInPath(prepare(s))
	mainOf := func(page string) string {
		_, main, _ := strings.Cut(page, "<main")
		return tags.ReplaceAllString(main, "")
	}
	ownLinks := regexp.MustCompile(`href="/(assignments/[^"/]*(/problems/[^"/]*|/mark|/messages)?|hand-ins/[^"/]*)?"`)
	paths := []string{"/", hw1Page, hw1Page + "/problems/sum", hw1Page + "/mark", hw1Page + "/messages", receipt}
	for _, path := range paths {
		page := s.expect(s.get(tara, viewAs(path, alice)), 200, "You see the course as", "Back to the staff")
		if got, want := mainOf(page), mainOf(s.get(alice, path).Body.String()); got != want {
			t.Errorf("%s differs:\n%s\n%s", path, got, want)
		}
		for _, link := range ownLinks.FindAllString(page, -1) {
			if !strings.Contains(link, "?as=alice") {
				t.Errorf("on %s, %s leaves the student's view", path, link)
			}
		}
	}
	s.expect(s.get(tara, viewAs(hw1Page, alice)), 200, "<fieldset disabled>", `href="`+markingPath(s.hw1(), alice))
}

func TestTheStaffTryAnAssignmentOutsideTheGradebook(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	got := s.post(prof, hw1HandIns, uploadForm("", file("sum.py", wrongSum)))
	s.settle()
	text := s.reads(s.follow(prof, got), 200, "You are trying the course as a student", "Tests: 40 / 90")
	s.expectNone(text, "HIDDEN")
	for _, student := range must(s.Class(t.Context(), s.as(prof), s.hw1())).Students {
		if student.Status != marks.Missing {
			t.Errorf("%s is %s", student.ID, student.Status)
		}
	}
}

func TestAPageFollowsTheJudgingAndTheSearch(t *testing.T) {
	t.Parallel()
	s := newSite(t, replacement{"hw1.yaml", "counterexamples: false", ""})
	tab := browser.NewTab(t, s.listen())
	tab.Open(hw1Page + "/problems/sum")
	tab.Until(`location.pathname === "/login"`)
	tab.Login(alice, passwordOf(alice))
	tab.Open(hw1Page + "/problems/sum")
	tab.Fill("textarea", wrongSum)
	tab.Press("Hand in")
	tab.Sees(".headline", "40 / 90")
	tab.Sees("h3", "An input to try")
}
