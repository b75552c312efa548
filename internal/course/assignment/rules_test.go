package assignment

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/onlinejudge/onlinejudge/internal/course/marks"
)

func assignmentOf(t *testing.T, text string) (*Assignment, error) {
	t.Helper()
	path := filepath.Join(t.TempDir(), "a.yaml")
	if err := os.WriteFile(path, []byte(text), 0o644); err != nil {
		t.Fatal(err)
	}
	return Load(path)
}

func TestTheLatePenaltyFollowsWhatTheSiteStates(t *testing.T) {
	a, err := assignmentOf(t, `
deadline: 2027-03-01 23:59
late_penalty: {percent: 10, per: 24h, max: 25}
extensions: {longer: 24h, dated: 2027-03-05, "007": 1h}
adjustments:
  - {student: bonus, add: 5, comment: neat}
  - {student: floor, add: -500, comment: copied}
  - {student: by-hand, set: 50, comment: on paper}
`)
	if err != nil {
		t.Fatal(err)
	}
	for _, c := range []struct {
		id, submitted string
		markedLate    bool
		total         float64
	}{
		{"a", "2027-03-01 23:59:59", false, 80},
		{"a", "2027-03-02 00:00:00", false, 72},
		{"a", "2027-03-02 23:59:59", false, 72},
		{"a", "2027-03-03 00:00:00", false, 64},
		{"a", "2027-04-01 00:00:00", false, 60},
		{"a", "", true, 72},
		{"a", "", false, 80},
		{"007", "", true, 80},
		{"longer", "2027-03-02 23:00:00", false, 80},
		{"longer", "2027-03-03 00:00:00", false, 72},
		{"dated", "2027-03-05 23:59:59", false, 80},
		{"bonus", "", true, 77},
		{"floor", "", false, 0},
		{"by-hand", "", true, 45},
	} {
		submitted, _ := time.Parse(time.DateTime, c.submitted)
		student := marks.Student{ID: c.id, Work: []marks.Work{{Problem: "p", Status: marks.Graded, Points: new(80.0)}}}
		a.SetTotal(&student, a.LateSteps(Arrival{StudentID: c.id, Submitted: submitted, MarkedLate: c.markedLate}))
		if *student.Total != c.total {
			t.Errorf("%+v: the total is %g", c, *student.Total)
		}
	}
}

func TestADeadlineHasManySpellings(t *testing.T) {
	want := time.Date(2027, 3, 1, 23, 59, 59, 0, time.UTC)
	for _, text := range []string{
		"2027/03/01 23:59", "1 Mar 2027 23:59", "01.03.2027 23:59", "March 1, 2027 11:59 PM", "1 March 2027",
		"2027-03-01T23:59:59+09:00",
	} {
		a, err := assignmentOf(t, "deadline: "+text+"\nextensions:\n  ann: "+text)
		if err != nil || !a.DeadlineOf("").Equal(want) || !a.DeadlineOf("ann").Equal(want) {
			t.Errorf("%s: got %+v, %v", text, a, err)
		}
	}
}

func TestTheSitesOwnLatenessCountsWhereTheDeadlineCannot(t *testing.T) {
	const rules = "late_penalty: {percent: 10, per: 24h}\nextensions: {longer: 24h, dated: 2027-03-03}\n"
	sent := time.Date(2027, 3, 4, 2, 0, 0, 0, time.UTC)
	for _, c := range []struct {
		deadline string
		arrival  Arrival
		steps    int
	}{
		{"", Arrival{MarkedLate: true, LateBy: 50 * time.Hour}, 3},
		{"", Arrival{StudentID: "longer", MarkedLate: true, LateBy: 50 * time.Hour}, 2},
		{"", Arrival{StudentID: "dated", MarkedLate: true, LateBy: 50 * time.Hour}, 0},
		{"", Arrival{StudentID: "dated", Submitted: sent, MarkedLate: true, LateBy: 50 * time.Hour}, 1},
		{"deadline: 2027-03-04", Arrival{Submitted: sent, MarkedLate: true, LateBy: 50 * time.Hour}, 0},
		{"deadline: 2027-03-01", Arrival{Submitted: sent}, 3},
		{"deadline: 2027-03-01", Arrival{Submitted: sent, ExtendedOnSite: true}, 0},
		{"deadline: 2027-03-01", Arrival{Submitted: sent, ExtendedOnSite: true, MarkedLate: true, LateBy: time.Hour}, 1},
	} {
		a, err := assignmentOf(t, rules+c.deadline)
		if err != nil {
			t.Fatal(err)
		}
		if steps := a.LateSteps(c.arrival); steps != c.steps {
			t.Errorf("%+v: got %d steps", c, steps)
		}
	}
}

func TestOnlyAGradedStudentHasATotal(t *testing.T) {
	zero := marks.Work{Status: marks.Graded, Points: new(0.0)}
	missing, stuck := marks.Work{Status: marks.Missing}, marks.Work{Status: marks.NeedsAttention}
	for want, work := range map[marks.Status][]marks.Work{
		marks.Graded: {missing, zero}, marks.Missing: {missing, missing}, marks.NeedsAttention: {zero, stuck},
	} {
		student := marks.Student{Work: work}
		new(Assignment).SetTotal(&student, 0)
		if student.Status != want || (student.Total != nil) != (want == marks.Graded) {
			t.Errorf("got %s with total %v, want %s", student.Status, student.Total, want)
		}
	}
}

func TestASlipInTheAssignmentIsPlaced(t *testing.T) {
	for text, want := range map[string]string{
		"deadlne: 2027-03-01":                        `a.yaml:1:1: unknown key "deadlne" (did you mean "deadline"?)`,
		"deadline: 1 March":                          "a.yaml:1:11: \"1 March\" is not a time",
		"deadline: 01/03/2027 23:59":                 "ambiguous: write 2027-03-01 for 1 March, or 2027-01-03",
		"extensions: {a: 01/03/2027}":                "ambiguous",
		"extensions: {a: 2}":                         "is no extension",
		"late_penalty: {percent: 150}":               "from 0 to 100",
		"adjustments: [{student: a, comment: b}]":    `either "add"`,
		"problems: [{id: a, points: -1}]":            "negative",
		"problems: [{id: a, points: 1, groups: {}}]": "remove one",
		"version: 2":                                 "upgrade judge",
	} {
		if _, err := assignmentOf(t, text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", text, err, want)
		}
	}
}

func TestTheManualsAssignmentLoads(t *testing.T) {
	manual, err := os.ReadFile("../../../docs/grade.md")
	if err != nil {
		t.Fatal(err)
	}
	a, err := assignmentOf(t, regexp.MustCompile("(?s)```yaml\n(version.*?)```").FindStringSubmatch(string(manual))[1])
	if err != nil || len(a.Problems) != 3 {
		t.Fatalf("got %+v, %v", a, err)
	}
}

func TestLatenessTakesFromHandMarksAndABlankIsNoZero(t *testing.T) {
	a, err := assignmentOf(t, `
late_penalty: {percent: 10}
adjustments: [{student: ann, set: 70, comment: on paper}, {student: ann, add: 2, comment: neat}]
`)
	if err != nil {
		t.Fatal(err)
	}
	marked := func(points *float64) marks.Student {
		student := marks.Student{ID: "ann", Work: []marks.Work{{Status: marks.Missing}}, Rubric: []marks.HandMark{{Points: points}}}
		a.SetTotal(&student, 1)
		return student
	}
	if total := *marked(new(20.0)).Total; total != 83 {
		t.Errorf("the total is %g, want 90 less a tenth, plus 2", total)
	}
	if blank := marked(nil); blank.Total != nil || blank.Status != marks.Unmarked {
		t.Errorf("got %+v", blank)
	}
}
