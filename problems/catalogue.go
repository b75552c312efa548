package problems

import (
	"fmt"
	"io/fs"
	"path/filepath"

	"github.com/onlinejudge/onlinejudge/internal/files/juryfolder"
	"github.com/onlinejudge/onlinejudge/internal/text/suggest"
	"github.com/onlinejudge/onlinejudge/problems/internal/filetree"
	"github.com/onlinejudge/onlinejudge/problems/internal/message"
)

const catalogueName = "problems.yaml"

// Catalogue is the problems of one problems.yaml, in the order written.
type Catalogue struct {
	Problems []*Problem
}

// LoadCatalogue reads a problems.yaml, given the file or the folder that holds
// it. Paths in the file are relative to it, and may be absolute or use "..".
//
// It also reads the list of problems of a BAPCtools folder or of an ICPC contest
// package. It fails if any of them does not load; see [ListCatalogue].
func LoadCatalogue(path string) (*Catalogue, error) {
	file, err := filetree.OnDisk(path)
	if err != nil {
		return nil, err
	}
	return loadCatalogue(file)
}

// LoadCatalogueFS is [LoadCatalogue] within fsys, which must stay readable for
// as long as the tests are used.
func LoadCatalogueFS(fsys fs.FS, name string) (*Catalogue, error) {
	return loadCatalogue(filetree.InFS(fsys, name))
}

func loadCatalogue(file filetree.Path) (*Catalogue, error) {
	entries, err := listCatalogue(file)
	if err != nil {
		return nil, err
	}
	catalogue := &Catalogue{Problems: make([]*Problem, len(entries))}
	for i, entry := range entries {
		if catalogue.Problems[i], err = entry.Load(); err != nil {
			return nil, err
		}
	}
	return catalogue, nil
}

// Entry is a problem that a catalogue lists.
type Entry struct {
	ID string
	// Label is set exactly when the catalogue is that of a BAPCtools folder or of a contest package.
	Label string
	load  func() (*Problem, error)
}

// Load returns the problem. [Partial] takes its error.
func (e Entry) Load() (*Problem, error) { return e.load() }

// ListCatalogue is [LoadCatalogue] for a caller that needs only some of the problems, or can do without some.
// The package of a contest's problem is read only by [Entry.Load].
func ListCatalogue(path string) ([]Entry, error) {
	file, err := filetree.OnDisk(path)
	if err != nil {
		return nil, err
	}
	return listCatalogue(file)
}

// ListCatalogueFS is [ListCatalogue] within fsys. See [LoadCatalogueFS].
func ListCatalogueFS(fsys fs.FS, name string) ([]Entry, error) {
	return listCatalogue(filetree.InFS(fsys, name))
}

func listCatalogue(file filetree.Path) ([]Entry, error) {
	if file.IsFolder() {
		file, _ = catalogueIn(file)
	}
	if juryfolder.IsProblemList(file.Disk()) {
		return readJuryList(file)
	}
	catalogue, err := readCatalogueFile(file)
	if err != nil {
		return nil, err
	}
	entries := make([]Entry, len(catalogue.Problems))
	for i, problem := range catalogue.Problems {
		entries[i] = Entry{ID: problem.ID, load: func() (*Problem, error) { return problem, nil }}
	}
	return entries, nil
}

// catalogueIn returns where the folder's catalogue is, or where it would be.
func catalogueIn(dir filetree.Path) (file filetree.Path, found bool) {
	for _, name := range []string{catalogueName, "problems.yml"} {
		if file := dir.Join(name); file.Exists() {
			return file, true
		}
	}
	if dir.Disk() != "" {
		if list := juryfolder.ProblemList(dir.Disk()); juryfolder.IsProblemList(list) {
			return dir.Join(filepath.Base(list)), true
		}
	}
	return dir.Join(catalogueName), false
}

// Find returns the problem with the given id.
func (c *Catalogue) Find(id string) (*Problem, error) {
	for _, problem := range c.Problems {
		if problem.ID == id {
			return problem, nil
		}
	}
	ids := c.ids()
	return nil, fmt.Errorf("unknown problem %.80q%s: the problems are %s", id, suggest.Hint(id, ids), message.List(ids))
}

func (c *Catalogue) ids() []string {
	ids := make([]string, len(c.Problems))
	for i, problem := range c.Problems {
		ids[i] = problem.ID
	}
	return ids
}
