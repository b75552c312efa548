package export_test

import (
	"archive/zip"
	"errors"
	"io/fs"
	"maps"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"

	"github.com/onlinejudge/onlinejudge/internal/authoring/export"
	"github.com/onlinejudge/onlinejudge/judge"
	"github.com/onlinejudge/onlinejudge/problems"
)

// exported is a package in a zip.
type exported struct {
	*zip.ReadCloser
	path, notes string
}

// loadFixture loads a problem of testdata/problems.txtar by its id, or a package there by its folder.
func loadFixture(t *testing.T, id string) *problems.Problem {
	t.Helper()
	archive, err := txtar.ParseFile("testdata/problems.txtar")
	must(t, err)
	dir := t.TempDir()
	must(t, txtar.Write(archive, dir))
	if _, err := os.Stat(filepath.Join(dir, id, "problem.yaml")); err == nil {
		p, err := problems.Load(filepath.Join(dir, id))
		must(t, err)
		return p
	}
	catalogue, err := problems.LoadCatalogueFS(os.DirFS(dir), "problems.yaml")
	must(t, err)
	return catalogue.Problems[slices.IndexFunc(catalogue.Problems, func(p *problems.Problem) bool { return p.ID == id })]
}

func exportZip(t *testing.T, e *judge.Engine, p *problems.Problem, options export.Options) exported {
	t.Helper()
	target := filepath.Join(t.TempDir(), "p.zip")
	notes, err := export.Write(t.Context(), e, p, prepare(t, e, p), target, options)
	must(t, err)
	archive, err := zip.OpenReader(target)
	must(t, err)
	t.Cleanup(func() { must(t, archive.Close()) })
	return exported{archive, target, strings.Join(notes, "\n")}
}

func (x exported) text(t *testing.T, name string) string {
	t.Helper()
	data, err := fs.ReadFile(x, name)
	must(t, err)
	return string(data)
}

func (x exported) filesUnder(folder string) (names []string) {
	for _, f := range x.File {
		if strings.HasPrefix(f.Name, folder) && !f.Mode().IsDir() {
			names = append(names, f.Name)
		}
	}
	return names
}

func (x exported) wantText(t *testing.T, name string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if text := x.text(t, name); !strings.Contains(text, part) {
			t.Errorf("%s lacks %q:\n%s", name, part, text)
		}
	}
}

// flatten imports a validator as DOMjudge does, and builds it. All files must lie beneath the folder of the first,
// they lose their folders, and only build and run may be executed.
func (x exported) flatten(t *testing.T, folder string) (dir string) {
	t.Helper()
	dir = t.TempDir()
	names := x.filesUnder(folder)
	for _, name := range names {
		if !strings.HasPrefix(name, path.Dir(names[0])+"/") {
			t.Fatalf("%s and %s count as two validators", names[0], name)
		}
		mode := fs.FileMode(0o644)
		if base := path.Base(name); base == "build" || base == "run" {
			mode = 0o755
		}
		must(t, os.WriteFile(filepath.Join(dir, path.Base(name)), []byte(x.text(t, name)), mode))
	}
	build := exec.CommandContext(t.Context(), "./build")
	build.Dir = dir
	if output, err := build.CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, output)
	}
	return dir
}

func TestValidatorsWorkOnceFlattened(t *testing.T) {
	e := open(t, "python3", "gcc", "sh")
	x := exportZip(t, e, loadFixture(t, "joined"), export.Options{})

	checker := x.flatten(t, "output_validators/")
	for output, want := range map[string]problems.Verdict{"yes\n": problems.AC, "no\n": problems.WA} {
		if got, _ := askValidator(t, checker, os.DevNull, output, nil); got != want {
			t.Errorf("%q gets %s, want %s", output, got, want)
		}
	}

	x.wantText(t, "data/secret/01-small/testdata.yaml", `input_validator_flags: "small"`)
	x.wantText(t, "data/sample/testdata.yaml", `input_validator_flags: ""`)
	validator := x.flatten(t, "input_validators/")
	for _, c := range []struct {
		group, input string
		want         int
	}{
		{"small", "10\n", 42}, {"small", "11\n", 43}, {"sum", "11\n", 42}, {"", "1000\n", 42}, {"", "1001\n", 43},
		{"sum", "13\n", 43}, {"small", "7\n", 43}, {"sum", "7\n", 42}, {"sum", "5", 43}, {"none", "5\n", 1},
	} {
		run := exec.CommandContext(t.Context(), filepath.Join(validator, "run"), strings.Fields(c.group)...)
		run.Stdin = strings.NewReader(c.input)
		if output, _ := run.CombinedOutput(); run.ProcessState.ExitCode() != c.want {
			t.Errorf("%q in group %q: exit code %d, want %d: %s", c.input, c.group, run.ProcessState.ExitCode(), c.want, output)
		}
	}
}

func TestScoredDataIsLaidOutForBothJudges(t *testing.T) {
	e := open(t, "python3", "gcc", "sh")
	p := loadFixture(t, "joined")
	p.Label, p.Color = "B", "#00ff7f"
	p.Languages.TimeMultipliers = map[string]float64{"python3": 3}
	x := exportZip(t, e, p, export.Options{})

	x.wantText(t, "problem.yaml", "type: scoring\n", "validation: custom\n")
	x.wantText(t, "domjudge-problem.ini", "timelimit='2'\nshort-name='B'\ncolor='#00ff7f'\n")
	x.wantText(t, "data/secret/testdata.yaml", "accept_if_any_accepted", "range: 0 50\n")
	// DOMjudge would give a folder of three tests its accept_score once, and Kattis rounds each to six places.
	for name, points := range map[string]string{"01-a": "6.666667", "02-b": "6.666666", "03-c": "6.666667"} {
		x.wantText(t, "data/secret/02-sum/"+name+"/testdata.yaml", "accept_score: "+points+"\n")
	}
	for _, name := range x.filesUnder("data/") {
		if line := regexp.MustCompile(`range: .*`).FindString(x.text(t, name)); line != "" &&
			!regexp.MustCompile(`^range: 0 [0-9.]+$`).MatchString(line) {
			t.Errorf("%s has %q, which DOMjudge refuses", name, line)
		}
	}
	want := []string{
		"submissions/accepted/yes.sh", "submissions/partially_accepted/misfiled.sh",
		"submissions/partially_accepted/small.sh", "submissions/wrong_answer/no.sh",
	}
	if got := x.filesUnder("submissions/"); !slices.Equal(got, want) {
		t.Errorf("the solutions are %q", got)
	}
	if !strings.Contains(x.notes, "6 s for python3") {
		t.Errorf("the notes are %q", x.notes)
	}

	modes := map[string]fs.FileMode{}
	for _, f := range x.File {
		modes[f.Name] = f.Mode()
	}
	for name, want := range map[string]fs.FileMode{
		"input_validators/validator/run": 0o755, "output_validators/validator/build": 0o755, "problem.yaml": 0o644,
		"attachments/try_it.sh": 0o755, "submissions/accepted/": fs.ModeDir | 0o755,
	} {
		if modes[name] != want {
			t.Errorf("%s has the mode %s, among %q", name, modes[name], slices.Sorted(maps.Keys(modes)))
		}
	}
}

func TestAnInteractorNeedsNoFlagsOnDOMjudge(t *testing.T) {
	e := open(t, "python3", "awk", "sha256sum")
	x := exportZip(t, e, loadFixture(t, "talk"), export.Options{})
	x.wantText(t, "problem.yaml", "validation: custom interactive\n")
	x.wantText(t, "data/sample/dialogue-01.interaction", ">hello\n")
	if got, _ := askValidator(t, x.flatten(t, "output_validators/"), os.DevNull, "hello there\n", nil); got != problems.AC {
		t.Errorf("the interactor lacks its argument, and gives %s", got)
	}

	scores := loadFixture(t, "scores")
	x = exportZip(t, e, scores, export.Options{})
	x.wantText(t, "problem.yaml", "validation: custom interactive score\n")
	if !strings.Contains(x.notes, "--domjudge") {
		t.Errorf("the notes are %q", x.notes)
	}
	x = exportZip(t, e, scores, export.Options{DOMjudge: true})
	x.wantText(t, "problem.yaml", "validation: custom interactive\n")
	dir := x.flatten(t, "output_validators/")
	for input, want := range map[string]float64{"1\n": 10, "2\n": 40} {
		must(t, os.WriteFile(filepath.Join(dir, "in"), []byte(input), 0o644))
		if _, got := askValidator(t, dir, filepath.Join(dir, "in"), "50\n", nil); got != want {
			t.Errorf("half of test %q scores %g, want %g", input, got, want)
		}
	}
}

func TestInvalidTestsAreNamedAndNothingIsWritten(t *testing.T) {
	e := open(t, "python3")
	p, dir := loadFixture(t, "invalid"), t.TempDir()
	for _, target := range []string{"new/p", "new/p.zip"} {
		_, err := export.Write(t.Context(), e, p, prepare(t, e, p), filepath.Join(dir, target), export.Options{})
		for _, want := range []string{
			"huge: line 1, column 1: n must be in 1..99, but is 500", "twelve does not fit group small",
			"unlucky: lucky.py: 13 is unlucky",
		} {
			if !errors.Is(err, judge.ErrInvalid) || !strings.Contains(err.Error(), want) {
				t.Errorf("got %v, want %q", err, want)
			}
		}
	}
	if left, _ := os.ReadDir(dir); len(left) > 0 {
		t.Errorf("left %v", left)
	}
}

func TestAPackageKeepsItsLanguagesImagesAndHiddenAnswers(t *testing.T) {
	x := exportZip(t, open(t), loadFixture(t, "pkg"), export.Options{})
	english := x.text(t, "problem_statement/problem.en.tex")
	if strings.Count(english, `Coins`) != 2 || strings.Contains(english, "remark") || strings.Contains(english, "nextsample") {
		t.Errorf("the title must be in \\problemname and its comment alone, with no remark or mark:\n%s", english)
	}
	x.wantText(t, "problem_statement/problem.en.tex", `]{art_a_coin.png}`, "\\begin{verbatim}\nshown\n")
	x.wantText(t, "problem_statement/problem.fr.tex", `\problemname{Pièces}`, `\illustration{0.3}{art_a_coin.png}`, "Inclus.",
		`\includegraphics[width=3cm,]{art_a_coin.png}`)
	x.wantText(t, "problem_statement/art_a_coin.png", "a picture")
	x.wantText(t, "problem_statement/problem.html", "Coins", "shown")
	x.wantText(t, "attachments/sample-1.ans", "shown\n")
	for _, name := range x.filesUnder("") {
		if strings.Contains(x.text(t, name), "classified") && !strings.HasPrefix(name, "data/secret/") {
			t.Errorf("%s gives away the answer that the package hides", name)
		}
	}
}

func TestASolutionThatMayFailInAnyWayIsFiledByItsResult(t *testing.T) {
	p := problemOf(problems.Checker{Kind: problems.Tokens}, "yes", "yes")
	failures := []problems.Verdict{problems.WA, problems.TLE, problems.RTE}
	rejected := problems.Expectation{Name: "rejected", Permitted: append(failures, problems.AC), Required: failures}
	for name, code := range map[string]string{"no.sh": "echo no", "exits.sh": "exit 1", "both.sh": "read x; [ $x = a ]"} {
		p.Solutions = append(p.Solutions, problems.Solution{Program: source(name, "#!/bin/sh\n"+code), Expected: rejected})
	}
	x := exportZip(t, open(t, "sh"), p, export.Options{})
	want := []string{"submissions/run_time_error/exits.sh", "submissions/wrong_answer/no.sh"}
	if got := x.filesUnder("submissions/"); !slices.Equal(got, want) || !strings.Contains(x.notes, "both.sh is left out") {
		t.Errorf("the solutions are %q, and the notes %q", got, x.notes)
	}
}

func TestOnlyDOMjudgeTakesAMultiPassProblem(t *testing.T) {
	e := open(t, "python3")
	tool := problems.Tool{Command: problems.Command{Program: source("check.py", "exit(42)")}, Protocol: problems.ICPC}
	p := problemOf(problems.Checker{Kind: problems.Custom, Tools: []problems.Tool{tool}}, "")
	p.Passes = 3
	_, err := export.Write(t.Context(), e, p, prepare(t, e, p), t.TempDir(), export.Options{})
	if !errors.Is(err, judge.ErrInvalid) || !strings.Contains(err.Error(), "multi-pass") {
		t.Errorf("got %v", err)
	}
	for _, interactive := range []bool{false, true} {
		if interactive {
			p.Checker, p.Interactor = problems.Checker{Kind: problems.Tokens}, &tool
		}
		loaded, err := problems.Load(exportZip(t, e, p, export.Options{DOMjudge: true}).path)
		must(t, err)
		if loaded.Passes != 3 || (loaded.Interactor != nil) != interactive {
			t.Errorf("interactive is %t, and the package has %d passes and the interactor %v", interactive, loaded.Passes, loaded.Interactor)
		}
	}
}
