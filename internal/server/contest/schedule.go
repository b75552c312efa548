package contest

import (
	"time"

	"github.com/onlinejudge/onlinejudge/internal/server/folder"
	"github.com/onlinejudge/onlinejudge/internal/server/refusal"
	"github.com/onlinejudge/onlinejudge/internal/server/store"
)

// startNotice is how long before the start the Contest API forbids to set or change it.
const startNotice = 30 * time.Second

// ScheduleStart sets the time at which the contest will start. With nil it clears it.
func (c *Contest) ScheduleStart(actor store.Account, at *time.Time) error {
	return forbidConflict(c.setClock(Waiting, func(e *edit) error {
		earliest := e.Now.Add(startNotice)
		switch start := e.Settings.Clock.Start; {
		case !start.IsZero() && start.Before(earliest):
			return refusal.Newf(refusal.Forbidden, "the contest starts within %s, so its start cannot change",
				startNotice)
		case at == nil:
			e.Settings.Clock.Start = time.Time{}
			e.LogAction(actor, "cleared the start time")
		case at.Before(earliest):
			return refusal.Newf(refusal.Forbidden,
				"the start must be at least %s from now, which is %s; give a later one",
				startNotice, logTime(e.Now))
		case at.After(e.Now.Add(folder.MaxDuration)):
			return refusal.New(refusal.Invalid, "the start is more than ten years from now; give an earlier one")
		default:
			e.Settings.Clock.Start = time.UnixMilli(at.UnixMilli())
			e.LogAction(actor, "set the start time to %s", logTime(e.Settings.Clock.Start))
		}
		return nil
	}))
}

// ThawAt thaws the board now, provided that at lies between the end and now. It cannot plan a thaw.
func (c *Contest) ThawAt(actor store.Account, at time.Time) error {
	switch v := c.View(actor); {
	case at.After(v.Now):
		return refusal.Newf(refusal.Forbidden,
			"this server cannot plan a thaw, and its time is %s; send the request once that time has come",
			logTime(v.Now))
	case v.Phase() == Ended && at.Before(v.EndTime()):
		return refusal.Newf(refusal.Forbidden, "the contest ended at %s; give a later time", logTime(v.EndTime()))
	}
	return forbidConflict(c.Thaw(actor))
}

// forbidConflict gives a refusal at the wrong moment the reason that the Contest API demands for it.
func forbidConflict(err error) error {
	if refusal.Is(err, refusal.Conflict) {
		return refusal.New(refusal.Forbidden, err.Error())
	}
	return err
}
