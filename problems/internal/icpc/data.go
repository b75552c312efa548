package icpc

import (
	"errors"
	"io/fs"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/onlinejudge/onlinejudge/problems/internal/filetree"
)

// Folder is data/ or a folder beneath it.
type Folder struct {
	// Name is the path from data/, which itself has none.
	Name     string
	Settings Settings
	// Configured says that the folder has a settings file of its own.
	Configured bool
	Folders    map[string]*Folder
	Cases      map[string]*Case
}

// Case is one test.
type Case struct {
	// Name is the path from data/, without an extension.
	Name     string
	Folder   *Folder
	Settings Settings
	// Input and Answer are nil when there is no such file.
	Input, Answer *filetree.Path
	// Files is the test's .files folder, or nil.
	Files      *filetree.Path
	answerSize int64
	// transcript says that an .interaction file has the same name.
	transcript bool
	// incomplete says that one of the test's files is missing.
	incomplete bool
}

// AllCases lists the tests in and beneath f, in the order of their names' bytes.
func (f *Folder) AllCases() (cases []*Case) {
	names := slices.AppendSeq(slices.Collect(maps.Keys(f.Cases)), maps.Keys(f.Folders))
	slices.Sort(names)
	for _, name := range slices.Compact(names) {
		if c := f.Cases[name]; c != nil {
			cases = append(cases, c)
		}
		if sub := f.Folders[name]; sub != nil {
			cases = append(cases, sub.AllCases()...)
		}
	}
	return cases
}

// AllFolders lists f and the folders beneath it, parents first.
func (f *Folder) AllFolders() []*Folder {
	folders := []*Folder{f}
	for _, name := range slices.Sorted(maps.Keys(f.Folders)) {
		folders = append(folders, f.Folders[name].AllFolders()...)
	}
	return folders
}

// LargestAnswer returns the size in bytes of the largest answer in and beneath f.
func (f *Folder) LargestAnswer() (size int64) {
	for _, c := range f.AllCases() {
		size = max(size, c.answerSize)
	}
	return size
}

// IsSample reports whether the test is under data/sample.
func (c *Case) IsSample() bool { return strings.HasPrefix(c.Name, "sample/") }

// ReadData reads the tests and their settings into p.Data, and adds absent files to p.Missing.
// It leaves out the tests that lack a file, and the folders that then hold no tests.
func (p *Package) ReadData() (err error) {
	if p.Data, err = p.newFolder("", p.Spec.grading); err != nil {
		return err
	}
	entries, err := p.List("data")
	if err != nil {
		return err
	}
	for _, entry := range entries {
		if entry.Name == "sample" || entry.Name == "secret" {
			if _, err := entry.Stat(); errors.Is(err, fs.ErrNotExist) {
				p.Missing = append(p.Missing, "the contents of data/"+entry.Name)
				continue
			}
			visit := func(file filetree.Entry) error {
				return p.addDataFile(path.Join(entry.Name, file.Name), file.Path)
			}
			if err := (filetree.Walker{Visit: visit}).Walk(entry.Path); err != nil {
				return err
			}
		} else if entry.IsDir || filetree.HasExtension(entry.Name, ".in") {
			p.Warn("%s is ignored: the tests are those in data/sample and data/secret", entry)
		}
	}
	p.checkPairs()
	p.checkEmptyFolders()
	if len(p.Missing) > 0 {
		p.Data.dropIncomplete()
	}
	return nil
}

func (f *Folder) dropIncomplete() {
	maps.DeleteFunc(f.Cases, func(_ string, c *Case) bool { return c.incomplete })
	for name, sub := range f.Folders {
		sub.dropIncomplete()
		if len(sub.Cases)+len(sub.Folders) == 0 {
			delete(f.Folders, name)
		}
	}
}

func (p *Package) newFolder(name string, inherited Settings) (f *Folder, err error) {
	files := []string{path.Join("data", name, "test_group.yaml"), path.Join("data", name, "testdata.yaml")}
	if p.Spec.Legacy {
		slices.Reverse(files)
	}
	file, configured := p.firstPresent(files...)
	if other := p.Root.Join(files[1]); file == files[0] && other.Present() {
		p.Warn("%s is ignored: this version of the format reads %s", other, path.Base(file))
	}
	f = &Folder{Name: name, Configured: configured, Folders: map[string]*Folder{}, Cases: map[string]*Case{}}
	f.Settings, err = p.readSettings(p.Root.Join(file), inherited)
	return f, err
}

// folderAt returns a folder, reading the settings of those on the way that are new.
func (p *Package) folderAt(name string) (f *Folder, err error) {
	f = p.Data
	for part := range strings.SplitSeq(name, "/") {
		if f.Folders[part] == nil {
			if f.Folders[part], err = p.newFolder(path.Join(f.Name, part), f.Settings); err != nil {
				return nil, err
			}
		}
		f = f.Folders[part]
	}
	return f, nil
}

// caseAt returns the test of that name, reading its settings if it is new.
func (p *Package) caseAt(name string) (*Case, error) {
	folder, err := p.folderAt(path.Dir(name))
	if err != nil {
		return nil, err
	}
	c := folder.Cases[path.Base(name)]
	if c != nil {
		return c, nil
	}
	c = &Case{Name: name, Folder: folder, Settings: folder.Settings}
	c.transcript = (p.Spec.Interactive || p.Spec.MultiPass) && p.Root.Join("data/"+name+".interaction").Present()
	folder.Cases[path.Base(name)] = c
	if !p.Spec.Legacy {
		c.Settings, err = p.readSettings(p.Root.Join("data/"+name+".yaml"), folder.Settings)
	}
	return c, err
}

func (p *Package) addDataFile(name string, file filetree.Path) error {
	if stem, _, isGiven := strings.Cut(name, ".files/"); isGiven && !p.Spec.Legacy {
		c, err := p.caseAt(stem)
		if err == nil {
			c.Files = new(p.Root.Join("data/" + stem + ".files"))
		}
		return err
	}
	_, err := p.folderAt(path.Dir(name))
	if err != nil {
		return err
	}
	ext := strings.ToLower(path.Ext(name))
	if ext != ".in" && ext != ".ans" {
		if ext == "" { // perhaps a link to a folder of tests, which must not go unnoticed
			_, err = file.Stat()
		}
		if errors.Is(err, fs.ErrNotExist) {
			p.Missing = append(p.Missing, "the contents of data/"+filetree.Printable(name))
			return nil
		}
		return err
	}
	c, err := p.caseAt(strings.TrimSuffix(name, path.Ext(name)))
	if err != nil {
		return err
	}
	file, size, err := filetree.FindContents(file, ext)
	if errors.Is(err, fs.ErrNotExist) {
		p.Missing = append(p.Missing, "the contents of data/"+filetree.Printable(name))
		c.incomplete = true
		err = nil
	}
	if ext == ".in" {
		c.Input = &file
	} else {
		c.Answer = &file
		c.answerSize = size
	}
	return err
}

// checkPairs adds to p.Missing the input or answer of each test that has only the other.
func (p *Package) checkPairs() {
	cases := p.Data.AllCases()
	needsAnswers := !p.Spec.Interactive ||
		slices.ContainsFunc(cases, func(c *Case) bool { return c.Answer != nil && !c.IsSample() })
	for _, c := range cases {
		lacking := ".in"
		if c.Input != nil {
			lacking = ".ans"
		}
		switch {
		case c.Input != nil && (c.Answer != nil || !needsAnswers):
		case c.transcript && c.IsSample():
			delete(c.Folder.Cases, path.Base(c.Name)) // it is only for the statement
		default:
			p.Missing = append(p.Missing, "data/"+filetree.Printable(c.Name)+lacking)
			c.incomplete = true
		}
	}
}

// checkEmptyFolders adds to p.Missing the folders that should hold tests and do not.
func (p *Package) checkEmptyFolders() {
	secret := p.Data.Folders["secret"]
	if secret == nil || len(secret.AllCases()) == 0 {
		p.Missing = append(p.Missing, "the tests of data/secret")
		return
	}
	for _, folder := range secret.AllFolders() {
		if folder.Configured && len(folder.AllCases()) == 0 {
			p.Missing = append(p.Missing, "the tests of data/"+filetree.Printable(folder.Name))
		}
	}
}
