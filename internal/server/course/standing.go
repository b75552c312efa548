package course

// This file decides where one student stands: their times, their attempts, and which attempt counts.

import (
	"slices"
	"time"

	"github.com/onlinejudge/onlinejudge/internal/course/assignment"
	"github.com/onlinejudge/onlinejudge/internal/course/marks"
	"github.com/onlinejudge/onlinejudge/internal/server/refusal"
	"github.com/onlinejudge/onlinejudge/internal/server/store"
	"github.com/onlinejudge/onlinejudge/judge"
	"github.com/onlinejudge/onlinejudge/problems"
)

// Schedule is when an assignment is open to one student. A time that is not set is zero.
type Schedule struct {
	Opens time.Time
	// Deadline and Closes are the last seconds in which work is in time, and is taken.
	Deadline, Closes time.Time
	// IsExtended says that the student has a deadline of their own.
	IsExtended bool
}

// Schedule returns the student's times, or for "" the assignment's own.
func (s *State) Schedule(a *Assignment, username string) Schedule {
	rules := s.rulesFor(a, store.Account{Username: username})
	zone := s.Config.Zone
	return Schedule{
		Opens:      assignment.Moment(rules.Opening(), zone),
		Deadline:   assignment.Moment(rules.DeadlineOf(username), zone),
		Closes:     assignment.Moment(rules.ClosingOf(username), zone),
		IsExtended: !rules.DeadlineOf(username).Equal(rules.DeadlineOf("")),
	}
}

// IsPast reports whether t is after the end of last, which is a second of a [Schedule]. No time is past a zero one.
func IsPast(t, last time.Time) bool { return !last.IsZero() && t.Truncate(time.Second).After(last) }

// Standing is what a student may know of where they stand on an assignment, apart from the results.
type Standing struct {
	Schedule
	// Attempts are oldest first.
	Attempts []Attempt
	// Used counts the attempts that count against the cap. Cap is 0 if there is none.
	Used, Cap int
	// Refusal, unless nil, is why a hand-in would be refused now.
	Refusal error
	// IsLateNow says that a hand-in would be late now.
	IsLateNow  bool
	IsReleased bool
}

// Counted returns the attempt that counts, or nil if there is none.
func (s Standing) Counted() *Attempt {
	if i := slices.IndexFunc(s.Attempts, func(a Attempt) bool { return a.Counts }); i >= 0 {
		return &s.Attempts[i]
	}
	return nil
}

// Attempt is a hand-in among the student's others.
type Attempt struct {
	*store.HandIn
	// Number counts from 1.
	Number int
	// Counts marks the attempt that gives the mark. IsChosen says that the teacher decided so.
	Counts, IsChosen bool
	IsLate           bool
	// IsWaiting says that some program has no result yet, and JudgeFailed that the judge failed on one.
	IsWaiting, JudgeFailed bool
	// IsOutdated says that some program was judged before its problem's tests last changed.
	IsOutdated bool
	// IsFree says that it does not count against the cap: the teacher uploaded it, or the judge failed on every
	// program that was sent, so that it told the student nothing.
	IsFree bool
	// TestPoints is the sum of its programs' points by the tests alone. It is nil unless each has some.
	// It is no mark: only a [Result] knows of a failure that most of the class shares.
	TestPoints *float64
}

// Standing returns where a student stands. A student may ask only for their own.
func (v View) Standing(a *Assignment, username string) (Standing, error) {
	if err := v.checkOwner(username); err != nil {
		return Standing{}, err
	}
	return v.standingAt(a, v.Account(username), v.Now), nil
}

func (s *State) standingAt(a *Assignment, student store.Account, now time.Time) Standing {
	standing := Standing{
		Schedule:   s.Schedule(a, student.Username),
		Attempts:   s.attemptsOf(a, s.rulesFor(a, student), student.Username),
		Cap:        a.Rules.Attempts.Value,
		IsReleased: !s.Released(a).IsZero(),
	}
	if standing.Cap > 0 {
		standing.Cap += s.Entry(a, student.Username).Marking.ExtraAttempts
	}
	standing.IsLateNow = IsPast(now, standing.Deadline)
	for _, attempt := range standing.Attempts {
		if !attempt.IsFree {
			standing.Used++
		}
	}
	hasTimeLeft := !standing.Deadline.IsZero() && !standing.IsLateNow
	switch {
	case student.IsJury():
	case IsPast(now, standing.Closes):
		standing.Refusal = refusal.Newf(refusal.Forbidden,
			"this assignment closed on %s; ask the teacher for an extension", s.FormatTime(standing.Closes))
	case standing.IsReleased && now.After(s.Released(a)) && !hasTimeLeft:
		standing.Refusal = refusal.New(refusal.Forbidden,
			"the marks for this assignment are out, so it takes no more work; ask the teacher for an extension")
	case standing.Cap > 0 && standing.Used >= standing.Cap:
		standing.Refusal = refusal.Newf(refusal.Forbidden,
			"you have no attempt left of the %d that you had; only the teacher can give you more",
			standing.Cap)
	}
	return standing
}

// attemptsOf lists a student's attempts. rules must include the rulings on the student.
func (s *State) attemptsOf(a *Assignment, rules *assignment.Assignment, username string) []Attempt {
	entry := s.Entry(a, username)
	if len(entry.HandIns) == 0 {
		return nil
	}
	attempts := make([]Attempt, len(entry.HandIns))
	for i, h := range entry.HandIns {
		attempts[i] = s.attemptOf(a, h)
		attempts[i].Number = i + 1
		attempts[i].IsLate = s.lateSteps(rules, h) > 0
	}
	counted := slices.IndexFunc(entry.HandIns, func(h *store.HandIn) bool { return h.ID == entry.Marking.Chosen })
	switch {
	case counted >= 0:
		attempts[counted].IsChosen = true
	case rules.Counting() == assignment.Best:
		counted = s.bestOf(a, rules, attempts)
	default:
		counted = len(attempts) - 1
	}
	attempts[counted].Counts = true
	return attempts
}

func (s *State) attemptOf(a *Assignment, h *store.HandIn) Attempt {
	attempt := Attempt{HandIn: h}
	sum := 0.0
	isWithheld, tellsSomething := false, false
	for _, part := range a.Parts {
		program := h.Program(part.ID)
		if program.Submission == 0 {
			continue
		}
		j := s.Submission(program.Submission).Current()
		tellsSomething = tellsSomething || !program.Kept && (j == nil || j.Verdict != problems.JE)
		switch {
		case j == nil:
			attempt.IsWaiting = true
		case j.Verdict == problems.JE:
			attempt.JudgeFailed = true
		default:
			sum += pointsOf(a, part, j)
			isWithheld = isWithheld || j.Failure != ""
			attempt.IsOutdated = attempt.IsOutdated || part.isNewerThan(j)
		}
	}
	attempt.IsFree = h.Uploader != "" || attempt.JudgeFailed && !tellsSomething
	if attempt.isSettled() && !isWithheld {
		attempt.TestPoints = new(marks.Round(sum))
	}
	return attempt
}

func (a Attempt) isSettled() bool { return !a.IsWaiting && !a.JudgeFailed }

func pointsOf(a *Assignment, part *Part, j *store.Judgement) float64 {
	return a.Rules.Points(part.Source, judge.Report{Score: j.Score, MaxScore: j.MaxScore, Groups: j.Groups})
}

func (s *State) lateSteps(rules *assignment.Assignment, h *store.HandIn) int {
	return rules.LateSteps(assignment.Arrival{
		StudentID: h.Student, Submitted: assignment.WallClock(h.At, s.Config.Zone),
	})
}

// bestOf returns the index of the attempt with the highest [State.ceiling]. So an attempt that has no result counts
// if it could be the best, and the student then has no mark until it is judged. Among equals it prefers one that
// has its results, then one that is in time, then the latest.
func (s *State) bestOf(a *Assignment, rules *assignment.Assignment, attempts []Attempt) (best int) {
	rank := func(attempt Attempt) []float64 {
		key := []float64{s.ceiling(a, rules, attempt.HandIn, attempts[len(attempts)-1].HandIn), 0, 0}
		if attempt.TestPoints != nil {
			key[1] = 1
		}
		if !attempt.IsLate {
			key[2] = 1
		}
		return key
	}
	var highest []float64
	for i, attempt := range attempts {
		if key := rank(attempt); slices.Compare(key, highest) >= 0 {
			best = i
			highest = key
		}
	}
	return best
}

// ceiling is the total that a hand-in gets, after the late penalty, if all that is still open goes its way. It takes
// the rubric's full points, so that marking by hand never changes which attempt is the best. The penalty is then at
// its largest, so a late attempt wins only if it is better whatever the hand marks are. Adjustments are left out, as
// the student would learn of them. A program whose points are withheld is open until the student sends another: latest
// is their last hand-in.
func (s *State) ceiling(a *Assignment, rules *assignment.Assignment, h, latest *store.HandIn) float64 {
	var student marks.Student
	for _, part := range a.Parts {
		work := marks.Work{Problem: part.ID, Status: marks.Graded}
		if id := h.Program(part.ID).Submission; id != 0 {
			work.Points = &part.Points
			j := s.Submission(id).Current()
			if j != nil && j.Verdict != problems.JE && (j.Failure == "" || id != latest.Program(part.ID).Submission) {
				work.Points = new(pointsOf(a, part, j))
			}
		}
		student.Work = append(student.Work, work)
	}
	for _, item := range rules.Items() {
		student.Rubric = append(student.Rubric, marks.HandMark{Item: item.ID, Points: &item.Points})
	}
	rules.SetTotal(&student, s.lateSteps(rules, h))
	return student.SoFar()
}
