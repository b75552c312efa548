package problems

import (
	"errors"
	"slices"

	"github.com/onlinejudge/onlinejudge/problems/internal/yamlspec"
)

// memcheck reports whether a test has its memory checked: as it says, or else as its group does.
func (l testList) memcheck(spec yamlspec.Test) (bool, error) {
	isChecked := slices.Contains(l.checkedGroups, spec.Group.Value)
	if spec.Memcheck != nil {
		isChecked = *spec.Memcheck
	}
	if isChecked && l.problem.Interactor != nil {
		return false, errors.New(`the memory of an interactive program cannot be checked: remove "memcheck"`)
	}
	return isChecked, nil
}

// checkedGroups returns the names of the groups that have "memcheck".
func checkedGroups(specs []yamlspec.Group) (names []string) {
	for _, spec := range specs {
		if spec.Memcheck {
			names = append(names, spec.Name.Value)
		}
	}
	return names
}
