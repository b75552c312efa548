package yamlspec

import (
	"errors"
	"fmt"
)

// IsSuite reports whether the entry is a set of unit tests.
func (t Test) IsSuite() bool {
	return t.Pytest.IsSet() || t.JUnit.IsSet() || t.GoTest.IsSet() || t.Suite.IsSet()
}

func (t Test) hasSuiteKeys() bool {
	return t.IsSuite() || t.Report.IsSet() || t.Weights != nil || t.Modules.IsSet() || t.Cases.IsSet()
}

func (t Test) checkSuiteKeys() error {
	kinds := 0
	for _, given := range []bool{t.Pytest.IsSet(), t.JUnit.IsSet(), t.GoTest.IsSet(), t.Suite.IsSet()} {
		if given {
			kinds++
		}
	}
	switch {
	case kinds != 1:
		return errors.New(`unit tests need exactly one of "pytest", "junit", "gotest" and "suite": ` +
			`give one, and start each other with -`)
	case t.Suite.IsSet() && (len(t.Suite.Value) == 0 || t.Suite.Value[0] == "" || !t.Report.IsSet()):
		return errors.New(`"suite" needs a command and the JUnit XML file that it writes: ` +
			`write {suite: [make, check], report: results.xml}`)
	case !t.Suite.IsSet() && (t.Report.IsSet() || t.Cases.IsSet()):
		return errors.New(`"report" and "cases" belong to a "suite" command: remove them`)
	case !t.Pytest.IsSet() && t.Modules.IsSet():
		return errors.New(`"modules" belongs to "pytest": remove it`)
	}
	for _, key := range []struct {
		name  string
		given bool
	}{
		{"input", t.Input.Text != nil}, {"answer", t.Answer.Text != nil}, {"dir", t.Dir.IsSet()},
		{"generate", t.Generate.IsSet()}, {"generator", t.Generator.Path.IsSet()}, {"random", t.Random != nil},
		{"call", t.Call.Text != ""}, {"returns", t.Returns.Text != ""}, {"args", t.Args.IsSet()},
	} {
		if key.given {
			return fmt.Errorf("unit tests take no %q: remove it, or start another test with -", key.name)
		}
	}
	return nil
}
