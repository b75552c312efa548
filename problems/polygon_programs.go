package problems

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/onlinejudge/onlinejudge/problems/internal/filetree"
	"github.com/onlinejudge/onlinejudge/problems/internal/message"
	"github.com/onlinejudge/onlinejudge/problems/internal/polygon"
)

func (l *polygonLoader) readFile(written string) (File, error) {
	file, err := l.resolve(written)
	if err != nil {
		return File{}, err
	}
	return readOneFile(file)
}

// attached returns the resources that are compiled with an asset in a language.
func (l *polygonLoader) attached(asset, language string) (files []File, err error) {
	for _, resource := range l.spec.Resources {
		if !resource.Serves(asset, language) {
			continue
		}
		file, err := l.readFile(resource.Path)
		if err != nil {
			return nil, err
		}
		// Python finds its modules beside the program, but nothing is put in a run's working folder.
		atRun := slices.Contains(resource.Stages, polygon.Named{Name: "run"})
		atCompile := slices.Contains(resource.Stages, polygon.Named{Name: "compile"})
		if atRun && !atCompile && !filetree.HasExtension(file.Name, ".py") {
			return nil, message.Unsupported(l.file, fmt.Sprintf("a file that a program reads as it runs (%.80q)",
				resource.Path))
		}
		if !hasFileNamed(files, file.Name) {
			files = append(files, file)
		}
	}
	slices.SortFunc(files, func(a, b File) int { return strings.Compare(a.Name, b.Name) })
	return files, nil
}

// readTool reads one of the problem's own programs, with the resources that it uses.
func (l *polygonLoader) readTool(asset string, source polygon.File) (Tool, error) {
	main, err := l.readFile(source.Path)
	if err != nil {
		return Tool{}, err
	}
	program := Program{Name: source.Path, Language: polygon.Language(source.Type)}
	files, err := l.attached(asset, program.Language)
	if err != nil {
		return Tool{}, err
	}
	files = append(slices.DeleteFunc(files, func(file File) bool { return file.Name == main.Name }), main)
	if filetree.HasExtension(main.Name, ".py") {
		if files, err = l.withModules(files, main); err != nil {
			return Tool{}, err
		}
		program.Entry = main.Name
	}
	file, _ := l.resolve(source.Path) // it has just been read
	if program.Files, err = withHeaders(files, file.Dir(), l.root.Join("files")); err != nil {
		return Tool{}, err
	}
	if usesTestlib(program.Files) && !hasFileNamed(program.Files, testlibHeader) {
		return Tool{}, fmt.Errorf("%s: %w: %s includes %s; put that in the folder files",
			l.root, ErrIncomplete, file, testlibHeader)
	}
	return Tool{Command: Command{Program: program}, Protocol: Testlib}, nil
}

// withModules adds the Python resources that a source mentions.
func (l *polygonLoader) withModules(files []File, main File) ([]File, error) {
	for _, resource := range l.spec.Resources {
		name := path.Base(resource.Path)
		stem, isModule := strings.CutSuffix(name, ".py")
		if !isModule || hasFileNamed(files, name) || !bytes.Contains(main.Data, []byte(stem)) {
			continue
		}
		module, err := l.readFile(resource.Path)
		if err != nil {
			return nil, err
		}
		files = append(files, module)
	}
	return files, nil
}

func (l *polygonLoader) readTools() error {
	checker, interactor := l.spec.Assets.Checker, l.spec.Assets.Interactor
	if interactor != nil {
		tool, err := l.readTool("interactor", interactor.Source)
		if err != nil {
			return err
		}
		tool.Percent = l.spec.Judging.Percent
		l.p.Interactor = &tool
	}
	switch {
	case checker == nil && interactor != nil:
		l.p.Checker.Kind = Tokens
		return nil
	case checker == nil:
		return l.errorf("there is no checker: choose one in Polygon, and build the package again")
	case checker.Type != "" && checker.Type != "testlib":
		return message.Unsupported(l.file, fmt.Sprintf("a checker of the type %.40q", checker.Type))
	}
	tool, err := l.readTool("checker", checker.Source)
	tool.Percent = l.spec.Judging.Percent
	l.p.Checker = Checker{Kind: Custom, Tools: []Tool{tool}}
	if err == nil && interactor != nil && l.checkerAsksForGroup() {
		return message.Unsupported(l.file, "a checker that asks for its group after an interactor")
	}
	return err
}

// checkerAsksForGroup reports whether the checker reads its group or testset. Only then is it given --testset,
// which an older testlib would take for the name of a file.
func (l *polygonLoader) checkerAsksForGroup() bool {
	return slices.ContainsFunc(l.p.Checker.Tools, func(tool Tool) bool {
		return slices.ContainsFunc(tool.Program.Files, func(file File) bool {
			return file.Name != testlibHeader &&
				(bytes.Contains(file.Data, []byte("checker.group(")) ||
					bytes.Contains(file.Data, []byte("checker.testset(")))
		})
	})
}

// testsetArgs returns the arguments that tell a testlib program a test's testset and group.
func (l *polygonLoader) testsetArgs(group string) []string {
	if group == "" {
		return []string{"--testset", l.set.Name}
	}
	return []string{"--testset", l.set.Name, "--group", group}
}

func (l *polygonLoader) readValidators() error {
	for _, validator := range slices.Concat(l.spec.Assets.Validators, l.spec.Assets.Validator) {
		tool, err := l.readTool("validator", validator.Source)
		switch {
		case errors.Is(err, fs.ErrNotExist) || errors.Is(err, ErrIncomplete):
			l.warn("a validator is left out: %v", err)
		case err != nil:
			return err
		default:
			tool.Args = l.testsetArgs("")
			l.p.Validators = append(l.p.Validators, tool)
		}
	}
	return nil
}

func (l *polygonLoader) readIncludes() error {
	for _, language := range polygon.Languages {
		files, err := l.attached("solution", language.ID)
		if err != nil {
			return err
		}
		if len(files) == 0 {
			continue
		}
		if l.p.Include == nil {
			l.p.Include = map[string][]File{}
		}
		if l.p.Include[language.ID], err = withHeaders(files, l.root.Join("files")); err != nil {
			return err
		}
	}
	return nil
}
