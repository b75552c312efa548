package language

// This file finds the headers of a C or C++ program that lie in other folders than their users.

import (
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/onlinejudge/onlinejudge/internal/text/lazyregexp"
	"github.com/onlinejudge/onlinejudge/problems"
)

var includeLine = lazyregexp.New(`(?m)^[ \t]*#[ \t]*include[ \t]*(["<])([^">\n]+)`)

// includeFlags returns the flags with which every #include of one of the program's files finds it.
func (l Layout) includeFlags(language *Language) (flags []string) {
	options := map[string]string{} // by folder
	names := map[string]bool{}
	folders := map[string][]string{} // for a/b/c.h: "b/c.h" is in a, and "c.h" in a/b
	for _, file := range l.Files {
		names[file.Name] = true
		for i, c := range file.Name {
			if c == '/' {
				folders[file.Name[i+1:]] = append(folders[file.Name[i+1:]], file.Name[:i])
			}
		}
	}
	for _, file := range l.Files {
		if !language.IsCode(file.Name) {
			continue
		}
		for _, match := range includeLine.FindAllSubmatch(file.Data, -1) {
			name, option := path.Clean(string(match[2])), "-idirafter"
			if match[1][0] == '"' {
				option = "-iquote"
			}
			if names[name] || len(folders[name]) == 0 || option == "-iquote" && names[path.Join(path.Dir(file.Name), name)] {
				continue
			}
			folder := likeliestFolder(folders[name], file)
			if earlier := options[folder]; earlier != "" && earlier != option {
				option = "-I" // GCC drops a folder from -iquote if it is given to -idirafter too
			}
			options[folder] = option
		}
	}
	for _, folder := range slices.Sorted(maps.Keys(options)) {
		flags = append(flags, options[folder]+"./"+folder)
	}
	return flags
}

// likeliestFolder chooses among folders that have a header of one name: one named as include folders are,
// else the user's own, else the first.
func likeliestFolder(folders []string, user problems.File) string {
	usual := slices.IndexFunc(folders, func(folder string) bool { return strings.HasPrefix(path.Base(folder), "inc") })
	if usual >= 0 {
		return folders[usual]
	}
	return folders[max(slices.Index(folders, path.Dir(user.Name)), 0)]
}
