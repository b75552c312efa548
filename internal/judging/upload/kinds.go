package upload

import (
	"bytes"
	"io"
	"path"
	"slices"
	"strings"

	"github.com/onlinejudge/onlinejudge/internal/files/filekind"
	"github.com/onlinejudge/onlinejudge/internal/text/textenc"
)

// Extension is a file's extension in lower case, with the dot.
func Extension(name string) string { return strings.ToLower(path.Ext(name)) }

// Stem is a file's name without its folder and extension, and without the .tar of a tarball.
func Stem(name string) string {
	base := path.Base(name)
	stem := strings.TrimSuffix(base, path.Ext(base))
	if Extension(stem) == ".tar" {
		return strings.TrimSuffix(stem, path.Ext(stem))
	}
	return stem
}

// isBuilt recognises the files that compilers and IDEs write.
func isBuilt(name string) bool {
	return path.Base(name) == "a.out" || Extension(name) == "" && inFolder(name, isOutputFolder) ||
		slices.Contains([]string{
			".iml", ".class", ".o", ".obj", ".exe", ".pyc", ".gch", ".pch", ".pdb", ".ilk", ".so", ".dll",
		}, Extension(name))
}

// isTextOutput recognises an .out file that starts with text, as no compiled a.out does.
func isTextOutput(e Entry) bool {
	if Extension(e.Name) != ".out" || !e.Mode.IsRegular() {
		return false
	}
	file, err := e.File(e.Name).open()
	if err != nil {
		return true // so that reading it reports the error
	}
	defer file.Close()
	head, _ := io.ReadAll(io.LimitReader(file, 4096))
	return bytes.IndexByte(textenc.CleanBytes(head), 0) < 0
}

// isToolFolder recognises folders of other people's sources, and of generated ones.
func isToolFolder(name string) bool {
	lower := strings.ToLower(name)
	return slices.Contains([]string{"node_modules", "venv", "site-packages", "cmakefiles", "nbproject"}, lower) ||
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

// isArchive recognises the kinds of archive that can be opened. A browser or a course site may have numbered the
// name, as in hw.tar-1.gz.
func isArchive(name string) bool {
	switch Extension(name) {
	case ".zip", ".tar", ".tgz", ".tbz2", ".7z", ".rar":
		return true
	case ".gz", ".bz2":
		return strings.Contains(strings.ToLower(path.Base(name)), ".tar")
	}
	return false
}

// isOtherArchive recognises the kinds of archive that cannot be opened.
func isOtherArchive(name string) bool {
	extensions := []string{".gz", ".bz2", ".xz", ".txz", ".zst", ".zipx", ".alz", ".egg"}
	return slices.Contains(extensions, Extension(name)) && !isArchive(name)
}

// isCompanion recognises what a compiler needs beside the sources.
func isCompanion(name string) bool {
	return filekind.IsHeader(name) || filekind.ManifestFor(name) != nil
}

// BelongsToProgram reports whether the entry has a name that is usual inside a program's folder.
func (e Entry) BelongsToProgram() bool {
	usual := []string{"main", "solution", "src", "makefile"}
	return isCompanion(e.Name) || slices.Contains(usual, strings.ToLower(Stem(e.Name)))
}
