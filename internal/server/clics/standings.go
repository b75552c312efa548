package clics

import (
	"cmp"
	"slices"
	"time"

	"github.com/onlinejudge/onlinejudge/internal/server/board"
)

// DefaultPenalty is the ICPC's.
const DefaultPenalty Minutes = 20

// Standings computes the board. If frozen is set, the verdicts on submissions after the freeze are left out.
func (f *Feed) Standings(frozen bool) (board.Board, Moment) {
	duration := time.Duration(f.Contest.Duration)
	log := board.Log{Rules: board.Rules{
		Scored:    f.Contest.ScoreboardType == Score,
		Penalty:   int(*cmp.Or(f.Contest.PenaltyTime, new(DefaultPenalty))),
		Duration:  duration,
		ScoreRule: f.Contest.ScoreRule,
	}}
	problems := f.problems.list()
	slices.SortStableFunc(problems, func(a, b feedProblem) int { return cmp.Compare(a.Ordinal, b.Ordinal) })
	for _, p := range problems {
		log.Problems = append(log.Problems, board.Problem{
			ID:       p.ID,
			Label:    cmp.Or(p.Label, p.ID),
			Name:     p.Name,
			MaxScore: p.MaxScore,
		})
	}
	for _, team := range f.teams.list() {
		if f.isRanked(team) {
			log.Teams = append(log.Teams, board.Team{ID: team.ID, Name: cmp.Or(team.DisplayName, team.Name, team.ID)})
		}
	}
	freeze := duration - time.Duration(*cmp.Or(f.Contest.FreezeDuration, new(RelTime(0))))
	verdicts := f.verdicts()
	last := time.Duration(0)
	for _, s := range f.submissionsInOrder() {
		attempt := board.Attempt{Team: s.TeamID, Problem: s.ProblemID, At: time.Duration(*s.ContestTime)}
		if j, judged := verdicts[s.ID]; judged && (!frozen || attempt.At < freeze) {
			t := f.types.items[j.typeID()]
			// A contest for points need not say which verdicts cost a penalty.
			penalty := *cmp.Or(t.Penalty, new(t.ID != "CE"))
			attempt.Outcome = JudgementType{ID: t.ID, Solved: t.Solved, Penalty: penalty || j.Score > 0}.Outcome()
			attempt.Score = j.Score
			attempt.Subtasks = j.SubtaskScores
		}
		log.Attempts = append(log.Attempts, attempt)
		last = max(last, attempt.At)
	}
	start := time.Time(*cmp.Or(f.Contest.StartTime, new(Time(time.Unix(0, 0)))))
	return board.Compute(log), Moment{Time: Time(start.Add(last)), ContestTime: RelTime(last), State: f.State}
}

// verdicts gives each submission its latest finished judgement.
func (f *Feed) verdicts() map[string]feedJudgement {
	latest := map[string]feedJudgement{}
	for _, j := range f.judgements.list() {
		if j.typeID() != "" && *cmp.Or(j.Current, j.Valid, new(true)) {
			latest[j.SubmissionID] = j
		}
	}
	return latest
}
