package problems

import (
	"bytes"
	"fmt"
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/onlinejudge/onlinejudge/internal/files/filekind"
	"github.com/onlinejudge/onlinejudge/internal/text/lazyregexp"
	"github.com/onlinejudge/onlinejudge/internal/text/textenc"
	"github.com/onlinejudge/onlinejudge/problems/internal/filetree"
)

const testlibHeader = "testlib.h"

var includeLine = lazyregexp.New(`(?m)^[ \t]*#[ \t]*include[ \t]*(["<]([^">\r\n]+)[">])`)

func isCFamily(name string) bool {
	return filetree.HasExtension(name, ".c", ".cpp", ".cc", ".cxx", ".c++")
}

// includesOf lists the headers that a C or C++ file names.
func includesOf(file File) (names []string) {
	if !isCFamily(file.Name) && !filekind.IsHeader(file.Name) {
		return nil
	}
	text, _, _ := textenc.Decode(file.Data, "") // the compiler reports a source that is not text
	for _, found := range includeLine.FindAllSubmatch(text, -1) {
		if name := string(found[2]); filekind.IsHeader(name) {
			names = append(names, name)
		}
	}
	return names
}

func usesTestlib(files []File) bool {
	isTestlib := func(name string) bool { return path.Base(name) == testlibHeader }
	return slices.ContainsFunc(files, func(file File) bool { return slices.ContainsFunc(includesOf(file), isTestlib) })
}

// readsGroup reports whether a validator follows testlib and may ask for its group or testset. Only then is it given
// --group, which another might refuse, or take for an argument of its own.
func readsGroup(validator Tool) bool {
	files := validator.Program.Files
	mentionsGroup := func(file File) bool {
		return path.Base(file.Name) != testlibHeader &&
			(bytes.Contains(file.Data, []byte("group")) || bytes.Contains(file.Data, []byte("testset")))
	}
	return (validator.Protocol == Testlib || usesTestlib(files)) && slices.ContainsFunc(files, mentionsGroup)
}

func hasFileNamed(files []File, base string) bool {
	return slices.ContainsFunc(files, func(file File) bool { return path.Base(file.Name) == base })
}

// withHeaders adds to a program the headers that it includes, directly or not, each from the first of the folders
// that has it. A header that none has is left for the compiler to find.
func withHeaders(files []File, folders ...filetree.Path) ([]File, error) {
	for i := 0; i < len(files); i++ {
		for _, written := range includesOf(files[i]) {
			name := path.Join(path.Dir(files[i].Name), written)
			hasHeader := func(dir filetree.Path) bool { return fs.ValidPath(name) && dir.Join(name).Present() }
			at := slices.IndexFunc(folders, hasHeader)
			if at < 0 || path.IsAbs(written) {
				continue
			}
			// A compiler looks beside the source only for a name in quotes.
			files[i].Data = bytes.ReplaceAll(files[i].Data, []byte("<"+written+">"), []byte(`"`+written+`"`))
			if slices.ContainsFunc(files, func(file File) bool { return file.Name == name }) {
				continue
			}
			if len(files) == maxProgramFiles {
				return nil, fmt.Errorf("%s includes more than the limit of %d files: include fewer",
					files[0].Name, maxProgramFiles)
			}
			header, err := readOneFile(folders[at].Join(name))
			if err != nil {
				return nil, err
			}
			files = append(files, File{Name: name, Data: header.Data})
		}
	}
	slices.SortFunc(files, func(a, b File) int { return strings.Compare(a.Name, b.Name) })
	return files, nil
}

func readOneFile(file filetree.Path) (File, error) {
	if err := file.CheckFile(); err != nil {
		return File{}, err
	}
	files, err := readFiles(file)
	if err != nil {
		return File{}, err
	}
	return files[0], nil
}

// readWithHeaders reads a folder of sources, or one source with the headers beside it.
func readWithHeaders(root filetree.Path) ([]File, error) {
	files, err := readFiles(root)
	if err == nil && !root.IsFolder() {
		files, err = withHeaders(files, root.Dir())
	}
	if err == nil && usesTestlib(files) && !hasFileNamed(files, testlibHeader) {
		err = fmt.Errorf(`%s includes %s, which judge does not supply: `+
			`put %[2]s beside the source, and write #include "%[2]s"`, root, testlibHeader)
	}
	return files, err
}
