package problems

import (
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/onlinejudge/onlinejudge/problems/internal/filetree"
)

// icpcFolder is data/ or a folder beneath it.
type icpcFolder struct {
	// name is the path from data/, which itself has none.
	name       string
	settings   icpcSettings
	configured bool
	folders    map[string]*icpcFolder
	cases      map[string]*icpcCase
}

type icpcCase struct {
	// name is the path from data/, without an extension.
	name     string
	folder   *icpcFolder
	settings icpcSettings
	// input and answer are nil when there is no such file.
	input, answer Data
	answerSize    int64
	// transcript says that an .interaction file has the same name.
	transcript bool
}

// allCases lists the tests in and beneath f, in the order of their names' bytes.
func (f *icpcFolder) allCases() (cases []*icpcCase) {
	names := slices.AppendSeq(slices.Collect(maps.Keys(f.cases)), maps.Keys(f.folders))
	slices.Sort(names)
	for _, name := range slices.Compact(names) {
		if c := f.cases[name]; c != nil {
			cases = append(cases, c)
		}
		if sub := f.folders[name]; sub != nil {
			cases = append(cases, sub.allCases()...)
		}
	}
	return cases
}

// allFolders lists f and the folders beneath it, parents first.
func (f *icpcFolder) allFolders() []*icpcFolder {
	folders := []*icpcFolder{f}
	for _, name := range slices.Sorted(maps.Keys(f.folders)) {
		folders = append(folders, f.folders[name].allFolders()...)
	}
	return folders
}

func (f *icpcFolder) largestAnswer() (size int64) {
	for _, c := range f.allCases() {
		size = max(size, c.answerSize)
	}
	return size
}

func (c *icpcCase) isSample() bool { return strings.HasPrefix(c.name, "sample/") }

func (l *icpcLoader) readData() (err error) {
	if l.data, err = l.newFolder("", l.spec.grading); err != nil {
		return err
	}
	entries, err := l.list("data")
	if err != nil {
		return err
	}
	for _, entry := range entries {
		if entry.Name == "sample" || entry.Name == "secret" {
			visit := func(file filetree.Entry) error { return l.addDataFile(path.Join(entry.Name, file.Name), file.Path) }
			if err := (filetree.Walker{Visit: visit}).Walk(entry.Path); err != nil {
				return err
			}
		} else if entry.IsDir || hasExtension(entry.Name, ".in") {
			l.warn("%s is ignored: the tests are those in data/sample and data/secret", entry)
		}
	}
	l.checkPairs()
	l.checkFilled()
	return nil
}

func (l *icpcLoader) newFolder(name string, inherited icpcSettings) (f *icpcFolder, err error) {
	files := []string{path.Join("data", name, "test_group.yaml"), path.Join("data", name, "testdata.yaml")}
	if l.spec.legacy {
		slices.Reverse(files)
	}
	file, configured := l.firstPresent(files...)
	if other := l.root.Join(files[1]); file == files[0] && other.Present() {
		l.warn("%s is ignored: this version of the format reads %s", other, path.Base(file))
	}
	f = &icpcFolder{name: name, configured: configured, folders: map[string]*icpcFolder{}, cases: map[string]*icpcCase{}}
	f.settings, err = l.readSettings(l.root.Join(file), inherited)
	return f, err
}

// folderAt returns a folder, reading the settings of those on the way that are new.
func (l *icpcLoader) folderAt(name string) (f *icpcFolder, err error) {
	f = l.data
	for part := range strings.SplitSeq(name, "/") {
		if strings.HasSuffix(part, ".files") && !l.spec.legacy {
			return nil, unsupported(l.root.Join(path.Join("data", f.name, part)), "giving .files to the submission")
		}
		if f.folders[part] == nil {
			if f.folders[part], err = l.newFolder(path.Join(f.name, part), f.settings); err != nil {
				return nil, err
			}
		}
		f = f.folders[part]
	}
	return f, nil
}

func (l *icpcLoader) addDataFile(name string, file filetree.Path) error {
	folder, err := l.folderAt(path.Dir(name))
	if err != nil {
		return err
	}
	ext := strings.ToLower(path.Ext(name))
	if ext != ".in" && ext != ".ans" {
		if ext == "" { // perhaps a link to a folder of tests, which must not go unnoticed
			_, err = file.Stat()
		}
		return err
	}
	stem := strings.TrimSuffix(name, path.Ext(name))
	c := folder.cases[path.Base(stem)]
	if c == nil {
		c = &icpcCase{name: stem, folder: folder, settings: folder.settings}
		c.transcript = l.spec.interactive && l.root.Join("data/"+stem+".interaction").Present()
		if folder.cases[path.Base(stem)] = c; !l.spec.legacy {
			if c.settings, err = l.readSettings(l.root.Join("data/"+stem+".yaml"), folder.settings); err != nil {
				return err
			}
		}
	}
	file, size, err := findContents(file, ext)
	if errors.Is(err, fs.ErrNotExist) {
		l.missing, err = append(l.missing, "the contents of data/"+filetree.Printable(name)), nil
	}
	if ext == ".in" {
		c.input = fileData{file}
	} else {
		c.answer, c.answerSize = fileData{file}, size
	}
	return err
}

// findContents sees through what git leaves in place of a file: a pointer to
// large file storage, or a link written as text.
func findContents(file filetree.Path, ext string) (found filetree.Path, size int64, err error) {
	const longestStandIn, mostLinks = 255, 8
	for range mostLinks {
		info, err := file.Stat()
		if err != nil {
			return file, 0, err
		}
		if info.Size() > longestStandIn {
			return file, info.Size(), nil
		}
		data, err := file.ReadAtMost(longestStandIn)
		text := string(data)
		isPath := strings.HasSuffix(text, ext) && !strings.ContainsAny(text, " \n\x00") && !path.IsAbs(text)
		switch {
		case strings.HasPrefix(text, "version https://git-lfs."):
			return file, 0, fs.ErrNotExist
		case !isPath || !strings.HasPrefix(text, "../") && (text == file.Base() || !file.Dir().Join(text).Exists()):
			return file, info.Size(), err
		}
		file = file.Dir().Join(text)
	}
	return file, 0, fmt.Errorf("%s stands for a link, and the links go round in a circle: put the data in its place", file)
}

// checkPairs notes each test that lacks one of its two files.
func (l *icpcLoader) checkPairs() {
	cases := l.data.allCases()
	needsAnswers := !l.spec.interactive || slices.ContainsFunc(cases, func(c *icpcCase) bool { return c.answer != nil && !c.isSample() })
	for _, c := range cases {
		lacking := ".in"
		if c.input != nil {
			lacking = ".ans"
		}
		switch {
		case c.input != nil && (c.answer != nil || !needsAnswers):
		case c.transcript && c.isSample():
			delete(c.folder.cases, path.Base(c.name)) // it is only for the statement
		default:
			l.missing = append(l.missing, "data/"+filetree.Printable(c.name)+lacking)
		}
	}
}

// checkFilled notes the folders that should hold tests and do not.
func (l *icpcLoader) checkFilled() {
	secret := l.data.folders["secret"]
	if secret == nil || len(secret.allCases()) == 0 {
		l.missing = append(l.missing, "the tests of data/secret")
		return
	}
	for _, folder := range secret.allFolders() {
		if folder.configured && len(folder.allCases()) == 0 {
			l.missing = append(l.missing, "the tests of data/"+filetree.Printable(folder.name))
		}
	}
}

func (l *icpcLoader) addTests() error {
	cases := l.data.allCases()
	for _, c := range cases {
		args, err := l.checkerArgs(c.settings.outputArgs)
		if err != nil {
			return err
		}
		l.p.Tests = append(l.p.Tests, Test{
			Name: filetree.Printable(c.name), Sample: c.isSample() && !l.spec.interactive, Input: c.input, Answer: c.answer,
			CheckerArgs: args, Validators: l.validatorsWith(c.settings.inputArgs),
		})
	}
	return l.addGroups(cases)
}
