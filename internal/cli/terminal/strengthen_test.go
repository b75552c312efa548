package terminal

import (
	"strings"
	"testing"

	"github.com/onlinejudge/onlinejudge/internal/authoring/strengthen"
	"github.com/onlinejudge/onlinejudge/internal/authoring/strengthen/mutate"
)

func TestAStrengthenReportEscapesItsTextAndOwnsUpToBeingCutShort(t *testing.T) {
	const hostile = "x\x1b[2J"
	suspect := strengthen.Candidate{Path: hostile, Change: &mutate.Change{Line: 3, Before: hostile + " < 1", After: hostile + " <= 1"}}
	text := Style{}.Strengthen(strengthen.Result{
		Tally:     strengthen.Tally{Mutants: 2, KilledByNewTests: 1, Survived: 1, NotReached: 7, Undecided: 1},
		Searched:  true,
		Solutions: []strengthen.Solution{{Path: hostile}},
		Tests:     []strengthen.Test{{Saved: hostile}},
		Findings:  []strengthen.Finding{{Input: hostile, Answer: hostile, Gaps: []strengthen.Gap{{Candidate: suspect, Message: hostile}}}},
		Survivors: []strengthen.Survivor{{Candidate: suspect}, {Candidate: strengthen.Candidate{Path: hostile + "2"}}},
		Errors:    []strengthen.Error{{Candidate: suspect, Message: hostile}},
	}, hostile)
	if strings.Contains(text, "\x1b") || !strings.Contains(text, "2 of 10 mutants") || !strings.Contains(text, "not reached") {
		t.Errorf("got:\n%q", text)
	}
}
