package strengthen

import (
	"errors"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/onlinejudge/onlinejudge/internal/judging/intake"
	"github.com/onlinejudge/onlinejudge/judge"
	"github.com/onlinejudge/onlinejudge/problems"
)

// ReadSubmissions finds each person's program for a problem in a folder or a
// course site's download. The warnings name those who were left out.
func ReadSubmissions(from, problemID string, languages []judge.Language) (programs []problems.Program, warnings []string, err error) {
	download, err := intake.Open(from)
	if err != nil {
		return nil, nil, err
	}
	defer download.Close()
	isSource := func(name string) bool {
		return slices.ContainsFunc(languages, func(l judge.Language) bool { return slices.Contains(l.Extensions, strings.ToLower(path.Ext(name))) })
	}
	warnings = download.Warnings
	for _, student := range download.Students {
		program, err := programOf(student, problemID, isSource)
		if err != nil {
			warnings = append(warnings, fmt.Sprintf("skipped %s: %v", student.Name, err))
		} else if len(program.Files) > 0 {
			programs = append(programs, program)
		}
	}
	if len(programs) == 0 {
		err = fmt.Errorf("%s holds no program for %s: name a folder with a source file, folder or zip for each submission", from, problemID)
	}
	return programs, warnings, err
}

func programOf(student intake.Student, problemID string, isSource func(string) bool) (problems.Program, error) {
	if student.Err != nil {
		return problems.Program{}, student.Err
	}
	matching := intake.Match(student.Files, []string{problemID}, isSource)
	if matching.Ambiguous[problemID] != "" {
		// The upload may hold several problems. A second id makes the match go by name.
		if named := intake.Match(student.Files, []string{problemID, "another-problem"}, isSource); named.Programs[problemID] != nil {
			matching = named
		}
	}
	if doubt := matching.Ambiguous[problemID]; doubt != "" {
		return problems.Program{}, errors.New(doubt)
	}
	program := problems.Program{Name: student.Name}
	for _, file := range matching.Programs[problemID] {
		data, err := file.Read()
		if err != nil {
			return program, err
		}
		program.Files = append(program.Files, problems.File{Name: file.Name, Data: data})
	}
	if len(program.Files) == 1 {
		if name := program.Files[0].Name; strings.TrimSuffix(name, path.Ext(name)) == student.Name {
			program.Name = name
		} else {
			program.Name += "/" + name
		}
	}
	return program, nil
}
