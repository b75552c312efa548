package problems

// This file reads what a group asks of its inputs: "constraints" and "validator_args".

import (
	"slices"

	"github.com/onlinejudge/onlinejudge/internal/inputformat"
	"github.com/onlinejudge/onlinejudge/problems/internal/yamlspec"
)

// checkGroupRules refuses constraints that do not suit the format, and arguments that no validator would get.
// Constraints with no format get only a warning: they change no verdict, and "judge format" must load the problem.
func checkGroupRules(p *Problem, specs []yamlspec.Group) (err error) {
	for _, spec := range specs {
		args := spec.ValidatorArgs
		if len(args.Value) > 0 && len(p.Validators) == 0 {
			return args.Pos.Errorf(`there is no validator to take these arguments: give the problem "validators"`)
		}
		if err := checkArguments(args.Value); err != nil {
			return args.Pos.Wrap(err)
		}
		format, hasFormat := p.Format.(*inputformat.Format)
		for _, condition := range spec.Constraints {
			if !hasFormat {
				warning := condition.Pos.Errorf(`constraints use the names in the problem's format, and there is none: `+
					`add a "format"; "judge format %s" prints one to start from`, p.ID)
				p.Warnings = append(p.Warnings, warning.Error())
				break
			}
			if format, err = format.Constrain(condition.Value); err != nil {
				return condition.Pos.Wrap(err)
			}
		}
	}
	return nil
}

// setGroupValidators gives the tests of each group the validators with that group's arguments.
func setGroupValidators(p *Problem, specs []yamlspec.Group) {
	var wantsName []bool
	for _, validator := range p.Validators {
		wantsName = append(wantsName, readsGroup(validator))
	}
	byGroup := map[string][]Tool{}
	for _, spec := range specs {
		if len(spec.ValidatorArgs.Value) == 0 && !slices.Contains(wantsName, true) {
			continue
		}
		validators := slices.Clone(p.Validators)
		for i := range validators {
			args := slices.Concat(validators[i].Args, spec.ValidatorArgs.Value)
			if wantsName[i] && !slices.Contains(args, "--group") {
				args = append(args, "--group", spec.Name.Value)
			}
			validators[i].Args = args
		}
		byGroup[spec.Name.Value] = validators
	}
	for i, test := range p.Tests {
		p.Tests[i].Validators = byGroup[test.Group]
	}
}

// constrainRandomTests has the entry's random tests drawn within the constraints of all its groups.
func (l testList) constrainRandomTests(tests []Test, groups yamlspec.TestGroups) error {
	var conditions []string
	for _, group := range l.problem.Groups {
		if group.Name == groups.Value || slices.ContainsFunc(groups.Others, hasValue(group.Name)) {
			conditions = append(conditions, group.Constraints...)
		}
	}
	for i, test := range tests {
		random, isRandom := test.Input.(randomData)
		format, hasFormat := random.format.(*inputformat.Format)
		if !isRandom || !hasFormat {
			continue
		}
		narrowed, err := format.Constrain(conditions...)
		if err != nil {
			return groups.Pos.Wrap(err)
		}
		random.format = narrowed
		tests[i].Input = random
	}
	return nil
}
