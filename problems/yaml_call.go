package problems

import (
	"errors"
	"fmt"

	"github.com/onlinejudge/onlinejudge/internal/text/pyvalue"
	"github.com/onlinejudge/onlinejudge/problems/internal/yamlspec"
)

// setCall makes the entry's "call" the input of the test, and its "returns" the answer.
func (l testList) setCall(test *Test, spec yamlspec.Test) error {
	if spec.Call.Text == "" {
		return nil
	}
	if l.problem.Interactor != nil {
		return spec.Call.Pos.Wrap(errors.New(`an interactor cannot talk with a "call": remove one of the two`))
	}
	if l.problem.Build != nil {
		return spec.Call.Pos.Wrap(errors.New(`a "call" loads Python sources, and nothing that "build" makes: ` +
			`remove one of the two`))
	}
	if p := test.Procedure; len(p.ExpectFiles) > 0 || p.ExitCode != 0 || p.IgnoreOutput {
		return errors.New(`only the value of a "call" is checked: remove "expect_files", "exit_code" and "ignore_output"`)
	}
	if err := pyvalue.CheckCall(spec.Call.Text); err != nil {
		return badPython("call", spec.Call, "a Python call", err)
	}
	test.Procedure.Call = true
	test.Input = textData(spec.Call.Text)
	switch {
	case spec.Returns.Text != "":
		want, err := pyvalue.Parse(spec.Returns.Text)
		if err != nil {
			return badPython("returns", spec.Returns, "a Python value", err)
		}
		test.Answer = textData(want.String())
	case l.problem.Reference == nil:
		return fmt.Errorf(`test %q has no expected value: give it "returns", or give the problem a "reference" `+
			`to compute it`, test.Name)
	}
	return nil
}

func badPython(key string, code yamlspec.Python, wanted string, cause error) error {
	return code.Pos.Errorf("%q is not %s: %v", key, wanted, cause)
}
