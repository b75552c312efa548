package contest

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/onlinejudge/onlinejudge/internal/server/clics"
	"github.com/onlinejudge/onlinejudge/internal/server/folder"
	"github.com/onlinejudge/onlinejudge/internal/server/refusal"
	"github.com/onlinejudge/onlinejudge/internal/server/store"
	"github.com/onlinejudge/onlinejudge/problems"
)

// IsFinal reports whether an admin has finalized the results, and not reopened them.
func (s *State) IsFinal() bool { return !s.Settings.Finalized.IsZero() }

func (s *State) checkNotFinal() error {
	if s.IsFinal() {
		return refusal.New(refusal.Conflict, "the results are final; an admin can reopen them in the overview")
	}
	return nil
}

// Finalize declares that the standings will not change. ICPC resolver tools wait for this.
func (c *Contest) Finalize(actor store.Account) error {
	return c.setClock(Ended, func(e *edit) error {
		if err := cmp.Or(e.checkNotFinal(), firstRefusal(e.FinalObstacles())); err != nil {
			return err
		}
		e.Settings.Finalized = e.Now
		e.Settings.FinalTerms = e.terms()
		e.LogAction(actor, "finalized the results")
		return nil
	})
}

// Reopen undoes [Contest.Finalize], for a reason that goes in the log.
func (c *Contest) Reopen(actor store.Account, reason string) error {
	reason, err := checkReason(reason)
	if err != nil {
		return err
	}
	return c.change(func(e *edit) error {
		if !e.IsFinal() {
			return refusal.New(refusal.Conflict, "the results are not final")
		}
		e.Settings.Finalized = time.Time{}
		e.Settings.FinalTerms = nil
		e.Tx.PutSettings(e.Settings)
		e.LogAction(actor, "reopened the results: %s", reason)
		return nil
	})
}

// Obstacle is something that the jury must settle before it shows or finalizes the results.
type Obstacle struct {
	Text string
	// At most one of these is set, to what the obstacle is about.
	Submission, Rejudge int
}

func firstRefusal(obstacles []Obstacle) error {
	if len(obstacles) == 0 {
		return nil
	}
	return refusal.New(refusal.Conflict, obstacles[0].Text)
}

// RevealObstacles lists the first submission that lacks a verdict or has a judge error, the open rejudges, and the
// downtime on which no admin has decided.
func (s *State) RevealObstacles() (obstacles []Obstacle) {
	var unjudged []int
	for _, submission := range s.Submissions {
		if j := submission.Current(); s.Counts(submission) && (j == nil || j.Verdict == problems.JE) {
			unjudged = append(unjudged, submission.ID)
		}
	}
	if len(unjudged) > 0 {
		text := fmt.Sprintf("submission %d has no verdict; wait for it, rejudge it, overrule it or ignore it", unjudged[0])
		if len(unjudged) > 1 {
			text += fmt.Sprintf(" (later ones without a verdict: %d)", len(unjudged)-1)
		}
		obstacles = append(obstacles, Obstacle{Text: text, Submission: unjudged[0]})
	}
	for _, rejudge := range s.Rejudges {
		if rejudge.Status == store.Undecided {
			text := fmt.Sprintf("rejudge %d is open; apply it or discard it", rejudge.ID)
			obstacles = append(obstacles, Obstacle{Text: text, Rejudge: rejudge.ID})
		}
	}
	for _, down := range s.Downtime() {
		obstacles = append(obstacles, Obstacle{Text: fmt.Sprintf(
			"the server was down for %s; take that time out of the clock or leave it in, in the overview",
			clics.RelTime(down.To.Sub(down.From).Truncate(time.Second)))})
	}
	return obstacles
}

// FinalObstacles adds to [State.RevealObstacles] the problems that have outdated verdicts.
func (s *State) FinalObstacles() []Obstacle {
	obstacles := s.RevealObstacles()
	for _, p := range s.Problems {
		if count := s.Outdated(p); count > 0 {
			obstacles = append(obstacles, Obstacle{Text: fmt.Sprintf(
				"problem %s has verdicts from before its last change (%d); rejudge them or keep them, in the overview",
				p.Label, count)})
		}
	}
	return obstacles
}

// terms describes, by subject, all that the contest's files contribute to the standings. The descriptions are
// stored, so their wording must not change.
func (s *State) terms() map[string]string {
	terms := map[string]string{"main_scoreboard_group_id": s.Config.MainGroup.Value}
	if s.Config.Scored {
		terms["scoreboard_type"] = string(clics.Score)
		terms["score_rule"] = string(s.ScoreRule())
	} else {
		terms["scoreboard_type"] = string(clics.PassFail)
		terms["penalty_time"] = fmt.Sprint(s.Config.Penalty)
	}
	for _, p := range s.Problems {
		terms["problem "+p.ID] = "labelled " + p.Label
		if s.addsSubtasks() {
			var parts []string
			for _, part := range p.subtaskTree().subtasks {
				parts = append(parts, fmt.Sprintf("%q for %g points", part.name, part.maxScore))
			}
			terms["the list of subtasks of problem "+p.ID] = strings.Join(parts, ", ")
		}
	}
	for _, team := range s.Teams {
		if team.Hidden {
			continue
		}
		text := fmt.Sprintf("%s as %q", team.Status, team.ShownName())
		if len(team.Groups) > 0 {
			text += " in the group " + strings.Join(team.Groups, ", ")
		}
		terms["team "+team.ID] = text
	}
	if s.Config.Scored {
		s.addScoreTerms(terms)
	}
	return terms
}

// addScoreTerms adds the scores themselves, as they depend on many details of a problem's groups.
func (s *State) addScoreTerms(terms map[string]string) {
	b := View{State: s, Viewer: store.Account{Role: folder.Admin}}.GroupBoard("")
	for _, row := range b.Rows {
		for i, cell := range row.Cells {
			if cell.Score > 0 {
				subject := fmt.Sprintf("the score of team %s on problem %s", row.Team.ID, b.Problems[i].ID)
				terms[subject] = fmt.Sprintf("%g from minute %d", cell.Score, cell.Minute)
			}
		}
	}
}

// checkFinalTerms refuses files that would change final standings.
func (e *edit) checkFinalTerms() error {
	final := e.Settings.FinalTerms
	if final == nil {
		return nil
	}
	now := e.terms()
	subjects := slices.AppendSeq(slices.Collect(maps.Keys(final)), maps.Keys(now))
	// What has come or gone is named first, as it may be the cause of the other changes.
	slices.Sort(subjects)
	cameOrWent := slices.DeleteFunc(slices.Clone(subjects), func(s string) bool { return final[s] != "" && now[s] != "" })
	for _, subject := range slices.Concat(cameOrWent, subjects) {
		if final[subject] != now[subject] {
			return refusal.Newf(refusal.Invalid, "the results are final, but the contest's files have changed: "+
				`%s was %s, and is now %s; change it back, or change it once an admin has pressed "Reopen"`,
				subject, cmp.Or(final[subject], "absent"), cmp.Or(now[subject], "absent"))
		}
	}
	return nil
}

// holdFinalTerms is [edit.checkFinalTerms]. For a contest that an older release finalized, it records the terms.
func (e *edit) holdFinalTerms() error {
	if e.IsFinal() && e.Settings.FinalTerms == nil {
		e.Settings.FinalTerms = e.terms()
		e.Tx.PutSettings(e.Settings)
	}
	return e.checkFinalTerms()
}
