package contest

import (
	"fmt"

	"github.com/onlinejudge/onlinejudge/internal/server/store"
	"github.com/onlinejudge/onlinejudge/problems"
)

// Filter selects submissions. A field with its zero value matches all.
type Filter struct {
	Submission int
	// Team is a team's id, username or name, or else a part of any number of names.
	Team    string
	Problem string
	Verdict problems.Verdict
}

// Select returns a function that reports whether a submission meets every field of the filter.
func (s *State) Select(f Filter) func(*store.Submission) bool {
	teams := map[string]bool{}
	if id := s.TeamIDOf(f.Team); id != "" {
		teams[id] = true
	} else if f.Team != "" {
		teams[f.Team] = true // The files may no longer have the team.
		for _, team := range s.FindTeams(f.Team) {
			teams[team.ID] = true
		}
	}
	return func(s *store.Submission) bool {
		return (f.Submission == 0 || s.ID == f.Submission) &&
			(f.Team == "" || teams[s.Team]) &&
			(f.Problem == "" || s.Problem == f.Problem) &&
			(f.Verdict == "" || s.CurrentAttempt != 0 && s.Current().Verdict == f.Verdict)
	}
}

func (f Filter) String() string {
	if f.Submission != 0 {
		return fmt.Sprint("submission ", f.Submission)
	}
	text := "all submissions"
	for _, part := range [][2]string{{" of ", f.Team}, {" to ", f.Problem}, {" with the verdict ", string(f.Verdict)}} {
		if part[1] != "" {
			text += part[0] + part[1]
		}
	}
	return text
}
