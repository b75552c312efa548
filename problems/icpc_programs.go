package problems

import (
	"bytes"
	"cmp"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/onlinejudge/onlinejudge/internal/text/icpcflags"
	"github.com/onlinejudge/onlinejudge/internal/text/lazyregexp"
	"github.com/onlinejudge/onlinejudge/problems/internal/filetree"
	"github.com/onlinejudge/onlinejudge/problems/internal/icpc"
	"github.com/onlinejudge/onlinejudge/problems/internal/message"
	"github.com/onlinejudge/onlinejudge/problems/internal/python2"
)

var python2Line = lazyregexp.New(`^\x{feff}?#!.*(python|pypy)2`)

func (l *icpcLoader) readSources(name string) ([]File, error) {
	files, err := readFiles(l.Root.Join(name))
	for i := range files {
		if bytes.IndexByte(files[i].Data, 0) < 0 {
			files[i].Data = l.Spec.Constants.Expand(files[i].Data)
		}
	}
	return files, err
}

// readProgram reads a program. It sets the language only where the format's rule differs from the judge's own.
func (l *icpcLoader) readProgram(name string) (Program, error) {
	files, err := l.readSources(name)
	program := Program{Name: filetree.Printable(name), Files: files}
	if program.hasScripts() {
		return program, err
	}
	if l.Spec.Legacy && isPython2(files) {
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

// readTool reads a validator or grader. A single C or C++ file gets the headers beside it that it mentions.
func (l *icpcLoader) readTool(name string) (Tool, error) {
	program, err := l.readProgram(name)
	if err == nil && isCFamily(name) {
		siblings, _ := l.List(path.Dir(name)) // it has been listed before
		for _, sibling := range siblings {
			if icpc.IsHeader(sibling.Name) && bytes.Contains(program.Files[0].Data, []byte(sibling.Name)) {
				header, headerErr := l.readSources(path.Join(path.Dir(name), sibling.Name))
				program.Files = append(program.Files, header...)
				err = cmp.Or(err, headerErr)
			}
		}
		slices.SortFunc(program.Files, func(a, b File) int { return strings.Compare(a.Name, b.Name) })
	}
	return Tool{
		Command: Command{Program: program.withScripts()}, Protocol: ICPC,
		Time: cmp.Or(l.Spec.Limits.ValidationTime, 60).Seconds(), PassFail: l.Spec.Legacy && !l.Spec.ValidatorScores,
	}, err
}

func (l *icpcLoader) readOutputValidators() error {
	if static := l.Root.Join("static_validator"); static.Present() && !filetree.IsEmptyFolder(static) {
		return message.Unsupported(static, "a static validator")
	}
	folder, filled := l.OutputValidatorFolder()
	if !l.HasCustomValidator() {
		if filled {
			l.Warn("%s is ignored: problem.yaml does not say validation: custom", l.Root.Join(folder))
		}
		if l.Spec.MultiPass {
			l.Warn("%s is multi-pass and has no output validator, so each test ends after its first pass", l.Root)
		}
		l.p.Checker = Checker{Kind: ICPCDefault, Args: l.Spec.Flags.Value}
		_, err := icpcflags.Parse(l.p.Checker.Args)
		return l.Spec.Flags.Pos.Wrap(err)
	}
	tools, err := l.readOutputTools(folder)
	switch {
	case err != nil:
		return err
	case len(tools) == 0:
		return fmt.Errorf("%s: %w: it lacks a program in %s; get a full copy", l.Root, ErrIncomplete, folder)
	case len(tools) > 1 && (l.Spec.Interactive || l.Spec.MultiPass):
		return fmt.Errorf("%s holds %d programs, and only one can talk with a submission: remove the others",
			l.Root.Join(folder), len(tools))
	case !l.Spec.Interactive:
		l.p.Checker = Checker{Kind: Custom, Tools: tools}
	default:
		l.p.Checker = Checker{Kind: ICPCDefault}
		l.p.Interactor = &tools[0]
	}
	return nil
}

func (l *icpcLoader) readOutputTools(folder string) (tools []Tool, err error) {
	// output_validator is itself the program, unless it holds nothing but one folder.
	entries, err := l.List(folder)
	names := []string{folder}
	if folder == "output_validators" || len(entries) == 0 || len(entries) == 1 && entries[0].IsDir {
		names, err = l.FindPrograms(folder)
	}
	for _, name := range names {
		if filetree.HasExtension(name, ".ctd", ".viva") {
			l.Warn("%s is ignored: such a script cannot compare an output with the answer", l.Root.Join(name))
			continue
		}
		tool, toolErr := l.readTool(name)
		tool.Args = l.Spec.Flags.Value
		tools = append(tools, tool)
		err = cmp.Or(err, toolErr)
	}
	return tools, err
}

// checkerArgs returns what a test adds to the arguments of the output validators.
func (l *icpcLoader) checkerArgs(args icpc.Args) ([]string, error) {
	tools := l.p.Checker.Tools
	if l.p.Interactor != nil {
		tools = []Tool{*l.p.Interactor}
	}
	switch {
	case args.ByName != nil && (len(tools) != 1 || len(args.ByName) != 1 || args.For(tools[0].Program.Name) == nil):
		return nil, message.Unsupported(args.Pos, "choosing an output validator by name")
	case len(tools) > 0:
		return args.For(tools[0].Program.Name), nil
	}
	_, err := icpcflags.Parse(args.All)
	return args.All, args.Pos.Wrap(err)
}

// readInputValidators warns of a validator that it cannot read and goes on, as no verdict depends on it.
func (l *icpcLoader) readInputValidators() error {
	for _, folder := range []string{"input_validators", "input_format_validators"} {
		names, err := l.FindPrograms(folder)
		if err != nil {
			l.Warn("the input validators are left out: %v", err)
		}
		for _, name := range names {
			tool, err := l.readTool(name)
			if err == nil {
				err = checkCTD(l.Root.Join(name).String(), tool.Program)
			}
			switch {
			case err != nil:
				l.Warn("an input validator is left out: %v", err)
			case len(tool.Program.Files) == 1 && filetree.HasExtension(tool.Program.Files[0].Name, ".viva"):
				l.Warn("%s is left out: .viva validators are not supported", l.Root.Join(name))
			case !l.Root.Join(name).IsFolder() && !icpc.HasKnownLanguage(name, tool.Program.Files[0].Data):
				l.Warn("%s is left out: its language is unknown; if a languages file adds it, "+
					"put the file in a folder of its own", l.Root.Join(name))
			default:
				tool.SeesProcedure = true
				l.p.Validators = append(l.p.Validators, tool)
			}
		}
	}
	return nil
}

// validatorsWith returns the problem's input validators with args, or nil if there are no args.
func (l *icpcLoader) validatorsWith(args icpc.Args) []Tool {
	if len(args.All) == 0 && len(args.ByName) == 0 {
		return nil
	}
	tools := slices.Clone(l.p.Validators)
	for i := range tools {
		tools[i].Args = args.For(tools[i].Program.Name)
	}
	return tools
}

func (l *icpcLoader) readGrader() (Program, error) {
	if i := slices.IndexFunc(l.p.Groups, func(g Group) bool { return g.Grader != nil }); i >= 0 {
		return l.p.Groups[i].Grader.Program, nil
	}
	names, err := l.FindPrograms("graders")
	switch {
	case err != nil:
		return Program{}, err
	case len(names) == 0:
		return Program{}, fmt.Errorf("%s: %w: it lacks a program in graders, which grading: custom calls for",
			l.Root, ErrIncomplete)
	case len(names) > 1:
		return Program{}, fmt.Errorf("%s holds %d programs: keep only the grader", l.Root.Join("graders"), len(names))
	}
	tool, err := l.readTool(names[0])
	return tool.Program, err
}

func (l *icpcLoader) readIncludes() error {
	entries, err := l.List("include")
	for _, entry := range entries {
		switch {
		case !entry.IsDir && entry.Exists():
			l.Warn("%s is ignored: included files go in a folder named for their language", entry)
		case !filetree.IsEmptyFolder(entry.Path):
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

// isPython2 reports whether the files are a Python program that only Python 2 can run.
func isPython2(files []File) bool {
	var sources [][]byte
	for _, file := range files {
		if isCFamily(file.Name) || filetree.HasExtension(file.Name, ".java") {
			return false // any scripts are not the program itself
		}
		if filetree.HasExtension(file.Name, ".py") {
			sources = append(sources, file.Data)
		}
	}
	return python2.IsRequired(sources)
}
