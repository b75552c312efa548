package queue

import (
	"slices"
	"strings"
	"testing"
	"time"
)

func TestLanesTakeTurns(t *testing.T) {
	q, one := New(), func(string) int { return 1 }
	for i, team := range strings.Fields("red red red red blue blue green") {
		q.Add(&Task{Submission: i + 1, Team: team, Language: "c"})
	}
	for id := 11; id <= 13; id++ {
		q.Add(&Task{Submission: id, Team: "blue", Language: "c", Rejudge: 1})
	}
	var order []int
	for next := q.Next(time.Now(), one); next != nil; next = q.Next(time.Now(), one) {
		order = append(order, next.Submission)
		q.Finish(next, time.Time{})
	}
	if want := []int{1, 5, 7, 11, 2, 6, 12, 3, 13, 4}; !slices.Equal(order, want) {
		t.Errorf("got %v, want %v", order, want)
	}
}

func TestATaskThatCannotStartBlocksNoOther(t *testing.T) {
	q, now := New(), time.Now()
	capacity := func(language string) int { return map[string]int{"": 1, "c": 1}[language] }
	for i, language := range []string{"rust", "c", "c"} {
		q.Add(&Task{Submission: i + 1, Team: "red", Language: language})
	}
	take := func(at time.Time, want int, retry time.Time) {
		t.Helper()
		got := 0
		if next := q.Next(at, capacity); next != nil {
			got = next.Submission
			q.Finish(next, retry)
		}
		if got != want {
			t.Errorf("got submission %d, want %d", got, want)
		}
	}
	take(now, 2, now.Add(time.Second))
	take(now, 3, time.Time{})
	take(now, 0, time.Time{})
	take(now.Add(time.Second), 2, time.Time{})
}
