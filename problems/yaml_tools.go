package problems

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/onlinejudge/onlinejudge/internal/text/icpcflags"
	"github.com/onlinejudge/onlinejudge/internal/text/strictyaml"
	"github.com/onlinejudge/onlinejudge/internal/text/suggest"
	"github.com/onlinejudge/onlinejudge/problems/internal/message"
	"github.com/onlinejudge/onlinejudge/problems/internal/yamlspec"
)

const (
	maxToolTime      = time.Hour
	defaultTolerance = 1e-6
)

var (
	checkerKinds = []string{
		string(Tokens), string(Lines), string(Exact), string(Diff), string(Floats), string(Numbers), string(Contains),
		string(Matches), string(ICPCDefault),
	}
	// languageAliases maps common wrong names to language ids. Files included under one would never be used.
	languageAliases = map[string]string{
		"c++": "cpp", "cc": "cpp", "python": "python3", "py": "python3", "js": "javascript", "golang": "go",
		"rs": "rust",
	}
)

func (l yamlLoader) addTools(p *Problem, spec yamlspec.Problem) (err error) {
	if p.Checker, err = l.checker(spec.Checker.Value); err != nil {
		return spec.Checker.Pos.Wrap(err)
	}
	if p.Forbid, err = forbiddenNames(spec.Forbid); err != nil {
		return err
	}
	for _, validator := range spec.Validators {
		if !validator.Value.Program.Path.IsSet() {
			return cmp.Or(validator.Pos, spec.ID.Pos).Errorf("a validator is blank: give the path of its program")
		}
		tool, err := l.tool(validator.Value)
		if err != nil {
			return err
		}
		p.Validators = append(p.Validators, tool)
	}
	if !spec.Interactor.Program.Path.IsSet() {
		return nil
	}
	interactor, err := l.tool(spec.Interactor)
	if err == nil && spec.Checker.IsSet() && (interactor.Protocol != Testlib || p.Checker.Kind != Custom) {
		err = spec.Checker.Pos.Errorf("the interactor gives the verdict, " +
			"and only one that uses testlib passes a file to a checker program: remove the checker")
	}
	p.Interactor = &interactor
	return err
}

func (l yamlLoader) tool(spec yamlspec.Tool) (Tool, error) {
	program, err := l.program(spec.Program)
	if err == nil {
		err = checkCTD(program.Name, *program)
	}
	if err != nil {
		return Tool{}, err
	}
	tool := Tool{
		Command:  Command{Program: program.withScripts(), Args: spec.Args.Value},
		Protocol: Protocol(spec.Protocol.Value),
		Time:     time.Duration(spec.Time.Value),
	}
	switch {
	case !spec.Protocol.IsSet() && usesTestlib(program.Files):
		tool.Protocol = Testlib
	case !spec.Protocol.IsSet():
		tool.Protocol = ICPC
	case tool.Protocol != ICPC && tool.Protocol != Testlib:
		return tool, spec.Protocol.Pos.Errorf("unknown protocol %.40q: write icpc or testlib", spec.Protocol.Value)
	}
	if tool.Time > maxToolTime {
		return tool, spec.Time.Pos.Errorf("the time is %s: give one up to 1 h", tool.Time)
	}
	return tool, spec.Args.Pos.Wrap(checkArguments(tool.Args))
}

func (l yamlLoader) checker(c yamlspec.Checker) (Checker, error) {
	if c.IsWord() && l.isCheckerPath(c.Kind) {
		c = yamlspec.Checker{Program: yamlspec.Program{Path: c.Kind}}
	}
	compares := c.IgnoreCase || c.Absolute.IsSet() || c.Relative.IsSet()
	switch {
	case c.Program.Path.IsSet() && (compares || c.IgnorePrompts || c.Kind.IsSet()):
		return Checker{}, c.Program.Path.Pos.Errorf("a program does all the checking: " +
			"remove kind, ignore_case, ignore_prompts, absolute and relative")
	case c.Program.Path.IsSet():
		tool, err := l.tool(yamlspec.Tool{Program: c.Program, Protocol: c.Protocol, Args: c.Args, Time: c.Time})
		return Checker{Kind: Custom, Tools: []Tool{tool}}, err
	case c.Protocol.IsSet() || c.Time.IsSet():
		return Checker{}, cmp.Or(c.Protocol.Pos, c.Time.Pos).Errorf(`protocol and time describe a program: ` +
			`add "program", or remove them`)
	case c.Kind.Value == string(ICPCDefault) && compares:
		return Checker{}, c.Kind.Pos.Errorf("the icpc checker takes its settings as args: write, say, args: " +
			"[float_tolerance, 1e-6]")
	case c.Kind.Value == string(ICPCDefault):
		_, err := icpcflags.Parse(c.Args.Value)
		return Checker{Kind: ICPCDefault, Args: c.Args.Value, IgnorePrompts: c.IgnorePrompts}, c.Args.Pos.Wrap(err)
	case c.Args.IsSet():
		return Checker{}, c.Args.Pos.Errorf(`only a program and the icpc checker take args: add "program" or kind: ` +
			`icpc`)
	}
	return builtInChecker(c)
}

// isCheckerPath tells a path from a kind, and from a kind that is mistyped.
func (l yamlLoader) isCheckerPath(word strictyaml.At[string]) bool {
	if slices.Contains(checkerKinds, word.Value) {
		return false
	}
	path, err := l.resolve(word)
	return err == nil && (strings.ContainsAny(word.Value, `./\`) || path.Exists())
}

func builtInChecker(c yamlspec.Checker) (Checker, error) {
	hasTolerance := c.Absolute.IsSet() || c.Relative.IsSet()
	checker := Checker{
		Kind:          CheckerKind(c.Kind.Value),
		IgnoreCase:    c.IgnoreCase,
		IgnorePrompts: c.IgnorePrompts,
		Absolute:      c.Absolute.Value,
		Relative:      c.Relative.Value,
	}
	switch {
	case !c.Kind.IsSet() && hasTolerance:
		checker.Kind = Floats
	case !c.Kind.IsSet():
		checker.Kind = Tokens
	case !slices.Contains(checkerKinds, c.Kind.Value):
		return Checker{}, c.Kind.Pos.Errorf("unknown checker %.40q%s: the checkers are %s, "+
			"or give the path of your own",
			c.Kind.Value, suggest.Hint(c.Kind.Value, checkerKinds), message.List(checkerKinds))
	case checker.Kind == Floats && !hasTolerance:
		checker.Absolute, checker.Relative = defaultTolerance, defaultTolerance
	case checker.Kind != Floats && checker.Kind != Numbers && hasTolerance:
		return Checker{}, c.Kind.Pos.Errorf("the %s checker takes no tolerance: use kind: "+
			"floats, or remove the tolerance", checker.Kind)
	}
	for _, tolerance := range []strictyaml.At[float64]{c.Absolute, c.Relative} {
		if tolerance.Value < 0 {
			return Checker{}, tolerance.Pos.Errorf("a tolerance cannot be negative: write a number such as 1e-6")
		}
	}
	return checker, nil
}

func (l yamlLoader) addIncludes(p *Problem, spec yamlspec.Include) (err error) {
	for _, language := range slices.Sorted(maps.Keys(spec)) {
		paths := spec[language]
		if err := checkLanguageID(language); err != nil {
			return paths.Pos.Wrap(err)
		}
		if p.Include == nil {
			p.Include = map[string][]File{}
		}
		if p.Include[language], err = l.included(paths.Value); err != nil {
			return err
		}
	}
	return nil
}

func checkLanguageID(language string) error {
	if id := cmp.Or(languageAliases[strings.ToLower(language)], strings.ToLower(language)); id != language {
		return fmt.Errorf("%.40q is not a language id: write %.40q", language, id)
	}
	return nil
}

// included reads the files to include, sorted by name. A file is named by its base name, and a folder's files by
// their paths within it.
func (l yamlLoader) included(paths []strictyaml.At[string]) (all []File, err error) {
	for _, written := range paths {
		root, err := l.resolve(written)
		if err != nil {
			return nil, err
		}
		files, err := readFiles(root)
		if err != nil {
			return nil, written.Pos.Wrap(err)
		}
		for _, file := range files {
			at, taken := slices.BinarySearchFunc(all, file, func(a, b File) int {
				return strings.Compare(a.Name, b.Name)
			})
			if taken {
				return nil, written.Pos.Errorf("two included files are named %q: keep one", file.Name)
			}
			all = slices.Insert(all, at, file)
		}
	}
	return all, nil
}
