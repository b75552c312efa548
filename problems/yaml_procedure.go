package problems

import "github.com/onlinejudge/onlinejudge/problems/internal/yamlspec"

// procedure reads the keys that say how a test, or each test of a folder, is run and checked.
func (l testList) procedure(spec yamlspec.Test) (Procedure, error) {
	return Procedure{Args: spec.Args.Value}, spec.Args.Pos.Wrap(checkArguments(spec.Args.Value))
}
