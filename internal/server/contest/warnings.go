package contest

import (
	"fmt"
	"slices"
	"strings"
	"time"
)

// maxNamedTeams bounds the teams that a warning names.
const maxNamedTeams = 10

// Warnings lists what the jury should know of the contest's set-up.
func (s *State) Warnings() []string {
	warnings := slices.Clone(s.Config.Warnings)
	if planned := s.Settings.FileClock.Start; s.Settings.Clock.Start.IsZero() && !planned.IsZero() {
		warnings = append(warnings, fmt.Sprintf(
			`%s starts the contest at %s, so it would be over; it waits until an admin presses "Start now"`,
			s.Config.File, planned.UTC().Format(time.RFC3339)))
	}
	for _, p := range s.Problems {
		if p.Held != nil {
			warnings = append(warnings, p.HeldWarning())
		} else if missing := p.Source.UngeneratedTests; missing > 0 {
			warnings = append(warnings, fmt.Sprintf("problem %s (%s) is judged on only a part of its tests, as its "+
				`generators describe at least %d more; run "bt generate" in its folder, then reload and rejudge it`,
				p.Label, p.ID, missing))
		}
	}
	if teams := s.TeamsWithoutLogin(); len(teams) > 0 {
		var ids []string
		for _, team := range teams[:min(len(teams), maxNamedTeams)] {
			ids = append(ids, team.ID)
		}
		if len(teams) > len(ids) {
			ids = append(ids, fmt.Sprintf("and %d more", len(teams)-len(ids)))
		}
		warnings = append(warnings, "these teams have no login, which an admin can give them under Accounts: "+
			strings.Join(ids, ", "))
	}
	return warnings
}
