package courseweb

import (
	"cmp"
	"fmt"
	"html"
	"html/template"
	"net/http"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/onlinejudge/onlinejudge/internal/course/pages"
	"github.com/onlinejudge/onlinejudge/internal/server/core"
	"github.com/onlinejudge/onlinejudge/internal/server/site"
	"github.com/onlinejudge/onlinejudge/internal/server/store"
	"github.com/onlinejudge/onlinejudge/problems"
)

// hostile is in every text that a user has written. A page that has it unescaped has a hole.
const hostile = `<i onclick="x('y')">`

// secretOf returns a text that only the student and the staff may read. It has the student's id.
func secretOf(student, what string) string { return fmt.Sprintf("%s-of-%s %s", what, student, hostile) }

// These programs write their input wherever they can. The last also puts it in an error that the server explains.
const (
	echoes  = "import sys\nline = input()\nprint(line)\nprint(line, file=sys.stderr)\n"
	crashes = "raise ValueError(input())\n"
	imports = "__import__('m' + input().replace(' ', '_').replace('-', ''))\n"
)

// handMarks are different for each student, and are no other number on any page.
var handMarks = map[string]string{alice: "7.13", bob: "8.17", carol: "9.19"}

// plantedSite is a course in which all that is private has a marker.
type plantedSite struct {
	*testSite
	// receipts are by student, oldest first.
	receipts map[string][]string
	// staffSaw collects all that the staff have been sent.
	staffSaw strings.Builder
}

func plant(t *testing.T) *plantedSite {
	s := &plantedSite{receipts: map[string][]string{}, testSite: newSite(t,
		replacement{"accounts.yaml", "Alice Abara", strconv.Quote(secretOf(alice, "name"))},
		replacement{"accounts.yaml", "Bob Brandt", strconv.Quote(secretOf(bob, "name"))},
		replacement{"accounts.yaml", "Tara Assistant", strconv.Quote("Tara " + hostile)},
		replacement{"course.yaml", "Programming 101", strconv.Quote("Course " + hostile)},
		replacement{"hw1.yaml", "Homework 1", strconv.Quote("Homework " + hostile)},
		replacement{"problems.yaml", "Twice as much", strconv.Quote("Twice " + hostile)},
		replacement{"problems.yaml", "HIDDEN-large", "reused name"},
	)}
	for student, points := range handMarks {
		signature := fmt.Sprintf("print(%q)\n", secretOf(student, "source"))
		s.receipts[student] = []string{
			s.handIn(student, file("sum.py", imports+signature)),
			s.handIn(student, file("sum.py", signature+echoes), file("double.py", signature+crashes),
				file(secretOf(student, "file"), "Not a program")),
		}
		s.markByHand(student, points, secretOf(student, "unreleased-verdict"))
		s.commentOnSum(student, secretOf(student, "unreleased-comment"), false)
		s.commentOnSum(student, secretOf(student, "advice"), true)
		check(t, s.Adjust(t.Context(), s.as(prof), s.hw1(), student, "", "1", secretOf(student, "unreleased-bonus")))
		check(t, s.Ask(s.as(student), s.hw1(), store.Question, secretOf(student, "question")))
		check(t, s.Answer(s.as(tara), s.hw1(), student, secretOf(student, "answer"), 1))
	}
	return s
}

// forbiddenTo lists the markers that must not be in a view: a student's, the public's, or for one of the staff that
// of a trial.
func (s *plantedSite) forbiddenTo(viewer string) []string {
	markers := []string{"HIDDEN", "7310000", "1462000", "password-of-"}
	if viewer != tara && viewer != prof {
		markers = append(markers, "UNOPENED", "hw2")
	}
	if viewer == public {
		markers = append(markers, "Homework", "Twice")
	}
	isReleased := !s.State().Released(s.hw1()).IsZero()
	if !isReleased {
		markers = append(markers, "unreleased")
	}
	for student, points := range handMarks {
		if student != viewer {
			markers = append(markers, student, s.State().Account(student).Name)
			markers = append(markers, s.receipts[student]...)
		}
		if student != viewer || !isReleased {
			markers = append(markers, ">"+points+" ", `"`+points+`"`)
		}
	}
	return markers
}

// viewerOf returns whose view a request gets, and false if it is that of the staff, who may see everything.
func (s *plantedSite) viewerOf(asker string, r *http.Request, got reply) (string, bool) {
	if asker != tara && asker != prof {
		return asker, true
	}
	pattern := s.server.Pattern(r)
	isForStudents := slices.ContainsFunc(s.server.routes(), func(r route) bool {
		return r.pattern == pattern && r.access == students
	})
	return cmp.Or(r.URL.Query().Get("as"), asker), isForStudents && got.Code == http.StatusOK
}

// contentOf returns a reply's headers and body, with each zip unpacked.
func contentOf(got reply) string {
	var unpack func(data string) string
	unpack = func(data string) string {
		if !strings.HasPrefix(data, "PK\x03\x04") {
			return html.UnescapeString(data)
		}
		text := ""
		for name, file := range unzip([]byte(data)) {
			text += name + "\n" + unpack(file) + "\n"
		}
		return text
	}
	return fmt.Sprintln(got.Header()) + unpack(got.Body.String())
}

// faultsIn lists the markers that a reply gives away, and says if a user's text has become markup.
func (s *plantedSite) faultsIn(asker string, r *http.Request, got reply) (faults []string) {
	isPage := strings.HasPrefix(got.Header().Get("Content-Type"), "text/html")
	if isPage && (strings.Contains(got.Body.String(), "<i onclick") || strings.Contains(got.Body.String(), `"x('y')"`)) {
		faults = append(faults, "markup")
	}
	content := contentOf(got)
	viewer, isLimited := s.viewerOf(asker, r, got)
	if !isLimited {
		s.staffSaw.WriteString(content)
		return faults
	}
	// A refusal may repeat the address that was asked for.
	content = strings.NewReplacer(site.LoginPath(r.URL.RequestURI()), "", `no assignment "hw2"`, "",
		`no assignment \"hw2\"`, "").Replace(content)
	for _, marker := range s.forbiddenTo(viewer) {
		if strings.Contains(content, marker) {
			faults = append(faults, marker)
		}
	}
	return faults
}

// crawl sends every row of the permissions as everyone, with each of Alice's receipts. It leaves out the changes
// that only the staff may make, which [TestEveryRouteAdmitsWhomItShould] sends, and all changes if onlyReads.
func (s *plantedSite) crawl(stage string, onlyReads bool) {
	phase := 0
	if !s.State().Released(s.hw1()).IsZero() {
		phase = 1
	}
	for _, p := range permissions() {
		receipts := s.receipts[alice]
		if !strings.Contains(p.line, "RECEIPT") {
			receipts = receipts[len(receipts)-1:]
		}
		for i, asker := range askers {
			want := p.want[phase][i]
			isStaff := asker == tara || asker == prof
			if !strings.HasPrefix(p.line, "GET") && (onlyReads || isStaff) {
				continue
			}
			for _, receipt := range receipts {
				s.ask(asker, p, receipt, want, func(_ *testSite, got reply) {
					if faults := s.faultsIn(asker, s.requestFor(asker, p, receipt), got); len(faults) > 0 {
						s.t.Errorf("%s as %q %s has %q:\n%s", p.line, asker, stage, faults, contentOf(got))
					}
					if got.Code >= http.StatusInternalServerError {
						s.t.Errorf("%s as %q %s failed", p.line, asker, stage)
					}
				})
			}
		}
	}
}

// [TestEveryRouteAdmitsWhomItShould] makes sure that each route has a row.
func TestNoRouteGivesAwayAStudentOrAHiddenTest(t *testing.T) {
	t.Parallel()
	s := plant(t)
	s.crawl("before the release", false)
	check(t, s.Release(s.as(prof), s.hw1()))
	s.crawl("after the release", false)

	// A sample takes the name under which the stored reports have a hidden test, and a hidden test that of the sample.
	s.change(
		replacement{"problems.yaml", "sample-1, sample: true, input: 1 2, answer: 3",
			"sample-1, input: 73100006 0, answer: 73100006"},
		replacement{"problems.yaml", "reused name, input: 73100001 73100002, answer: 146200003",
			"reused name, sample: true, input: 5 5, answer: 10"},
	)
	s.crawl("after the tests changed", true)
	check(t, s.Regrade(t.Context(), s.as(prof), "hw1", false))
	s.settle()
	s.crawl("during a regrade", true)
	check(t, s.DecideRegrade(t.Context(), s.as(prof), s.hw1(), s.State().OpenRegrade(s.hw1()), store.Applied))
	s.crawl("after a regrade", true)

	// A marker that nobody ever gets would prove nothing.
	for _, marker := range []string{
		"HIDDEN", "1462000", "UNOPENED", "password-of-", s.receipts[alice][0], ">7.13 ", `"7.13"`,
		"name-of-alice", "source-of-alice", "file-of-alice", "verdict-of-alice", "comment-of-alice", "bonus-of-alice",
		"advice-of-alice", "question-of-alice", "answer-of-alice", "ValueError: 73100005",
	} {
		if !strings.Contains(s.staffSaw.String(), marker) {
			t.Errorf("the staff never saw %q", marker)
		}
	}
	t.Run("a leak is found", func(t *testing.T) { s.checkLeaksAreFound(t) })
}

// checkLeaksAreFound adds routes that give something away, each in another way.
func (s *plantedSite) checkLeaksAreFound(t *testing.T) {
	receipt := s.receipts[alice][1]
	asStaff := must(s.Result(t.Context(), s.as(prof), receipt))
	sent := must(s.SentFiles(t.Context(), s.as(prof), receipt))
	page := func(text template.HTML) func(site.Exchange) error {
		return func(x site.Exchange) error {
			x.Send(site.HTMLText, []byte(text))
			return nil
		}
	}
	results := pages.Results(asStaff.Class.Problems[1], asStaff.Student.Work[1], pages.ResultsOptions{ForStaff: true})
	for i, leak := range []struct {
		fault string
		send  func(site.Exchange) error
	}{
		{"HIDDEN", page(results)},
		{"7310000", func(x site.Exchange) error { return site.WriteJSON(x, http.StatusOK, asStaff.Student) }},
		{">7.13 ", page(pages.Mark(asStaff.Class, asStaff.Student, pages.MarkOptions{}))},
		{"markup", page(template.HTML(secretOf(bob, "name")))},
		{receipt, func(x site.Exchange) error { return x.Redirect(handInPath(receipt)) }},
		{alice, func(x site.Exchange) error {
			return x.SendZip("outer.zip", []problems.File{file("inner.zip", string(must(core.Zip(sent[:1]))))})
		}},
	} {
		line := "GET /leaks/" + strconv.Itoa(i)
		s.server.Handle(line, func(x site.Exchange) { check(t, leak.send(x)) })
		r := s.request(bob, line, none)
		if faults := s.faultsIn(bob, r, s.serve(r)); !slices.Contains(faults, leak.fault) {
			t.Errorf("the leak of %q was not found, only %q", leak.fault, faults)
		}
	}
}

func TestPostsFromOtherSitesAreRefused(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	before := s.State()
	for _, p := range permissions() {
		for _, asker := range []string{alice, prof} {
			if r := s.requestFor(asker, p, "any"); r.Method == http.MethodPost {
				r.Header.Set("Origin", "http://other.test")
				s.expect(s.serve(r), http.StatusForbidden, "came from another site")
			}
		}
	}
	if s.State() != before {
		t.Error("a post from another site changed the course")
	}
}
