package course

// This file computes marks from the hand-ins that count. They are never stored.

import (
	"cmp"
	"context"
	"slices"
	"strings"
	"sync"

	"github.com/onlinejudge/onlinejudge/internal/course/assignment"
	"github.com/onlinejudge/onlinejudge/internal/course/marking"
	"github.com/onlinejudge/onlinejudge/internal/course/marks"
	"github.com/onlinejudge/onlinejudge/internal/course/marksheet"
	"github.com/onlinejudge/onlinejudge/internal/judging/upload"
	"github.com/onlinejudge/onlinejudge/internal/server/store"
	"github.com/onlinejudge/onlinejudge/judge"
	"github.com/onlinejudge/onlinejudge/problems"
)

// Class is the marks of all students on an assignment. It is shared, and must not be changed. Its reports lack the
// data of hidden tests, but have their names and messages, so it is for the staff only.
type Class struct {
	*marks.Class
	// Counted has, for each of Students, the attempt that gives the mark. Its HandIn is nil if there is none.
	// A student whose attempt IsWaiting has the status [marks.NeedsAttention] meanwhile.
	Counted []Attempt

	index map[string]int
	// withheld has the reason for each mark that is withheld, as it was before the adjustments.
	withheld map[workID]string
}

type workID struct{ student, problem string }

// Index returns a student's place in Students, or -1.
func (c *Class) Index(username string) int {
	if i, found := c.index[username]; found {
		return i
	}
	return -1
}

// classCache keeps the last class of an [Assignment], and the marked programs that it was made of.
type classCache struct {
	mu            sync.Mutex
	class         *Class
	book          *store.Book
	classRevision int
	works         map[judgementID]marks.Work
}

type judgementID struct{ submission, attempt int }

// Class returns the marks of an assignment, for the staff.
func (c *Course) Class(ctx context.Context, v View, a *Assignment) (*Class, error) {
	if err := v.CheckStaff(); err != nil {
		return nil, err
	}
	return c.classOf(ctx, v.State, a)
}

func (c *Course) classOf(ctx context.Context, s *State, a *Assignment) (*Class, error) {
	cache := a.cache
	cache.mu.Lock()
	defer cache.mu.Unlock()
	if cache.class != nil && cache.book == s.book(a.ID) && cache.classRevision == s.classRevision {
		return cache.class, nil
	}
	// Those of attempts that no longer count are dropped now and then.
	if cache.works == nil || len(cache.works) > 3*len(a.Parts)*len(s.Students) {
		cache.works = map[judgementID]marks.Work{}
	}
	class, err := c.computeClass(ctx, s, a, cache.works)
	if err != nil {
		return nil, err
	}
	cache.class = class
	cache.book = s.book(a.ID)
	cache.classRevision = s.classRevision
	return class, nil
}

// computeClass follows the steps of "judge grade". It takes marked programs from known, and adds the new ones.
func (c *Course) computeClass(
	ctx context.Context, s *State, a *Assignment, known map[judgementID]marks.Work,
) (*Class, error) {
	count := len(s.Students)
	class := &Class{Class: a.newClass(), Counted: make([]Attempt, count), index: make(map[string]int, count)}
	class.Students = make([]marks.Student, count)
	rules := s.rulesFor(a, s.Students...)
	for i, account := range s.Students {
		class.index[account.Username] = i
		if counted := (Standing{Attempts: s.attemptsOf(a, rules, account.Username)}).Counted(); counted != nil {
			class.Counted[i] = *counted
		}
		var err error
		if class.Students[i], err = c.markHandIn(ctx, s, a, account, class.Counted[i].HandIn, known); err != nil {
			return nil, err
		}
	}
	for i, part := range a.Parts {
		class.Warnings = append(class.Warnings, part.FlagSetUpFaults(class.Students, i)...)
	}
	class.withheld = map[workID]string{}
	for i, student := range class.Students {
		for _, work := range student.Work {
			if work.Status == marks.NeedsAttention {
				class.withheld[workID{student.ID, work.Problem}] = work.Reason
			}
		}
		s.setTotal(a, rules, &class.Students[i], class.Counted[i].HandIn)
	}
	class.Warnings = append(class.Warnings, marking.WarnOfTotals(class.Class, a.Parts[0].Remedy)...)
	return class, nil
}

// markHandIn returns the student with the marks of a hand-in's programs. h may be nil.
func (c *Course) markHandIn(
	ctx context.Context, s *State, a *Assignment, account store.Account, h *store.HandIn,
	known map[judgementID]marks.Work,
) (marks.Student, error) {
	student := marks.Student{ID: account.Username, Name: account.Name, Work: make([]marks.Work, len(a.Parts))}
	if h == nil {
		h = &store.HandIn{}
	}
	student.Submitted = assignment.WallClock(h.At, s.Config.Zone)
	if len(h.Ignored) > 0 {
		student.Notes = []string{marking.IgnoredNote(h.Ignored)}
	}
	for i, part := range a.Parts {
		var err error
		if student.Work[i], err = c.markProgram(ctx, s, part, h.Program(part.ID), known); err != nil {
			return student, err
		}
	}
	return student, nil
}

func (c *Course) markProgram(
	ctx context.Context, s *State, part *Part, program store.Program, known map[judgementID]marks.Work,
) (marks.Work, error) {
	if program.Submission == 0 {
		return marks.Work{Problem: part.ID, Status: marks.Missing}, nil
	}
	work := marks.Work{Problem: part.ID, Status: marks.NeedsAttention}
	j := s.Submission(program.Submission).Current()
	switch {
	case j == nil:
		work.Reason = "it waits to be judged"
	case j.Verdict == problems.JE:
		work.Reason = "the judge failed: " + j.Failure + "; mend that and regrade"
	default:
		id := judgementID{program.Submission, j.Attempt}
		if _, isKnown := known[id]; !isKnown {
			source, report, err := c.readJudged(ctx, id)
			if err != nil {
				return work, err
			}
			known[id] = part.Mark(source, nil, report)
		}
		work = known[id]
	}
	work.Source = func() ([]problems.File, error) {
		files, err := c.DB.Files(context.WithoutCancel(ctx), program.Submission)
		return upload.ForDisplay(files), err
	}
	return work, nil
}

// readJudged reads a program, and its report with the data of all tests.
func (c *Course) readJudged(ctx context.Context, id judgementID) (problems.Program, judge.Report, error) {
	files, err := c.DB.Files(ctx, id.submission)
	if err != nil {
		return problems.Program{}, judge.Report{}, err
	}
	report, err := c.DB.Report(ctx, id.submission, id.attempt)
	return programOf(files), report, err
}

// programOf names a program as [upload.Choice.Program] does.
func programOf(files []problems.File) problems.Program {
	return problems.Program{Name: strings.Join(namesOf(files), ", "), Files: files}
}

func namesOf(files []problems.File) (names []string) {
	for _, file := range files {
		names = append(names, file.Name)
	}
	return names
}

// setTotal adds the hand marks, the late penalty of h, which may be nil, and the adjustments in rules.
func (s *State) setTotal(a *Assignment, rules *assignment.Assignment, student *marks.Student, h *store.HandIn) {
	given := s.Entry(a, student.ID).Marking
	for _, item := range rules.Items() {
		mark := marks.HandMark{Item: item.ID}
		if points, isMarked := given.Rubric[item.ID]; isMarked {
			mark.Points = &points
		}
		student.Rubric = append(student.Rubric, mark)
	}
	student.Comment = given.Comment
	steps := 0
	if h != nil {
		steps = s.lateSteps(rules, h)
	}
	rules.SetTotal(student, steps)
}

// IsMarkedOnAnother reports whether a student's hand marks were given on another attempt than the one that counts.
// That includes a mark that was set for another program. They count all the same.
func (s *State) IsMarkedOnAnother(a *Assignment, counted Attempt) bool {
	return s.isRubricOnAnother(a, counted) || s.isSetOnAnother(a, counted)
}

func (s *State) isSetOnAnother(a *Assignment, counted Attempt) bool {
	if counted.HandIn == nil {
		return false
	}
	entry := s.Entry(a, counted.Student)
	return slices.ContainsFunc(entry.Marking.Adjustments, func(adjustment assignment.Adjustment) bool {
		seen := cmp.Or(findHandIn(entry, entry.Marking.SetOn), &store.HandIn{})
		return adjustment.Set != nil &&
			seen.Program(adjustment.Problem).Digest != counted.Program(adjustment.Problem).Digest
	})
}

func (s *State) isRubricOnAnother(a *Assignment, counted Attempt) bool {
	if counted.HandIn == nil {
		return false
	}
	given := s.Entry(a, counted.Student).Marking
	return (len(given.Rubric) > 0 || given.Comment != "") && given.MarkedOn != counted.ID
}

// ExportedClass is a copy of [Course.Class] for the teacher's files, which the caller may change. Each student's
// comment also has the comments on the lines of the attempt that counts. The warnings include [State.MarkWarnings].
func (c *Course) ExportedClass(ctx context.Context, v View, a *Assignment) (*Class, error) {
	shared, err := c.Class(ctx, v, a)
	if err != nil {
		return nil, err
	}
	class := *shared
	class.Class = new(*shared.Class)
	class.Warnings = v.MarkWarnings(a, shared)
	class.Students = slices.Clone(class.Students)
	for i := range class.Students {
		student := &class.Students[i]
		lines := []string{student.Comment}
		for _, comment := range v.commentsOn(a, class.Counted[i].HandIn, true) {
			lines = append(lines, comment.Place()+": "+comment.Text)
		}
		student.Comment = marksheet.FitComment(strings.TrimSpace(strings.Join(lines, "\n")))
	}
	return &class, nil
}
