package pages

import (
	"html/template"
	"slices"
	"strings"
	"testing"

	"github.com/onlinejudge/onlinejudge/internal/course/marks"
	"github.com/onlinejudge/onlinejudge/internal/course/similar"
	"github.com/onlinejudge/onlinejudge/problems"
)

func TestOnlyTheStaffsResultsShowHiddenTests(t *testing.T) {
	class := classOf(2, ".W")
	problem, work := class.Problems[0], class.Students[0].Work[0]
	work.Report.Tests[1].Input = "SECRET"
	says(t, string(Results(problem, work, ResultsOptions{ForStaff: true})),
		"Sums 50 / 100", "case-1 ✗ Wrong answer it went wrong Input SECRET", "case-1 hidden test 1")
	public := string(Results(problem, work, ResultsOptions{Untitled: true}))
	says(t, public, "hidden test 1 ✗ Wrong answer")
	for _, unwanted := range []string{"SECRET", "case-1", "<h2", "sum +="} {
		if strings.Contains(public, unwanted) {
			t.Errorf("a student's results have %q", unwanted)
		}
	}
	work.Status, work.Points, work.Reason = marks.NeedsAttention, nil, "it needs numpy"
	says(t, string(Results(problem, work, ResultsOptions{ForStaff: true})), "it needs numpy", "SECRET")
}

func TestAClassHasFragmentsWithTheCallersLinks(t *testing.T) {
	class := classOf(2, ".W", ".W")
	pair := similar.Pair{Problem: "p", First: "id0", Second: "id1", Share: 1}
	links := Links{
		Student: func(s marks.Student) string { return "/s/" + s.ID },
		Pair:    func(p similar.Pair) string { return "/pair/" + p.Second },
	}
	all, err := Pairs(class, []similar.Pair{pair}, links)
	if err != nil || !strings.Contains(string(all), `href="/pair/id1"`) {
		t.Errorf("%v: %.900s", err, all)
	}
	one, err := Pair(class, pair, links)
	if err != nil || !strings.Contains(string(one), `href="/s/id1"`) {
		t.Errorf("%v: %.900s", err, one)
	}
	says(t, string(Distribution(class)+HardTests(class)+Faults(class, Groups(class)[0])),
		"Median 50", "case-1 hidden test 1 2 of 2", "Wrong answer on case-1")
	says(t, string(Mark(class, class.Students[0], MarkOptions{})), "Your mark 50 / 100")
}

func TestNoCommentIsLeftOut(t *testing.T) {
	files := []problems.File{{Name: "a.py", Data: []byte("one\ntwo\n")}}
	page := string(Source("p", files, []Comment{
		{File: "a.py", Line: 1, Text: "<b>first", Extra: template.HTML("<i>extra</i>")},
		{File: "a.py", Line: 9, Text: "past the end"},
		{Text: "on all"},
	}))
	says(t, page, "on all a.py, line 9 past the end a.py one <b>first extra two")
	if !strings.Contains(page, `id="`+LineID("p", 0, 2)+`"`) {
		t.Errorf("line 2 has no id: %s", page)
	}
}

func TestGroupsShareACauseAndKeepTheirKeys(t *testing.T) {
	class := classOf(2, "CE", "CE", "CE", "CE", "CE", ".W", "..", "..", "attention", "attention")
	for i, cause := range []string{"expected ;", "no n", "expected ;", "no n", "no n"} {
		class.Students[i].Work[0].Cause = cause
	}
	groups := Groups(class)
	if len(groups) != 2 || len(groups[0].Members) != 3 || groups[0].Cause != "no n" || groups[1].Members[1].ID != "id2" {
		t.Fatalf("got %+v", groups)
	}
	class.Students = slices.Delete(class.Students, 0, 2)
	if after := Groups(class); len(after) != 1 || after[0].Key != groups[0].Key || after[0].Key == groups[1].Key {
		t.Errorf("got %+v, after %+v", after, groups)
	}
}
