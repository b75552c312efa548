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

	"github.com/onlinejudge/onlinejudge/internal/files/junk"
	"github.com/onlinejudge/onlinejudge/internal/text/textenc"
	"github.com/onlinejudge/onlinejudge/problems"
)

// TestSaver adds tests to a problem. It writes them as files, because YAML cannot hold every text unchanged.
type TestSaver struct {
	dir string
	// suffix follows .in and .ans in the names of new files.
	suffix string
	// catalogue is the path of the catalogue if dir has yet to be added to it, and otherwise "".
	catalogue string
	problem   *problems.Problem
	group     string
}

// NewTestSaver finds the place for a problem's new tests, and changes nothing.
// catalogue is the file that describes the problem, or "" for a folder or a package.
func NewTestSaver(problem *problems.Problem, catalogue string) (*TestSaver, error) {
	if catalogue != "" {
		return saverInCatalogue(problem, catalogue)
	}
	_, statErr := os.Stat(filepath.Join(problem.Dir, "problem.xml"))
	isPolygon := statErr == nil
	secret := filepath.Join(problem.Dir, "data", "secret")
	switch info, err := os.Stat(secret); {
	case problem.Dir == "":
		return nil, fmt.Errorf(
			"%s is built in or zipped, and cannot be added to; work on a copy in a folder, or use --save-to DIR",
			problem.ID)
	case isPolygon || len(problem.Groups) > 0:
		return nil, fmt.Errorf(
			"the package %s decides how its tests are listed and scored; use --save-to DIR, and add the test by hand",
			problem.ID)
	case err == nil && info.IsDir():
		// The last test's folder has the checker's flags that a search uses.
		last := filepath.Join(problem.Dir, "data", filepath.Dir(problem.Tests[len(problem.Tests)-1].Name))
		if strings.HasPrefix(last, secret+"/") {
			return TestSaverAt(last), nil
		}
		return TestSaverAt(secret), nil
	}
	return saverAmongTests(problem.Dir), nil
}

// TestSaverAt returns a saver that writes to a folder, which need not exist yet.
func TestSaverAt(dir string) *TestSaver { return &TestSaver{dir: dir} }

// saverAmongTests returns a saver for a folder that has tests. If those have names such as input_1.txt, a file
// that ends in .in would have them ignored, so the new files end in .txt too.
func saverAmongTests(dir string) *TestSaver {
	saver := &TestSaver{dir: dir}
	_ = fs.WalkDir(os.DirFS(dir), ".", func(name string, entry fs.DirEntry, err error) error { // It has been loaded.
		if err != nil {
			return err
		}
		switch extension := strings.ToLower(filepath.Ext(name)); {
		case entry.IsDir() || junk.Is(entry.Name()):
		case extension == ".in":
			saver.suffix = ""
			return fs.SkipAll
		case extension == ".txt" || extension == "":
			saver.suffix = ".txt"
		}
		return nil
	})
	return saver
}

// listedTest is what matters here of an entry under "tests".
type listedTest struct {
	Dir, Group string
	Sample     bool
	// A folder with any of these runs its tests in another way than a search does.
	Args         []string
	Files        yaml.Node
	ExpectFiles  yaml.Node `yaml:"expect_files"`
	ExitCode     int       `yaml:"exit_code"`
	IgnoreOutput bool      `yaml:"ignore_output"`
	Points       *float64
}

// takesFoundTests reports whether a test that a search has found would count in the folder, and run as it did.
func (t listedTest) takesFoundTests() bool {
	return !t.Sample && len(t.Args) == 0 && t.Files.IsZero() && t.ExpectFiles.IsZero() && t.ExitCode == 0 &&
		!t.IgnoreOutput && (t.Points == nil || *t.Points > 0)
}

func saverInCatalogue(problem *problems.Problem, catalogue string) (*TestSaver, error) {
	id := problem.ID
	data, err := os.ReadFile(catalogue)
	if err != nil {
		return nil, err
	}
	_, tests, err := findTests(data, id)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", catalogue, err)
	}
	// A test in a group without points would reject nothing.
	tests = slices.DeleteFunc(tests, func(test listedTest) bool {
		return slices.ContainsFunc(problem.Groups, func(g problems.Group) bool {
			return g.Name != "" && g.Name == test.Group && g.MaxScore == 0
		})
	})
	for _, test := range slices.Backward(tests) {
		if dir := strings.ReplaceAll(test.Dir, `\`, "/"); dir != "" && test.takesFoundTests() &&
			!strings.Contains(strings.ToLower(filepath.Base(dir)), "sample") {
			if !filepath.IsAbs(dir) {
				dir = filepath.Join(filepath.Dir(catalogue), dir)
			}
			return saverAmongTests(dir), nil
		}
	}
	saver := &TestSaver{
		dir: filepath.Join(filepath.Dir(catalogue), foundDir(id)), catalogue: catalogue, problem: problem,
	}
	if len(tests) > 0 {
		saver.group = tests[len(tests)-1].Group
	}
	_, err = saver.catalogueWithEntry()
	return saver, err
}

func foundDir(id string) string { return "problems/" + id + "/found" }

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

// catalogueWithEntry returns the catalogue's text with a line added that lists the saver's folder.
func (s *TestSaver) catalogueWithEntry() ([]byte, error) {
	old, err := readCatalogue(s.catalogue)
	if err != nil {
		return nil, err
	}
	key, _, err := findTests(old, s.problem.ID)
	entry := "dir: " + foundDir(s.problem.ID)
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
	lines, newline := splitLines(string(decoded))
	length, indent := measureList(lines[key.Line:], key.Column-1)
	lines = slices.Insert(lines, key.Line+length, strings.Repeat(" ", indent)+"- "+entry+newline)
	return codec.NewEncoder().Bytes([]byte(strings.Join(lines, "")))
}

// Add stores a test under a name made from its input, and returns the input's path.
// It either adds the whole test or leaves no trace. A test that is there already is left alone.
func (s *TestSaver) Add(prefix string, input, answer []byte) (path string, err error) {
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

func (s *TestSaver) list() error {
	lock, err := lockFolder(filepath.Dir(s.catalogue))
	if err != nil {
		return err
	}
	defer lock.Close()
	if now, err := saverInCatalogue(s.problem, s.catalogue); err != nil || now.catalogue == "" && now.dir == s.dir {
		return err // Another run has listed it meanwhile.
	}
	data, err := s.catalogueWithEntry()
	if err == nil {
		err = checkLoads(s.catalogue, data, s.problem.ID)
	}
	if err != nil {
		return err
	}
	return replace(s.catalogue, data)
}
