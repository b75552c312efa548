package upload

import (
	"cmp"
	"errors"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/onlinejudge/onlinejudge/judge"
	"github.com/onlinejudge/onlinejudge/problems"
)

// Request says what to look for in an upload.
type Request struct {
	// Problems are the ids of the problems to find programs for.
	Problems []string
	// Aliases has, by problem id, other names for its file or folder. Their extensions do not count.
	Aliases map[string][]string
	// Languages are the engine's.
	Languages []judge.Language
	// Included has, by problem id, the files that the problem adds to a program; see [problems.Program].
	Included map[string]map[string][]problems.File
	// Built are the ids of the problems that have their own build command.
	Built []string
	// Called are the ids of the problems whose tests call a program's functions, so that it need print nothing.
	Called []string
	// Language and Entry are what the sender stated, if anything.
	Language, Entry string

	// MayHoldOthers says that the upload may also hold work on problems that are not listed.
	MayHoldOthers bool
	// Picked has, by problem id, the files and folders that the teacher chose by hand.
	Picked map[string][]string

	// isOneProgram says that the sender has named the files as the program.
	isOneProgram bool
}

// RequestFor returns a request with all that follows from the problems.
func RequestFor(languages []judge.Language, list ...*problems.Problem) Request {
	request := Request{Languages: languages, Included: map[string]map[string][]problems.File{}}
	callsFunctions := func(test problems.Test) bool { return test.Procedure.Call || test.Procedure.Suite != "" }
	for _, problem := range list {
		request.Problems = append(request.Problems, problem.ID)
		request.Included[problem.ID] = problem.Include
		if problem.Build != nil {
			request.Built = append(request.Built, problem.ID)
		}
		if slices.ContainsFunc(problem.Tests, callsFunctions) {
			request.Called = append(request.Called, problem.ID)
		}
	}
	return request
}

// Choice is the files of one problem's program. It has neither files nor a Reason if nothing was sent for it.
type Choice struct {
	// Reason, unless empty, says why no program could be chosen, and what the teacher should do.
	Reason string
	// IsAmbiguous says that the teacher can resolve the Reason by picking files.
	IsAmbiguous bool
	// Notes tell the sender which sources were left out or converted.
	Notes []string

	files   []File
	request Request
}

// Choose decides which files are the program. It returns a choice for each of the request's problems, in order,
// and the names of the files that it ignored. [Choice.Program] then reads a program.
func Choose(files []File, request Request) (choices []Choice, ignored []string) {
	m := matchRequest(files, request)
	ignored = m.ignored
	for _, id := range request.Problems {
		choice := Choice{files: m.programs[id], Notes: m.notes[id], request: request}
		if names, isPicked := request.Picked[id]; isPicked {
			choice = Choice{request: request}
			choice.files, choice.Reason = pick(files, names)
			choice.convert()
		} else {
			choice.Reason = cmp.Or(m.refused[id], m.ambiguous[id])
			choice.IsAmbiguous = m.ambiguous[id] != ""
		}
		if leftover := leftoverFor(files, id); leftover != "" && choice.IsMissing() {
			choice.Reason = "there is " + leftover + " and no source for it; ask for the source"
		}
		chosen := choice.Names()
		ignored = slices.DeleteFunc(ignored, func(name string) bool { return slices.Contains(chosen, name) })
		choices = append(choices, choice)
	}
	return choices, ignored
}

// matchRequest matches the files. With one problem, any name will do for its files. If that is ambiguous and
// the upload may hold other problems, or the problem has aliases, only the files that are named after it count.
func matchRequest(files []File, request Request) *matcher {
	m := match(files, request)
	if len(request.Problems) != 1 || len(m.ambiguous) == 0 {
		return m
	}
	id := request.Problems[0]
	if !request.MayHoldOthers && len(request.Aliases[id]) == 0 {
		return m
	}
	request.Problems = []string{id, "another-problem"} // A second id makes names count.
	byName := match(files, request)
	if byName.programs[id] == nil {
		return m
	}
	return byName
}

func hasLanguage(sources []*source, languages []judge.Language) bool {
	return slices.ContainsFunc(sources, func(s *source) bool { return isInLanguage(s.Name, languages) })
}

func isInLanguage(name string, languages []judge.Language) bool {
	extension := Extension(name)
	return slices.ContainsFunc(languages, func(l judge.Language) bool {
		return slices.Contains(l.Extensions, extension)
	})
}

// pick takes the files that the teacher named, and those in the folders named.
func pick(files []File, names []string) (picked []File, reason string) {
	files = allVersions(files)
	for _, name := range names {
		if !slices.ContainsFunc(files, func(file File) bool { return isUnder(file.Name, name) }) {
			return nil, fmt.Sprintf(
				`the assignment file chooses %q, which this student did not send; "--dry-run" lists the files`, name)
		}
	}
	return slices.DeleteFunc(files, func(file File) bool {
		return !slices.ContainsFunc(names, func(name string) bool { return isUnder(file.Name, name) })
	}), ""
}

func isUnder(file, name string) bool { return strings.HasPrefix(file+"/", path.Clean(name)+"/") }

// leftoverFor returns the name of something that is no source and is named after the problem, or "".
func leftoverFor(files []File, problemID string) string {
	if len(files) == 0 {
		return ""
	}
	for _, name := range files[0].leftovers {
		if strings.Contains(strings.ToLower(name), strings.ToLower(problemID)) {
			return name
		}
	}
	return ""
}

// IsMissing reports whether nothing was sent for the problem.
func (c Choice) IsMissing() bool { return c.Reason == "" && len(c.files) == 0 }

// Names lists the chosen files. It is never nil.
func (c Choice) Names() []string {
	names := make([]string, len(c.files))
	for i, file := range c.files {
		names[i] = file.Name
	}
	return names
}

// Program reads the chosen files, or returns the Reason as an error.
// The program is named after its files, and the keys of stored grading results include that name.
func (c Choice) Program() (problems.Program, error) {
	if c.Reason != "" {
		return problems.Program{}, errors.New(c.Reason)
	}
	program := problems.Program{
		Name: strings.Join(c.Names(), ", "), Language: c.request.Language, Entry: c.request.Entry,
	}
	for _, file := range c.files {
		data, err := file.Read()
		if err != nil {
			return program, fmt.Errorf("cannot read %s: %w", file.Name, err)
		}
		name := file.Name
		trimmed := strings.TrimSuffix(name, ".txt")
		if len(c.files) == 1 && !c.request.isOneProgram && path.Ext(trimmed) != "" {
			name = trimmed // The teacher has picked a file such as main.c.txt.
		}
		program.Files = append(program.Files, problems.File{Name: name, Data: data})
	}
	slices.SortFunc(program.Files, func(a, b problems.File) int { return strings.Compare(a.Name, b.Name) })
	return program, nil
}
