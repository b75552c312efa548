package clics

import (
	"cmp"
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/onlinejudge/onlinejudge/internal/server/board"
)

// These hold what versions after 2023-06 add to the contest and its state.
type (
	laterContest struct {
		MainGroup string          `json:"main_scoreboard_group_id"`
		Penalty   json.RawMessage `json:"penalty_time"`
	}
	laterState struct {
		RemovedIntervals []removedInterval `json:"removed_intervals"`
	}
	removedInterval struct {
		Start Time  `json:"start"`
		End   *Time `json:"end"`
	}
)

// checkRules refuses a contest that the board would rank in another way than the feed means.
func (f *Feed) checkRules() error {
	var penalty RelTime
	isLength := json.Unmarshal(f.laterContest.Penalty, &penalty) == nil
	_, hasGroup := f.groups.items[f.laterContest.MainGroup]
	switch {
	case !slices.Contains([]ScoreboardType{"", PassFail, Score}, f.Contest.ScoreboardType):
		return fmt.Errorf("the scoreboard_type %.40q is unknown; only %s and %s can be ranked",
			f.Contest.ScoreboardType, PassFail, Score)
	case !slices.Contains([]board.ScoreRule{"", board.BestSubmission, board.BestSubtasks}, f.Contest.ScoreRule):
		return fmt.Errorf("the score_rule %.40q is unknown; use the release of judge that wrote the feed",
			f.Contest.ScoreRule)
	case isLength && time.Duration(penalty)%time.Minute != 0:
		return fmt.Errorf("the penalty_time is %s; only whole minutes can be counted", penalty)
	case f.laterContest.MainGroup != "" && !hasGroup:
		return fmt.Errorf(
			"the main_scoreboard_group_id is %.40q, which no groups event defines; save the feed unfiltered",
			f.laterContest.MainGroup)
	}
	return nil
}

// isRanked reports whether a team is on the main scoreboard.
func (f *Feed) isRanked(team feedTeam) bool {
	main := f.laterContest.MainGroup
	inHiddenGroup := slices.ContainsFunc(team.GroupIDs, func(id string) bool { return f.groups.items[id].Hidden })
	return !team.Hidden && !inHiddenGroup && (main == "" || slices.Contains(team.GroupIDs, main))
}

// checkIntervals refuses a feed that has removed an interval, but has not sent the submissions after it again.
func (f *Feed) checkIntervals() error {
	if len(f.laterState.RemovedIntervals) == 0 || f.Contest.StartTime == nil {
		return nil
	}
	for _, s := range f.submissions.list() {
		var at *Time
		if json.Unmarshal(s.Time, &at) != nil || at == nil {
			continue
		}
		if played := f.playedUntil(time.Time(*at)); (played - time.Duration(*s.ContestTime)).Abs() > time.Second {
			return fmt.Errorf("submission %q has the contest_time %s, but the removed_intervals put it at %s; "+
				"save the feed again", s.ID, s.ContestTime, RelTime(played))
		}
	}
	return nil
}

func (f *Feed) playedUntil(at time.Time) time.Duration {
	played := at.Sub(time.Time(*f.Contest.StartTime))
	for _, interval := range f.laterState.RemovedIntervals {
		end := at
		if interval.End != nil && time.Time(*interval.End).Before(at) {
			end = time.Time(*interval.End)
		}
		played -= max(end.Sub(time.Time(interval.Start)), 0)
	}
	return played
}

// submissionsInOrder sorts by id if all ids are numbers, so that equal times are settled in the same way however
// often a submission was deleted and sent again. Otherwise they are in the order in which they first came.
func (f *Feed) submissionsInOrder() []feedSubmission {
	submissions := f.submissions.list()
	if slices.ContainsFunc(submissions, func(s feedSubmission) bool { return strings.Trim(s.ID, "0123456789") != "" }) {
		return submissions
	}
	slices.SortFunc(submissions, func(a, b feedSubmission) int {
		return cmp.Or(cmp.Compare(len(a.ID), len(b.ID)), cmp.Compare(a.ID, b.ID))
	})
	return submissions
}
