package upload

// This file leaves out what a student wrote to try the program: tests, and a main function where the problem has one.

import (
	"maps"
	"path"
	"slices"
	"strings"
	"unicode"

	"github.com/onlinejudge/onlinejudge/internal/files/filekind"
	"github.com/onlinejudge/onlinejudge/problems"
)

// withoutOwnTools returns those of a problem's sources that belong to the program, and the problem's drivers:
// its included files that start the program.
func (m *matcher) withoutOwnTools(id string, sent []*source) (own, drivers []*source) {
	if len(sent) == 1 && len(m.request.Included[id]) == 0 {
		return sent, nil
	}
	own = withoutPackedCopies(sent)
	if rest := filter(own, func(s *source) bool { return !s.usesTestFramework() }); len(rest) > 0 {
		own = rest
	}
	core := filter(own, func(s *source) bool { return !s.isTestOrGenerated(m.ids) })
	if len(core) == 0 {
		core = own
	}
	included := m.includedFor(id, core)
	drivers = filter(entryPoints(included), func(s *source) bool {
		return s.isSource && s.family() == core[0].family() && !s.hasConditionalMain() &&
			(!s.isScript() || slices.ContainsFunc(own, s.uses))
	})
	if len(drivers) > 0 {
		libraries := filter(core, func(s *source) bool { return !s.isEntryPoint(core) })
		needed := withNeeded(slices.Concat(included, libraries), own)[len(included):]
		// A lone source may have any name, so a driver that names none of them may yet be meant for one.
		if len(needed) > len(libraries) || slices.ContainsFunc(needed, drivers[0].mayCall) {
			return needed, drivers
		}
		return core, drivers
	}
	if len(entryPoints(core)) == 0 && len(entryPoints(included)) == 0 {
		return own, nil
	}
	return withNeeded(core, filter(own, func(s *source) bool { return s.family() == ".c" && !s.isEntryPoint(nil) })), nil
}

// hasConditionalMain reports whether a C or C++ source has its main inside an #if, as a library has its self-test.
func (s *source) hasConditionalMain() bool {
	at := mainPatterns()[".c"].FindStringIndex(s.code())
	if at == nil || s.family() != ".c" {
		return false
	}
	before := s.code()[:at[0]]
	return strings.Count(before, "#if") > strings.Count(before, "#endif")
}

// withoutPackedCopies leaves out the sources in an archive that also lie beside it.
func withoutPackedCopies(sent []*source) []*source {
	for _, s := range sent {
		s.isCopy = inFolder(s.Name, isArchive) && slices.ContainsFunc(sent, func(other *source) bool {
			return path.Base(other.Name) == path.Base(s.Name) && !inFolder(other.Name, isArchive) &&
				other.text() == s.text()
		})
	}
	return filter(sent, func(s *source) bool { return !s.isCopy })
}

// includedFor returns the sources and headers that a problem adds to a program of these sources.
func (m *matcher) includedFor(id string, own []*source) (included []*source) {
	for _, file := range InMemory(m.includedFiles(id, own)) {
		s := newSource(file)
		s.isSource = isInLanguage(file.Name, m.request.Languages)
		if s.isCode() {
			included = append(included, s)
		}
	}
	return included
}

func (m *matcher) includedFiles(id string, own []*source) []problems.File {
	byLanguage := m.request.Included[id]
	if files, found := byLanguage[m.request.Language]; found {
		return files
	}
	for i, language := range m.request.Languages {
		if files, found := byLanguage[language.ID]; found && hasLanguage(own, m.request.Languages[i:i+1]) {
			return files
		}
	}
	return byLanguage["default"]
}

// withNeeded appends to the program those of the candidates that it cannot do without.
func withNeeded(program, candidates []*source) []*source {
	program = slices.Clone(program)
	for {
		needed := filter(candidates, func(s *source) bool { return !slices.Contains(program, s) && s.isNeededBy(program) })
		if len(needed) == 0 {
			return program
		}
		program = append(program, needed...)
	}
}

// isNeededBy reports whether the program imports s or, in a language that links by name, uses a function that only
// s defines.
func (s *source) isNeededBy(program []*source) bool {
	if !s.linksByName() {
		isReplaced := slices.ContainsFunc(program, func(p *source) bool { return path.Base(p.Name) == path.Base(s.Name) })
		return !isReplaced && slices.ContainsFunc(program, func(p *source) bool { return p.uses(s) })
	}
	missing := maps.Clone(s.definitions())
	for _, p := range program {
		maps.DeleteFunc(missing, func(name string, _ bool) bool { return p.definitions()[name] })
	}
	return slices.ContainsFunc(program, func(p *source) bool {
		for name := range missing {
			if p.words()[name] {
				return true
			}
		}
		return p.references()[path.Base(s.Name)]
	})
}

func (s *source) linksByName() bool { return s.family() == ".c" || s.family() == ".go" }

func (s *source) mayCall(other *source) bool { return s.linksByName() || s.uses(other) }

func (s *source) findWords() map[string]bool {
	found := map[string]bool{}
	isSeparator := func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) && r != '_' }
	for word := range strings.FieldsFuncSeq(s.code(), isSeparator) {
		found[word] = true
	}
	return found
}

func (s *source) findDefinitions() map[string]bool {
	pattern := patterns().function
	if s.family() == ".go" {
		pattern = patterns().goName
	}
	found := map[string]bool{}
	for _, match := range pattern.FindAllStringSubmatch(s.code(), -1) {
		found[match[1]] = true
	}
	for word := range strings.FieldsSeq("main init if for while switch catch constexpr") {
		delete(found, word)
	}
	return found
}

func leftOutNote(files []string, hasDriver bool) string {
	if hasDriver {
		return "left out, as the problem supplies main: " + listed(files)
	}
	return "left out, as the program does not use them: " + listed(files)
}

// Unused returns the names of a compiled program's files that its main does not need, directly or not. It returns
// nil for a program with no main of its own.
func Unused(program problems.Program) (names []string) {
	var code []*source
	for _, file := range InMemory(program.Files) {
		s := newSource(file)
		s.isSource = !filekind.IsHeader(s.Name)
		if !s.isScript() {
			code = append(code, s)
		}
	}
	needed := withNeeded(entryPoints(filter(code, func(s *source) bool { return s.isSource })), code)
	for _, s := range code {
		// A source may be too broken to show its functions, but its header shows that it is meant.
		hasName := func(other *source) bool { return Stem(other.Name) == Stem(s.Name) }
		if len(needed) > 0 && !slices.ContainsFunc(needed, hasName) {
			names = append(names, s.Name)
		}
	}
	return names
}
