package contest

import (
	"maps"

	"github.com/onlinejudge/onlinejudge/internal/server/refusal"
	"github.com/onlinejudge/onlinejudge/internal/server/store"
)

// Thaw shows everyone the true board.
func (c *Contest) Thaw(actor store.Account) error {
	return c.setClock(Ended, func(e *edit) error {
		if !e.viewOf(actor).Frozen() {
			return refusal.New(refusal.Conflict, "the scoreboard is not frozen")
		}
		e.Settings.Thawed = e.Now
		e.LogAction(actor, "thawed the scoreboard")
		return nil
	})
}

// Reveal shows everyone the next frozen cell, from the bottom of the board. With none left, it thaws.
func (c *Contest) Reveal(actor store.Account) error {
	return c.setClock(Ended, func(e *edit) error {
		public := e.viewOf(store.Account{})
		if !public.Frozen() {
			return refusal.New(refusal.Conflict, "the scoreboard is not frozen")
		}
		if err := firstRefusal(e.RevealObstacles()); err != nil {
			return err
		}
		spot, found := public.Board().NextToReveal()
		if !found {
			e.Settings.Thawed = e.Now
			e.LogAction(actor, "finished the reveal")
			return nil
		}
		e.Revealed = append(e.Revealed, spot)
		e.revealed = maps.Clone(e.revealed)
		e.revealed[spot] = true
		e.Tx.AddRevealed(spot)
		e.LogAction(actor, "revealed %s of %s", spot.Problem, spot.Team)
		return nil
	})
}
