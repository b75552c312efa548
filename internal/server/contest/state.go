package contest

import (
	"maps"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/onlinejudge/onlinejudge/internal/server/board"
	"github.com/onlinejudge/onlinejudge/internal/server/folder"
	"github.com/onlinejudge/onlinejudge/internal/server/roster"
	"github.com/onlinejudge/onlinejudge/internal/server/store"
)

// State is a contest at one moment. Nothing in it changes, apart from ReadMarks, which all states share.
// Ids count from 1 without gaps.
type State struct {
	store.Records
	Config   folder.Config
	Problems []*Problem
	// Teams are all that the roster or an account names.
	Teams []roster.Team
	// Stops are the breaks that are taken out of the clock, in order and without overlaps.
	Stops []Interval
	// HasPrinter reports whether the server has a print command.
	HasPrinter bool
	// Revision grows with every change.
	Revision int

	accounts     map[string]int // indexes, by the username in lower case
	teams        map[string]int // indexes, by the id in lower case
	teamChanges  map[string]int // indexes, by the id in lower case
	longestExtra time.Duration
	revealed     map[board.CellID]bool
	byTeam       func() map[string][]*store.Submission
}

func newState(config folder.Config, records store.Records) *State {
	s := &State{Records: records, Config: config, accounts: map[string]int{}, revealed: map[board.CellID]bool{}}
	for i, account := range s.Accounts {
		s.accounts[strings.ToLower(account.Username)] = i
	}
	for _, spot := range s.Revealed {
		s.revealed[spot] = true
	}
	s.Stops = mergeBreaks(s.Breaks)
	s.listTeams()
	return s.successor()
}

// successor returns a shallow copy of s for the next revision. An edit may append to its lists, but must copy
// a list before it changes an item.
func (s *State) successor() *State {
	next := *s
	next.Revision++
	next.byTeam = sync.OnceValue(func() map[string][]*store.Submission {
		byTeam := map[string][]*store.Submission{}
		for _, submission := range next.Submissions {
			byTeam[submission.Team] = append(byTeam[submission.Team], submission)
		}
		return byTeam
	})
	return &next
}

// Account returns the zero Account for an unknown name. Letter case does not matter.
func (s *State) Account(username string) store.Account {
	if i, known := s.accounts[strings.ToLower(username)]; known {
		return s.Accounts[i]
	}
	return store.Account{}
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

// Submission returns nil for an unknown id.
func (s *State) Submission(id int) *store.Submission {
	if id < 1 || id > len(s.Submissions) {
		return nil
	}
	return s.Submissions[id-1]
}

// SubmissionsOf lists a team's submissions, oldest first.
func (s *State) SubmissionsOf(team string) []*store.Submission { return s.byTeam()[team] }

// putAccounts adds or changes accounts.
func (e *edit) putAccounts(accounts ...store.Account) {
	e.Accounts = slices.Clone(e.Accounts)
	e.accounts = maps.Clone(e.accounts)
	for _, account := range accounts {
		key := strings.ToLower(account.Username)
		if i, known := e.accounts[key]; known {
			e.Accounts[i] = account
		} else {
			e.accounts[key] = len(e.Accounts)
			e.Accounts = append(e.Accounts, account)
		}
		e.tx.PutAccount(account)
	}
	e.listTeams()
}
