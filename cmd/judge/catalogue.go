package main

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/urfave/cli/v2"

	"github.com/onlinejudge/onlinejudge"
	"github.com/onlinejudge/onlinejudge/internal/text/suggest"
	"github.com/onlinejudge/onlinejudge/problems"
)

const catalogueName = "problems.yaml"

// cataloguePath returns the flag's value, else ./problems.yaml if there is
// one, else "" for the built-ins.
func cataloguePath(flag string) string {
	if local := catalogueIn("."); flag == "" && exists(local) {
		return local
	}
	return flag
}

// catalogueIn returns where a folder's catalogue is, or where it would be.
func catalogueIn(dir string) string {
	usual := filepath.Join(dir, catalogueName)
	short := filepath.Join(dir, "problems.yml")
	if !exists(usual) && exists(short) {
		return short
	}
	return usual
}

func loadCatalogue(path string) (*problems.Catalogue, error) {
	if path == "" {
		return problems.LoadCatalogueFS(onlinejudge.Builtin, catalogueName)
	}
	catalogue, err := problems.LoadCatalogue(path)
	return catalogue, invalid(err)
}

// loadProblem resolves a PROBLEM argument and prints the problem's warnings.
func loadProblem(c *cli.Context, name string) (*problems.Problem, error) {
	problem, err := findProblem(c.String("problems"), name)
	if err != nil {
		return nil, err
	}
	warnOnce(problem.Warnings...)
	return problem, nil
}

// loadPartialProblem is [loadProblem] for a command that gives no verdict by the tests, and so can do without some.
func loadPartialProblem(c *cli.Context, name string) (*problems.Problem, error) {
	problem, err := loadProblem(c, name)
	partial := problems.Partial(err)
	if partial == nil {
		return problem, err
	}
	warnOnce(partial.Warnings...)
	warnOnce(err.Error() + ". Going on with the tests that are whole")
	if partial.Limits.Time == 0 && len(partial.Tests) > 0 && c.Command.Name == "stress" && !c.IsSet("time") {
		warnOnce("a time limit that is derived from those tests may be too low; give the real one with --time")
	}
	return partial, nil
}

// findProblem looks name up as an id first and then as a path, unless it is written as a path.
func findProblem(flag, name string) (*problems.Problem, error) {
	return sourceIn(".", flag).find(name)
}

// problemSource says where problems are looked up. Paths are relative to dir. Ids are in the catalogue named
// by flag (--problems), or else in local, which need not exist.
type problemSource struct{ dir, local, flag string }

func sourceIn(dir, flag string) problemSource { return problemSource{dir, catalogueIn(dir), flag} }

func isWrittenAsPath(name string) bool {
	return strings.ContainsRune(name, os.PathSeparator) || name == "." || name == ".."
}

func (s problemSource) find(name string) (*problems.Problem, error) {
	place := name
	if s.dir != "." && !filepath.IsAbs(name) {
		place = filepath.Join(s.dir, name)
	}
	if isWrittenAsPath(name) {
		return loadPath(place)
	}
	var ids []string
	for _, path := range s.searchOrder() {
		catalogue, err := loadCatalogue(path)
		if err != nil && s.flag == "" && exists(place) {
			warn("taking " + name + " for a path, as the catalogue does not load: " + err.Error())
			return loadPath(place)
		}
		if err != nil {
			return nil, err
		}
		if i := slices.Index(idsOf(catalogue), name); i >= 0 {
			return catalogue.Problems[i], nil
		}
		ids = append(ids, idsOf(catalogue)...)
	}
	if exists(place) {
		return loadPath(place)
	}
	return nil, invalidf(`unknown problem %q%s; give an id from "judge list" or the path of a folder`,
		name, suggest.Hint(name, ids))
}

// searchOrder lists the catalogues to search for an id, with "" for the built-ins. They are the fallback for
// ./problems.yaml, but not for a catalogue given with --problems.
func (s problemSource) searchOrder() []string {
	switch {
	case s.flag != "":
		return []string{s.flag}
	case exists(s.local):
		return []string{s.local, ""}
	}
	return []string{""}
}

// all lists the ids of the first catalogue in the search order.
func (s problemSource) all() ([]string, error) {
	catalogue, err := loadCatalogue(s.searchOrder()[0])
	if err != nil {
		return nil, err
	}
	return idsOf(catalogue), nil
}

func loadPath(path string) (*problems.Problem, error) {
	problem, err := problems.Load(path)
	return problem, invalid(err)
}

func idsOf(catalogue *problems.Catalogue) []string {
	ids := make([]string, len(catalogue.Problems))
	for i, p := range catalogue.Problems {
		ids[i] = p.ID
	}
	return ids
}

// builtinIDs returns nil if the built-in catalogue does not load, as the ids are used only in hints.
func builtinIDs() []string {
	catalogue, err := loadCatalogue("")
	if err != nil {
		return nil
	}
	return idsOf(catalogue)
}

func exists(path string) bool {
	_, err := os.Lstat(path)
	return !errors.Is(err, fs.ErrNotExist)
}
