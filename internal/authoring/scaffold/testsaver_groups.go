package scaffold

// This file chooses the group that a new test is saved to.

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/onlinejudge/onlinejudge/internal/judging/validate"
	"github.com/onlinejudge/onlinejudge/problems"
)

// unplacedDir is where tests that fit no group are kept, within the problem's folder. Nothing loads it.
const unplacedDir = "unplaced"

// TestSaver adds tests to a problem, each to a group in which it is valid.
type TestSaver struct {
	// Homes is [validate.Rules.Homes]. It is called only if there is a choice of subtasks.
	Homes func(input []byte) ([]string, error)
	// Warn is told of a test that was saved where it does not count.
	Warn func(text ...string)

	// only takes every test, unless it is nil. Then folders has one for each subtask that can take tests.
	only     *testFolder
	folders  map[string]*testFolder
	unplaced *testFolder
}

// TestSaverAt returns a saver that writes to a folder, which need not exist yet.
func TestSaverAt(dir string) *TestSaver { return &TestSaver{only: &testFolder{dir: dir}} }

// NewTestSaver finds the places for a problem's new tests, and changes nothing.
// catalogue is the file that describes the problem, or "" for a folder or a package.
// group, unless empty, is the only one that takes tests.
func NewTestSaver(problem *problems.Problem, catalogue, group string) (*TestSaver, error) {
	if catalogue == "" {
		if err := checkCanBeAddedTo(problem); err != nil {
			return nil, err
		}
	}
	subtasks, err := validate.Choose(problem, group)
	if err != nil {
		return nil, err
	}
	takers := subtasks
	if group == "" {
		var rest []validate.Subtask
		if takers, rest = validate.Distinct(problem, validate.Scoring(problem)); len(takers) == 0 {
			return nil, fmt.Errorf("--save cannot tell which group of %s a new test is valid in, as no constraints or "+
				"validator flags set them apart; choose one of %s with --group", problem.ID, validate.Names(rest))
		}
	} else if !slices.ContainsFunc(subtasks, validate.Subtask.IsSecret) {
		return nil, fmt.Errorf("--save adds secret tests, and group %s has only samples; "+
			"choose another, or use --save-to DIR", group)
	}
	saver := &TestSaver{
		folders:  map[string]*testFolder{},
		unplaced: &testFolder{dir: filepath.Join(problem.Dir, unplacedDir)},
	}
	for _, subtask := range takers {
		if saver.folders[subtask.Name], err = folderFor(problem, catalogue, subtask); err != nil {
			return nil, err
		}
	}
	if len(subtasks) == 1 {
		saver.only = saver.folders[subtasks[0].Name]
	}
	return saver, nil
}

func checkCanBeAddedTo(problem *problems.Problem) error {
	if problem.Dir == "" {
		return fmt.Errorf(
			"%s is built in or zipped, and cannot be added to; work on a copy in a folder, or use --save-to DIR",
			problem.ID)
	}
	if _, err := os.Stat(filepath.Join(problem.Dir, "problem.xml")); err == nil {
		return fmt.Errorf(
			"the package %s decides how its tests are listed and scored; use --save-to DIR, and add the test by hand",
			problem.ID)
	}
	return nil
}

func folderFor(problem *problems.Problem, catalogue string, subtask validate.Subtask) (*testFolder, error) {
	if catalogue != "" {
		return folderInCatalogue(problem, catalogue, subtask.Group())
	}
	data := filepath.Join(problem.Dir, "data")
	if isPackage := isFolder(filepath.Join(data, "secret")); !isPackage {
		return folderAmongTests(problem.Dir), nil
	}
	if slices.ContainsFunc(problem.Groups, func(g problems.Group) bool {
		return g.Name == subtask.Group() && (g.Grader != nil || g.Combine == problems.Sum || g.Combine == problems.Max)
	}) {
		return nil, fmt.Errorf("a new test may change what %s of %s is worth, as it is not scored by its worst test; "+
			"choose another group with --group, or use --save-to DIR and add the test by hand", subtask.Name, problem.ID)
	}
	if strings.HasPrefix(subtask.Name, "secret/") {
		return &testFolder{dir: filepath.Join(data, subtask.Name)}, nil
	}
	return &testFolder{dir: filepath.Join(data, "secret")}, nil
}

func isFolder(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.IsDir()
}

// Add stores a test in the widest group in which it is valid, under a name made from its input, and returns the
// input's path. It either adds the whole test or leaves no trace. A test that is there already is left alone.
func (s *TestSaver) Add(prefix string, input, answer []byte) (path string, err error) {
	return s.AddTo("", prefix, input, answer)
}

// AddTo is [TestSaver.Add] for a test that is known to be valid in a subtask, unless that is "".
func (s *TestSaver) AddTo(subtask, prefix string, input, answer []byte) (path string, err error) {
	if s.only != nil {
		return s.only.add(prefix, input, answer)
	}
	if folder := s.folders[subtask]; folder != nil && subtask != "" {
		return folder.add(prefix, input, answer)
	}
	homes, err := s.Homes(input)
	for _, name := range homes {
		if folder := s.folders[name]; folder != nil {
			return folder.add(prefix, input, answer)
		}
	}
	reason := "no group with points is known to take the new test"
	if err != nil {
		reason = fmt.Sprintf("the new test could not be validated (%v)", err)
	}
	if path, err = s.unplaced.add(prefix, input, answer); err == nil {
		s.Warn(fmt.Sprintf("%s, so it is kept as %s and does not count; move it to the group in which it is valid",
			reason, path))
	}
	return path, err
}
