package contest

import (
	"cmp"
	"strings"
	"unicode/utf8"

	"github.com/onlinejudge/onlinejudge/internal/server/refusal"
	"github.com/onlinejudge/onlinejudge/internal/server/store"
)

// MaxClarification bounds the characters of a question or an answer.
const MaxClarification = 4000

const questionsPerMinute = 10

// Clarify stores a team's question, or the jury's answer or announcement. It
// sets the id, the time and the sender. An answer to all quotes its question.
func (c *Contest) Clarify(actor store.Account, m store.Clarification) (store.Clarification, error) {
	m.Text = strings.TrimSpace(strings.ToValidUTF8(strings.ReplaceAll(m.Text, "\r\n", "\n"), "\uFFFD"))
	switch {
	case m.Text == "":
		return m, refusal.New(refusal.Invalid, "the text is empty; write something")
	case utf8.RuneCountInString(m.Text) > MaxClarification:
		return m, refusal.Newf(refusal.TooLarge, "the text may have %d characters; shorten it", MaxClarification)
	case actor.IsJury():
	case !actor.IsTeam() || m.To != "":
		return m, refusal.New(refusal.Forbidden, "a team can write only to the jury")
	default:
		if wait := c.questionLimit.Take(actor.TeamID()); wait > 0 {
			return m, refusal.Newf(refusal.TooMany, "a team may ask %d questions a minute; try again in %s",
				questionsPerMinute, wait)
		}
	}
	err := c.change(func(e *edit) error {
		m.ID = len(e.Clarifications) + 1
		m.At = e.now
		m.From = actor.TeamID()
		if err := e.viewOf(actor).resolve(&m); err != nil {
			return err
		}
		e.Clarifications = append(e.Clarifications, m)
		e.tx.AddClarification(m)
		if actor.IsJury() {
			e.logAction(actor, "sent clarification %d to %s", m.ID, cmp.Or(m.To, "everyone"))
		}
		return nil
	})
	return m, err
}

// resolve checks the problem, team and question that a new clarification refers to, and fills in what it takes
// from them.
func (v View) resolve(m *store.Clarification) error {
	if v.Milestones().EndOfUpdates != nil {
		return refusal.New(refusal.Conflict, "the contest is over, and its results are final")
	}
	if _, err := v.ShownProblem(m.Problem); m.Problem != "" && err != nil {
		return refusal.New(refusal.Invalid, err.Error())
	}
	if m.To != "" {
		team := v.TeamIDOf(m.To)
		if team == "" {
			return refusal.Newf(refusal.Invalid, "there is no team %q; give a team's id or username", m.To)
		}
		m.To = team
	}
	if m.ReplyTo == 0 {
		return nil
	}
	for _, question := range v.ShownClarifications() {
		if question.ID == m.ReplyTo {
			m.Problem = cmp.Or(m.Problem, question.Problem)
			if m.From == "" && m.To == "" {
				m.Text = "> " + strings.ReplaceAll(question.Text, "\n", "\n> ") + "\n\n" + m.Text
			}
			return nil
		}
	}
	return refusal.Newf(refusal.Invalid, "there is no clarification %d to reply to", m.ReplyTo)
}

// Unanswered lists the questions that the jury has not replied to.
func (s *State) Unanswered() (questions []store.Clarification) {
	answered := map[int]bool{}
	for _, c := range s.Clarifications {
		answered[c.ReplyTo] = answered[c.ReplyTo] || c.From == ""
	}
	for _, c := range s.Clarifications {
		if c.From != "" && !answered[c.ID] {
			questions = append(questions, c)
		}
	}
	return questions
}

// ShownClarifications are the viewer's own and those to all, oldest first.
// They refer to no question and no problem that the viewer cannot see.
func (v View) ShownClarifications() (shown []store.Clarification) {
	own := func(c store.Clarification) bool {
		return v.Viewer.IsJury() || v.Viewer.IsTeam() && (c.From == v.Viewer.TeamID() || c.To == v.Viewer.TeamID())
	}
	for _, c := range v.Clarifications {
		if !own(c) && (c.From != "" || c.To != "") {
			continue
		}
		if c.ReplyTo != 0 && !own(v.Clarifications[c.ReplyTo-1]) {
			c.ReplyTo = 0
		}
		if v.ShownProblems() == nil || v.Problem(c.Problem) == nil {
			c.Problem = ""
		}
		shown = append(shown, c)
	}
	return shown
}
