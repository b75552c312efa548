package grade

import (
	"fmt"
	"path"
	"slices"
	"strings"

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

	files []intake.File
}

// Find returns an item for each problem, and notes for the teacher. It judges nothing.
func (s *Session) Find(upload intake.Student) (found []Found, notes []string) {
	ids := s.problemIDs()
	var matching intake.Matching
	if upload.Err == nil {
		matching = intake.Match(upload.Files, ids, s.isSource)
	}
	for _, id := range ids {
		f := Found{Problem: id, Status: marks.Graded, Files: []string{}, files: matching.Programs[id]}
		switch use, chosen := s.Assignment.chosenFiles(upload.ID, id); {
		case upload.Err != nil:
			f.Reason = upload.Err.Error()
		case chosen:
			f.files, f.Reason = pick(upload.Files, use)
		case matching.Ambiguous[id] != "":
			f.Reason = matching.Ambiguous[id] + `; settle it under "files" in the assignment file`
		}
		if name, sent := intake.LeftoverFor(upload.Files, id); sent && f.Reason == "" && len(f.files) == 0 {
			f.Reason = "there is " + name + " and no source for it; ask for the source"
		}
		if f.Reason != "" {
			f.Status, f.files = marks.NeedsAttention, nil
		} else if len(f.files) == 0 {
			f.Status = marks.Missing
		}
		for _, file := range f.files {
			f.Files = append(f.Files, file.Name)
		}
		found = append(found, f)
	}
	notes = slices.Clone(upload.Notes)
	ignored := slices.DeleteFunc(matching.Ignored, func(name string) bool {
		return slices.ContainsFunc(found, func(f Found) bool { return slices.Contains(f.Files, name) })
	})
	if len(ignored) > 0 {
		const maxListed = 10
		notes = append(notes, fmt.Sprintf("ignored %d of the files: %s", len(ignored), strings.Join(ignored[:min(len(ignored), maxListed)], ", ")))
	}
	return found, notes
}

func (s *Session) problemIDs() (ids []string) {
	for _, problem := range s.Problems {
		ids = append(ids, problem.ID)
	}
	return ids
}

func (s *Session) isSource(name string) bool {
	s.learnExtensions.Do(func() {
		for _, language := range s.Engine.Languages() {
			s.extensions = append(s.extensions, language.Extensions...)
		}
	})
	return slices.Contains(s.extensions, strings.ToLower(path.Ext(name)))
}

// pick takes the files that the teacher named, and those in the folders named.
func pick(files []intake.File, names []string) (picked []intake.File, reason string) {
	files = intake.Versions(files)
	for _, name := range names {
		if !slices.ContainsFunc(files, func(file intake.File) bool { return isUnder(file.Name, name) }) {
			return nil, fmt.Sprintf(`the assignment file chooses %q, which this student did not send; "--dry-run" lists the files`, name)
		}
	}
	return slices.DeleteFunc(slices.Clone(files), func(file intake.File) bool {
		return !slices.ContainsFunc(names, func(name string) bool { return isUnder(file.Name, name) })
	}), ""
}

func isUnder(file, name string) bool { return strings.HasPrefix(file+"/", path.Clean(name)+"/") }

func (f Found) program() (problems.Program, error) {
	program := problems.Program{Name: strings.Join(f.Files, ", ")}
	for _, file := range f.files {
		data, err := file.Read()
		if err != nil {
			return program, fmt.Errorf("cannot read %s: %w", file.Name, err)
		}
		name := file.Name
		if len(f.files) == 1 && path.Ext(strings.TrimSuffix(name, ".txt")) != "" {
			name = strings.TrimSuffix(name, ".txt") // The teacher has chosen a file such as main.c.txt.
		}
		program.Files = append(program.Files, problems.File{Name: name, Data: data})
	}
	slices.SortFunc(program.Files, func(a, b problems.File) int { return strings.Compare(a.Name, b.Name) })
	return program, nil
}

// source is the program as text.
func (f Found) source() ([]problems.File, error) {
	program, err := f.program()
	return upload.ForDisplay(program.Files), err
}
