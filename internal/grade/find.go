package grade

import (
	"slices"

	"github.com/onlinejudge/onlinejudge/internal/course/marking"
	"github.com/onlinejudge/onlinejudge/internal/course/marks"
	"github.com/onlinejudge/onlinejudge/internal/judging/intake"
	"github.com/onlinejudge/onlinejudge/internal/judging/upload"
	"github.com/onlinejudge/onlinejudge/problems"
)

// Found is what a student sent for one problem. Its Status is Graded if there is a program to judge.
type Found struct {
	Problem string       `json:"problem"`
	Status  marks.Status `json:"-"`
	Files   []string     `json:"files"`
	Reason  string       `json:"reason,omitempty"`

	choice upload.Choice
}

// Find returns an item for each problem, and notes for the teacher. It judges nothing.
func (s *Session) Find(student intake.Student) (found []Found, notes []string) {
	ids := s.problemIDs()
	if student.Programs != nil {
		for _, id := range ids {
			found = append(found, newFound(id, student.Programs[id]))
		}
		return found, student.Notes
	}
	picked := s.Assignment.PickedFiles(student.ID, ids)
	request := marking.RequestFor(s.Engine.Languages(), s.Assignment, s.Problems)
	request.Picked = picked
	choices, ignored := upload.Choose(student.Files, request)
	for i, choice := range choices {
		if student.Err != nil {
			choice = upload.Choice{Reason: student.Err.Error()}
		}
		if choice.Reason == "" && picked[ids[i]] == nil {
			choice.Reason = student.TwinsIn(choice.Names(), namesIn(slices.Concat(choices[:i], choices[i+1:])))
			choice.IsAmbiguous = choice.Reason != ""
		}
		found = append(found, newFound(ids[i], choice))
	}
	notes = slices.Concat(student.Notes, s.lateNotes(student))
	for _, f := range found {
		for _, note := range f.choice.Notes {
			notes = append(notes, f.Problem+": "+note)
		}
	}
	if len(ignored) > 0 {
		notes = append(notes, marking.IgnoredNote(ignored))
	}
	return found, notes
}

func namesIn(choices []upload.Choice) (names []string) {
	for _, choice := range choices {
		names = append(names, choice.Names()...)
	}
	return names
}

func newFound(problemID string, choice upload.Choice) Found {
	found := Found{
		Problem: problemID, Status: marks.Graded, Files: choice.Names(), Reason: choice.Reason, choice: choice,
	}
	switch {
	case choice.IsMissing():
		found.Status = marks.Missing
	case choice.Reason != "":
		found.Status = marks.NeedsAttention
	}
	if choice.IsAmbiguous {
		found.Reason += `; settle it under "files" in the assignment file`
	}
	return found
}

func (s *Session) problemIDs() (ids []string) {
	for _, problem := range s.Problems {
		ids = append(ids, problem.ID)
	}
	return ids
}

// source reads the program, decoded for display.
func (f Found) source() ([]problems.File, error) {
	program, err := f.choice.Program()
	return upload.ForDisplay(program.Files), err
}
