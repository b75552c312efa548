package web

import (
	"fmt"

	"github.com/onlinejudge/onlinejudge/internal/server/contest"
)

// clockStamp changes with what the viewer is shown of the clock, and of its own team.
func clockStamp(v contest.View) string {
	countdown := v.Countdown()
	team := v.Viewer.TeamID()
	return fmt.Sprint(v.Phase(), v.Frozen(), v.Paused(), v.Settings.Clock.Start.UnixMilli(), v.LengthFor(team),
		v.FreezeStart(), countdown.Until.UnixMilli(), countdown.Extra, countdown.Left > 0, v.Stops,
		v.TeamName(team), v.ChangeOf(team), v.IsFinal())
}
