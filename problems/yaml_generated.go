package problems

// This file reads the tests whose input is made when it is needed: "generate" and "random".

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/onlinejudge/onlinejudge/internal/inputformat"
	"github.com/onlinejudge/onlinejudge/internal/text/strictyaml"
	"github.com/onlinejudge/onlinejudge/problems/internal/yamlspec"
)

// seedMark stands for the seed in a generator's arguments.
const seedMark = "{seed}"

// withInputs returns the tests that an entry stands for, given all of its test but a generated input.
func (l testList) withInputs(test Test, spec yamlspec.Test) (tests []Test, err error) {
	if spec.Random != nil {
		return l.randomTests(test, *spec.Random)
	}
	if spec.Generate.IsSet() {
		if test.Generator, err = l.command(spec); err != nil {
			return nil, spec.Generate.Pos.Wrap(err)
		}
	}
	if !spec.Seeds.IsSet() {
		return []Test{test}, nil
	}
	command := *test.Generator
	if !slices.ContainsFunc(command.Args, func(arg string) bool { return strings.Contains(arg, seedMark) }) {
		command.Args = slices.Concat(command.Args, []string{seedMark})
	}
	return forEachSeed(test, spec.Seeds.Value, func(test *Test, seed uint64) {
		test.Generator = &Command{Program: command.Program}
		for _, arg := range command.Args {
			test.Generator.Args = append(test.Generator.Args, strings.ReplaceAll(arg, seedMark, fmt.Sprint(seed)))
		}
	}), nil
}

// forEachSeed returns a copy of the test for each seed. In a range, each name ends in its seed, padded so that the
// names sort in order.
func forEachSeed(template Test, seeds yamlspec.Seeds, setInput func(test *Test, seed uint64)) (tests []Test) {
	for i := range seeds.Last - seeds.First + 1 {
		test := template
		if seeds.IsRange {
			test.Name = fmt.Sprintf("%s-%0*d", test.Name, len(fmt.Sprint(seeds.Last)), seeds.First+i)
		}
		setInput(&test, seeds.First+i)
		tests = append(tests, test)
	}
	return tests
}

func (l testList) randomTests(template Test, spec yamlspec.Random) ([]Test, error) {
	format, hasFormat := l.problem.Format.(*inputformat.Format)
	if !hasFormat {
		return nil, errors.New(`there is no format to draw a random input from: give the problem a "format"`)
	}
	seeds, sizes := spec.Seeds, spec.Sizes.Value
	if sizes.First != sizes.Last && seeds.First == seeds.Last {
		return nil, spec.Sizes.Pos.Errorf("a range of sizes needs several tests: give one size, or write seed: 1..20")
	}
	var err error
	for _, entry := range spec.Fixed {
		if format, err = fixValue(format, entry); err != nil {
			return nil, entry.Key.Pos().Wrap(err)
		}
	}
	for _, condition := range spec.Constraints {
		if format, err = format.Constrain(condition.Value); err != nil {
			return nil, condition.Pos.Wrap(err)
		}
	}
	return forEachSeed(template, seeds, func(test *Test, seed uint64) {
		size := sizes.Last
		if seed < seeds.Last {
			size = sizes.First + (sizes.Last-sizes.First)*float64(seed-seeds.First)/float64(seeds.Last-seeds.First)
		}
		test.Input = randomData{format, seed, size}
	}), nil
}

// fixValue constrains a name of the format to a number, a range or a word.
func fixValue(format *inputformat.Format, entry strictyaml.Entry) (*inputformat.Format, error) {
	name, value := entry.Key.Text(), entry.Value.Text()
	if !entry.Value.IsScalar() || strings.TrimSpace(value) == "" {
		return nil, fmt.Errorf("%.40q needs one value: write a number such as 100, a range such as 90..100, or a word", name)
	}
	condition := name + " == " + value
	if lo, hi, isRange := strings.Cut(value, ".."); isRange {
		condition = lo + " <= " + name + " <= " + hi
	}
	fixed, err := format.Constrain(condition)
	if err == nil {
		return fixed, nil
	}
	if fixed, wordErr := format.Constrain(name + ` == "` + value + `"`); wordErr == nil {
		return fixed, nil
	}
	return nil, err
}

func (l testList) command(spec yamlspec.Test) (*Command, error) {
	own, err := l.program(spec.Generator)
	generator := cmp.Or(own, l.generator)
	switch {
	case err != nil:
		return nil, err
	case generator == nil:
		return nil, errors.New(`there is no generator to run: give the problem or this test a "generator"`)
	}
	return &Command{Program: *generator, Args: spec.Generate.Value}, checkArguments(spec.Generate.Value)
}
