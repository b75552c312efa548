package icpc

import (
	"bytes"
	"path"
	"slices"
	"strings"

	"github.com/onlinejudge/onlinejudge/internal/files/filekind"
	"github.com/onlinejudge/onlinejudge/internal/text/textenc"
	"github.com/onlinejudge/onlinejudge/problems/internal/filetree"
)

// notSources are the extensions of text that lies among programs.
var notSources = []string{
	".in", ".ans", ".out", ".log", ".yaml", ".yml", ".json", ".xml", ".ini", ".csv", ".tex", ".html",
	".pdf", ".csproj", ".sln", ".iml",
}

// leftovers are the extensions that people add to a file to put it out of use.
var leftovers = []string{".template", ".example", ".sample", ".old", ".disabled", ".tmp", ".rej"}

// sourceExtensions are those of the judge's built-in languages, and that of Checktestdata.
var sourceExtensions = []string{
	".c", ".cpp", ".cc", ".cxx", ".c++", ".cs", ".go", ".hs", ".java", ".js", ".cjs", ".mjs", ".kt",
	".py", ".py2", ".py3", ".rs", ".ctd",
}

// HasKnownLanguage reports whether a file is in a built-in language, or is a script with a #! line.
func HasKnownLanguage(name string, source []byte) bool {
	return filetree.HasExtension(name, sourceExtensions...) || bytes.HasPrefix(textenc.CleanBytes(source), []byte("#!"))
}

// IsHeader reports whether name is that of a C or C++ header.
func IsHeader(name string) bool { return filetree.HasExtension(name, ".h", ".hh", ".hpp") }

// FindPrograms returns the paths of the programs in a folder. It skips notes, headers and empty folders, and warns
// of other files that are not sources.
func (p *Package) FindPrograms(folder string) (names []string, err error) {
	entries, err := p.List(folder)
	for _, entry := range entries {
		switch {
		case p.isOutputFile(folder, entry):
			names = append(names, path.Join(folder, entry.Name))
		case !entry.IsDir && (filetree.IsNote(entry.Name) || IsHeader(entry.Name)):
		case entry.IsDir && filetree.IsEmptyFolder(entry.Path):
		case !entry.IsDir && isNotSource(entry.Path):
			p.Warn("%s is ignored: it is not the source of a program", entry)
		default:
			names = append(names, path.Join(folder, entry.Name))
		}
	}
	return names, err
}

// isOutputFile reports whether an entry of the folder is a solution that consists of one output.
func (p *Package) isOutputFile(folder string, entry filetree.Entry) bool {
	return p.Spec.OutputOnly && path.Dir(folder) == "submissions" && !strings.EqualFold(entry.Name, "README.txt") &&
		filekind.IsOutput(entry.Name)
}

// isNotSource reports whether file is binary, or by its name no source. It is false for a file that cannot be
// read, so that reading it as a program reports the error.
func isNotSource(file filetree.Path) bool {
	head, err := file.ReadAtMost(4096)
	head = textenc.CleanBytes(head)
	return filetree.HasExtension(file.Base(), leftovers...) || err == nil && !bytes.HasPrefix(head, []byte("#!")) &&
		(bytes.IndexByte(head, 0) >= 0 || path.Ext(file.Base()) == "" ||
			filetree.HasExtension(file.Base(), notSources...))
}

// OutputValidatorFolder returns the folder of the output validators, and whether it holds anything.
func (p *Package) OutputValidatorFolder() (name string, filled bool) {
	folders := []string{"output_validator", "output_validators"}
	if p.Spec.Legacy {
		slices.Reverse(folders)
	}
	i := slices.IndexFunc(folders, func(name string) bool {
		return p.Root.Join(name).Present() && !filetree.IsEmptyFolder(p.Root.Join(name))
	})
	return folders[max(i, 0)], i >= 0
}

// HasCustomValidator reports whether the package's own output validator is used. The key "validation" decides;
// without it, the default of the format's version does.
func (p *Package) HasCustomValidator() bool {
	_, filled := p.OutputValidatorFolder()
	byFolder := !p.Spec.Legacy || !p.Root.Join("problem.yaml").Present()
	byFolder = byFolder || p.Spec.MultiPass
	return p.Spec.validation == "custom" || p.Spec.validation == "" && byFolder && filled
}
