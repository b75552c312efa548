package upload

import (
	"fmt"
	"slices"

	"github.com/onlinejudge/onlinejudge/internal/text/suggest"
	"github.com/onlinejudge/onlinejudge/internal/text/units"
)

// Limits on all of one student's sources.
const (
	maxSources     = 1000
	maxSourcesSize = 64 << 20
)

// matcher sorts an upload's files by problem. A problem that is in neither map is missing.
type matcher struct {
	ids     problemNames
	request Request
	// all has every file, and sources those that are in a known language or are ready scripts.
	all, sources []*source

	// programs holds each problem's files, with names relative to the program's root.
	programs map[string][]File
	// notes tell the sender, for each problem, what was left out or converted.
	notes map[string][]string
	// refused says for each problem which of its files cannot be a source.
	refused map[string]string
	// ambiguous says for each problem what the teacher must decide.
	ambiguous map[string]string
	// ignored names the files that are in no program, and are no problem's candidates.
	ignored []string
}

// match finds each problem's program among a student's files.
func match(files []File, request Request) *matcher {
	m := &matcher{
		ids: newProblemNames(request), request: request, programs: map[string][]File{},
		notes: map[string][]string{}, refused: map[string]string{}, ambiguous: map[string]string{},
	}
	if len(request.Problems) > 1 {
		files = m.ids.restoreSuffixes(files)
	}
	for _, file := range files {
		s := newSource(file)
		s.isSource = !isCompanion(file.Name) && isInLanguage(file.Name, request.Languages)
		if s.isSource {
			m.sources = append(m.sources, s)
		}
		m.all = append(m.all, s)
	}
	if !m.isOverLimit() {
		m.assign()
		m.addNotebooks()
		m.addReadyScripts()
	}
	if m.isOverLimit() {
		for _, id := range request.Problems {
			m.ambiguous[id] = fmt.Sprintf(
				"the sources are over the limit of %d files or %s: remove all but the student's own",
				maxSources, units.FormatSize(maxSourcesSize))
		}
		return m
	}
	for _, id := range request.Problems {
		m.build(id)
	}
	for _, id := range request.Problems {
		m.explainAbsence(id)
	}
	m.ignored = names(filter(m.all, func(s *source) bool { return !s.used }))
	return m
}

func (m *matcher) isOverLimit() bool {
	size := int64(0)
	for _, s := range m.all {
		if s.isSource || isCompanion(s.Name) {
			size += min(s.Size, MaxFileSize)
		}
	}
	return len(m.sources) > maxSources || size > maxSourcesSize
}

// assign gives each file the problem that its path names.
func (m *matcher) assign() {
	for _, s := range m.all {
		if len(m.request.Problems) == 1 {
			s.problem = m.request.Problems[0]
			continue
		}
		named := m.ids.inPath(s.Name)
		if len(named) == 0 {
			continue
		}
		s.problem = named[0]
		// A helper belongs to its folder's problem, even if it is named after another, as flood/fire.c is.
		if outer := named[min(1, len(named)-1)]; outer != s.problem && s.isSource && !s.isEntryPoint(m.sources) {
			s.problem = outer
		}
	}
}

// build records a problem's program, or why there is none.
func (m *matcher) build(id string) {
	sent := filter(m.sources, func(s *source) bool { return s.problem == id })
	if len(sent) == 0 {
		return
	}
	if slices.Contains(m.request.Built, id) {
		m.takeWhole(id, sent)
		return
	}
	own, drivers := m.withoutOwnTools(id, sent)
	program := m.complete(id, own, drivers)
	for _, s := range program {
		s.used = true
		if s.note != "" {
			m.notes[id] = append(m.notes[id], s.note)
		}
	}
	if left := filter(sent, func(s *source) bool { return !s.used }); len(left) > 0 {
		m.notes[id] = append(m.notes[id], leftOutNote(names(left), len(drivers) > 0))
	}
	if reason := whyNoSource(program); reason != "" {
		m.refused[id] = reason
	} else if reason := m.whyAmbiguous(own, program, len(drivers) > 0); reason != "" {
		m.ambiguous[id] = reason
	} else {
		m.programs[id] = relative(program)
	}
}

// entryPoints returns the sources at which a program starts.
func entryPoints(sources []*source) []*source {
	return filter(sources, func(s *source) bool { return s.isEntryPoint(sources) })
}

// whyAmbiguous says why the program cannot be judged as it stands, or returns "".
func (m *matcher) whyAmbiguous(own, program []*source, hasDriver bool) string {
	entries := own
	if len(m.sources) > 1 {
		entries = entryPoints(own)
	}
	for _, s := range program {
		if s.readErr != nil {
			return s.readErr.Error()
		}
	}
	if slices.ContainsFunc(own, func(s *source) bool { return s.family() != own[0].family() }) {
		return fmt.Sprintf("%s are in different languages: keep only those of the program to grade", listed(names(own)))
	}
	if hasDriver && (own[0].isScript() || own[0].family() == ".java") {
		entries = nil // The problem's own file starts the program, and other entry points do no harm.
	}
	if len(entries) == 1 {
		entries = filter(program, func(s *source) bool { return s == entries[0] || s.outranks(entries[0]) })
	}
	unassigned := filter(m.sources, func(s *source) bool { return s.problem == "" && s.isEntryPoint(m.sources) })
	switch {
	case len(entries) > 1:
		return fmt.Sprintf("%s could each be the program: keep only the one to grade", listed(names(entries)))
	case len(entries) == 0 && len(unassigned) > 0 && !hasDriver:
		return fmt.Sprintf(
			"no program starts in %s, but one does in %s: put the problem's files in a folder named after it",
			listed(names(own)), listed(names(unassigned)))
	}
	return findDuplicate(program)
}

// findDuplicate describes two files of the same name, or returns "".
func findDuplicate(program []*source) string {
	seen := map[string]bool{}
	for _, s := range program {
		if seen[s.Name] {
			return fmt.Sprintf("two files are named %s: keep only the one to grade", s.Name)
		}
		seen[s.Name] = true
	}
	return ""
}

// explainAbsence makes a problem with no program ambiguous if some file may be meant for it.
func (m *matcher) explainAbsence(id string) {
	if m.programs[id] != nil || m.ambiguous[id] != "" || m.refused[id] != "" || len(m.all) == 0 {
		return
	}
	unassigned := filter(m.sources, func(s *source) bool {
		return s.problem == "" && !s.used && !s.isTestOrGenerated(m.ids)
	})
	candidates := filter(m.all, func(s *source) bool {
		isData := slices.Contains([]string{".in", ".out", ".ans", ".md"}, Extension(s.Name))
		return !s.used && (isOtherArchive(s.Name) || s.unopened != nil) ||
			!isData && (!s.used || s.isSource) && s.mayBeMeantFor(id, m.ids)
	})
	if !slices.ContainsFunc(m.sources, func(s *source) bool { return s.used }) {
		unassigned = m.sources
	}
	unopened := slices.IndexFunc(candidates, func(s *source) bool { return s.unopened != nil })
	switch {
	case unopened >= 0:
		m.refused[id] = candidates[unopened].unopened.Error()
	case len(m.sources) == 0:
		m.ambiguous[id] = fmt.Sprintf(
			"the upload holds no source in a known language, only %s: mark it yourself, or ask for the source",
			listed(names(m.all)))
	case len(unassigned) > 0:
		m.ambiguous[id] = fmt.Sprintf(
			"no file is named after %s, and the problem is not clear for %s: rename what belongs to it, "+
				"or remove the rest", id, listed(names(unassigned)))
	case len(candidates) > 0:
		m.ambiguous[id] = fmt.Sprintf(
			"there is no source for %s, but %s may be meant for it: put the source in its place, or remove it",
			id, listed(names(candidates)))
	}
}

// mayBeMeantFor reports whether the path names the problem, and no program has the file as a helper.
func (s *source) mayBeMeantFor(id string, ids problemNames) bool {
	named := ids.inPath(s.Name)
	return slices.Contains(named, id) && (!s.used || named[0] != id)
}

func names(sources []*source) (found []string) {
	for _, s := range sources {
		found = append(found, s.Name)
	}
	return found
}

// listed joins the first few names for a message.
func listed(names []string) string {
	const shown = 5
	return suggest.List(names, shown)
}

func filter(sources []*source, keep func(*source) bool) []*source {
	return slices.DeleteFunc(slices.Clone(sources), func(s *source) bool { return !keep(s) })
}
