package board

import (
	"fmt"
	"math/rand/v2"
	"reflect"
	"strings"
	"testing"
	"time"
)

// logOf reads attempts such as "red A 10m30s AC", or with a score "red A 10m WA 40".
func logOf(t *testing.T, scored bool, attempts ...string) Log {
	t.Helper()
	log := Log{
		Rules:    Rules{Scored: scored, Penalty: 20, Duration: 5 * time.Hour},
		Teams:    []Team{{ID: "red", Name: "Red"}, {ID: "blue", Name: "Blue"}, {ID: "green", Name: "Green"}},
		Problems: []Problem{{ID: "A", Label: "A", MaxScore: 100}, {ID: "B", Label: "B", MaxScore: 100}},
	}
	for _, text := range attempts {
		var attempt Attempt
		var at, verdict string
		_, err := fmt.Sscan(text+" 0", &attempt.Team, &attempt.Problem, &at, &verdict, &attempt.Score)
		if err == nil {
			attempt.At, err = time.ParseDuration(at)
		}
		if err != nil {
			t.Fatal(err)
		}
		attempt.Outcome = map[string]Outcome{"?": Pending, "AC": Accepted, "WA": Rejected, "CE": Excused}[verdict]
		log.Attempts = append(log.Attempts, attempt)
	}
	return log
}

// ranking gives each row as rank, team, and either solved/minutes or the score.
func ranking(b Board) string {
	var rows []string
	for _, row := range b.Rows {
		result := fmt.Sprintf("%d/%d", row.Solved, row.Minutes)
		if b.Scored {
			result = fmt.Sprint(row.Score)
		}
		rows = append(rows, fmt.Sprint(row.Rank, " ", row.Team.ID, " ", result))
	}
	return strings.Join(rows, ", ")
}

func TestRanking(t *testing.T) {
	for _, c := range []struct {
		name     string
		scored   bool
		attempts []string
		want     string
	}{
		{"no attempts share the first rank", false, nil, "1 blue 0/0, 1 green 0/0, 1 red 0/0"},
		{"solves come before time", false, []string{"red A 200m AC", "red B 200m AC", "blue A 1m AC"}, "1 red 2/400, 2 blue 1/1, 3 green 0/0"},
		{"only a solve pays for rejections", false, []string{"red A 1m WA", "red A 2m WA", "red A 3m AC", "red B 4m WA"}, "1 red 1/43, 2 blue 0/0, 2 green 0/0"},
		{"compile errors and pending attempts are free", false, []string{"red A 1m CE", "red A 2m ?", "red A 3m AC"}, "1 red 1/3, 2 blue 0/0, 2 green 0/0"},
		{"nothing counts after a solve", false, []string{"red A 3m AC", "red A 4m WA", "red A 5m AC"}, "1 red 1/3, 2 blue 0/0, 2 green 0/0"},
		{"minutes are floored for each problem", false, []string{"red A 1m59.999s AC", "red B 1m59.999s AC"}, "1 red 2/2, 2 blue 0/0, 2 green 0/0"},
		{"the earlier last solve wins", false, []string{"blue A 10m AC", "blue B 50m AC", "red A 20m AC", "red B 40m AC"}, "1 red 2/60, 2 blue 2/60, 3 green 0/0"},
		{"seconds break no tie", false, []string{"red A 10m1s AC", "blue A 10m59s AC", "green A 11m AC"}, "1 blue 1/10, 1 red 1/10, 3 green 1/11"},
		{"equal times go by id", false, []string{"red A 5m WA", "red A 5m AC", "blue A 5m AC", "blue A 5m WA"}, "1 blue 1/5, 2 red 1/25, 3 green 0/0"},
		{"the start counts and the end does not", false, []string{"red A 0s AC", "blue A -1ms AC", "green A 5h AC", "green B 4h59m59.999s AC"}, "1 red 1/0, 2 green 1/299, 3 blue 0/0"},
		{"unknown teams and problems are left out", false, []string{"pink A 1m AC", "red Z 1m AC"}, "1 blue 0/0, 1 green 0/0, 1 red 0/0"},
		{"the best score of each problem is added", true, []string{"red A 1m WA 40", "red A 2m WA 10", "red B 3m AC 100", "blue A 1m AC 100"}, "1 red 140, 2 blue 100, 3 green 0"},
		{"the earlier last gain wins", true, []string{"red A 1m WA 40", "red A 9m WA 40", "blue A 2m WA 40", "green A 2m WA 40"}, "1 red 40, 2 blue 40, 2 green 40"},
		{"rounding breaks no tie", true, []string{"red A 1m WA 0.1", "red B 1m WA 0.2", "blue A 1m WA 0.3"}, "1 blue 0.3, 1 red 0.3, 3 green 0"},
		{"an accepted part can be bettered", true, []string{"red A 1m AC 30", "red A 2m AC 100", "blue A 1m ? 100"}, "1 red 100, 2 blue 0, 2 green 0"},
	} {
		if got := ranking(Compute(logOf(t, c.scored, c.attempts...))); got != c.want {
			t.Errorf("%s:\n got %s\nwant %s", c.name, got, c.want)
		}
	}
}

func TestFirstSolves(t *testing.T) {
	for _, c := range []struct {
		name     string
		scored   bool
		attempts []string
		want     string
	}{
		{"one for each problem", false, []string{"red A 1m AC", "blue A 1m1s AC", "blue B 9m AC"}, "blue B, red A"},
		{"none while an earlier attempt is pending", false, []string{"red A 1m ?", "blue A 2m AC"}, ""},
		{"once that is rejected", false, []string{"red A 1m WA", "blue A 2m AC"}, "blue A"},
		{"a later pending attempt is no threat", false, []string{"blue A 2m AC", "red A 3m ?"}, "blue A"},
		{"by time, not by id", false, []string{"blue A 2m AC", "red A 1m AC"}, "red A"},
		{"shared at the same moment", false, []string{"red A 1m AC", "blue A 1m AC"}, "blue A, red A"},
		{"not for a team off the board", false, []string{"pink A 1m AC", "red A 2m AC"}, "red A"},
		{"only for full marks", true, []string{"red A 1m AC 99", "blue A 2m AC 99.99999999"}, "blue A"},
	} {
		var firsts []string
		b := Compute(logOf(t, c.scored, c.attempts...))
		for _, row := range b.Rows {
			for i, cell := range row.Cells {
				if cell.First {
					firsts = append(firsts, row.Team.ID+" "+b.Problems[i].ID)
				}
			}
		}
		if got := strings.Join(firsts, ", "); got != c.want {
			t.Errorf("%s: got %q, want %q", c.name, got, c.want)
		}
	}
}

func TestTheOrderOfTheLogDoesNotMatter(t *testing.T) {
	for seed := range uint64(200) {
		random, log := rand.New(rand.NewPCG(seed, 0)), logOf(t, seed%2 == 0)
		for _, second := range random.Perm(300)[:random.IntN(30)] {
			log.Attempts = append(log.Attempts, Attempt{
				Team: log.Teams[random.IntN(3)].ID, Problem: log.Problems[random.IntN(2)].ID,
				At: time.Duration(second) * time.Second, Outcome: Outcome(random.IntN(4)), Score: float64(25 * random.IntN(5)),
			})
		}
		want := Compute(log)
		random.Shuffle(len(log.Attempts), reflect.Swapper(log.Attempts))
		random.Shuffle(len(log.Teams), reflect.Swapper(log.Teams))
		if got := Compute(log); !reflect.DeepEqual(got, want) {
			t.Fatalf("seed %d:\n got %+v\nwant %+v", seed, got, want)
		}
	}
}

func TestTiedTeamsAreListedAsInADictionary(t *testing.T) {
	b := Compute(Log{Teams: []Team{{ID: "z", Name: "Zebra"}, {ID: "e", Name: "Éclair"}, {ID: "f", Name: "Fox"}, {ID: "a", Name: "apple"}}})
	if got, want := ranking(b), "1 a 0/0, 1 e 0/0, 1 f 0/0, 1 z 0/0"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestTheRevealStartsAtTheBottomLeft(t *testing.T) {
	b := Compute(logOf(t, false, "red A 1m AC", "red B 9m ?", "blue B 8m ?", "blue A 9m ?"))
	if spot, found := b.NextToReveal(); spot != (CellID{"blue", "A"}) || !found {
		t.Errorf("got %v, %v", spot, found)
	}
	if spot, found := Compute(logOf(t, false, "red A 1m AC", "red A 9m ?")).NextToReveal(); found {
		t.Errorf("got %v, which was solved before", spot)
	}
}

func TestCSVKeepsNamesWholeAndAsText(t *testing.T) {
	for scored, want := range map[bool]string{
		false: "\ufeffrank,team_id,name,num_solved,total_time,A_judged,A_pending,A_minute,B_judged,B_pending,B_minute\n" +
			`1,007,"Müller, ""M""",1,22,2,0,2,0,1,` + "\n2,blue,'=1+1,0,0,0,0,,1,0,\n",
		true: "\ufeffrank,team_id,name,score,A_judged,A_pending,A_score,B_judged,B_pending,B_score\n" +
			`1,007,"Müller, ""M""",100,2,0,100,0,1,0` + "\n2,blue,'=1+1,12.5,0,0,0,1,0,12.5\n",
	} {
		log := logOf(t, scored, "007 A 1m WA", "007 A 2m AC 100", "007 B 3m ?", "blue B 4m WA 12.5")
		log.Teams = []Team{{ID: "007", Name: `Müller, "M"`}, {ID: "blue", Name: "=1+1"}}
		var got strings.Builder
		if err := Compute(log).WriteCSV(&got); err != nil || got.String() != want {
			t.Errorf("got %v and\n%s\nwant\n%s", err, &got, want)
		}
	}
}

func TestAPageKeepsTextAsTextAndTellsResultsBySigns(t *testing.T) {
	const markup = `"><i>`
	log := logOf(t, false, "red A 7m AC", "blue A 8m WA", "blue A 9m AC", "red B 9m WA", "blue B 9m ?")
	log.Teams[2], log.Problems[0].Label, log.Problems[0].Name = Team{ID: markup, Name: markup, Label: markup, Organization: markup, Groups: markup}, markup, markup
	log.Problems[0].Color, log.Problems[1].Color = Color{RGB: markup}, Color{Name: markup}
	var page strings.Builder
	if err := Compute(log).WritePage(&page, markup, markup); err != nil || strings.Contains(page.String(), "<i>") {
		t.Fatalf("got %v and\n%s", err, &page)
	}
	for _, want := range []string{"&#34;&gt;&lt;i&gt;", "★ 7<small>1 try", "✓ 9<small>2 tries", "✗<small>1 try", "? <small>0 + 1"} {
		if !strings.Contains(page.String(), want) {
			t.Errorf("the page lacks %q:\n%s", want, &page)
		}
	}
}
