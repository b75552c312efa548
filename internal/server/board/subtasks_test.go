package board

import (
	"math/rand/v2"
	"testing"
	"time"
)

// naiveScore is the olympiad rule for one team's attempts at one problem, of the maximum 100.
func naiveScore(attempts []Attempt) (score float64) {
	sum := 0.0
	for subtask := range 3 {
		best := 0.0
		for _, a := range attempts {
			if a.Outcome != Accepted && a.Outcome != Rejected {
				continue
			}
			score = max(score, a.Score)
			if a.Subtasks != nil {
				best = max(best, a.Subtasks[subtask])
			}
		}
		sum += best
	}
	return max(score, min(sum, 100))
}

func randomAttempt(random *rand.Rand, at time.Duration) Attempt {
	a := Attempt{Team: "red", Problem: "A", At: at, Outcome: Outcome(random.IntN(4))}
	// The subtasks are worth more than the problem, so that its maximum is put to the test.
	for _, points := range []float64{20, 30, 60} {
		score := min(points*float64(random.IntN(3))/2, 100-a.Score)
		a.Subtasks = append(a.Subtasks, score)
		a.Score += score
	}
	if random.IntN(5) == 0 {
		a.Subtasks = nil
	}
	return a
}

func TestTheBestOfEachSubtaskAgreesWithANaiveModel(t *testing.T) {
	gains := 0
	for seed := range uint64(1000) {
		random := rand.New(rand.NewPCG(seed, 0))
		log := logOf(t, true)
		log.Teams = log.Teams[:1]
		var want Cell
		for minute := range random.IntN(8) {
			log.Attempts = append(log.Attempts, randomAttempt(random, time.Duration(minute)*time.Minute))
			if score := naiveScore(log.Attempts); score > want.Score {
				want = Cell{Score: score, Minute: minute, Solved: score == 100}
			}
		}
		single := Compute(log).Rows[0].Score
		log.Rules.ScoreRule = BestSubtasks
		got := Compute(log).Rows[0].Cells[0]
		if got.Score != want.Score || got.Minute != want.Minute || got.Solved != want.Solved || got.Score < single {
			t.Fatalf("seed %d: got %+v, want %+v and at least %g", seed, got, want, single)
		}
		if got.Score > single {
			gains++
		}
	}
	if gains < 100 {
		t.Errorf("the two rules differ in only %d contests", gains)
	}
}
