package assignment

import (
	"slices"
	"strings"
	"testing"
	"time"
)

func berlin(t *testing.T) *time.Location {
	t.Helper()
	zone, err := time.LoadLocation("Europe/Berlin")
	if err != nil {
		t.Fatal(err)
	}
	return zone
}

func TestLatenessFollowsTheClocksOfTheCoursesZone(t *testing.T) {
	zone := berlin(t)
	for _, c := range []struct {
		deadline, sent string
		steps          int
	}{
		{"2027-03-01 23:59", "2027-03-01T22:59:59.999Z", 0},
		{"2027-03-01 23:59", "2027-03-01T23:00:00Z", 1},
		{"2027-03-01T23:59Z", "2027-03-01T23:59:59Z", 0},
		{"2027-03-01T23:59Z", "2027-03-02T00:00:00Z", 1},
		{"2027-07-01 23:59", "2027-07-01T22:00:00Z", 1},
		// The hour from 02:00 comes twice, and the second time counts.
		{"2027-10-31 02:30", "2027-10-31T00:45:00Z", 0},
		{"2027-10-31 02:30", "2027-10-31T01:31:00Z", 1},
		{"2027-10-31 01:59", "2027-10-31T00:00:00Z", 1},
		// 31 October has 25 hours, and is still one day late.
		{"2027-10-30 23:59", "2027-10-31T22:59:00Z", 1},
		{"2027-10-30 23:59", "2027-10-31T23:00:00Z", 2},
	} {
		a, err := assignmentOf(t, "late_penalty: {percent: 10, per: 24h}\ndeadline: "+c.deadline)
		if err != nil {
			t.Fatal(err)
		}
		a.InZone(zone)
		sent, _ := time.Parse(time.RFC3339, c.sent)
		if got := a.LateSteps(Arrival{Submitted: WallClock(sent, zone)}); got != c.steps {
			t.Errorf("due %s, sent %s: %d steps, want %d", c.deadline, c.sent, got, c.steps)
		}
		if end := Moment(a.DeadlineOf(""), zone); sent.Truncate(time.Second).After(end) != (c.steps > 0) {
			t.Errorf("due %s, sent %s: the deadline is shown as %s", c.deadline, c.sent, end)
		}
	}
}

func TestARulingWinsOverTheFileAndLeavesItAlone(t *testing.T) {
	a, err := assignmentOf(t, "deadline: 2027-03-01\ncloses: 2027-03-03\nextensions: {ann: 24h, bob: 24h}")
	if err != nil {
		t.Fatal(err)
	}
	until, err := a.ParseExtension("96h", time.UTC)
	if err != nil {
		t.Fatal(err)
	}
	ruled := a.With(Rulings{Extensions: map[string]time.Time{"ann": until}})
	var got []string
	for _, at := range []time.Time{
		ruled.DeadlineOf("ann"), ruled.ClosingOf("ann"), ruled.DeadlineOf("bob"), ruled.ClosingOf("bob"), a.DeadlineOf("ann"),
	} {
		got = append(got, at.Format("2 15:04:05"))
	}
	if want := []string{"5 23:59:59", "5 23:59:59", "2 23:59:59", "3 23:59:59", "2 23:59:59"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestABadScheduleIsRefusedWithItsLine(t *testing.T) {
	for text, want := range map[string]string{
		"counts: first": `a.yaml:1:9: "counts" is last or best`,
		"attempts: 0":   `a.yaml:1:11: "attempts" is at least 1`,
		"deadline: 2027-03-01\nopens: 2027-03-02":  "a.yaml:2:8: the assignment would open after",
		"deadline: 2027-03-02\ncloses: 2027-03-01": `a.yaml:2:9: "closes" is the end of late work`,
	} {
		a, err := assignmentOf(t, text)
		if err == nil {
			err = a.CheckTimes()
		}
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %s", text, err, want)
		}
	}
}
