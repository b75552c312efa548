package store

import (
	"cmp"
	"time"

	"github.com/onlinejudge/onlinejudge/internal/server/board"
	"github.com/onlinejudge/onlinejudge/internal/server/folder"
	"github.com/onlinejudge/onlinejudge/internal/server/roster"
	"github.com/onlinejudge/onlinejudge/judge"
	"github.com/onlinejudge/onlinejudge/problems"
)

// Records is all of the database but sources, reports and sessions. Each list is oldest first.
type Records struct {
	Settings    Settings
	Accounts    []Account
	Roster      roster.Roster
	Submissions []*Submission
	Rejudges    []Rejudge
	Revealed    []board.CellID
	Actions     []Action
	Decisions
	Messages
	Room
	// Books are a course's, by the assignment's id.
	Books map[string]*Book
}

// Settings are the contest's id and times. The ID is empty in a new database.
type Settings struct {
	ID string
	// Clock is in force, and FileClock is what contest.yaml said when it was last read.
	Clock, FileClock  folder.Clock
	Thawed, Finalized time.Time
	// FrozenByAdmin and EndedByAdmin are zero unless an admin froze the board or ended the contest at that moment.
	// An admin who changes the breaks after the end may also fix the freeze at its moment.
	FrozenByAdmin, EndedByAdmin time.Time
	AccountsDigest              string
	// ScoreRule holds where contest.yaml names none.
	ScoreRule board.ScoreRule
	// FinalTerms are what the contest's files said when the results were finalized, by subject.
	FinalTerms map[string]string
}

// Account is someone who can log in. The zero Account is the public.
type Account struct {
	Username string
	Role     folder.Role
	Name     string
	// FileHash is that of the password in accounts.yaml; empty for an account that the jury added.
	PasswordHash, FileHash string
	// Removed marks an account that is no longer in accounts.yaml.
	Removed bool
	// ID and Team are as in [folder.Login].
	ID, Team string
}

// TeamID is the id of the team that the account submits for, or "" if it is not a team's.
func (a Account) TeamID() string {
	if !a.IsTeam() {
		return ""
	}
	return cmp.Or(a.Team, a.Username)
}

// CanLogIn reports whether the account is in use and has a password.
func (a Account) CanLogIn() bool { return !a.Removed && a.PasswordHash != "" }

// IsJury reports whether the account sees everything.
func (a Account) IsJury() bool { return a.Role == folder.Judge || a.Role == folder.Admin }

// IsAdmin reports whether the account runs the clock and the accounts.
func (a Account) IsAdmin() bool { return a.Role == folder.Admin }

// IsTeam reports whether the account competes.
func (a Account) IsTeam() bool { return a.Role == folder.Team }

// Submission is a team's attempt at a problem.
type Submission struct {
	ID                             int
	Team, Problem, Language, Entry string
	At                             time.Time
	Ignored                        bool
	// CurrentAttempt is the attempt whose verdict counts, or 0 while there is none.
	CurrentAttempt int
	// JudgedAttempt equals CurrentAttempt, unless the jury has overruled the verdict.
	JudgedAttempt int
	// Practice marks a submission after the end, which is no part of the contest.
	Practice bool
	// LastChange is 0 unless the jury has changed its result. It counts such changes within its team, as a
	// number for the whole contest would tell a team of others' frozen verdicts.
	LastChange int
	// Judgements are by attempt, from 1.
	Judgements []Judgement
}

// Current is the judgement that counts, or nil.
func (s *Submission) Current() *Judgement { return s.attempt(s.CurrentAttempt) }

// Judged is the judgement that would count if the jury had not overruled it, or nil.
func (s *Submission) Judged() *Judgement { return s.attempt(s.JudgedAttempt) }

func (s *Submission) attempt(number int) *Judgement {
	if number == 0 {
		return nil
	}
	return &s.Judgements[number-1]
}

// IsOverruled reports whether the verdict that counts is the jury's.
func (s *Submission) IsOverruled() bool { return s.CurrentAttempt != s.JudgedAttempt }

// SetJudged takes an attempt as the judge's verdict. It then counts, unless the jury has overruled the verdict.
func (s *Submission) SetJudged(attempt int) {
	if !s.IsOverruled() {
		s.CurrentAttempt = attempt
	}
	s.JudgedAttempt = attempt
}

// Result is the final judgement of a rejudge, or of the first judging for 0. It is nil until there is one.
func (s *Submission) Result(rejudge int) *Judgement {
	for i, j := range s.Judgements {
		if j.Rejudge == rejudge && j.Final {
			return &s.Judgements[i]
		}
	}
	return nil
}

// Judgement is one finished attempt at judging a submission, or a verdict that the jury has set.
type Judgement struct {
	Attempt int
	// Rejudge is 0 for the first judging.
	Rejudge int
	// Final is false for a judge error that is tried again, and for the jury's verdict.
	Final          bool
	Started, Ended time.Time
	Verdict        problems.Verdict
	Score          float64
	// MaxScore is 0 in the judgements of the first release.
	MaxScore float64
	Slowest  time.Duration
	// Edition names the tests, limits and checker that it was judged with.
	Edition string
	// Failure is the cause of a judge error. In a course, with another verdict, it is why the points are withheld.
	Failure string
	// Groups are those of the report.
	Groups []judge.GroupResult
	// OverruledBy is the account that set the verdict, for the Reason. Both are empty for the judge's own.
	OverruledBy, Reason string
}

// Rejudge is a set of submissions that are judged again. Its verdicts count once it is applied.
type Rejudge struct {
	ID             int
	At             time.Time
	Actor, Subject string
	Status         RejudgeStatus
	Submissions    []int
}

// RejudgeStatus is what the jury has decided on a rejudge.
type RejudgeStatus string

// The statuses.
const (
	Undecided RejudgeStatus = "open"
	Applied   RejudgeStatus = "applied"
	Discarded RejudgeStatus = "discarded"
)

// Action is a line of the jury's log.
type Action struct {
	At          time.Time
	Actor, Text string
}
