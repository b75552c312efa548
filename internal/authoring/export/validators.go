package export

import (
	"bytes"
	_ "embed"
	"errors"
	"fmt"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/onlinejudge/onlinejudge/internal/judging/validate"
	"github.com/onlinejudge/onlinejudge/internal/text/textenc"
	"github.com/onlinejudge/onlinejudge/judge"
	"github.com/onlinejudge/onlinejudge/problems"
)

var (
	//go:embed programs/compare.py
	compareProgram string
	//go:embed programs/plain_text.py
	plainTextProgram string
	//go:embed programs/testlib.sh
	testlibScript string

	// comparedKinds are the checkers that compareProgram knows.
	comparedKinds = []problems.CheckerKind{problems.Tokens, problems.Lines, problems.Exact, problems.Diff, problems.Floats}

	// givesScore matches a validator that writes scores. Headers are not searched, as a library may offer
	// scoring that the validator never uses.
	givesScore = regexp.MustCompile(`(?i)score\.txt|with_?score`)
)

const validatorFolder = "output_validators/validator"

// tools lists the interactor and then the checkers.
func (p *plan) tools() []problems.Tool {
	if p.job.Interactor == nil {
		return p.job.Checker.Tools
	}
	return append([]problems.Tool{*p.job.Interactor}, p.job.Checker.Tools...)
}

func (p *plan) addChecker() error {
	checker := p.job.Checker
	tools := p.tools()
	p.validation = "custom"
	if p.job.Interactor != nil {
		p.validation += " interactive"
	}
	switch {
	case checker.IgnorePrompts:
		return cannotExpress("ignore_prompts: remove it, or give the problem a checker program")
	case len(checker.Tools) > 1:
		return cannotExpress("several checkers, as DOMjudge and Kattis run one: join them into one program")
	case len(tools) == 1 && tools[0].Protocol != problems.Testlib:
		return p.addICPCTool(tools[0])
	case len(tools) > 0:
		return p.addTestlibTools(tools)
	case checker.Kind == problems.ICPCDefault:
		p.validation = "default"
		p.flags = checker.Args
	case checker.Kind == problems.Tokens && !checker.IgnoreCase:
		p.validation = "default"
		p.flags = []string{"case_sensitive"}
	case slices.Contains(comparedKinds, checker.Kind):
		if err := p.checkLastNewlines(); err != nil {
			return err
		}
		p.flags = []string{
			string(checker.Kind), strconv.FormatBool(checker.IgnoreCase), number(checker.Absolute),
			number(checker.Relative),
		}
		p.addText(validatorFolder+"/compare.py", compareProgram)
	default:
		return cannotExpress("the checker %q: give the problem a checker program", checker.Kind)
	}
	return nil
}

// checkLastNewlines refuses data under [problems.Diff] to which a reader of the package might add a last newline.
func (p *plan) checkLastNewlines() error {
	if p.job.Checker.Kind != problems.Diff {
		return nil
	}
	for _, test := range p.job.Tests {
		for _, blob := range []judge.Blob{test.Input, test.Answer} {
			last := []byte{'\n'}
			data, err := p.engine.Open(blob)
			if err == nil && data.Size() > 0 {
				_, err = data.ReadAt(last, data.Size()-1)
			}
			if err != nil {
				return err
			}
			if last[0] != '\n' {
				return cannotExpress("the checker diff on test %s, whose input or answer has no last newline: "+
					"add it, or use the checker exact", test.Name)
			}
		}
	}
	return nil
}

func (p *plan) addICPCTool(tool problems.Tool) error {
	if err := p.checkPortable(tool.Program); err != nil {
		return cannotExpress("the validator %s: %v", tool.Program.Name, err)
	}
	for _, f := range tool.Program.Files {
		switch {
		case !p.isScored():
		case bytes.Contains(f.Data, []byte("score_multiplier.txt")):
			return cannotExpress("score_multiplier.txt, which %s writes: have it write score.txt", tool.Program.Name)
		case !strings.HasPrefix(path.Ext(f.Name), ".h") && givesScore.Match(f.Data) && !p.validatorScores():
			p.validation += " score"
			p.note("Kattis requires %s to write score.txt for every output that it accepts", tool.Program.Name)
		}
	}
	p.flags = tool.Args
	p.addFiles(validatorFolder, tool.Program.Files)
	return nil
}

func (p *plan) validatorScores() bool { return strings.HasSuffix(p.validation, " score") }

// addTestlibTools puts the tools behind a script that speaks the ICPC protocol.
func (p *plan) addTestlibTools(tools []problems.Tool) error {
	build, steps := "#!/bin/sh\nset -e\n", ""
	for i, tool := range tools {
		role, files := "checker", `"$input" "$output" "$answer"`
		if i == 0 && p.job.Interactor != nil {
			role = "interactor"
		} else if i == 0 {
			steps += `cat >"$output"` + "\n"
		}
		if tool.Protocol != problems.Testlib {
			return cannotExpress(
				"an interactor followed by a checker, unless both are testlib's: have the interactor give the verdict")
		}
		compile, start, err := p.addTestlibProgram(validatorFolder, role, tool.Program)
		if err != nil {
			return cannotExpress("the testlib %s %s: %v", role, tool.Program.Name, err)
		}
		build += compile
		steps += fmt.Sprintf(`step %t %s %s %s"$@"`+"\n", tool.Percent, start, files, shellWords(tool.Args))
	}
	p.takesPointsFlag = p.isScored()
	if p.takesPointsFlag {
		p.validation += " score"
	}
	script := strings.NewReplacer("# STEPS\n", steps, "scored=false", fmt.Sprintf("scored=%t", p.isScored())).Replace(
		testlibScript)
	p.addScripts(validatorFolder, build, script)
	return nil
}

// addTestlibProgram adds a program under a name, and returns the shell's words
// that build and start it. The latter need $here to be the folder.
func (p *plan) addTestlibProgram(folder, name string, program problems.Program) (compile, start string, err error) {
	sources := func(extensions ...string) (names []string) {
		for _, f := range program.Files {
			if slices.Contains(extensions, strings.ToLower(path.Ext(f.Name))) {
				names = append(names, name+"/"+f.Name)
			}
		}
		return names
	}
	switch language, _ := p.engine.Identify(program); {
	case language == "cpp":
		compile = fmt.Sprintf("g++ -O2 -std=gnu++20 -I %[1]s -o %[1]s.exe -x c++ %[2]s\n", name,
			shellWords(sources(".cpp", ".cc", ".cxx", ".c++", ".c")))
		start = `"$here"/` + name + ".exe"
	case language == "python3" && len(sources(".py")) == 1:
		start = `python3 "$here"/` + strings.TrimSpace(shellWords(sources(".py")))
	default:
		return "", "", errors.New(
			"only C++ or one Python file can be adapted, so rewrite it in either, or for the ICPC protocol")
	}
	p.addFiles(folder+"/"+name, program.Files)
	return compile, start, nil
}

func (p *plan) addScripts(folder, build, run string) {
	p.addFiles(folder, []problems.File{{Name: "build", Data: []byte(build)}, {Name: "run", Data: []byte(run)}})
}

// shellWords quotes each word and ends it with a space.
func shellWords(words []string) (line string) {
	for _, word := range words {
		line += "'" + strings.ReplaceAll(word, "'", `'\''`) + "' "
	}
	return line
}

// addInputValidators leaves out those that do not fit, as no verdict depends on them.
func (p *plan) addInputValidators() error {
	for _, group := range p.problem.Groups {
		if len(group.Constraints) > 0 {
			p.note("the constraints of group %s are left out: only a validator with validator_args can check them there",
				group.Name)
		}
	}
	before := len(p.files)
	for i, tool := range p.commonValidators() {
		folder := fmt.Sprintf("input_validators/%d-%s", i+1,
			safeName(strings.TrimSuffix(path.Base(tool.Program.Name), path.Ext(tool.Program.Name))))
		if err := p.addInputValidator(folder, tool); err != nil {
			p.note("the input validator %s is left out: %v", tool.Program.Name, err)
		}
	}
	if len(p.files) == before {
		p.note("Kattis wants an input validator, and the one in the package checks only line ends")
		p.addText("input_validators/plain_text.py", plainTextProgram)
	}
	return nil
}

func (p *plan) addInputValidator(folder string, tool problems.Tool) error {
	if validate.IsCTD(tool) { // Kattis runs such a script only if it is in no folder of its own.
		p.addText(folder+".ctd", string(textenc.CleanBytes(tool.Program.Files[0].Data)))
		return nil
	}
	if tool.Protocol != problems.Testlib {
		err := p.checkPortable(tool.Program)
		if err == nil {
			p.addFiles(folder, tool.Program.Files)
		}
		return err
	}
	compile, start, err := p.addTestlibProgram(folder, "validator", tool.Program)
	if err == nil {
		p.addScripts(folder, "#!/bin/sh\n"+compile,
			"#!/bin/sh\nhere=$(dirname \"$0\")\n"+start+" \"$@\" && exit 42\nexit 43\n")
	}
	return err
}

// commonValidators returns the validators that all tests share, and sets inputFlags. The format runs every
// validator on every test, and Kattis gives them all the same flags, so it returns none if they differ.
func (p *plan) commonValidators() (common []problems.Tool) {
	p.inputFlags = make([]string, len(p.problem.Tests))
	for i, test := range p.problem.Tests {
		tools := test.Validators
		if tools == nil {
			tools = p.problem.Validators
		}
		if i == 0 {
			common = tools
		}
		var err error
		if len(tools) > 0 {
			p.inputFlags[i], err = joinFlags(tools[0].Args)
		}
		if err != nil || !slices.EqualFunc(tools, common, func(a, b problems.Tool) bool {
			return a.Program.Name == b.Program.Name && slices.Equal(a.Args, tools[0].Args)
		}) {
			p.note("the input validators are left out: the format cannot give test %s its own, or their arguments",
				test.Name)
			clear(p.inputFlags)
			return nil
		}
	}
	return common
}
