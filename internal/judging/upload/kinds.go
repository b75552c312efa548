package upload

import (
	"path"
	"slices"
	"strings"

	"github.com/onlinejudge/onlinejudge/internal/files/junk"
)

// Extension is a file's extension in lower case, with the dot.
func Extension(name string) string { return strings.ToLower(path.Ext(name)) }

// Stem is a file's name without its folder and extension, and without the .tar of a tarball.
func Stem(name string) string {
	base := path.Base(name)
	return strings.TrimSuffix(strings.TrimSuffix(base, path.Ext(base)), ".tar")
}

// isLeftover recognises the files of editors and compilers.
func isLeftover(name string) bool {
	return name == "a.out" || junk.OfEditor(name) ||
		slices.Contains([]string{
			".iml", ".class", ".o", ".obj", ".exe", ".pyc", ".gch", ".pch", ".pdb", ".ilk", ".so", ".dll",
		}, Extension(name))
}

// isToolFolder recognises folders of other people's sources, and of generated ones.
func isToolFolder(name string) bool {
	lower := strings.ToLower(name)
	return slices.Contains([]string{"node_modules", "venv", "site-packages", "cmakefiles"}, lower) ||
		strings.HasPrefix(lower, "cmake-build-") || strings.HasSuffix(lower, ".dsym")
}

// marksToolFolder recognises the file by which Python or Cargo marks a generated folder, whatever its name.
func marksToolFolder(e Entry) bool { return e.Name == "pyvenv.cfg" || e.Name == "CACHEDIR.TAG" }

// isOutputFolder recognises where builds go. Sources can live there too, as in
// Rust's src/bin, or for a problem of that name.
func isOutputFolder(name string) bool {
	names := []string{"bin", "build", "out", "obj", "target", "dist", "debug", "release", "x64"}
	return slices.Contains(names, strings.ToLower(name))
}

func inFolder(name string, is func(folder string) bool) bool {
	return slices.ContainsFunc(strings.Split(path.Dir(name), "/"), is)
}

// isOtherArchive recognises the kinds of archive that cannot be opened.
func isOtherArchive(name string) bool {
	extensions := []string{".rar", ".7z", ".tar", ".gz", ".tgz", ".bz2", ".xz", ".zst", ".zipx", ".alz", ".egg"}
	return slices.Contains(extensions, Extension(name))
}

// BelongsToProgram reports whether the entry has a name that is usual inside a program's folder.
func (e Entry) BelongsToProgram() bool {
	usual := []string{"main", "solution", "src", "makefile"}
	return isCompanion(e.Name) || slices.Contains(usual, strings.ToLower(Stem(e.Name)))
}
