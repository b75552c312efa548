package course

import (
	"time"

	"github.com/onlinejudge/onlinejudge/internal/server/refusal"
)

// Release gives the students their marks and comments, as those are now and whenever they change. It refuses while
// a regrade is undecided. The caller should first show [State.MarkWarnings].
func (c *Course) Release(v View, a *Assignment) error { return c.setReleased(v, a, true) }

// Unrelease hides the marks again.
func (c *Course) Unrelease(v View, a *Assignment) error { return c.setReleased(v, a, false) }

func (c *Course) setReleased(v View, a *Assignment, isReleased bool) error {
	if err := v.CheckTeacher(); err != nil {
		return err
	}
	return c.Change(func(e *edit) error {
		var at time.Time
		switch {
		case isReleased != e.Next.Released(a).IsZero():
			return nil
		case isReleased && e.Next.OpenRegrade(a) != 0:
			return refusal.New(refusal.Conflict, "a regrade is undecided; apply or discard it, and then release the marks")
		case isReleased:
			at = e.Now
			e.LogAction(v.Viewer, "released the marks of %s", a.ID)
		default:
			e.LogAction(v.Viewer, "took back the release of %s", a.ID)
		}
		e.Next.copyBook(a.ID).Released = at
		e.Tx.PutRelease(a.ID, at)
		return nil
	})
}
