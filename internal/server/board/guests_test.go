package board

import (
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"
)

func TestGuestsChangeNothingForOthers(t *testing.T) {
	for seed := range uint64(300) {
		random := rand.New(rand.NewPCG(seed, 0))
		log := logOf(t, seed%2 == 0)
		log.Teams[1].Guest = true // Its name is first among tied teams, and the other guest's is between them.
		log.Teams = append(log.Teams, Team{ID: "pink", Name: "Pink", Guest: true})
		for range random.IntN(12) {
			log.Attempts = append(log.Attempts, Attempt{
				Team: log.Teams[random.IntN(4)].ID, Problem: log.Problems[random.IntN(2)].ID,
				At:      time.Duration(random.IntN(3)) * time.Minute,
				Outcome: Outcome(random.IntN(4)), Score: float64(50 * random.IntN(3)),
			})
		}
		got := slices.DeleteFunc(Compute(log).Rows, func(row Row) bool {
			if row.Team.Guest && (row.Rank != 0 || row.Cells[0].First || row.Cells[1].First) {
				t.Fatalf("seed %d: a guest has the row %+v", seed, row)
			}
			return row.Team.Guest
		})
		log.Teams = slices.DeleteFunc(log.Teams, func(team Team) bool { return team.Guest })
		if want := Compute(log).Rows; !reflect.DeepEqual(got, want) {
			t.Fatalf("seed %d:\n got %+v\nwant %+v", seed, got, want)
		}
	}
}

func TestAGuestIsShownInItsPlaceAndRevealed(t *testing.T) {
	log := logOf(t, false, "red A 2m AC", "blue A 3m AC", "blue B 9m ?")
	log.Teams[1].Guest = true
	b := Compute(log)
	if got, want := ranking(b), "1 red 1/2, 0 blue 1/3, 2 green 0/0"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
	if cell, _ := b.NextToReveal(); cell != (CellID{"blue", "B"}) {
		t.Errorf("the reveal starts at %v", cell)
	}
	var text strings.Builder
	if err := b.WriteCSV(&text); err != nil {
		t.Fatal(err)
	}
	if err := b.WritePage(&text, "Cup", ""); err != nil {
		t.Fatal(err)
	}
	for _, want := range []string{"\n,blue,Blue,1,3,", `"blue"><td class="rank">–<`, "guest, not ranked"} {
		if !strings.Contains(text.String(), want) {
			t.Errorf("the CSV and the page lack %q:\n%s", want, &text)
		}
	}
}
