package export

// This file checks the tests' inputs, and writes what checks them as one input validator.

import (
	"cmp"
	"context"
	_ "embed"
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/onlinejudge/onlinejudge/internal/authoring/verify"
	"github.com/onlinejudge/onlinejudge/internal/inputformat"
	"github.com/onlinejudge/onlinejudge/internal/judging/validate"
	"github.com/onlinejudge/onlinejudge/internal/text/textenc"
	"github.com/onlinejudge/onlinejudge/problems"
)

var (
	//go:embed programs/plain_text.py
	plainTextProgram string
	//go:embed programs/joined.sh
	joinedScript string
)

const (
	inputFolder = "input_validators/"
	// maxInvalidNamed bounds the tests that a refusal lists.
	maxInvalidNamed = 10
)

// checkInputs refuses a problem with a test that "judge verify" finds invalid.
func (p *plan) checkInputs(ctx context.Context) error {
	invalid, unchecked, err := verify.Inputs(ctx, p.engine, p.problem, p.job)
	for _, reason := range unchecked {
		p.note("the inputs are not fully checked: %s", reason)
	}
	if err != nil || len(invalid) == 0 {
		return err
	}
	if more := len(invalid) - maxInvalidNamed; more > 0 {
		invalid = append(invalid[:maxInvalidNamed], fmt.Sprintf("and %d more, which judge verify lists", more))
	}
	return invalidError{fmt.Errorf("not every input is valid; correct these tests, or the rules that they break:\n  %s",
		strings.Join(invalid, "\n  "))}
}

// inputRules are what the inputs of some tests must obey. The joined validator takes their name as its flag.
type inputRules struct {
	name       string
	validators []problems.Tool
	// format is nil unless constraints narrow the problem's.
	format *inputformat.Format
	// tests are indexes.
	tests []int
}

// addInputValidators leaves out those that do not fit, as no verdict depends on them.
func (p *plan) addInputValidators() error {
	p.inputFlags = make([]string, len(p.problem.Tests))
	all, err := p.distinctRules()
	if err != nil {
		return err
	}
	before := len(p.files)
	format := p.formatProgram(all)
	programs, scripts := distinctValidators(all)
	switch {
	case len(programs) == 0 && format != nil:
		p.addText(inputFolder+format.Name, string(format.Files[0].Data))
		p.flagByName(all, func(rules inputRules) bool { return rules.format != nil })
	case len(programs) == 1 && format == nil && p.addLoneValidator(programs[0], all):
	case len(programs) > 0:
		p.addJoinedValidator(programs, format, all)
	}
	p.addCTDScripts(scripts, all)
	if len(p.files) == before {
		p.note("Kattis wants an input validator, and the one in the package checks only line ends")
		p.addText(inputFolder+"plain_text.py", plainTextProgram)
	}
	return nil
}

// distinctRules divides the tests by their rules. The first rules have no name and no tests.
func (p *plan) distinctRules() ([]inputRules, error) {
	all := []inputRules{{}}
	index := map[string]int{}
	taken := nameSet{}
	for i, test := range p.problem.Tests {
		subtask := validate.Subtask{Name: test.Group, Validators: test.Validators}
		if test.Validators == nil {
			subtask.Validators = p.problem.Validators
		}
		if p.isScored() {
			subtask.Constraints = p.group(test.Group).Constraints
		}
		key := subtask.RulesKey()
		if index[key] == 0 {
			narrowed, err := subtask.Narrow(p.problem.Format)
			if err != nil {
				return nil, invalidError{err}
			}
			format, _ := narrowed.(*inputformat.Format)
			name := taken.add(safeName(cmp.Or(validate.ShortName(test.Group), "rules")))
			index[key] = len(all)
			all = append(all, inputRules{name: name, validators: subtask.Validators, format: format})
		}
		all[index[key]].tests = append(all[index[key]].tests, i)
	}
	all[0].validators = p.unnamedValidators(all[1:])
	return all, nil
}

// unnamedValidators returns those that run when there is no flag, which is so in data/sample. They are what the
// samples share with the tests that have only the problem's own validators or, failing both, what all tests share.
func (p *plan) unnamedValidators(named []inputRules) []problems.Tool {
	same := func(a, b problems.Tool) bool { return a.Program.Name == b.Program.Name && slices.Equal(a.Args, b.Args) }
	deciding := slices.DeleteFunc(slices.Clone(named), func(rules inputRules) bool {
		return !slices.EqualFunc(rules.validators, p.problem.Validators, same) &&
			!slices.ContainsFunc(rules.tests, func(test int) bool { return p.problem.Tests[test].Sample })
	})
	if len(deciding) == 0 {
		deciding = named
	}
	return slices.DeleteFunc(slices.Clone(deciding[0].validators), func(tool problems.Tool) bool {
		return slices.ContainsFunc(deciding, func(rules inputRules) bool {
			own, found := rules.find(tool.Program.Name)
			return !found || !same(own, tool)
		})
	})
}

// distinctValidators lists each validator once, with the Checktestdata scripts apart.
func distinctValidators(all []inputRules) (programs, scripts []problems.Tool) {
	seen := map[string]bool{}
	for _, rules := range all {
		for _, tool := range rules.validators {
			switch {
			case seen[tool.Program.Name]:
			case validate.IsCTD(tool):
				scripts = append(scripts, tool)
			default:
				programs = append(programs, tool)
			}
			seen[tool.Program.Name] = true
		}
	}
	return programs, scripts
}

// find returns the validator of the given name, with the arguments that it has under these rules.
func (r inputRules) find(name string) (tool problems.Tool, found bool) {
	i := slices.IndexFunc(r.validators, func(tool problems.Tool) bool { return tool.Program.Name == name })
	if i < 0 {
		return tool, false
	}
	return r.validators[i], true
}

// flagByName gives tests the name of their rules as their flag, where those rules need it.
func (p *plan) flagByName(all []inputRules, needsName func(inputRules) bool) {
	for _, rules := range all {
		for _, test := range rules.tests {
			if needsName(rules) {
				p.inputFlags[test] = rules.name
			}
		}
	}
	p.flagsAreOptional = true
}

// formatProgram translates the problem's format, and returns nil if it has none or that fails.
func (p *plan) formatProgram(all []inputRules) *problems.Program {
	format, ok := p.problem.Format.(*inputformat.Format)
	if !ok {
		return nil
	}
	variants := map[string]*inputformat.Format{}
	for _, rules := range all {
		if rules.format != nil {
			variants[rules.name] = rules.format
		}
	}
	source, caveats, err := format.Python(variants)
	if err != nil {
		p.note("the format and the groups' constraints are left out: %v", err)
		return nil
	}
	for _, caveat := range caveats {
		p.note("the format's validator may disagree at a boundary: %s", caveat)
	}
	const name = "format.py"
	return &problems.Program{Name: name, Files: []problems.File{{Name: name, Data: []byte(source)}}}
}

// addLoneValidator adds a program as it is, with its arguments as the flags. It returns false if that cannot be done.
func (p *plan) addLoneValidator(tool problems.Tool, all []inputRules) bool {
	flags := make([]string, len(p.inputFlags))
	var sampleFlags []string
	for _, rules := range all[1:] {
		own, found := rules.find(tool.Program.Name)
		joined, err := joinFlags(own.Args)
		if !found || err != nil {
			return false
		}
		for _, test := range rules.tests {
			flags[test] = joined
			if p.problem.Tests[test].Sample {
				sampleFlags = append(sampleFlags, joined)
			}
		}
	}
	// Samples that differ in their flags would need a folder each, and Kattis shows none that is in a subfolder.
	if len(slices.Compact(sampleFlags)) > 1 || tool.Protocol != problems.ICPC ||
		p.checkPortable(tool.Program) != nil || !isFlat(tool.Program.Files) {
		return false
	}
	p.inputFlags = flags
	p.addFiles(inputFolder+"validator", tool.Program.Files)
	return true
}

// addJoinedValidator puts the programs and the format behind one script, as DOMjudge imports only one validator.
func (p *plan) addJoinedValidator(programs []problems.Tool, format *problems.Program, all []inputRules) {
	var parts []wrapped
	starts := map[string]string{}
	for i, tool := range programs {
		part, err := p.wrap(fmt.Sprint("v", i+1), tool.Program)
		if err != nil {
			p.note("the input validator %s is left out: %v", tool.Program.Name, err)
			continue
		}
		parts = append(parts, part)
		starts[tool.Program.Name] = part.start
	}
	if format != nil {
		parts = append(parts, wrapped{files: format.Files})
	}
	if len(parts) == 0 {
		return
	}
	steps := map[string]string{}
	for _, rules := range all {
		steps[rules.name] = joinedSteps(rules, starts, format != nil)
	}
	maps.DeleteFunc(steps, func(name, own string) bool { return name != "" && own == steps[""] })
	var cases strings.Builder
	for _, name := range slices.Sorted(maps.Keys(steps)) {
		fmt.Fprintf(&cases, "%s)\n%s\t;;\n", shellWords(name), steps[name])
	}
	p.flagByName(all, func(rules inputRules) bool { return steps[rules.name] != "" })
	p.addWrapped(inputFolder+"validator", strings.Replace(joinedScript, "# CASES\n", cases.String(), 1), parts...)
}

// joinedSteps returns the lines of joinedScript that check some rules. starts has the command of each validator.
func joinedSteps(rules inputRules, starts map[string]string, hasFormat bool) (steps string) {
	if hasFormat && rules.format != nil {
		steps = "\tcheck 42 python3 \"$here\"/format.py " + shellWords(rules.name) + "\n"
	} else if hasFormat {
		steps = "\tcheck 42 python3 \"$here\"/format.py\n"
	}
	validCodes := map[problems.Protocol]string{problems.ICPC: "42", problems.Testlib: "0", "": "0,42"}
	for _, tool := range rules.validators {
		if start := starts[tool.Program.Name]; start != "" {
			step := fmt.Sprintf("check %s %s %s", validCodes[tool.Protocol], start, shellWords(tool.Args...))
			steps += "\t" + strings.TrimSpace(step) + "\n"
		}
	}
	return steps
}

// addCTDScripts keeps each script as a file: only the other judge can run it, and only if it is in no folder.
// DOMjudge takes all that lies beneath the folder of the first file for one validator, so their names sort first.
func (p *plan) addCTDScripts(scripts []problems.Tool, all []inputRules) {
	for i, tool := range scripts {
		name := tool.Program.Name
		lacksIt := func(rules inputRules) bool {
			_, found := rules.find(name)
			return !found
		}
		if slices.ContainsFunc(all[1:], lacksIt) || strings.Join(p.inputFlags, "") != "" {
			p.note("the input validator %s is left out: Kattis would run it on every test, with the others' flags", name)
			continue
		}
		stem := safeName(strings.TrimSuffix(path.Base(name), path.Ext(name)))
		p.addText(fmt.Sprintf("%s%d-%s.ctd", inputFolder, i+1, stem), string(textenc.CleanBytes(tool.Program.Files[0].Data)))
	}
}
