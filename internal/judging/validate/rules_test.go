package validate

import (
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/onlinejudge/onlinejudge/internal/testkit/testenv"
	"github.com/onlinejudge/onlinejudge/judge"
	"github.com/onlinejudge/onlinejudge/problems"
)

// rangeValidator accepts a number from its first argument to its second, and fails without them.
const rangeValidator = `#!/bin/sh
read n
[ "$n" -ge "$1" ] && [ "$n" -le "$2" ] && exit 42
echo "not in $1..$2"
exit 43
`

func load(t *testing.T, files map[string]string) *problems.Problem {
	t.Helper()
	dir := filepath.Join(t.TempDir(), "p")
	for name, text := range files {
		path := filepath.Join(dir, name)
		if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o755), os.WriteFile(path, []byte(text), 0o755)); err != nil {
			t.Fatal(err)
		}
	}
	problem, err := problems.Load(dir)
	if err != nil {
		t.Fatal(err)
	}
	return problem
}

// passFailPackage has two subtasks that do not overlap, and a sample that is in neither.
func passFailPackage() map[string]string {
	files := map[string]string{"problem.yaml": "name: p\n", "input_validators/range.sh": rangeValidator}
	for folder, bounds := range map[string]string{"sample": "0 0", "secret/g1": "1 9", "secret/g2": "20 29"} {
		low, _, _ := strings.Cut(bounds, " ")
		files["data/"+folder+"/1.in"] = low + "\n"
		files["data/"+folder+"/1.ans"] = low + "\n"
		files["data/"+folder+"/testdata.yaml"] = "input_validator_flags: " + bounds + "\n"
	}
	return files
}

func newEngine(t *testing.T) *judge.Engine {
	t.Helper()
	engine, err := judge.New(judge.Options{CacheDir: testenv.CacheDir(t)})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { engine.Close() })
	return engine
}

func mustRules(t *testing.T, engine *judge.Engine, problem *problems.Problem, group string) *Rules {
	t.Helper()
	rules, err := NewRules(t.Context(), engine, problem, group)
	if err != nil {
		t.Fatal(err)
	}
	return rules
}

func TestEachFolderOfAPackageHasItsFlags(t *testing.T) {
	engine := newEngine(t)
	problem := load(t, passFailPackage())
	for _, c := range []struct{ group, input, want string }{
		{"", "5", ""},
		{"", "25", ""},
		{"", "0", "input_validators/range.sh: not in 20..29"},
		{"g1", "5", ""},
		{"secret/g1", "25", "input_validators/range.sh: not in 1..9"},
		{"data/secret/g2/", "25", ""},
		{"sample", "0", ""},
	} {
		got, err := mustRules(t, engine, problem, c.group).Refusal(t.Context(), []byte(c.input+"\n"))
		if got != c.want || err != nil {
			t.Errorf("%s in group %q: got %q, %v, want %q", c.input, c.group, got, err, c.want)
		}
	}
	rules := mustRules(t, engine, problem, "g1")
	for _, test := range problem.Tests {
		if got := rules.Includes(test); got != (test.Name == "secret/g1/1") {
			t.Errorf("Includes(%s) = %t", test.Name, got)
		}
	}
	_, err := NewRules(t.Context(), engine, problem, "g3")
	if !errors.Is(err, ErrUnknownGroup) || !strings.HasSuffix(err.Error(), "are sample, g1, g2") {
		t.Errorf("got %v", err)
	}
}

func TestValidatorsThatCannotBeReliedOnAreLeftOut(t *testing.T) {
	files := passFailPackage()
	files["input_validators/never.sh"] = "#!/bin/sh\nexit 43\n"
	problem := load(t, files)
	problem.Validators = append(problem.Validators, problems.Tool{Protocol: problems.ICPC, Command: problems.Command{
		Program: problems.Program{Name: "v.xyz", Files: []problems.File{{Name: "v.xyz", Data: []byte("text")}}},
	}})
	got := mustRules(t, newEngine(t), problem, "")
	if len(got.Warnings) != 2 || !strings.Contains(got.Warnings[0], "never.sh is left out: it refuses") ||
		!strings.Contains(got.Warnings[1], "v.xyz is left out") || !got.HasValidators() {
		t.Errorf("the warnings are %q", got.Warnings)
	}
	for input, valid := range map[string]bool{"5\n": true, "15\n": false} {
		if refusal, err := got.Refusal(t.Context(), []byte(input)); (refusal == "") != valid || err != nil {
			t.Errorf("%q: got %q, %v", input, refusal, err)
		}
	}
}

func TestGroupsWithTheSameFlagsTakeNoTestsUnlessOneHoldsTheOther(t *testing.T) {
	engine := newEngine(t)
	for shared, want := range map[string][]string{"1\n": {"secret/g3"}, "2\n": nil} {
		files := passFailPackage()
		files["problem.yaml"] += "type: scoring\n"
		files["data/secret/g3/testdata.yaml"] = files["data/secret/g1/testdata.yaml"]
		for name, text := range map[string]string{"1.in": shared, "1.ans": shared, "2.in": "3\n", "2.ans": "3\n"} {
			files["data/secret/g3/"+name] = text
		}
		for _, group := range []string{"g1", "g2", "g3"} {
			files["data/secret/"+group+"/testdata.yaml"] += "range: 0 10\ngrader_flags: min\n"
		}
		problem := load(t, files)
		got, err := mustRules(t, engine, problem, "").Homes(t.Context(), []byte("5\n"))
		if !slices.Equal(got, want) || err != nil {
			t.Errorf("with %q in g3: got %q, %v", shared, got, err)
		}
		if warnings := mustRules(t, engine, problem, "g1").Warnings; len(warnings) != 1 {
			t.Errorf("the warnings for g1 are %q", warnings)
		}
	}
}

func TestAGroupWhoseFlagsAreIgnoredTakesTestsOnlyByName(t *testing.T) {
	engine := newEngine(t)
	for validator, want := range map[string]string{rangeValidator: "secret/g1", "#!/bin/sh\nexit 42\n": "secret/g2"} {
		files := passFailPackage()
		files["problem.yaml"] += "type: scoring\n"
		files["input_validators/range.sh"] = validator
		for _, group := range []string{"g1", "g2"} {
			files["data/secret/"+group+"/testdata.yaml"] += "range: 0 10\ngrader_flags: min\n"
		}
		problem := load(t, files)
		got, err := mustRules(t, engine, problem, "").Homes(t.Context(), []byte("5\n"))
		if !slices.Equal(got, []string{want}) || err != nil {
			t.Errorf("got %q, %v, want %s", got, err, want)
		}
		named := mustRules(t, engine, problem, "g1")
		got, err = named.Homes(t.Context(), []byte("5\n"))
		if len(got) != 1 || err != nil || (len(named.Warnings) == 0) != (validator == rangeValidator) {
			t.Errorf("by name: got %q, %v, with the warnings %q", got, err, named.Warnings)
		}
	}
}

func TestAValidatorThatLoopsRefusesTheInput(t *testing.T) {
	files := passFailPackage()
	files["input_validators/loops.sh"] = "#!/bin/sh\nread n\nwhile [ \"$n\" = 7 ]; do :; done\nexit 42\n"
	rules := mustRules(t, newEngine(t), load(t, files), "g2")
	refusal, err := rules.Refusal(t.Context(), []byte("7\n"))
	if !strings.Contains(refusal, "the validator input_validators/loops.sh") || err != nil {
		t.Errorf("got %q, %v", refusal, err)
	}
}
