package contest

import (
	"sync"
	"time"

	"github.com/onlinejudge/onlinejudge/internal/server/board"
	"github.com/onlinejudge/onlinejudge/internal/server/core"
	"github.com/onlinejudge/onlinejudge/internal/server/folder"
	"github.com/onlinejudge/onlinejudge/internal/server/roster"
	"github.com/onlinejudge/onlinejudge/internal/server/store"
)

// State is a contest at one moment. Nothing in it changes, apart from ReadMarks, which all states share.
// Ids count from 1 without gaps.
type State struct {
	core.Base
	Config   folder.Config
	Problems []*Problem
	// Teams are all that the roster or an account names.
	Teams []roster.Team
	// Stops are the breaks that are taken out of the clock, in order and without overlaps.
	Stops []Interval
	// HasPrinter reports whether the server has a print command.
	HasPrinter bool

	teams        map[string]int // indexes, by the id in lower case
	teamChanges  map[string]int // indexes, by the id in lower case
	longestExtra time.Duration
	revealed     map[board.CellID]bool
	byTeam       func() map[string][]*store.Submission
}

func newState(config folder.Config, records store.Records) *State {
	s := &State{Base: core.NewBase(records), Config: config, revealed: map[board.CellID]bool{}}
	for _, spot := range s.Revealed {
		s.revealed[spot] = true
	}
	s.Stops = mergeBreaks(s.Breaks)
	s.listTeams()
	return s.Successor()
}

// Successor implements [core.State].
func (s *State) Successor() *State {
	next := *s
	next.byTeam = sync.OnceValue(func() map[string][]*store.Submission {
		byTeam := map[string][]*store.Submission{}
		for _, submission := range next.Submissions {
			byTeam[submission.Team] = append(byTeam[submission.Team], submission)
		}
		return byTeam
	})
	return &next
}

// Problem returns nil for a problem that the contest does not have, or no longer has.
func (s *State) Problem(id string) *Problem {
	for _, p := range s.Problems {
		if p.ID == id {
			return p
		}
	}
	return nil
}

// SubmissionsOf lists a team's submissions, oldest first.
func (s *State) SubmissionsOf(team string) []*store.Submission { return s.byTeam()[team] }

// AccountsChanged implements [core.State].
func (s *State) AccountsChanged() { s.listTeams() }

// SubmissionChanged implements [core.State]. It marks a changed result as news for its team.
func (s *State) SubmissionChanged(before *State, old, changed *store.Submission) {
	if isChangedResult(old, changed, s.Config.Scored) {
		changed.LastChange = before.LastVerdictChange(changed.Team) + 1
	}
}
