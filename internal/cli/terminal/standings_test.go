package terminal

import (
	"strings"
	"testing"

	"github.com/onlinejudge/onlinejudge/internal/server/board"
)

func TestAGuestHasNoRank(t *testing.T) {
	b := board.Compute(board.Log{Teams: []board.Team{{ID: "a", Name: "Ants", Guest: true}, {ID: "b", Name: "Bees"}}})
	got := strings.Join(strings.Fields(Style{}.Standings(b)), " ")
	if want := "– │ Ants │ 0 │ 0 1 │ Bees │ 0 │ 0"; !strings.HasSuffix(got, want) {
		t.Errorf("got %q, want it to end with %q", got, want)
	}
}
