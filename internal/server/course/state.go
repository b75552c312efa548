package course

import (
	"cmp"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/onlinejudge/onlinejudge/internal/course/assignment"
	"github.com/onlinejudge/onlinejudge/internal/judging/intake"
	"github.com/onlinejudge/onlinejudge/internal/server/core"
	"github.com/onlinejudge/onlinejudge/internal/server/folder"
	"github.com/onlinejudge/onlinejudge/internal/server/refusal"
	"github.com/onlinejudge/onlinejudge/internal/server/store"
)

// State is a course at one moment. Nothing in it changes, and callers must not change what it returns.
type State struct {
	core.Base
	Config folder.Course
	// Assignments are in the order of course.yaml.
	Assignments []*Assignment
	// Students are those who are in the course now, sorted by name.
	Students []store.Account
	// FileErrors say, by path, why a file that was changed is not in use.
	FileErrors map[string]string

	// classRevision changes when Students or Config may have.
	classRevision int
}

// Successor implements [core.State].
func (s *State) Successor() *State {
	next := *s
	return &next
}

// AccountsChanged implements [core.State].
func (s *State) AccountsChanged() {
	s.classRevision++
	s.Students = slices.DeleteFunc(slices.Clone(s.Accounts), func(a store.Account) bool {
		return !a.IsTeam() || a.Removed
	})
	intake.SortByName(s.Students, func(a store.Account) (string, string) { return a.Username, a.Name })
}

// SubmissionChanged implements [core.State].
func (s *State) SubmissionChanged(_ *State, _, changed *store.Submission) {
	id, _ := splitProblemKey(changed.Problem)
	s.copyBook(id)
}

// problemKey is what a submission has as its problem.
func problemKey(assignmentID, problemID string) string { return assignmentID + "/" + problemID }

func splitProblemKey(key string) (assignmentID, problemID string) {
	assignmentID, problemID, _ = strings.Cut(key, "/")
	return assignmentID, problemID
}

// Assignment returns nil for an id that the course does not have. Pages use [View.ShownAssignment].
func (s *State) Assignment(id string) *Assignment {
	if i := slices.IndexFunc(s.Assignments, func(a *Assignment) bool { return a.ID == id }); i >= 0 {
		return s.Assignments[i]
	}
	return nil
}

// partOf returns the assignment and the problem of a submission. Both are nil if the course lacks either.
func (s *State) partOf(submission *store.Submission) (*Assignment, *Part) {
	assignmentID, problemID := splitProblemKey(submission.Problem)
	if a := s.Assignment(assignmentID); a != nil && a.Part(problemID) != nil {
		return a, a.Part(problemID)
	}
	return nil, nil
}

var (
	emptyBook  = &store.Book{}
	emptyEntry = &store.Entry{}
)

// book is never nil. It is another pointer after each change that can affect the assignment's marks.
func (s *State) book(assignmentID string) *store.Book {
	return cmp.Or(s.Books[assignmentID], emptyBook)
}

// Entry is never nil. It holds what the student may not see yet, so it is only for the staff's pages.
func (s *State) Entry(a *Assignment, username string) *store.Entry {
	return cmp.Or(s.book(a.ID).Entries[username], emptyEntry)
}

// Released returns when the assignment's marks were released, or the zero time.
func (s *State) Released(a *Assignment) time.Time { return s.book(a.ID).Released }

// Student returns the account of a student who is in the course, in any letter case.
func (s *State) Student(username string) (store.Account, error) {
	if account := s.Account(strings.TrimSpace(username)); account.IsTeam() && !account.Removed {
		return account, nil
	}
	return store.Account{}, refusal.Newf(refusal.NotFound,
		"there is no student with the id %.80q; the page Students lists the ids", username)
}

// copyBook gives a state that is not yet published its own copy of a book, and returns that.
func (s *State) copyBook(assignmentID string) *store.Book {
	book := *s.book(assignmentID)
	s.Books = maps.Clone(s.Books)
	s.Books[assignmentID] = &book
	return &book
}

// copyEntry is [State.copyBook] for an entry. The caller must copy a list or a map in it before changing that.
func (s *State) copyEntry(a *Assignment, username string) *store.Entry {
	entry := *s.Entry(a, username)
	book := s.copyBook(a.ID)
	entries := make(map[string]*store.Entry, len(book.Entries)+1)
	maps.Copy(entries, book.Entries)
	entries[username] = &entry
	book.Entries = entries
	return &entry
}

// Rulings returns the extensions and adjustments that the students were given on the course's pages.
func (s *State) Rulings(a *Assignment) assignment.Rulings { return s.rulingsOf(a, s.Students...) }

func (s *State) rulingsOf(a *Assignment, students ...store.Account) assignment.Rulings {
	rulings := assignment.Rulings{Extensions: map[string]time.Time{}}
	for _, student := range students {
		given := s.Entry(a, student.Username).Marking
		if !given.Extension.IsZero() {
			rulings.Extensions[student.Username] = given.Extension
		}
		for _, adjustment := range given.Adjustments {
			if adjustment.Problem == "" || a.Part(adjustment.Problem) != nil {
				rulings.Adjustments = append(rulings.Adjustments, adjustment)
			}
		}
	}
	return rulings
}

// rulesFor returns the assignment's rules with the rulings on the students.
func (s *State) rulesFor(a *Assignment, students ...store.Account) *assignment.Assignment {
	return a.Rules.With(s.rulingsOf(a, students...))
}

// FormatTime writes a moment in the course's zone.
func (s *State) FormatTime(t time.Time) string {
	return t.In(s.Config.Zone).Format("Mon 2 Jan 2006, 15:04 MST")
}
