package export

import (
	"bytes"
	_ "embed"
	"fmt"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/onlinejudge/onlinejudge/internal/files/filekind"
	"github.com/onlinejudge/onlinejudge/judge"
	"github.com/onlinejudge/onlinejudge/problems"
)

var (
	//go:embed programs/compare.py
	compareProgram string
	//go:embed programs/testlib.sh
	testlibScript string

	// comparedKinds are the checkers that compareProgram knows.
	comparedKinds = []problems.CheckerKind{problems.Tokens, problems.Lines, problems.Exact, problems.Diff, problems.Floats}
)

// These patterns match the source of a tool that gives scores.
const (
	icpcScores    = `(?i)score\.txt|with_?score`
	testlibScores = `quitp|\b_pc\b|\b_partially\b|\b_points\b|["']points\b|partially correct`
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
	shared := p.takeSharedArgs()
	p.flags = shared
	switch {
	case checker.IgnorePrompts:
		return cannotExpress("ignore_prompts: remove it, or give the problem a checker program")
	case len(checker.Tools) > 1:
		return cannotExpress("several checkers, as DOMjudge and Kattis run one: join them into one program")
	case len(tools) == 1 && tools[0].Protocol != problems.Testlib:
		return p.addICPCTool(tools[0], shared)
	case len(tools) > 0:
		return p.addTestlibTools(tools, shared)
	case checker.Kind == problems.ICPCDefault:
		p.usesDefaultValidator = true
		p.flags = slices.Concat(checker.Args, shared)
	case checker.Kind == problems.Tokens && !checker.IgnoreCase:
		p.usesDefaultValidator = true
		p.flags = append([]string{"case_sensitive"}, shared...)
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

// takeSharedArgs removes the checker's arguments from the tests, and returns them, if all tests have the same.
func (p *plan) takeSharedArgs() []string {
	tests := p.job.Tests
	shared := tests[0].CheckerArgs
	if slices.ContainsFunc(tests, func(t judge.Test) bool { return !slices.Equal(t.CheckerArgs, shared) }) {
		p.flagsDiffer = true
		if p.job.Interactor != nil {
			p.note("DOMjudge gives an interactor no flags, and this one's differ between tests: " +
				"put what differs into the inputs")
		}
		return nil
	}
	for i := range tests {
		tests[i].CheckerArgs = nil
	}
	return shared
}

// validation returns the words of that key of problem.yaml. DOMjudge knows "custom", alone or with one of
// "interactive" and "multi-pass". It takes any other words for "default", and still imports a validator, as a checker.
func (p *plan) validation() string {
	words := "custom"
	switch {
	case p.usesDefaultValidator:
		return "default"
	case p.job.Interactor != nil:
		words += " interactive"
	case p.job.Passes > 0:
		words += " multi-pass"
	}
	switch {
	case !p.validatorScores || p.DOMjudge:
		return words
	case p.job.Interactor != nil:
		p.note("DOMjudge will not see that the problem is interactive, as Kattis needs the word score in " +
			"validation: export it again with --domjudge for that judge")
	default:
		p.note("DOMjudge does not know \"validation: custom score\", which Kattis needs, and only its newer " +
			"versions import the validator regardless: --domjudge leaves the word out")
	}
	return words + " score"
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

// mentions reports whether a tool's source matches a pattern. It passes over what may be a library, which offers
// more than the tool uses: testlib.h, or any header of an ICPC tool.
func mentions(tool problems.Tool, pattern string) bool {
	compiled := regexp.MustCompile(pattern)
	return slices.ContainsFunc(tool.Program.Files, func(f problems.File) bool {
		isLibrary := path.Base(f.Name) == "testlib.h" || tool.Protocol != problems.Testlib && filekind.IsHeader(f.Name)
		return !isLibrary && compiled.Match(f.Data)
	})
}

func (p *plan) addICPCTool(tool problems.Tool, shared []string) error {
	program := tool.Program
	if p.isScored() && slices.ContainsFunc(program.Files, func(f problems.File) bool {
		return bytes.Contains(f.Data, []byte("score_multiplier.txt"))
	}) {
		return cannotExpress("score_multiplier.txt, which %s writes: have it write score.txt", program.Name)
	}
	if p.validatorScores = p.isScored() && !tool.PassFail && mentions(tool, icpcScores); p.validatorScores {
		p.note("Kattis requires %s to write score.txt for every output that it accepts", program.Name)
	}
	p.flags = slices.Concat(tool.Args, shared)
	// DOMjudge gives an interactor no flags, so a script must.
	fitsDOMjudge := buildsOnDOMjudge(program) && (p.job.Interactor == nil || len(p.flags) == 0)
	notPortable := p.checkPortable(program)
	if fitsDOMjudge && notPortable == nil {
		p.addFiles(validatorFolder, program.Files)
		return nil
	}
	w, err := p.wrap("validator", program)
	switch {
	case err == nil:
		p.addWrapped(validatorFolder, fmt.Sprintf("%sinput=$1 answer=$2 feedback=$3\nshift 3\n"+
			`exec %s "$input" "$answer" "$feedback" %s "$@"`+"\n", runStart, w.start, shellWords(p.flags...)), w)
		p.flags = nil
	case notPortable != nil || p.DOMjudge:
		return cannotExpress("the validator %s: %v", program.Name, err)
	default:
		p.note("DOMjudge cannot build the validator %s: %v", program.Name, err)
		p.addFiles(validatorFolder, program.Files)
	}
	return nil
}

// addTestlibTools puts the tools behind a script that speaks the ICPC protocol.
func (p *plan) addTestlibTools(tools []problems.Tool, shared []string) error {
	var programs []wrapped
	steps := ""
	for i, tool := range tools {
		role := "checker"
		if i == 0 && p.job.Interactor != nil {
			role = "interactor"
		} else if i == 0 {
			steps += `cat >"$output"` + "\n"
		}
		if tool.Protocol != problems.Testlib {
			return cannotExpress(
				"an interactor followed by a checker, unless both are testlib's: have the interactor give the verdict")
		}
		w, err := p.wrap(role, tool.Program)
		if err != nil {
			return cannotExpress("the testlib %s %s: %v", role, tool.Program.Name, err)
		}
		programs = append(programs, w)
		steps += fmt.Sprintf(`step %t %s "$input" "$output" "$answer" %s "$@"`+"\n", tool.Percent, w.start,
			shellWords(slices.Concat(tool.Args, shared)...))
		p.validatorScores = p.validatorScores || p.isScored() && mentions(tool, testlibScores)
	}
	p.flags = nil
	p.takesPointsFlag = p.validatorScores
	worth, err := p.worthScript()
	p.addWrapped(validatorFolder,
		strings.NewReplacer("# STEPS\n", steps, "# WORTH\n", worth).Replace(testlibScript), programs...)
	return err
}

// worthScript returns the lines of testlibScript that say whether scores count, and find what a test is worth.
func (p *plan) worthScript() (string, error) {
	switch {
	case !p.isScored():
		return "", nil
	case !p.validatorScores:
		return "refuses_points=true\n", nil
	case p.job.Interactor == nil || !p.DOMjudge:
		return "scored=true worth=$1\nshift\n", nil
	}
	// DOMjudge gives an interactor no flags, so the script knows each test by its input.
	p.takesPointsFlag = false
	script := "scored=true\ncase $(sha256sum <\"$input\") in\n"
	worth := map[string]float64{}
	for _, test := range p.job.Tests {
		points, seen := worth[test.Input.Hash]
		switch {
		case p.group(test.Group).Ignored:
		case seen && points != test.Points:
			return "", cannotExpress("for DOMjudge that test %s has the input of another and other points, "+
				"while the interactor gives scores: give each group its own inputs", test.Name)
		case !seen:
			worth[test.Input.Hash] = test.Points
			script += fmt.Sprintf("%s*) worth=%s ;;\n", test.Input.Hash, number(test.Points))
		}
	}
	return script + "*) worth==0 ;;\nesac\n", nil
}
