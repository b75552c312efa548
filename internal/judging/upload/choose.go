package upload

import (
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
	// Languages are the engine's. A caller that only passes the files on to a server has none, and then no
	// file is known to be needless.
	Languages []judge.Language
	// Language and Entry are what the sender stated, if anything.
	Language, Entry string

	// IsOneProgram says that the sender has named these files as the program for the one problem. They then
	// keep their names, a file is left out only if it is clearly not needed, and the choice is never ambiguous.
	IsOneProgram bool
	// MayHoldOthers says that the upload may also hold work on problems that are not listed.
	MayHoldOthers bool
	// Picked has, by problem id, the files and folders that the teacher chose by hand.
	Picked map[string][]string
}

// Choice is the files of one problem's program. It has neither files nor a Reason if nothing was sent for it.
type Choice struct {
	// Reason, unless empty, says why no program could be chosen, and what the teacher should do.
	Reason string
	// IsAmbiguous says that the teacher can resolve the Reason by picking files.
	IsAmbiguous bool

	files   []File
	request Request
}

// Choose decides which files are the program. It returns a choice for each of the request's problems, in order,
// and the names of the files that it ignored. [Choice.Program] then reads a program.
func Choose(files []File, request Request) (choices []Choice, ignored []string) {
	if request.IsOneProgram {
		kept, ignored := withoutNeedless(files, request)
		return []Choice{{files: kept, request: request}}, ignored
	}
	m := matchRequest(files, request)
	ignored = m.ignored
	for _, id := range request.Problems {
		choice := Choice{files: m.programs[id], request: request}
		if names, isPicked := request.Picked[id]; isPicked {
			choice.files, choice.Reason = pick(files, names)
		} else {
			choice.Reason = m.ambiguous[id]
			choice.IsAmbiguous = choice.Reason != ""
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
// the upload may hold other problems, only the files that are named after the problem count.
func matchRequest(files []File, request Request) *matcher {
	m := match(files, request.Problems, request.Languages)
	if !request.MayHoldOthers || len(request.Problems) != 1 || len(m.ambiguous) == 0 {
		return m
	}
	id := request.Problems[0]
	byName := match(files, []string{id, "another-problem"}, request.Languages) // A second id makes names count.
	if byName.programs[id] == nil {
		return m
	}
	return byName
}

// withoutNeedless removes, from files that were sent as one program, the sender's own tests and generated
// sources. If it is not clear which those are, it keeps all files, and the engine finds where the program starts.
func withoutNeedless(files []File, request Request) (kept []File, ignored []string) {
	if len(files) < 2 || len(request.Languages) == 0 || request.Entry != "" {
		return files, nil
	}
	m := match(files, request.Problems, request.Languages)
	if len(m.programs) == 0 {
		return files, nil
	}
	program := filter(m.all, func(s *source) bool { return s.used })
	isNeedless := func(s *source) bool { return s.isSeparateFrom(program) }
	switch {
	case !hasLanguage(m.all, request.Languages):
		// The engine takes a ready script only as a lone file, or with the scripts "build" and "run".
		hasScripts := slices.ContainsFunc(files, func(f File) bool { return f.Name == "build" || f.Name == "run" })
		isNeedless = func(s *source) bool { return !s.used && !hasScripts }
	case request.Language != "":
		stated := slices.IndexFunc(request.Languages, func(l judge.Language) bool { return l.ID == request.Language })
		if stated < 0 || !hasLanguage(program, request.Languages[stated:stated+1]) {
			return files, nil
		}
	}
	for _, s := range m.all {
		if isNeedless(s) {
			ignored = append(ignored, s.Name)
		} else {
			kept = append(kept, s.File)
		}
	}
	return kept, ignored
}

// isSeparateFrom reports whether s is a source that would keep the program from being built: one in another
// language, or one that the program does not mention and that has a second main function or is a Java class.
// Such a class is usually a test, whose framework is not there. In other languages a helper need not be mentioned.
func (s *source) isSeparateFrom(program []*source) bool {
	if s.used || !s.isSource || slices.ContainsFunc(program, func(p *source) bool { return p.uses(s) }) {
		return false
	}
	isOtherLanguage := !slices.ContainsFunc(program, s.hasSameFamily)
	return isOtherLanguage || s.family() == ".java" || !s.isScript() && s.isEntryPoint(nil)
}

func (s *source) hasSameFamily(other *source) bool { return other.family() == s.family() }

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

// Program reads the chosen files, which cannot fail for those from [InMemory].
// The program is named after its files, and the keys of stored grading results include that name.
func (c Choice) Program() (problems.Program, error) {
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
		if len(c.files) == 1 && !c.request.IsOneProgram && path.Ext(trimmed) != "" {
			name = trimmed // The teacher has picked a file such as main.c.txt.
		}
		program.Files = append(program.Files, problems.File{Name: name, Data: data})
	}
	slices.SortFunc(program.Files, func(a, b problems.File) int { return strings.Compare(a.Name, b.Name) })
	return program, nil
}
