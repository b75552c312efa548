package juryfolder

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"unicode"

	"github.com/onlinejudge/onlinejudge/internal/text/strictyaml"
)

// MaxProblems bounds the problems of a contest.
const MaxProblems = 200

// Problem is an entry of a jury's list of problems.
type Problem struct {
	ID string
	// Name is empty if the package is to supply it.
	Name string
	Marks
	// TimeLimit is in seconds, and MemoryLimit in MiB. Each is blank unless the list states it.
	TimeLimit, MemoryLimit strictyaml.Node
	Pos                    strictyaml.Position
}

type problemEntry struct {
	ID          string          `yaml:"id"`
	Label       string          `yaml:"label"`
	Name        strictyaml.Node `yaml:"name"`
	Ordinal     *int            `yaml:"ordinal"`
	RGB         string          `yaml:"rgb"`
	Color       string          `yaml:"color"`
	TimeLimit   strictyaml.Node `yaml:"time_limit"`
	MemoryLimit strictyaml.Node `yaml:"memory_limit"`
}

// ProblemList returns the path of the file that stands for the folder's problems, in either format, or "".
// That is its contest.yaml if the folder has no list and [IsProblemList] accepts that file.
func ProblemList(dir string) string {
	if list := FirstFile(dir, "problems.yaml", "problems.yml"); list != "" {
		return list
	}
	for _, name := range []string{"problems.json", "problemset.yaml", "contest.yaml"} {
		if list := FirstFile(dir, name); IsProblemList(list) && mayBeJurys(dir) {
			return list
		}
	}
	return ""
}

// mayBeJurys reports whether dir has a contest file that is not judge's own or, with none, may hold packages. In any
// other folder a problems.json is no list to follow: it may be a reply of the API that somebody saved.
func mayBeJurys(dir string) bool {
	if file := ContestFile(dir); file != "" {
		contest, _ := Read(file) // the reader of the contest reports a broken file
		return !isOwnContest(contest)
	}
	found, _ := os.ReadDir(dir) // a folder that cannot be listed shows no package
	return slices.ContainsFunc(found, func(f os.DirEntry) bool {
		return f.Name() == "problems" || filepath.Ext(f.Name()) == ".zip" || isPackage(filepath.Join(dir, f.Name()))
	})
}

func isPackage(dir string) bool { return FirstFile(dir, "problem.yaml") != "" }

// IsProblemList reports whether a file is for [ReadProblems], and not a catalogue in judge's own format.
func IsProblemList(path string) bool {
	root, err := peek(path)
	switch name := filepath.Base(path); {
	case path == "":
		return false
	case name == "problems.json" || name == "problemset.yaml":
		// A catalogue of judge's may have any name.
		list, _ := root.Get("problems")
		return !hasTests(list)
	case err != nil:
		return false
	case name == "contest.yaml":
		return !isOwnContest(root) && (root.Has("title") || root.Has("short-name"))
	case root.IsBlank():
		return IsProblemList(FirstFile(filepath.Dir(path), "contest.yaml"))
	}
	return root.IsList() && !hasTests(root)
}

// hasTests reports whether an entry of the list has the key "tests", which only judge's own problems have.
func hasTests(list strictyaml.Node) bool {
	var items []strictyaml.Node
	_ = strictyaml.Decode(list, &items) // what is not a list has no entries
	return slices.ContainsFunc(items, func(item strictyaml.Node) bool { return item.Has("tests") })
}

// ReadProblems returns the problems of a list in the contest's order, each with a label. If the file lists none,
// they are the packages beside it, as in BAPCtools.
func ReadProblems(path string) (problems []Problem, warnings []string, err error) {
	list, err := Read(path)
	if err != nil {
		return nil, nil, err
	}
	if list.IsMapping() {
		list, _ = list.Get("problems")
	}
	entries, warnings, err := decodeList[problemEntry](list, map[string]string{"short-name": "id", "letter": "label"})
	if err != nil {
		return nil, nil, err
	}
	if len(entries) == 0 {
		entries = packagesBeside(path)
	}
	if len(entries) == 0 || len(entries) > MaxProblems {
		return nil, nil, strictyaml.Position{File: path}.Errorf(
			"there are %d problems: list from 1 to %d, each as: - {id: hello, label: A}", len(entries), MaxProblems)
	}
	type entry = strictyaml.At[problemEntry]
	if !slices.ContainsFunc(entries, func(e entry) bool { return e.Value.Ordinal == nil }) {
		slices.SortStableFunc(entries, func(a, b entry) int { return cmp.Compare(*a.Value.Ordinal, *b.Value.Ordinal) })
	}
	var labels []string
	for _, e := range entries {
		problem, err := e.Value.check(problems)
		if err != nil {
			return nil, nil, e.Pos.Wrap(err)
		}
		problem.Pos = e.Pos
		problems = append(problems, problem)
		labels = append(labels, problem.Label)
	}
	for i, label := range FillLabels(labels) {
		problems[i].Label = label
	}
	return problems, warnings, nil
}

func packagesBeside(path string) (entries []strictyaml.At[problemEntry]) {
	dir := filepath.Dir(path)
	found, _ := os.ReadDir(dir) // a folder that cannot be listed shows no package
	for _, f := range found {
		if isPackage(filepath.Join(dir, f.Name())) {
			entries = append(entries, strictyaml.At[problemEntry]{
				Value: problemEntry{ID: f.Name()}, Pos: strictyaml.Position{File: path},
			})
		}
	}
	return entries
}

// check returns the entry as a problem that may follow the earlier ones.
func (e problemEntry) check(earlier []Problem) (p Problem, err error) {
	// A name in several languages is BAPCtools' copy of the package's, and has no text here.
	p = Problem{ID: e.ID, Name: OneLine(e.Name.Text()), TimeLimit: e.TimeLimit, MemoryLimit: e.MemoryLimit}
	if p.Marks, err = NewMarks(e.Label, e.RGB, e.Color); err != nil {
		return p, err
	}
	switch {
	case e.ID == "" || e.ID[0] == '.' || strings.ContainsAny(e.ID, `/\`) ||
		strings.ContainsFunc(e.ID, unicode.IsControl):
		return p, fmt.Errorf("the id %.80q is not usable: give the name of the problem's folder", e.ID)
	case strings.ContainsFunc(p.Name, unicode.IsControl):
		return p, errors.New("the name holds a control character: remove it")
	}
	for _, other := range earlier {
		if strings.EqualFold(other.ID, p.ID) {
			return p, fmt.Errorf("the id %q is also on line %d: remove one of the entries", p.ID, other.Pos.Line)
		}
		if p.Label != "" && strings.EqualFold(other.Label, p.Label) {
			return p, fmt.Errorf("the label %q is also on line %d: change one", p.Label, other.Pos.Line)
		}
	}
	return p, nil
}
