// Package scaffold starts a new problem that runs as it stands.
//
// It overwrites nothing, and either does all of its work or leaves no trace.
package scaffold

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing/fstest"

	"github.com/onlinejudge/onlinejudge/internal/files/atomicfile"
	"github.com/onlinejudge/onlinejudge/internal/text/strictyaml"
	"github.com/onlinejudge/onlinejudge/problems"
)

// Paths say where the parts of a new problem are.
type Paths struct {
	Statement, Reference string
	// Tests is empty if they are all in the catalogue.
	Tests string
	// Wrong is a submission that fails. A contest problem has none.
	Wrong string
	// Tools are the checker, the validator and the generator, as far as they were asked for.
	Tools []string
}

// Create writes the files of a problem beside the catalogue, which need not
// exist yet, and adds the problem to it.
func (t Template) Create(catalogue, id string) (paths Paths, err error) {
	if err := checkID(id); err != nil {
		return Paths{}, err
	}
	root := filepath.Dir(catalogue)
	lock, err := atomicfile.LockForEditing(root)
	if err != nil {
		return Paths{}, err
	}
	defer lock.Close()
	if err := checkUnused(catalogue, id); err != nil {
		return Paths{}, err
	}

	var made createdPaths
	defer func() {
		if err != nil {
			made.undo()
		}
	}()
	place := func(name string) string {
		if name == "" {
			return ""
		}
		return filepath.Join(root, strings.ReplaceAll(name, "{id}", id))
	}
	for _, name := range slices.Sorted(maps.Keys(t.files)) {
		if err := made.file(place(name), t.files[name]); err != nil {
			return Paths{}, err
		}
	}
	paths = Paths{place(t.paths.Statement), place(t.paths.Reference), place(t.paths.Tests), place(t.paths.Wrong), nil}
	for _, tool := range t.paths.Tools {
		paths.Tools = append(paths.Tools, place(tool))
	}
	return paths, addEntry(catalogue, id, t.entryFor(id))
}

// checkID validates an id before it is used in a path. It loads a tiny catalogue, so that the loader's rule
// applies.
func checkID(id string) error {
	probe := fmt.Sprintf(`{version: 1, problems: [{id: %q, tests: [{name: a, input: "1", answer: "1"}]}]}`, id)
	_, err := problems.LoadCatalogueFS(fstest.MapFS{"probe": {Data: []byte(probe)}}, "probe")
	if placed, ok := errors.AsType[*strictyaml.Error](err); ok {
		return placed.Err
	}
	return err
}

// checkUnused returns an error if the id or its folders exist. It ignores a catalogue that does not load, such
// as one with no problems yet; [addEntry] reports any real fault.
func checkUnused(catalogue, id string) error {
	if loaded, err := problems.LoadCatalogue(catalogue); err == nil {
		for _, p := range loaded.Problems {
			if strings.EqualFold(p.ID, id) {
				return fmt.Errorf("%s already has the problem %q: choose another id", catalogue, p.ID)
			}
		}
	}
	for _, parent := range []string{"problems", "solutions"} {
		path := filepath.Join(filepath.Dir(catalogue), parent, id)
		if _, err := os.Lstat(path); err == nil {
			return fmt.Errorf("%s already exists: choose another id, or move it away", path)
		}
	}
	return nil
}

// createdPaths are the files and folders made so far, parents first.
type createdPaths []string

func (c *createdPaths) file(path, text string) error {
	if err := c.folder(filepath.Dir(path)); err != nil {
		return err
	}
	f, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return err
	}
	*c = append(*c, path)
	_, err = f.WriteString(text)
	return cmp.Or(err, f.Close())
}

func (c *createdPaths) folder(path string) error {
	if _, err := os.Stat(path); !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	if err := c.folder(filepath.Dir(path)); err != nil {
		return err
	}
	if err := os.Mkdir(path, 0o777); err != nil {
		return err
	}
	*c = append(*c, path)
	return nil
}

func (c *createdPaths) undo() {
	for _, path := range slices.Backward(*c) {
		_ = os.Remove(path) // The error that called for the undo is the one to report.
	}
}
