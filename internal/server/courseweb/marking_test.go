package courseweb

import (
	"html"
	"net/url"
	"regexp"
	"strings"
	"testing"

	"github.com/onlinejudge/onlinejudge/internal/server/store"
)

const hw1Overview = "/staff/assignments/hw1"

func markingOf(student string) string { return hw1Overview + "/students/" + student }

// markerForm is the form of a marking page, as a browser would hold it.
type markerForm struct {
	s               *testSite
	marker, student string
	page            string
	values          url.Values
}

var markerFields = regexp.MustCompile(`(?s)<input [^>]*?name="([^"]+)" value="([^"]*)"|` +
	`<textarea name="([^"]+)"[^>]*>(.*?)</textarea>|<select name="([^"]+)">\s*<option value="([^"]+)"`)

func (s *testSite) openMarking(marker, student string) *markerForm {
	s.t.Helper()
	f := &markerForm{s: s, marker: marker, student: student}
	f.read(s.expect(s.get(marker, markingOf(student)), 200))
	return f
}

func (f *markerForm) read(page string) {
	f.page = page
	f.values = url.Values{}
	lineEnds := strings.NewReplacer("\r\n", "\r\n", "\n", "\r\n")
	for _, m := range markerFields.FindAllStringSubmatch(page, -1) {
		f.values.Set(m[1]+m[3]+m[5], lineEnds.Replace(html.UnescapeString(m[2]+m[4]+m[6])))
	}
}

// send types into fields and presses a button. It holds the next page afterwards, and returns its address.
func (f *markerForm) send(typed string, status int, parts ...string) string {
	f.s.t.Helper()
	for name, values := range must(url.ParseQuery(typed)) {
		f.values[name] = values
	}
	got := f.s.post(f.marker, markingOf(f.student), form(f.values.Encode()))
	location := got.Header().Get("Location")
	if status == 200 {
		got = f.s.follow(f.marker, got)
	}
	f.read(f.s.expect(got, status, parts...))
	return location
}

// button returns the value of the page's first button with that name.
func (f *markerForm) button(name string) string {
	return field(name, regexp.MustCompile(`<button name="` + name + `" value="([^"]*)"`).FindStringSubmatch(f.page)[1])
}

func (s *testSite) markingGiven(student string) store.Marking {
	return s.State().Entry(s.hw1(), student).Marking
}

func newMarkingSite(t *testing.T) *testSite {
	t.Parallel()
	s := newSite(t)
	s.handIn(alice, file("sum.py", wrongSum))
	s.handIn(carol, file("sum.py", wrongSum))
	return s
}

func TestTwoMarkersNeverOverwriteEachOther(t *testing.T) {
	s := newMarkingSite(t)
	first, second := s.openMarking(tara, alice), s.openMarking(prof, alice)
	if !strings.Contains(second.page, "Also open for: <b>tara</b>") {
		t.Error("the second marker is not told of the first")
	}
	s.expect(s.follow(prof, s.get(prof, hw1Overview+"/next")), 200, "<h1>Carol Chen</h1>")

	first.send("mark.style=7&action=save", 200, "47 / 100")
	second.send("comment=Two%0D%0Alines&action=save", 200, `name="mark.style" value="7"`)
	second.send("mark.style=8&action=save", 200)
	first.send("mark.style=5&text=Unsent&action=unmarked", 409,
		"somebody else: <b>8</b>", `name="mark.style" value="5"`, ">Unsent</textarea>", ">Two\nlines</textarea>")
	if given := s.markingGiven(alice); given.Rubric["style"] != 8 || len(given.Comments) != 0 {
		t.Errorf("a refused form changed %+v", given)
	}
	first.send("action=next", 409, "somebody else: <b>8</b>", `name="mark.style" value="5"`)
	first.send("action=save", 200)
	if given := s.markingGiven(alice); given.Rubric["style"] != 5 || given.Comment != "Two\nlines" {
		t.Errorf("saving again gave %+v", given)
	}

	first, second = s.openMarking(prof, alice), s.openMarking(prof, alice)
	first.send("points.=2&reason.=Neat", 200, "47 / 100", "added 2 to the total: Neat")
	second.send("points.=-3&reason.=Messy", 409, "somebody else: <b>2</b>", `value="Messy"`)
	second.send("action=save", 200, "42 / 100")

	first.send("mark.style=1&action=save", 200)
	second.send("mark.style=2&comment=Mine", 409)
	second.send("keep=mark.style", 200, `name="mark.style" value="1"`, ">Mine</textarea>")
}

func TestEveryButtonKeepsWhatWasTyped(t *testing.T) {
	s := newMarkingSite(t)
	f := s.openMarking(prof, alice)
	f.send("mark.style=11&text=Why+abs?&line=2&action=comment", 400, "above the maximum", `value="11"`, "Why abs?")
	f.send("mark.style=7,5&line=3&action=comment", 400, "a line from 1 to 2", `value="7.5"`, "Why abs?")
	s.expectNone(f.page, "somebody else")
	if to := f.send("line=2&action=comment", 200, "Why abs?"); !strings.HasSuffix(to, "#program-0-f0-L2") {
		t.Errorf("the comment leads to %s", to)
	}
	f.send("reason.sum=Close", 400, "a reason and no points", `value="Close"`)
	f.send("points.sum=50&comment=Good&action=next", 200, "<h1>Bob Brandt</h1>", "57.5 / 100")
	s.openMarking(tara, alice).send("action=previous", 200, "<h1>Carol Chen</h1>")
	if given := s.markingGiven(alice); given.Comment != "Good" || len(given.Comments) != 1 {
		t.Errorf("got %+v", given)
	}
}

func TestACommentIsReusedAndEditedHereOrEverywhere(t *testing.T) {
	s := newMarkingSite(t)
	first := s.openMarking(tara, alice)
	first.send("text=Rare&action=comment", 200)
	first.send("text=No+abs&line=2&action=comment", 200)
	second := s.openMarking(tara, carol)
	second.send("text=abs&line=2&reuse=2", 200, "used 2 times")
	if second.button("reuse") != "&reuse=2" {
		t.Error("the most used comment is not the first of the bank")
	}
	second.send(second.button("edit"), 200, "Change it in all 2 places")
	second.send("edited=Drop+abs&action=everywhere", 200)
	s.expect(s.get(tara, markingOf(alice)), 200, `<p class="prose">Drop abs</p>`)
	second.send(second.button("edit"), 200)
	second.send("edited=Only+Carol&action=here", 200, `<p class="prose">Only Carol</p>`)
	s.expectNone(s.expect(s.get(tara, markingOf(alice)), 200, `<p class="prose">Drop abs</p>`), `<p class="prose">Only`)

	other := s.openMarking(prof, carol)
	second.send(second.button("edit"), 200)
	other.send(other.button("remove"), 200)
	second.send("edited=Too+late&action=here", 409, `name="text" rows="2">Too late`)
	if given := s.markingGiven(carol); len(given.Comments) != 0 {
		t.Errorf("got %+v", given)
	}
}

func TestMarksOnAnEarlierAttemptAreCheckedAgain(t *testing.T) {
	s := newMarkingSite(t)
	f := s.openMarking(prof, alice)
	s.handIn(alice, file("sum.py", rightSum))
	f.send("mark.style=4&action=save", 200, "This attempt does not count", "abs")
	s.expectNone(s.expect(s.get(tara, hw1Overview+"?show=earlier"), 200, "Alice"), "Carol")
	f = s.openMarking(prof, alice)
	f.send("text=Better&action=comment", 200, "Marks were given by hand")
	f.send("action=save", 200, "64 / 100")
	s.expectNone(f.page, "Marks were given by hand")
	f.send(f.button("choose"), 200, "44 / 100", "Attempt 1 of 2")
	s.expect(s.get(tara, markingOf(carol)+"?attempt="+f.values.Get("attempt")), 404)
}

func TestTheMarkerSeesAllOfAHiddenTest(t *testing.T) {
	t.Parallel()
	s := newSite(t, replacement{"problems.yaml", "hint: Numbers may be negative.", "args: [--HIDDEN-flag]"})
	s.handIn(alice, file("sum.py", wrongSum))
	s.expect(s.get(tara, markingOf(alice)), 200, "--HIDDEN-flag", "-73100003 -73100004", "hidden test 2")
}
