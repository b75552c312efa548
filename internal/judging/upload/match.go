package upload

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/onlinejudge/onlinejudge/internal/text/units"
	"github.com/onlinejudge/onlinejudge/judge"
)

// Limits on all of one student's sources.
const (
	maxSources     = 1000
	maxSourcesSize = 64 << 20
)

// matcher sorts an upload's files by problem. A problem that is in neither map is missing.
type matcher struct {
	ids problemNames
	// all has every file, and sources those that are in a known language or are ready scripts.
	all, sources []*source

	// programs holds each problem's files, with names relative to the program's root.
	programs map[string][]File
	// ambiguous says for each problem what the teacher must decide.
	ambiguous map[string]string
	// ignored names the files that are in no program, and are no problem's candidates.
	ignored []string
}

// match finds each problem's program among a student's files. It reads them
// only where there are several, or to look for a #! line.
func match(files []File, problemIDs []string, languages []judge.Language) *matcher {
	m := &matcher{ids: problemIDs, programs: map[string][]File{}, ambiguous: map[string]string{}}
	if len(m.ids) > 1 {
		files = m.ids.restoreSuffixes(files)
	}
	for _, file := range files {
		s := newSource(file)
		s.isSource = !isCompanion(file.Name) && isInLanguage(file.Name, languages)
		if s.isSource {
			m.sources = append(m.sources, s)
		}
		m.all = append(m.all, s)
	}
	if !m.isOverLimit() {
		m.assign()
		m.addReadyScripts()
	}
	if m.isOverLimit() {
		for _, id := range m.ids {
			m.ambiguous[id] = fmt.Sprintf(
				"the sources are over the limit of %d files or %s: remove all but the student's own",
				maxSources, units.FormatSize(maxSourcesSize))
		}
		return m
	}
	for _, id := range m.ids {
		m.build(id)
	}
	for _, id := range m.ids {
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
		if len(m.ids) == 1 {
			s.problem = m.ids[0]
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

// build records a problem's program, or why it is ambiguous.
func (m *matcher) build(id string) {
	own := filter(m.sources, func(s *source) bool { return s.problem == id })
	core := filter(own, func(s *source) bool { return !s.isTestOrGenerated(m.ids) })
	if len(core) < len(own) && len(entryPoints(core)) > 0 {
		own = core
	}
	if len(own) == 0 {
		return
	}
	program := m.complete(id, own)
	for _, s := range program {
		s.used = true
	}
	if reason := m.whyAmbiguous(own, program); reason != "" {
		m.ambiguous[id] = reason
	} else {
		m.programs[id] = relative(program)
	}
}

// entryPoints returns the sources at which a program starts.
func entryPoints(sources []*source) []*source {
	return filter(sources, func(s *source) bool { return s.isEntryPoint(sources) })
}

// complete adds the helpers and data that a problem's own sources use, and their companions.
func (m *matcher) complete(id string, own []*source) []*source {
	program := slices.Clone(own)
	root := commonFolder(own)
	family := own[0].family()
	rest := filter(m.all, func(s *source) bool { return !slices.Contains(own, s) })
	take := func(wanted func(*source) bool) {
		rest = slices.DeleteFunc(rest, func(s *source) bool {
			if !wanted(s) {
				return false
			}
			program = append(program, s)
			return true
		})
	}
	take(func(s *source) bool {
		if !isCompanion(s.Name) || s.family() != family || s.problem != id && s.problem != "" {
			return false
		}
		return isHeader(s.Name) && within(s.Name, root) || !isHeader(s.Name) && within(own[0].Name, path.Dir(s.Name))
	})
	for i := 0; i < len(program); i++ {
		if user := program[i]; user.isSource || isHeader(user.Name) {
			take(func(s *source) bool {
				if !user.uses(s) || s.isSource && !s.isScript() && s.isEntryPoint(nil) {
					return false
				}
				// Another problem's folder may have its own file of the same name.
				hasSameName := func(p *source) bool { return path.Base(p.Name) == path.Base(s.Name) }
				return s.problem == id || !slices.ContainsFunc(program, hasSameName)
			})
		}
	}
	return program
}

// whyAmbiguous says why the program cannot be judged as it stands, or returns "".
func (m *matcher) whyAmbiguous(own, program []*source) string {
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
	if len(entries) == 1 {
		entries = filter(program, func(s *source) bool { return s == entries[0] || s.outranks(entries[0]) })
	}
	unassigned := filter(m.sources, func(s *source) bool { return s.problem == "" && s.isEntryPoint(m.sources) })
	switch {
	case len(entries) > 1:
		return fmt.Sprintf("%s could each be the program: keep only the one to grade", listed(names(entries)))
	case len(entries) == 0 && len(unassigned) > 0:
		return fmt.Sprintf(
			"no program starts in %s, but one does in %s: put the problem's files in a folder named after it",
			listed(names(own)), listed(names(unassigned)))
	}
	return findConflict(program)
}

// findConflict describes files that would fail to compile together through no fault of the code, or returns "".
func findConflict(program []*source) string {
	byName, byBase := map[string]*source{}, map[string]*source{}
	for _, s := range program {
		if byName[s.Name] != nil {
			return fmt.Sprintf("two files are named %s: keep only the one to grade", s.Name)
		}
		byName[s.Name] = s
		byBase[path.Base(s.Name)] = s
	}
	for _, s := range program {
		if s.family() != ".c" || len(program) == 1 {
			continue
		}
		for _, include := range patterns().include.FindAllStringSubmatch(s.text(), -1) {
			found := byName[path.Join(path.Dir(s.Name), include[1])]
			elsewhere := byBase[path.Base(include[1])]
			if found != nil && found.isSource {
				return fmt.Sprintf(
					"%s includes %s, which would then be compiled twice: rename it, and the #include, to end in .h",
					s.Name, found.Name)
			}
			if found == nil && elsewhere != nil {
				return fmt.Sprintf("%s includes %q, which the compiler would not find at %s: move it beside the source",
					s.Name, include[1], elsewhere.Name)
			}
		}
	}
	return ""
}

// explainAbsence makes a problem with no program ambiguous if some file may be meant for it.
func (m *matcher) explainAbsence(id string) {
	if m.programs[id] != nil || m.ambiguous[id] != "" || len(m.all) == 0 {
		return
	}
	unassigned := filter(m.sources, func(s *source) bool {
		return s.problem == "" && !s.used && !s.isTestOrGenerated(m.ids)
	})
	candidates := filter(m.all, func(s *source) bool {
		isData := slices.Contains([]string{".in", ".out", ".ans", ".md"}, Extension(s.Name))
		return !s.used && isOtherArchive(s.Name) || !isData && (!s.used || s.isSource) && s.mayBeMeantFor(id, m.ids)
	})
	if !slices.ContainsFunc(m.sources, func(s *source) bool { return s.used }) {
		unassigned = m.sources
	}
	switch {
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

func within(name, folder string) bool { return folder == "." || strings.HasPrefix(name, folder+"/") }

func commonFolder(sources []*source) string {
	folder := path.Dir(sources[0].Name)
	for _, s := range sources {
		for !within(s.Name, folder) {
			folder = path.Dir(folder)
		}
	}
	return folder
}

// relative returns the program's files, named from the folder that they share.
func relative(program []*source) []File {
	root := commonFolder(program) + "/"
	files := make([]File, len(program))
	for i, s := range program {
		files[i] = s.File
		files[i].Name = strings.TrimPrefix(s.Name, root)
	}
	sortByName(files)
	return files
}

// listed joins the first few names for a message.
func listed(names []string) string {
	const shown = 5
	if len(names) > shown {
		return fmt.Sprintf("%s and %d more", strings.Join(names[:shown], ", "), len(names)-shown)
	}
	return strings.Join(names, ", ")
}

func filter(sources []*source, keep func(*source) bool) []*source {
	return slices.DeleteFunc(slices.Clone(sources), func(s *source) bool { return !keep(s) })
}
