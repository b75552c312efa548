package contest

import (
	"slices"

	"github.com/onlinejudge/onlinejudge/internal/server/store"
)

// ProblemChange is what has changed in a problem since an account last opened it.
type ProblemChange struct {
	Problem *Problem
	// Version is the id of the newest version.
	Version int
	Parts   []store.ProblemPart
}

// UnreadClarifications are, for a team, the jury's valid messages that its account has not read. For a judge they
// are the unread questions that nobody has answered. The public has none.
func (v View) UnreadClarifications() []store.Clarification {
	last := v.ReadMarks.Last(v.Viewer.Username, store.ClarificationsTopic)
	if v.Viewer.IsJury() {
		return slices.DeleteFunc(v.Unanswered(), func(c store.Clarification) bool { return c.ID <= last })
	}
	if !v.Viewer.IsTeam() {
		return nil
	}
	newer := v.clarificationsAfter(last)
	replaced := map[int]bool{}
	for _, c := range newer {
		replaced[c.Replaces()] = true
	}
	return slices.DeleteFunc(newer, func(c store.Clarification) bool { return c.From != "" || replaced[c.ID] })
}

// UnreadChanges lists the problems that have changed since a team's account last opened them. Others have none.
func (v View) UnreadChanges() (changes []ProblemChange) {
	if !v.Viewer.IsTeam() {
		return nil
	}
	for _, p := range v.ShownProblems() {
		change := ProblemChange{Problem: p}
		for _, version := range v.ChangesOf(p.ID) {
			if version.ID <= v.ReadMarks.Last(v.Viewer.Username, store.ProblemTopic(p.ID)) {
				continue
			}
			change.Version = version.ID
			for _, part := range version.Changed {
				if !slices.Contains(change.Parts, part) {
					change.Parts = append(change.Parts, part)
				}
			}
		}
		if change.Version != 0 {
			changes = append(changes, change)
		}
	}
	return changes
}

// isChangedResult reports whether a team must be told that a submission's result is no longer what it has seen.
func isChangedResult(before, after *store.Submission, scored bool) bool {
	if before.Ignored != after.Ignored {
		return true
	}
	if before.CurrentAttempt == 0 || before.CurrentAttempt == after.CurrentAttempt {
		return false
	}
	return after.CurrentAttempt == 0 || !isSameResult(before.Current(), after.Current(), scored)
}

// LastVerdictChange is the highest LastChange of a team's submissions.
func (s *State) LastVerdictChange(team string) (last int) {
	for _, submission := range s.SubmissionsOf(team) {
		last = max(last, submission.LastChange)
	}
	return last
}

// UnreadVerdicts lists the submissions of the viewer's team whose result the jury has changed since the account last
// opened their list.
func (v View) UnreadVerdicts() (changed []*store.Submission) {
	if !v.Viewer.IsTeam() {
		return nil
	}
	last := v.ReadMarks.Last(v.Viewer.Username, store.VerdictsTopic)
	for _, submission := range v.SubmissionsOf(v.Viewer.TeamID()) {
		if submission.LastChange > last {
			changed = append(changed, submission)
		}
	}
	return changed
}

// MarkRead records that an account has read a topic up to an id. It makes no new state, so that other accounts'
// streams and the cached boards are not disturbed.
func (c *Contest) MarkRead(reader store.Account, topic store.Topic, last int) {
	marks := c.State().ReadMarks
	if reader.Username != "" && marks.Advance(reader.Username, topic, last) {
		c.WriteOrLog("what an account has read", func(tx *store.Tx) { tx.SaveReadMarks(marks) })
	}
}
