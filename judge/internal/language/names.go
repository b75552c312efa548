package language

import (
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/onlinejudge/onlinejudge/judge/internal/fault"
	"github.com/onlinejudge/onlinejudge/problems"
)

// Limits on the name of a file, and on its path within the program.
const (
	maxName = 255
	maxPath = 768
)

// checkNames refuses files that could not all be written inside one folder.
// The name of a lone file does not matter, as the file gets another.
func checkNames(program problems.Program, included []problems.File) error {
	if err := checkFiles("the files included with "+program.Name, included); err != nil || len(program.Files) == 1 {
		return err
	}
	return checkFiles(program.Name, program.Files)
}

func checkFiles(owner string, files []problems.File) error {
	for i, file := range files {
		if !isPlainPath(file.Name) {
			return fault.Invalidf("%s: the file name %.300q is not a short, plain path within the program; rename it",
				owner, file.Name)
		}
		conflicts := func(other problems.File) bool { return pathsConflict(other.Name, file.Name) }
		if slices.ContainsFunc(files[:i], conflicts) {
			return fault.Invalidf("%s: the name %q is used twice; rename one of the files", owner, file.Name)
		}
	}
	return nil
}

// pathsConflict reports whether two files cannot both exist: they have one name, or one's name is a folder
// of the other.
func pathsConflict(a, b string) bool { return isAtOrBelow(a, b) || isAtOrBelow(b, a) }

// isPlainPath reports whether name is a relative path of moderate length that stays inside its folder. It
// allows names that are not UTF-8, as archives from Windows have them.
func isPlainPath(name string) bool {
	return fs.ValidPath(strings.ToValidUTF8(name, "_")) && name != "." && len(name) <= maxPath &&
		!strings.ContainsRune(name, 0) &&
		!slices.ContainsFunc(strings.Split(name, "/"), func(part string) bool { return len(part) > maxName })
}

// isAtOrBelow reports whether file has the name, or lies in a folder of that name.
func isAtOrBelow(file, name string) bool {
	rest, ok := strings.CutPrefix(file, name)
	return ok && (rest == "" || rest[0] == '/')
}

// nameSources gives a single file a neutral name that every compiler accepts. With several files, it puts
// their extensions in lower case.
func (l *Language) nameSources(layout *Layout, included []problems.File) {
	for i, file := range layout.Files {
		extension := l.Extensions[0]
		if l.claims(file.Name) {
			extension = strings.ToLower(path.Ext(file.Name))
		}
		switch {
		case len(included) > 0 && layout.isCrateOf(included, file.Name):
		case len(included) > 0 && l.isOnlyCode(layout.Files, i):
			layout.rename(i, l.nameForIncluded(included, file.Name, extension))
		case len(layout.Files) == 1:
			layout.rename(i, "main"+extension)
		case l.claims(file.Name):
			layout.rename(i, strings.TrimSuffix(file.Name, path.Ext(file.Name))+extension)
		}
	}
}

// rename renames the file at index, unless the name is taken or is not a plain path.
func (l *Layout) rename(index int, name string) {
	if !isPlainPath(name) || hasFile(l.Files, name) {
		return
	}
	old := l.Files[index].Name
	if first, again := l.Renamed[old]; again {
		delete(l.Renamed, old)
		old = first
	}
	l.Files[index].Name = name
	l.Renamed[name] = old
}
