package intake

import (
	"path"
	"slices"
	"strings"

	"github.com/onlinejudge/onlinejudge/internal/files/junk"
)

func extension(name string) string { return strings.ToLower(path.Ext(name)) }

// stem is a file's name without its folder and extension, and a tarball's without both.
func stem(name string) string {
	base := path.Base(name)
	return strings.TrimSuffix(strings.TrimSuffix(base, path.Ext(base)), ".tar")
}

// isLeftover recognises the files of editors and compilers.
func isLeftover(name string) bool {
	return name == "a.out" || junk.OfEditor(name) ||
		slices.Contains([]string{
			".iml", ".class", ".o", ".obj", ".exe", ".pyc", ".gch", ".pch", ".pdb", ".ilk", ".so", ".dll",
		}, extension(name))
}

// isToolFolder recognises folders of other people's sources, and of generated ones.
func isToolFolder(name string) bool {
	lower := strings.ToLower(name)
	return slices.Contains([]string{"node_modules", "venv", "site-packages", "cmakefiles"}, lower) ||
		strings.HasPrefix(lower, "cmake-build-") || strings.HasSuffix(lower, ".dsym")
}

// marksToolFolder recognises the file by which Python or Cargo claims a folder of any name.
func marksToolFolder(e entry) bool { return e.name == "pyvenv.cfg" || e.name == "CACHEDIR.TAG" }

// isOutputFolder recognises where builds go. Sources can live there too, as in
// Rust's src/bin, or for a problem of that name.
func isOutputFolder(name string) bool {
	return slices.Contains([]string{"bin", "build", "out", "obj", "target", "dist", "debug", "release", "x64"}, strings.ToLower(name))
}

func inFolder(name string, is func(folder string) bool) bool {
	return slices.ContainsFunc(strings.Split(path.Dir(name), "/"), is)
}

func isOtherArchive(name string) bool {
	return slices.Contains([]string{".rar", ".7z", ".tar", ".gz", ".tgz", ".bz2", ".xz", ".zst", ".zipx", ".alz", ".egg"}, extension(name))
}

// isPaperwork recognises the teacher's own files beside the submissions.
func isPaperwork(e entry) bool {
	return !e.isDir() && (slices.Contains([]string{".csv", ".tsv", ".xlsx", ".xls", ".ods", ".yaml", ".yml", ".json"}, extension(e.name)) ||
		slices.Contains([]string{"readme", "license", "roster"}, strings.ToLower(stem(e.name))) || e.name == "index.html")
}
