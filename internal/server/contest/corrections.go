package contest

import (
	"slices"

	"github.com/onlinejudge/onlinejudge/internal/server/core"
	"github.com/onlinejudge/onlinejudge/internal/server/refusal"
	"github.com/onlinejudge/onlinejudge/internal/server/store"
)

// Correcting a message of the jury, or sending it to everyone, adds a new version of it. Each version replaces the
// one before, and has an id of its own, so that its recipients are notified again.

// Correct withdraws a message of the jury, and sends a new text to its recipients. id is that of any of its
// versions. It refuses if there is a version after seen, the last clarification that the judge has seen.
func (c *Contest) Correct(actor store.Account, id int, text string, seen int) error {
	text, err := core.CleanText(text, MaxClarification)
	if err != nil {
		return err
	}
	return c.change(func(e *edit) error {
		old, err := e.newestVersion(id)
		switch {
		case err != nil:
			return err
		case old.ID > seen:
			return refusal.New(refusal.Conflict, "your correction was not sent, as the message was changed while "+
				"you wrote; read it again, and then send yours anyway if it is still needed")
		case text == e.WithoutQuotation(old):
			return refusal.New(refusal.Invalid, "the text is the same as before; change it")
		}
		m := store.Clarification{To: old.To, ReplyTo: old.ReplyTo, Problem: old.Problem, Text: text, Corrects: old.ID}
		if err := e.addClarification(actor, &m); err != nil {
			return err
		}
		e.withdraw(old.ID)
		e.LogAction(actor, "corrected clarification %d by clarification %d", old.ID, m.ID)
		return nil
	})
}

// Publish sends a private message of the jury to everyone, with its question.
func (c *Contest) Publish(actor store.Account, id int) error {
	return c.change(func(e *edit) error {
		old, err := e.newestVersion(id)
		switch {
		case err != nil:
			return err
		case old.To == "":
			return refusal.New(refusal.Conflict, "that message has already been sent to everyone")
		case old.ID != id:
			return refusal.New(refusal.Conflict, "that message has been corrected; read the correction, and send that")
		}
		m := store.Clarification{ReplyTo: old.ReplyTo, Problem: old.Problem, Text: old.Text, Publishes: id}
		if err := e.addClarification(actor, &m); err != nil {
			return err
		}
		e.LogAction(actor, "sent clarification %d to everyone, as clarification %d", id, m.ID)
		return nil
	})
}

// newestVersion returns the valid version of a message of the jury.
func (s *State) newestVersion(id int) (store.Clarification, error) {
	if id < 1 || id > len(s.Clarifications) || s.Clarifications[id-1].From != "" {
		return store.Clarification{}, refusal.New(refusal.NotFound, "the jury has sent no message with that number")
	}
	newest := s.Clarifications[id-1]
	for _, c := range s.Clarifications[id:] {
		if c.Replaces() == newest.ID {
			newest = c
		}
	}
	return newest, nil
}

// withdraw marks a message and its earlier versions as no longer valid.
func (e *edit) withdraw(id int) {
	e.Clarifications = slices.Clone(e.Clarifications)
	for ; id != 0; id = e.Clarifications[id-1].Replaces() {
		e.Clarifications[id-1].Withdrawn = true
		e.Tx.WithdrawClarification(id)
	}
}
