package scaffold

import (
	"cmp"
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"gopkg.in/yaml.v3"

	"github.com/onlinejudge/onlinejudge/internal/files/atomicfile"
	"github.com/onlinejudge/onlinejudge/internal/files/junk"
	"github.com/onlinejudge/onlinejudge/internal/text/textenc"
	"github.com/onlinejudge/onlinejudge/internal/text/yamllist"
	"github.com/onlinejudge/onlinejudge/problems"
)

// testFolder is a folder that takes new tests. They are written as files, because YAML cannot hold every text unchanged.
type testFolder struct {
	dir string
	// suffix follows .in and .ans in the names of new files.
	suffix string
	// catalogue is the path of the catalogue if dir has yet to be added to it, and otherwise "".
	catalogue string
	problem   *problems.Problem
	group     string
}

// folderAmongTests is for a folder that has tests. If those have names such as input_1.txt, a file
// that ends in .in would have them ignored, so the new files end in .txt too.
func folderAmongTests(dir string) *testFolder {
	folder := &testFolder{dir: dir}
	_ = fs.WalkDir(os.DirFS(dir), ".", func(name string, entry fs.DirEntry, err error) error { // It has been loaded.
		if err != nil {
			return err
		}
		switch extension := strings.ToLower(filepath.Ext(name)); {
		case entry.IsDir() || junk.Is(entry.Name()):
		case extension == ".in":
			folder.suffix = ""
			return fs.SkipAll
		case extension == ".txt" || extension == "":
			folder.suffix = ".txt"
		}
		return nil
	})
	return folder
}

// listedTest is what matters here of an entry under "tests".
type listedTest struct {
	Dir string
	// Group is a name, or a list of them.
	Group  yaml.Node
	Sample bool
	// A folder with any of these runs its tests in another way than a search does.
	Args         []string
	Files        yaml.Node
	ExpectFiles  yaml.Node `yaml:"expect_files"`
	ExitCode     int       `yaml:"exit_code"`
	IgnoreOutput bool      `yaml:"ignore_output"`
	Points       *float64
}

// isOnlyIn reports whether the entry names the group and no other. For "" it must name none.
func (t listedTest) isOnlyIn(group string) bool {
	var name string
	var names []string
	return t.Group.Decode(&name) == nil && name == group ||
		t.Group.Decode(&names) == nil && slices.Equal(names, []string{group})
}

// takesFoundTests reports whether a test that a search has found would count in the folder, and run as it did.
func (t listedTest) takesFoundTests() bool {
	return !t.Sample && len(t.Args) == 0 && t.Files.IsZero() && t.ExpectFiles.IsZero() && t.ExitCode == 0 &&
		!t.IgnoreOutput && (t.Points == nil || *t.Points > 0)
}

func folderInCatalogue(problem *problems.Problem, catalogue, group string) (*testFolder, error) {
	id := problem.ID
	data, err := os.ReadFile(catalogue)
	if err != nil {
		return nil, err
	}
	_, tests, err := findTests(data, id)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", catalogue, err)
	}
	tests = slices.DeleteFunc(tests, func(test listedTest) bool { return !test.isOnlyIn(group) })
	for _, test := range slices.Backward(tests) {
		if dir := strings.ReplaceAll(test.Dir, `\`, "/"); dir != "" && test.takesFoundTests() &&
			!strings.Contains(strings.ToLower(filepath.Base(dir)), "sample") {
			if !filepath.IsAbs(dir) {
				dir = filepath.Join(filepath.Dir(catalogue), dir)
			}
			return folderAmongTests(dir), nil
		}
	}
	folder := &testFolder{
		dir:       filepath.Join(filepath.Dir(catalogue), foundDir(id, group)),
		catalogue: catalogue, problem: problem, group: group,
	}
	_, err = folder.catalogueWithEntry()
	return folder, err
}

// foundDir is the folder that is added for a group that has none of its own.
func foundDir(id, group string) string {
	if group == "" {
		return "problems/" + id + "/found"
	}
	return "problems/" + id + "/found-" + group
}

// findTests returns the key "tests" of a problem, or nil if its list is not a plain block.
func findTests(data []byte, id string) (key *yaml.Node, tests []listedTest, err error) {
	var file struct{ Problems []yaml.Node }
	text, _, _ := textenc.Decode(data, "")
	if err := yaml.Unmarshal(text, &file); err != nil {
		return nil, nil, err
	}
	for _, node := range file.Problems {
		var problem struct {
			ID    string
			Tests []listedTest
		}
		if node.Decode(&problem) != nil || problem.ID != id {
			continue
		}
		for pair := range slices.Chunk(node.Content, 2) {
			if pair[0].Value == "tests" && pair[1].Kind == yaml.SequenceNode && pair[1].Style&yaml.FlowStyle == 0 &&
				pair[1].Anchor == "" {
				key = pair[0]
			}
		}
		return key, problem.Tests, nil
	}
	return nil, nil, fmt.Errorf("there is no problem %q", id)
}

// catalogueWithEntry returns the catalogue's text with a line added that lists the folder.
func (s *testFolder) catalogueWithEntry() ([]byte, error) {
	old, err := readCatalogue(s.catalogue)
	if err != nil {
		return nil, err
	}
	key, _, err := findTests(old, s.problem.ID)
	entry := "dir: " + foundDir(s.problem.ID, s.group)
	if s.group != "" {
		entry = fmt.Sprintf("{%s, group: %q}", entry, s.group)
	}
	if err != nil || key == nil {
		return nil, cmp.Or(err, fmt.Errorf(`%s: cannot add to tests that are written with [ ] or shared by an anchor; `+
			`write them as lines that start with "- ", or use --save-to DIR`, s.catalogue))
	}
	codec := encodingOf(old)
	decoded, err := codec.NewDecoder().Bytes(old)
	if err != nil {
		return nil, err
	}
	lines, newline := yamllist.SplitLines(string(decoded))
	length, indent := yamllist.Measure(lines[key.Line:], key.Column-1)
	lines = slices.Insert(lines, key.Line+length, strings.Repeat(" ", indent)+"- "+entry+newline)
	return codec.NewEncoder().Bytes([]byte(strings.Join(lines, "")))
}

// add is [TestSaver.Add] once the folder has been chosen.
func (s *testFolder) add(prefix string, input, answer []byte) (path string, err error) {
	sum := sha256.Sum256(input)
	stem := filepath.Join(s.dir, fmt.Sprintf("%s-%x", prefix, sum[:4]))
	in := ".in" + s.suffix
	if names, _ := fs.Glob(os.DirFS(s.dir),
		fmt.Sprintf("*-%x%s", sum[:4], in)); len(names) > 0 { // Another command has saved it.
		stem = filepath.Join(s.dir, strings.TrimSuffix(names[0], in))
	}
	var made createdPaths
	defer func() {
		if err != nil {
			made.undo()
		}
	}()
	if _, missing := os.Stat(stem + in); missing != nil {
		if err := errors.Join(made.file(stem+".ans"+s.suffix, string(answer)),
			made.file(stem+in, string(input))); err != nil {
			return "", err
		}
	}
	if s.catalogue != "" {
		if err := s.list(); err != nil {
			return "", err
		}
		s.catalogue = ""
	}
	return stem + in, nil
}

func (s *testFolder) list() error {
	lock, err := atomicfile.LockForEditing(filepath.Dir(s.catalogue))
	if err != nil {
		return err
	}
	defer lock.Close()
	now, err := folderInCatalogue(s.problem, s.catalogue, s.group)
	if err != nil || now.catalogue == "" && now.dir == s.dir {
		return err // Another run has listed it meanwhile.
	}
	data, err := s.catalogueWithEntry()
	if err == nil {
		err = checkLoads(s.catalogue, data, s.problem.ID)
	}
	if err != nil {
		return err
	}
	return atomicfile.Replace(s.catalogue, data)
}
