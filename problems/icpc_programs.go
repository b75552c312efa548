package problems

import (
	"bytes"
	"cmp"
	"fmt"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/onlinejudge/onlinejudge/internal/text/icpcflags"
	"github.com/onlinejudge/onlinejudge/internal/text/textenc"
	"github.com/onlinejudge/onlinejudge/problems/internal/filetree"
)

var (
	python2Line = regexp.MustCompile(`^\x{feff}?#!.*(python|pypy)2`)
	// notSources are the extensions of text that lies among programs.
	notSources = []string{".in", ".ans", ".out", ".log", ".yaml", ".yml", ".json", ".xml", ".ini", ".csv", ".tex", ".html", ".pdf", ".csproj", ".sln", ".iml"}
	headers    = []string{".h", ".hh", ".hpp"}
)

// findPrograms lists the files and folders in a folder of programs, less the strays.
func (l *icpcLoader) findPrograms(folder string) (names []string, err error) {
	entries, err := l.list(folder)
	for _, entry := range entries {
		switch {
		case !entry.IsDir && (isNote(entry.Name) || hasExtension(entry.Name, headers...)):
		case entry.IsDir && isEmptyFolder(entry.Path):
		case !entry.IsDir && isStray(entry.Path):
			l.warn("%s is ignored: it is not the source of a program", entry)
		default:
			names = append(names, path.Join(folder, entry.Name))
		}
	}
	return names, err
}

func isEmptyFolder(dir filetree.Path) bool {
	entries, err := dir.List()
	return err == nil && len(entries) == 0
}

// isStray is false for a file that cannot be read, which is left to fail as a program.
func isStray(file filetree.Path) bool {
	head, err := file.ReadAtMost(4096)
	head = textenc.CleanBytes(head)
	return err == nil && !bytes.HasPrefix(head, []byte("#!")) &&
		(bytes.IndexByte(head, 0) >= 0 || path.Ext(file.Base()) == "" || hasExtension(file.Base(), notSources...))
}

func (l *icpcLoader) readSources(name string) ([]File, error) {
	files, err := readFiles(l.root.Join(name))
	for i := range files {
		if bytes.IndexByte(files[i].Data, 0) < 0 {
			files[i].Data = l.spec.constants.expand(files[i].Data)
		}
	}
	return files, err
}

// readProgram names the language only where the format's rule is not the usual one.
func (l *icpcLoader) readProgram(name string) (Program, error) {
	files, err := l.readSources(name)
	program := Program{Name: filetree.Printable(name), Files: files}
	if program.hasScripts() {
		return program, err
	}
	if l.spec.legacy && isPython2(files) {
		program.Language = "python2"
	}
	for _, file := range files {
		switch ext := path.Ext(file.Name); {
		case ext == ".py2" || ext == ".py" && python2Line.Match(file.Data):
			program.Language = "python2"
		case ext == ".C":
			program.Language = "cpp"
		}
	}
	return program, err
}

// readTool gives a lone C or C++ file the headers that lie beside it.
func (l *icpcLoader) readTool(name string) (Tool, error) {
	program, err := l.readProgram(name)
	if err == nil && hasExtension(name, ".c", ".cc", ".cpp", ".cxx", ".c++") {
		siblings, _ := l.list(path.Dir(name)) // it has been listed before
		for _, sibling := range siblings {
			if hasExtension(sibling.Name, headers...) && bytes.Contains(program.Files[0].Data, []byte(sibling.Name)) {
				header, headerErr := l.readSources(path.Join(path.Dir(name), sibling.Name))
				program.Files, err = append(program.Files, header...), cmp.Or(err, headerErr)
			}
		}
		slices.SortFunc(program.Files, func(a, b File) int { return strings.Compare(a.Name, b.Name) })
	}
	return Tool{
		Command: Command{Program: program.asTool()}, Protocol: ICPC,
		Time: cmp.Or(l.spec.limits.validationTime, 60).seconds(), PassFail: l.spec.legacy && !l.spec.validatorScores,
	}, err
}

func (l *icpcLoader) outputValidatorFolder() (name string, filled bool) {
	folders := []string{"output_validator", "output_validators"}
	if l.spec.legacy {
		slices.Reverse(folders)
	}
	i := slices.IndexFunc(folders, func(name string) bool { return l.root.Join(name).Present() && !isEmptyFolder(l.root.Join(name)) })
	return folders[max(i, 0)], i >= 0
}

// hasCustomValidator follows the key validation, and without it the version's default.
func (l *icpcLoader) hasCustomValidator() bool {
	_, filled := l.outputValidatorFolder()
	byFolder := !l.spec.legacy || !l.root.Join("problem.yaml").Present()
	return l.spec.validation == "custom" || l.spec.validation == "" && byFolder && filled
}

func (l *icpcLoader) readOutputValidators() error {
	if static := l.root.Join("static_validator"); static.Present() && !isEmptyFolder(static) {
		return unsupported(static, "a static validator")
	}
	folder, filled := l.outputValidatorFolder()
	if !l.hasCustomValidator() {
		if filled {
			l.warn("%s is ignored: problem.yaml does not say validation: custom", l.root.Join(folder))
		}
		l.p.Checker = Checker{Kind: ICPCDefault, Args: l.spec.flags.Value}
		_, err := icpcflags.Parse(l.p.Checker.Args)
		return l.spec.flags.Pos.Wrap(err)
	}
	tools, err := l.readOutputTools(folder)
	switch {
	case err != nil:
		return err
	case len(tools) == 0:
		l.missing = append(l.missing, "a program in "+folder)
	case !l.spec.interactive:
		l.p.Checker = Checker{Kind: Custom, Tools: tools}
	case len(tools) > 1:
		return fmt.Errorf("%s holds %d programs, and only one can talk with a submission: remove the others", l.root.Join(folder), len(tools))
	default:
		l.p.Checker, l.p.Interactor = Checker{Kind: ICPCDefault}, &tools[0]
	}
	return nil
}

func (l *icpcLoader) readOutputTools(folder string) (tools []Tool, err error) {
	// output_validator is itself the program, unless all it does is wrap one.
	entries, err := l.list(folder)
	names := []string{folder}
	if folder == "output_validators" || len(entries) == 0 || len(entries) == 1 && entries[0].IsDir {
		names, err = l.findPrograms(folder)
	}
	for _, name := range names {
		tool, toolErr := l.readTool(name)
		tool.Args = l.spec.flags.Value
		tools, err = append(tools, tool), cmp.Or(err, toolErr)
	}
	return tools, err
}

// checkerArgs returns what a test adds to the arguments of the output validators.
func (l *icpcLoader) checkerArgs(args icpcArgs) ([]string, error) {
	tools := l.p.Checker.Tools
	if l.p.Interactor != nil {
		tools = []Tool{*l.p.Interactor}
	}
	switch {
	case args.byName != nil && (len(tools) != 1 || len(args.byName) != 1 || args.of(tools[0].Program) == nil):
		return nil, unsupported(args.pos, "choosing an output validator by name")
	case len(tools) > 0:
		return args.of(tools[0].Program), nil
	}
	_, err := icpcflags.Parse(args.all)
	return args.all, args.pos.Wrap(err)
}

// readInputValidators does without those that it cannot read, as no verdict depends on them.
func (l *icpcLoader) readInputValidators() error {
	for _, folder := range []string{"input_validators", "input_format_validators"} {
		names, err := l.findPrograms(folder)
		if err != nil {
			l.warn("the input validators are left out: %v", err)
		}
		for _, name := range names {
			tool, err := l.readTool(name)
			isScript := func(f File) bool { return hasExtension(f.Name, ".ctd", ".viva") }
			switch {
			case err != nil:
				l.warn("an input validator is left out: %v", err)
			case len(tool.Program.Files) == 1 && isScript(tool.Program.Files[0]):
				l.warn("%s is left out: %s validators are not supported", l.root.Join(name), path.Ext(tool.Program.Files[0].Name))
			default:
				l.p.Validators = append(l.p.Validators, tool)
			}
		}
	}
	return nil
}

// validatorsWith returns nil when the problem's own validators serve.
func (l *icpcLoader) validatorsWith(args icpcArgs) []Tool {
	if len(args.all) == 0 && len(args.byName) == 0 {
		return nil
	}
	tools := slices.Clone(l.p.Validators)
	for i := range tools {
		tools[i].Args = args.of(tools[i].Program)
	}
	return tools
}

func (l *icpcLoader) readGrader() (Program, error) {
	if i := slices.IndexFunc(l.p.Groups, func(g Group) bool { return g.Grader != nil }); i >= 0 {
		return l.p.Groups[i].Grader.Program, nil
	}
	names, err := l.findPrograms("graders")
	switch {
	case err != nil:
		return Program{}, err
	case len(names) == 0:
		return Program{}, fmt.Errorf("%s: %w: it lacks a program in graders, which grading: custom calls for", l.root, ErrIncomplete)
	case len(names) > 1:
		return Program{}, fmt.Errorf("%s holds %d programs: keep only the grader", l.root.Join("graders"), len(names))
	}
	tool, err := l.readTool(names[0])
	return tool.Program, err
}

func (l *icpcLoader) readIncludes() error {
	entries, err := l.list("include")
	for _, entry := range entries {
		switch {
		case !entry.IsDir && entry.Exists():
			l.warn("%s is ignored: included files go in a folder named for their language", entry)
		case !isEmptyFolder(entry.Path):
			files, err := l.readSources("include/" + entry.Name)
			if err != nil {
				return err
			}
			if l.p.Include == nil {
				l.p.Include = map[string][]File{}
			}
			l.p.Include[entry.Name] = files
		}
	}
	return err
}
