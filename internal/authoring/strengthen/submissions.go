package strengthen

import (
	"errors"
	"fmt"
	"path"
	"strings"

	"github.com/onlinejudge/onlinejudge/internal/judging/intake"
	"github.com/onlinejudge/onlinejudge/internal/judging/upload"
	"github.com/onlinejudge/onlinejudge/judge"
	"github.com/onlinejudge/onlinejudge/problems"
)

// ReadSubmissions finds each person's program for a problem in a folder or a
// course site's download. The warnings name those who were left out.
func ReadSubmissions(
	from string, problem *problems.Problem, languages []judge.Language,
) (programs []problems.Program, warnings []string, err error) {
	download, err := intake.Open(from)
	if err != nil {
		return nil, nil, err
	}
	defer download.Close()
	warnings = download.Warnings
	for _, student := range download.Students {
		program, err := programOf(student, problem, languages)
		if err != nil {
			warnings = append(warnings, fmt.Sprintf("skipped %s: %v", student.Name, err))
		} else if len(program.Files) > 0 {
			programs = append(programs, program)
		}
	}
	if len(programs) == 0 {
		err = fmt.Errorf("%s holds no program for %s: name a folder with a source file, folder or zip for each submission", from, problem.ID)
	}
	return programs, warnings, err
}

func programOf(student intake.Student, problem *problems.Problem, languages []judge.Language) (problems.Program, error) {
	if student.Err != nil {
		return problems.Program{}, student.Err
	}
	request := upload.RequestFor(languages, problem)
	request.MayHoldOthers = true
	choices, _ := upload.Choose(student.Files, request)
	if reason := choices[0].Reason; reason != "" {
		return problems.Program{}, errors.New(reason)
	}
	program, err := choices[0].Program()
	if err != nil {
		return program, err
	}
	program.Name = student.Name
	program.Build = problem.Build
	if len(program.Files) == 1 {
		if name := program.Files[0].Name; strings.TrimSuffix(name, path.Ext(name)) == student.Name {
			program.Name = name
		} else {
			program.Name += "/" + name
		}
	}
	return program, nil
}
