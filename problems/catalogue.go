package problems

import (
	"fmt"
	"io/fs"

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
	if info, err := file.Stat(); err == nil && info.IsDir() {
		file, _ = catalogueIn(file)
	}
	return readCatalogueFile(file)
}

// catalogueIn returns where the folder's catalogue is, or where it would be.
func catalogueIn(dir filetree.Path) (file filetree.Path, found bool) {
	for _, name := range []string{catalogueName, "problems.yml"} {
		if file := dir.Join(name); file.Exists() {
			return file, true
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
