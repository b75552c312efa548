package upload

// This file chooses the files of a program that its problem builds with a command such as make. Only that command
// knows which of them it needs, so the program is the whole folder.

import (
	"bytes"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/onlinejudge/onlinejudge/problems"
)

// takeWhole records as a problem's program all the files in the folder of its sources.
func (m *matcher) takeWhole(id string, sent []*source) {
	sent = withoutPackedCopies(sent)
	own := filter(m.all, func(s *source) bool { return !s.isCopy && (s.problem == id || s.problem == "") })
	roots := m.buildRoots(id, sent, own)
	if len(roots) > 1 {
		m.ambiguous[id] = fmt.Sprintf("%s each have a Makefile: keep only the one to grade", listed(roots))
		return
	}
	var data int64
	var files []File
	program := filter(own, func(s *source) bool {
		if !within(s.Name, roots[0]) || s.isCode() || isCompanion(s.Name) {
			return within(s.Name, roots[0])
		}
		if s.readErr != nil || s.unopened != nil || data+s.Size > maxUnnamedData {
			return false
		}
		data += s.Size
		return true
	})
	for _, s := range program {
		s.used = true
		file := s.File
		file.Name = strings.TrimPrefix(s.Name, roots[0]+"/")
		files = append(files, file)
	}
	sortByName(files)
	if reason := findDuplicate(program); reason != "" {
		m.ambiguous[id] = reason
	} else {
		m.programs[id] = files
	}
}

// buildRoots returns the folders in which the build could start: those of the outermost Makefiles that have
// sources beneath them, or else the folder that holds all the code.
func (m *matcher) buildRoots(id string, sent, own []*source) (roots []string) {
	folders := map[string]bool{}
	for _, s := range own {
		folder := path.Dir(s.Name)
		if isMakefile(s.Name) && slices.ContainsFunc(sent, func(p *source) bool { return within(p.Name, folder) }) {
			folders[folder] = true
		}
	}
	for folder := range folders {
		isInner := false
		for other := range folders {
			isInner = isInner || other != folder && within(folder, other)
		}
		if !isInner {
			roots = append(roots, folder)
		}
	}
	if len(roots) > 0 {
		slices.Sort(roots)
		return roots
	}
	root := commonFolder(slices.Concat(sent, filter(own, func(s *source) bool {
		return s.problem == id && isCompanion(s.Name)
	})))
	if path.Base(root) == "src" && slices.ContainsFunc(m.includedFiles(id, sent), func(file problems.File) bool {
		return isMakefile(file.Name) && bytes.Contains(file.Data, []byte("src"))
	}) {
		root = path.Dir(root)
	}
	return []string{root}
}

func isMakefile(name string) bool {
	return slices.Contains([]string{"makefile", "gnumakefile"}, strings.ToLower(path.Base(name)))
}
