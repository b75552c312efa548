package problems

import (
	"cmp"
	"strings"

	"github.com/onlinejudge/onlinejudge/internal/inputformat"
	"github.com/onlinejudge/onlinejudge/internal/text/lazyregexp"
	"github.com/onlinejudge/onlinejudge/internal/text/strictyaml"
	"github.com/onlinejudge/onlinejudge/internal/text/textenc"
	"github.com/onlinejudge/onlinejudge/problems/internal/filetree"
	"github.com/onlinejudge/onlinejudge/problems/internal/yamlspec"
)

// validID matches an id that is safe unescaped in file names, URLs and command lines.
var validID = lazyregexp.New(`^[A-Za-z0-9][A-Za-z0-9_-]{0,63}$`)

// yamlLoader turns the specs of one problems.yaml into problems.
type yamlLoader struct {
	dir filetree.Path
	// programs holds the files of each program read, as many tests may share one.
	programs map[string][]File
}

func readCatalogueFile(file filetree.Path) (*Catalogue, error) {
	data, err := file.ReadAtMost(strictyaml.MaxSize + 1)
	if err != nil {
		return nil, err
	}
	var spec yamlspec.Catalogue
	if err := strictyaml.Unmarshal(file.String(), data, &spec); err != nil {
		return nil, err
	}
	if len(spec.Problems.Value) == 0 {
		return nil, cmp.Or(spec.Problems.Pos, strictyaml.Position{File: file.String()}).
			Errorf("there are no problems: add one, with an id and tests")
	}
	loader := yamlLoader{dir: file.Dir(), programs: map[string][]File{}}
	catalogue, err := loader.catalogue(spec.Problems.Value)
	if err != nil {
		return nil, err
	}
	if _, from, _ := textenc.Decode(data, ""); !textenc.IsUnicode(from) {
		for _, problem := range catalogue.Problems {
			problem.Warnings = append(problem.Warnings, textenc.Warning(file.String(), from))
		}
	}
	return catalogue, nil
}

func (l yamlLoader) catalogue(specs []yamlspec.Problem) (*Catalogue, error) {
	catalogue := &Catalogue{}
	lines := map[string]int{}
	for _, spec := range specs {
		id := spec.ID
		if !validID.MatchString(id.Value) {
			return nil, id.Pos.Errorf("bad id %.80q: use up to 64 ASCII letters, digits, - and _, "+
				"starting with a letter or digit", id.Value)
		}
		// Some file systems cannot tell apart ids that differ only in case.
		folded := strings.ToLower(id.Value)
		if first, taken := lines[folded]; taken {
			return nil, id.Pos.Errorf("duplicate id %q, first given on line %d: rename one of the problems",
				id.Value, first)
		}
		lines[folded] = id.Pos.Line
		problem, err := l.problem(spec)
		if err != nil {
			return nil, err
		}
		catalogue.Problems = append(catalogue.Problems, problem)
	}
	return catalogue, nil
}

func (l yamlLoader) problem(spec yamlspec.Problem) (p *Problem, err error) {
	p = &Problem{
		ID:    spec.ID.Value,
		Title: spec.ID.Value,
		Dir:   l.dir.Disk(),
	}
	if p.Limits, err = limitsFromSpec(spec.Limits); err != nil {
		return nil, err
	}
	if err := l.addTools(p, spec); err != nil {
		return nil, err
	}
	if err := p.setIO(spec.IO.Value.Input, spec.IO.Value.Output); err != nil {
		return nil, spec.IO.Pos.Wrap(err)
	}
	if err := l.addIncludes(p, spec.Include); err != nil {
		return nil, err
	}
	p.Languages = languageRulesFromSpec(spec)
	if err := addBuildRules(p, spec); err != nil {
		return nil, err
	}
	if !spec.Format.IsBlank() {
		if p.Format, err = inputformat.Parse(spec.Format); err != nil {
			return nil, err
		}
	}
	if p.Groups, err = declaredGroups(spec.Groups); err != nil {
		return nil, err
	}
	if err := checkGroupRules(p, spec.Groups); err != nil {
		return nil, err
	}
	if err := l.addStatements(p, spec); err != nil {
		return nil, err
	}
	if p.Reference, err = l.program(spec.Reference); err != nil {
		return nil, err
	}
	spec.Tests.Value = p.adoptIncludedCases(spec)
	if err := l.addTests(p, spec); err != nil {
		return nil, err
	}
	if err := cmp.Or(addInteractions(p, spec.Interactions), l.addAttachments(p, spec.Attachments)); err != nil {
		return nil, err
	}
	p.warnOfIncludedCases(spec.Include)
	if err := l.addSolutions(p, spec.Solutions); err != nil {
		return nil, err
	}
	return p, nil
}

// resolve returns the file at a path written in problems.yaml, with slashes or backslashes.
func (l yamlLoader) resolve(written strictyaml.At[string]) (filetree.Path, error) {
	if written.Value == "" || len(written.Value) > 4096 || strings.Contains(written.Value, "\n") {
		return filetree.Path{}, written.Pos.Errorf("%.40q is not a path: name a file or folder, relative to this file",
			written.Value)
	}
	return l.dir.Join(strings.ReplaceAll(written.Value, `\`, "/")), nil
}

// program reads the program that spec names. It returns nil if spec names none.
func (l yamlLoader) program(spec yamlspec.Program) (*Program, error) {
	if !spec.Path.IsSet() {
		return nil, nil
	}
	root, err := l.resolve(spec.Path)
	if err != nil {
		return nil, err
	}
	files, known := l.programs[root.String()]
	if !known {
		if files, err = readWithHeaders(root); err != nil {
			return nil, spec.Path.Pos.Wrap(err)
		}
		l.programs[root.String()] = files
	}
	return &Program{Name: spec.Path.Value, Language: spec.Language, Files: files, Entry: spec.Entry}, nil
}
