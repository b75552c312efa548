package upload

// This file chooses among files that were sent as one program.

import (
	"slices"
	"strings"

	"github.com/onlinejudge/onlinejudge/judge"
	"github.com/onlinejudge/onlinejudge/problems"
)

// ChooseProgram is [Choose] for files that were sent as the program for a problem. The notes say what it left out
// or converted, and an error why the files are no program.
func ChooseProgram(
	sent problems.Program, problem *problems.Problem, languages []judge.Language,
) (program problems.Program, notes []string, err error) {
	if outputs := sent.AsOutputs(); problem.OutputOnly && outputs.Language == problems.Outputs {
		return outputs, nil, nil
	}
	request := RequestFor(languages, problem)
	request.Language = sent.Language
	request.Entry = sent.Entry
	request.isOneProgram = true
	choice := chooseOne(InMemory(sent.Files), request)
	program, err = choice.Program()
	program.Name = sent.Name
	return AsBuilt(program, problem), choice.Notes, err
}

// AsBuilt adds to a program what the engine needs of its problem to identify it.
func AsBuilt(program problems.Program, problem *problems.Problem) problems.Program {
	program.Build = problem.Build
	program.Entry = entryOf(program, problem)
	return program
}

// entryOf returns the entry with which the engine will judge the program. Tests that call functions need no main file.
func entryOf(program problems.Program, problem *problems.Problem) string {
	var job judge.Job
	for _, test := range problem.Tests {
		job.Tests = append(job.Tests, judge.Test{Procedure: test.Procedure})
	}
	return job.Program(program).Entry
}

// chooseOne takes the files that a class's grading would take. Where that would ask the teacher, or where the
// sender states otherwise, it leaves the decision to the engine.
func chooseOne(files []File, request Request) Choice {
	choice := Choice{files: files, request: request}
	if len(files) == 0 {
		return choice
	}
	id := request.Problems[0]
	m := match(files, request)
	outside := filter(m.sources, func(s *source) bool { return !inFolder(s.Name, isArchive) })
	switch {
	case m.ambiguous[id] != "" && len(outside) > 0 && len(outside) < len(m.sources):
		// An archive beside the sources holds another version of them.
		isPacked := func(f File) bool { return inFolder(f.Name, isArchive) }
		choice = chooseOne(slices.DeleteFunc(slices.Clone(files), isPacked), request)
		packed := filter(m.sources, func(s *source) bool { return isPacked(s.File) })
		choice.Notes = append(choice.Notes, leftOutNote(names(packed), false))
	case len(request.Built) > 0 && m.programs[id] != nil:
		choice.files = m.programs[id]
	case m.contradictsSender():
		choice.files = m.keepingEntry(m.all)
		if len(files) == 1 {
			choice.convert()
		}
	case m.refused[id] != "":
		choice.Reason = m.refused[id]
	case m.programs[id] == nil:
		choice.files = m.keepingEntry(m.all)
		choice.Notes = m.notes[id]
		if len(m.sources) > 0 && !m.isOverLimit() {
			choice.files = m.keepingEntry(filter(m.all, func(s *source) bool { return s.used }))
		}
	default:
		choice.files = m.keepingEntry(filter(m.all, func(s *source) bool { return s.used }))
		choice.Notes = m.notes[id]
	}
	return choice
}

// keepingEntry names the files from the program's root, unless a stated entry refers to their names as sent.
func (m *matcher) keepingEntry(program []*source) (files []File) {
	if m.request.Entry == "" {
		return relative(program)
	}
	for _, s := range program {
		files = append(files, s.File)
	}
	return files
}

// contradictsSender reports that the match is not in the stated language, leaves out the stated entry, or is of
// a folder that its own scripts build and run.
func (m *matcher) contradictsSender() bool {
	program := filter(m.sources, func(s *source) bool { return s.used })
	if language := m.request.Language; language != "" {
		stated := slices.IndexFunc(m.request.Languages, func(l judge.Language) bool { return l.ID == language })
		if stated < 0 || !hasLanguage(program, m.request.Languages[stated:stated+1]) {
			return true
		}
	}
	isEntry := func(s *source) bool {
		return !s.used && m.request.Entry != "" && strings.Contains(m.request.Entry, Stem(s.Name))
	}
	return slices.ContainsFunc(m.sources, isEntry) ||
		!hasLanguage(m.all, m.request.Languages) &&
			slices.ContainsFunc(m.all, func(s *source) bool { return isOwnScript(s.File) })
}

// isOwnScript recognises the scripts by which the engine builds and runs a ready program.
func isOwnScript(f File) bool { return f.Name == "build" || f.Name == "run" }
