package validate

import (
	"errors"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/onlinejudge/onlinejudge/internal/inputformat"
	"github.com/onlinejudge/onlinejudge/internal/text/suggest"
	"github.com/onlinejudge/onlinejudge/problems"
)

// ErrUnknownGroup marks a name that is none of a problem's groups.
var ErrUnknownGroup = errors.New("unknown group")

// ErrBadConstraints marks constraints that cannot be applied to the problem's format.
var ErrBadConstraints = errors.New("cannot apply the constraints")

// Subtask is the tests of one group or one folder of a package, with the rules that their inputs obey.
// If they give the validators different flags, there is a Subtask of that name for each set of flags.
type Subtask struct {
	// Name is the group's, or the folder's under data. It is empty for tests that are in neither.
	Name  string
	Tests []problems.Test
	// Constraints are the group's.
	Constraints []string
	// Validators are the problem's, with the flags of these tests.
	Validators []problems.Tool
}

// Subtasks divides the problem's tests, in the order of their first tests.
func Subtasks(problem *problems.Problem) []Subtask {
	constraints := map[string][]string{}
	for _, group := range problem.Groups {
		constraints[group.Name] = group.Constraints
	}
	var subtasks []Subtask
	index := map[[2]string]int{}
	for _, test := range problem.Tests {
		subtask := Subtask{
			Name: subtaskName(test), Constraints: constraints[test.Group], Validators: validatorsOf(problem, test),
		}
		key := [2]string{subtask.Name, subtask.RulesKey()}
		if _, known := index[key]; !known {
			index[key] = len(subtasks)
			subtasks = append(subtasks, subtask)
		}
		subtasks[index[key]].Tests = append(subtasks[index[key]].Tests, test)
	}
	return subtasks
}

func subtaskName(test problems.Test) string {
	folder := path.Dir(test.Name)
	inPackage := isWithin(folder, "secret") || isWithin(folder, "sample")
	if inPackage && (test.Group == "" || isWithin(folder, test.Group)) {
		return folder
	}
	// A Polygon package without points names its groups only to the validators.
	if test.Group == "" && len(test.Validators) > 0 {
		args := test.Validators[0].Args
		if at := slices.Index(args, "--group"); at >= 0 && at+1 < len(args) {
			return args[at+1]
		}
	}
	return test.Group
}

// isWithin reports whether name is the group or lies beneath it.
func isWithin(name, group string) bool { return name == group || strings.HasPrefix(name, group+"/") }

// validatorsOf returns the problem's validators, with the flags that the test gives them. The programs are
// the problem's, so that a caller can replace them all in one place.
func validatorsOf(problem *problems.Problem, test problems.Test) []problems.Tool {
	validators := slices.Clone(problem.Validators)
	for i, validator := range validators {
		if i < len(test.Validators) && test.Validators[i].Program.Name == validator.Program.Name {
			validators[i].Args = test.Validators[i].Args
		}
	}
	return validators
}

// RulesKey is equal for two subtasks that have the same constraints and flags.
func (s Subtask) RulesKey() string {
	key := fmt.Sprintf("%q", s.Constraints)
	for _, validator := range s.Validators {
		key += commandKey(validator)
	}
	return key
}

func commandKey(validator problems.Tool) string {
	return fmt.Sprintf("%q %q", validator.Program.Name, validator.Args)
}

// IsSecret reports whether the subtask has a test that is not a sample.
func (s Subtask) IsSecret() bool { return slices.ContainsFunc(s.Tests, isSecret) }

// isSecret also goes by the name, as the samples of an interactive package are not marked.
func isSecret(test problems.Test) bool { return !test.Sample && !isWithin(subtaskName(test), "sample") }

// findGroup returns the full name of the group that a user means. "g1" does for "secret/g1".
func findGroup(problem *problems.Problem, subtasks []Subtask, written string) (string, error) {
	var names, short []string
	for _, subtask := range subtasks {
		for name := subtask.Name; name != "" && name != "." && !slices.Contains(names, name); name = path.Dir(name) {
			names = append(names, name)
		}
	}
	wanted := strings.TrimPrefix(strings.TrimSuffix(written, "/"), "data/")
	for _, name := range []string{written, wanted, "secret/" + wanted} {
		if slices.Contains(names, name) {
			return name, nil
		}
	}
	for _, name := range names {
		if name != "secret" {
			short = append(short, ShortName(name))
		}
	}
	if len(short) == 0 {
		return "", fmt.Errorf("%w %.40q: %s has no groups, so leave out --group", ErrUnknownGroup, written, problem.ID)
	}
	return "", fmt.Errorf("%w %.40q%s: the groups of %s are %s", ErrUnknownGroup, written,
		suggest.Hint(wanted, short), problem.ID, strings.Join(short, ", "))
}

// ShortName returns the name of a subtask as a user would type it.
func ShortName(name string) string { return strings.TrimPrefix(name, "secret/") }

// Group returns the name of the problem's group that scores the subtask's tests, or "" if there is none.
func (s Subtask) Group() string {
	if len(s.Tests) == 0 {
		return ""
	}
	return s.Tests[0].Group
}

// Narrow returns the format with the subtask's constraints added, or nil if it has none.
func (s Subtask) Narrow(format problems.Format) (problems.Format, error) {
	if len(s.Constraints) == 0 {
		return nil, nil
	}
	described, ok := format.(*inputformat.Format)
	if !ok {
		return nil, fmt.Errorf("%w of group %s: they need a format in YAML; give the problem one", ErrBadConstraints, s.Name)
	}
	narrowed, err := described.Constrain(s.Constraints...)
	if err != nil {
		return nil, fmt.Errorf("%w of group %s, which do not suit the format: %w", ErrBadConstraints, s.Name, err)
	}
	return narrowed, nil
}
