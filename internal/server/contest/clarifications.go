package contest

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"github.com/onlinejudge/onlinejudge/internal/server/core"
	"github.com/onlinejudge/onlinejudge/internal/server/refusal"
	"github.com/onlinejudge/onlinejudge/internal/server/store"
)

// MaxClarification bounds the characters of a question or an answer.
const MaxClarification = 4000

const questionsPerMinute = 10

// SeenAll is passed as seen by a sender that wants no warning of other judges' messages.
const SeenAll = math.MaxInt

// Clarify stores a team's question, or the jury's answer or announcement. It
// sets the id, the time and the sender. An answer to all quotes its question.
func (c *Contest) Clarify(actor store.Account, m store.Clarification) (store.Clarification, error) {
	return c.ClarifyAfter(actor, m, SeenAll)
}

// ClarifyAfter is [Contest.Clarify] for a sender who has seen the clarifications up to the id seen. It refuses an
// answer if the question has had another since.
func (c *Contest) ClarifyAfter(actor store.Account, m store.Clarification, seen int) (store.Clarification, error) {
	var err error
	m.Text, err = core.CleanText(m.Text, MaxClarification)
	switch {
	case err != nil:
		return m, err
	case actor.IsJury():
	case !actor.IsTeam() || m.To != "":
		return m, refusal.New(refusal.Forbidden, "a team can write only to the jury")
	default:
		if wait := c.questionLimit.Take(actor.TeamID()); wait > 0 {
			return m, refusal.Newf(refusal.TooMany, "a team may ask %d questions a minute; try again in %s",
				questionsPerMinute, wait)
		}
	}
	err = c.change(func(e *edit) error {
		if err := e.viewOf(actor).resolve(&m); err != nil {
			return err
		}
		if actor.IsJury() && e.isAnsweredAfter(m.ReplyTo, seen) {
			return refusal.New(refusal.Conflict, "your answer was not sent, as the question was answered while you "+
				"wrote; read that answer, and then correct it or send yours anyway")
		}
		if err := e.addClarification(actor, &m); err != nil {
			return err
		}
		if actor.IsJury() {
			e.LogAction(actor, "sent clarification %d to %s", m.ID, cmp.Or(m.To, "everyone"))
		}
		return nil
	})
	return m, err
}

// resolve checks the problem, team and question that a new clarification refers to, and fills in what it takes
// from them.
func (v View) resolve(m *store.Clarification) error {
	if _, err := v.ShownProblem(m.Problem); m.Problem != "" && err != nil {
		return refusal.New(refusal.Invalid, err.Error())
	}
	if m.To != "" {
		team := v.TeamIDOf(m.To)
		if team == "" {
			return refusal.Newf(refusal.Invalid,
				"there is no team %q, or several have that name; give a team's name, id or username", m.To)
		}
		m.To = team
	}
	if m.ReplyTo == 0 {
		return nil
	}
	for _, question := range v.ShownClarifications() {
		if question.ID == m.ReplyTo {
			m.Problem = cmp.Or(m.Problem, question.Problem)
			return nil
		}
	}
	return refusal.Newf(refusal.Invalid, "there is no clarification %d to reply to", m.ReplyTo)
}

// ClarificationsAreClosed is true once the results are final and shown, as the event feed has then ended.
func (v View) ClarificationsAreClosed() bool { return v.Milestones().EndOfUpdates != nil }

// addClarification sets the id, the time, the sender and the quotation of m, and stores it.
func (e *edit) addClarification(actor store.Account, m *store.Clarification) error {
	if e.viewOf(actor).ClarificationsAreClosed() {
		return refusal.New(refusal.Conflict, "the contest is over, and its results are final")
	}
	m.ID = len(e.Clarifications) + 1
	m.At = e.Now
	m.From = actor.TeamID()
	if actor.IsJury() {
		m.Author = actor.Username
	}
	m.Text = e.quotationIn(*m) + m.Text
	e.Clarifications = append(e.Clarifications, *m)
	e.Tx.AddClarification(*m)
	return nil
}

// quotationIn returns the question that an answer to everyone starts with. It is "" for any other message.
func (s *State) quotationIn(m store.Clarification) string {
	if m.ReplyTo == 0 || m.From != "" || m.To != "" {
		return ""
	}
	return "> " + strings.ReplaceAll(s.Clarifications[m.ReplyTo-1].Text, "\n", "\n> ") + "\n\n"
}

// WithoutQuotation is the text of a message as its sender wrote it.
func (s *State) WithoutQuotation(m store.Clarification) string {
	return strings.TrimPrefix(m.Text, s.quotationIn(m))
}

func (s *State) isAnsweredAfter(question, seen int) bool {
	return question != 0 && slices.ContainsFunc(s.Clarifications, func(c store.Clarification) bool {
		return c.ID > seen && c.From == "" && c.ReplyTo == question
	})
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

// isShownTo reports whether a message is public, or else from or to the team. The public's team is "".
func isShownTo(team string, c *store.Clarification) bool {
	return c.From == "" && c.To == "" || team != "" && (c.From == team || c.To == team)
}

// ShownClarifications are the viewer's own and those to all, oldest first.
// They refer to no message and no problem that the viewer cannot see, and only the jury learns their authors.
func (v View) ShownClarifications() []store.Clarification { return v.clarificationsAfter(0) }

func (v View) clarificationsAfter(id int) (shown []store.Clarification) {
	team := v.Viewer.TeamID()
	isJury := v.Viewer.IsJury()
	isHidden := func(id int) bool { return id != 0 && !isJury && !isShownTo(team, &v.Clarifications[id-1]) }
	for id++; id <= len(v.Clarifications); id++ {
		if isHidden(id) {
			continue
		}
		c := v.Clarifications[id-1]
		if isHidden(c.ReplyTo) {
			c.ReplyTo = 0
		}
		if isHidden(c.Publishes) {
			c.Publishes = 0
		}
		if v.ShownProblems() == nil || v.Problem(c.Problem) == nil {
			c.Problem = ""
		}
		if !isJury {
			c.Author = ""
		}
		shown = append(shown, c)
	}
	return shown
}

// LastClarification is the id of the newest one that the viewer may see, or 0.
func (v View) LastClarification() int {
	team := v.Viewer.TeamID()
	id := len(v.Clarifications)
	for id > 0 && !v.Viewer.IsJury() && !isShownTo(team, &v.Clarifications[id-1]) {
		id--
	}
	return id
}
