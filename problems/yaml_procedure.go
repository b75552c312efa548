package problems

import "github.com/onlinejudge/onlinejudge/problems/internal/yamlspec"

// procedure reads the keys that say how a test, or each test of a folder, is run and checked.
func (l testList) procedure(spec yamlspec.Test) (Procedure, error) {
	procedure := Procedure{Args: spec.Args.Value}
	if err := checkArguments(spec.Args.Value); err != nil {
		return procedure, spec.Args.Pos.Wrap(err)
	}
	var err error
	if procedure.Checker, err = l.ownChecker(spec); err == nil {
		err = l.addFilesAndExitCode(&procedure, spec)
	}
	return procedure, err
}
