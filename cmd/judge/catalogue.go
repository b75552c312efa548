package main

import (
	"cmp"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/urfave/cli/v2"

	"github.com/onlinejudge/onlinejudge"
	"github.com/onlinejudge/onlinejudge/internal/files/juryfolder"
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

// namedOrHere returns a command's arguments. With none, in the folder of a package, it names that package.
func namedOrHere(c *cli.Context) []string {
	if !c.Args().Present() && cataloguePath(c.String("problems")) == "" && (exists("problem.yaml") || exists("problem.xml")) {
		return []string{"."}
	}
	return c.Args().Slice()
}

// catalogueIn returns where a folder's catalogue is, or where it would be.
func catalogueIn(dir string) string {
	return cmp.Or(juryfolder.ProblemList(dir), filepath.Join(dir, catalogueName))
}

// listCatalogue returns the entries of the catalogue at path, or of the built-ins for "".
func listCatalogue(path string) ([]problems.Entry, error) {
	if path == "" {
		return problems.ListCatalogueFS(onlinejudge.Builtin, catalogueName)
	}
	entries, err := problems.ListCatalogue(path)
	return entries, invalid(err)
}

// listedError is the error of a problem that a jury's folder lists, and that does not load.
type listedError struct {
	error
	entry problems.Entry
}

func (e *listedError) Unwrap() error { return e.error }

func loadEntry(entry problems.Entry) (*problems.Problem, error) {
	problem, err := entry.Load()
	if err != nil {
		return nil, invalid(&listedError{err, entry})
	}
	return problem, nil
}

// knownOf returns what is known of a listed problem whose loading failed with err.
func knownOf(entry problems.Entry, err error) *problems.Problem {
	if partial := problems.Partial(err); partial != nil {
		return partial
	}
	p := problems.Blank(entry.ID)
	p.Label = entry.Label
	p.Limits = problems.Limits{}
	return p
}

// entryNamed returns the entry that has name as its id or else, in any letter case, as its label.
func entryNamed(entries []problems.Entry, name string) (entry problems.Entry, found bool) {
	i := slices.Index(idsOf(entries), name)
	if i < 0 && name != "" {
		i = slices.IndexFunc(entries, func(e problems.Entry) bool { return strings.EqualFold(e.Label, name) })
	}
	if i < 0 {
		return entry, false
	}
	return entries[i], true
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
type problemSource struct {
	dir, local, flag string
	// needsCatalogue makes a local that does not load an error, even if a folder has the problem's name.
	needsCatalogue bool
}

func sourceIn(dir, flag string) problemSource {
	return problemSource{dir: dir, local: catalogueIn(dir), flag: flag}
}

func isWrittenAsPath(name string) bool {
	return strings.ContainsRune(name, os.PathSeparator) || name == "." || name == ".."
}

// find loads a problem, with the rules of its contest.
func (s problemSource) find(name string) (*problems.Problem, error) {
	problem, err := s.load(name)
	if loaded := cmp.Or(problem, problems.Partial(err)); loaded != nil {
		if err := addContestRules(loaded, s.dir); err != nil {
			return nil, err
		}
	}
	return problem, err
}

func (s problemSource) load(name string) (*problems.Problem, error) {
	place := name
	if s.dir != "." && !filepath.IsAbs(name) {
		place = filepath.Join(s.dir, name)
	}
	if isWrittenAsPath(name) {
		return loadPath(place)
	}
	var ids []string
	for _, path := range s.searchOrder() {
		catalogue, err := listCatalogue(path)
		if err != nil && s.flag == "" && !s.needsCatalogue && exists(place) {
			warn("taking " + name + " for a path, as the catalogue does not load: " + err.Error())
			return loadPath(place)
		}
		if err != nil {
			return nil, err
		}
		if entry, found := entryBeforeFolder(catalogue, name, place); found {
			return loadEntry(entry)
		}
		ids = append(ids, idsOf(catalogue)...)
	}
	if exists(place) {
		return loadPath(place)
	}
	return nil, invalidf(`unknown problem %q%s; give an id from "judge list" or the path of a folder`,
		name, suggest.Hint(name, ids))
}

// entryBeforeFolder is [entryNamed] for a name that may also be the folder at place. A package that is named by its
// folder comes before another that has that name as its label.
func entryBeforeFolder(catalogue []problems.Entry, name, place string) (problems.Entry, bool) {
	entry, found := entryNamed(catalogue, name)
	return entry, found && (entry.ID == name || !isPackage(place))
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
	catalogue, err := listCatalogue(s.searchOrder()[0])
	if err != nil {
		return nil, err
	}
	return idsOf(catalogue), nil
}

// loadPath loads the problem at a path. A package that its contest lists is loaded through the list, so that its
// limits are the same however it is named.
func loadPath(path string) (*problems.Problem, error) {
	if entry, listed := entryAt(path); listed {
		return loadEntry(entry)
	}
	problem, err := problems.Load(path)
	return problem, invalid(err)
}

func isPackage(dir string) bool { return exists(filepath.Join(dir, "problem.yaml")) }

// entryAt finds the package in the folder at path in the list of the jury's folder that holds it.
func entryAt(path string) (entry problems.Entry, listed bool) {
	full, err := filepath.Abs(path)
	if err != nil || !isPackage(path) {
		return entry, false
	}
	dir := filepath.Join(path, "..")
	if filepath.Base(filepath.Dir(full)) == "problems" && juryfolder.ProblemList(dir) == "" {
		dir = filepath.Join(dir, "..")
	}
	list := juryfolder.ProblemList(dir)
	if !juryfolder.IsProblemList(list) {
		return entry, false
	}
	entries, _ := listCatalogue(list) // the package can do without a list that is broken
	entry, listed = entryNamed(entries, filepath.Base(full))
	return entry, listed && entry.ID == filepath.Base(full)
}

func idsOf(catalogue []problems.Entry) []string {
	ids := make([]string, len(catalogue))
	for i, entry := range catalogue {
		ids[i] = entry.ID
	}
	return ids
}

// builtinIDs returns nil if the built-in catalogue does not load, as the ids are used only in hints.
func builtinIDs() []string {
	catalogue, err := listCatalogue("")
	if err != nil {
		return nil
	}
	return idsOf(catalogue)
}

func exists(path string) bool {
	_, err := os.Lstat(path)
	return !errors.Is(err, fs.ErrNotExist)
}
