package export

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"maps"
	"path"
	"reflect"
	"slices"
	"strings"

	"github.com/onlinejudge/onlinejudge/internal/text/textenc"
	"github.com/onlinejudge/onlinejudge/judge"
	"github.com/onlinejudge/onlinejudge/problems"
)

const partialFolder = "partially_accepted"

// verdictFolders are the legacy format's, each with the verdicts that it takes
// for its own and the others that it tolerates.
var verdictFolders = []struct {
	name           string
	own, tolerated []problems.Verdict
}{
	{"wrong_answer", []problems.Verdict{problems.WA, problems.OLE}, nil},
	{"time_limit_exceeded", []problems.Verdict{problems.TLE}, []problems.Verdict{problems.WA, problems.OLE}},
	{
		"run_time_error", []problems.Verdict{problems.RTE, problems.MLE, problems.OLE},
		[]problems.Verdict{problems.WA, problems.TLE},
	},
}

func isScript(f problems.File) bool { return f.Name == "build" || f.Name == "run" }

// portableData returns a file's bytes. A script gets plain line ends, as the kernel takes a CR for part of "#!".
func portableData(f problems.File) []byte {
	if bytes.HasPrefix(bytes.TrimPrefix(f.Data, []byte("\uFEFF")), []byte("#!")) {
		return textenc.CleanBytes(f.Data)
	}
	return f.Data
}

func (p *plan) addFiles(folder string, files []problems.File) {
	for _, f := range files {
		p.addText(folder+"/"+f.Name, string(portableData(f)))
		p.files[len(p.files)-1].runnable = isScript(f)
	}
	// Kattis sees a run script only where there is a build script too.
	if hasFile(files, "run") && !hasFile(files, "build") {
		p.addFiles(folder, []problems.File{{Name: "build", Data: []byte("#!/bin/sh\n")}})
	}
}

// checkPortable returns why a judge that has only the program's files would not run it as this one does.
func (p *plan) checkPortable(program problems.Program) error {
	if slices.ContainsFunc(program.Files, isScript) {
		return nil
	}
	first := program.Files[0]
	plain := program
	plain.Language = ""
	shown, _ := p.engine.Identify(plain) // other judges may know a language that this one does not
	line, _, _ := bytes.Cut(first.Data, []byte("\n"))
	switch {
	case len(program.Files) == 1 && (path.Ext(first.Name) == "" || bytes.HasPrefix(first.Data, []byte("\x7fELF"))):
		return errors.New("it is no source file with an extension, so give its source such a name")
	case len(program.Files) > 1 && program.Entry != "":
		return errors.New("its entry point must be named, so use the language's usual one")
	case program.Language == "python2" && (path.Ext(first.Name) == ".py2" || bytes.Contains(line, []byte("python2"))):
	case program.Language != "" && shown != "" && shown != program.Language && path.Ext(first.Name) != ".C":
		return fmt.Errorf("its files do not show that it is in %s, so rename them", program.Language)
	}
	return nil
}

func (p *plan) addSolutions(ctx context.Context) error {
	solutions := p.problem.Solutions
	if reference := p.problem.Reference; reference != nil &&
		!slices.ContainsFunc(solutions, func(s problems.Solution) bool {
			return reflect.DeepEqual(s.Program.Files, reference.Files)
		}) {
		accepted := problems.Expectation{Name: "accepted"}
		solutions = append([]problems.Solution{{Program: *reference, Expected: accepted}}, solutions...)
	}
	taken := nameSet{}
	hasAccepted := false
	for _, s := range solutions {
		folder, whyNot, err := p.placeSolution(ctx, s)
		if err != nil {
			return err
		}
		if whyNot != nil {
			p.note("the solution %s is left out: %v", s.Program.Name, whyNot)
			continue
		}
		if slices.ContainsFunc(s.Also, func(rule problems.Expectation) bool { return rule.Score != nil }) {
			p.note("the expected score of %s is left out: the format has only its folder", s.Program.Name)
		}
		hasAccepted = hasAccepted || folder == "accepted"
		p.addSolution("submissions/"+folder, s.Program, taken)
	}
	if !hasAccepted {
		p.note("Kattis wants an accepted solution, and the problem has none")
	}
	return nil
}

// placeSolution returns a solution's folder, or why it has none. An error is a failure of the judge.
func (p *plan) placeSolution(ctx context.Context, s problems.Solution) (folder string, whyNot, err error) {
	if whyNot := p.checkPortable(s.Program); whyNot != nil {
		return "", whyNot, nil
	}
	folder = p.folderOf(s.Expected)
	mayScore := p.acceptsPartial && folder != "accepted" && folder != partialFolder
	if mayScore || folder == "" && len(s.Expected.Required) > 0 {
		return p.placeByRunning(ctx, s.Program)
	}
	if folder == "" {
		whyNot = fmt.Errorf("the format has no folder for %s solutions", s.Expected.Name)
	}
	return folder, whyNot, nil
}

// placeByRunning is placeSolution for a solution that is declared to fail in no one way, or that may earn points
// and so get AC from the package.
func (p *plan) placeByRunning(ctx context.Context, program problems.Program) (folder string, whyNot, err error) {
	job := p.asPrepared
	job.Groups = p.job.Groups
	job.Submission = program
	report, err := p.engine.Judge(ctx, job, nil)
	switch {
	case errors.Is(err, judge.ErrNoToolchain), errors.Is(err, judge.ErrInvalid):
		return "", fmt.Errorf("its folder depends on its result, and it cannot be run here: %w", err), nil
	case err != nil:
		return "", nil, err
	case report.Verdict == problems.AC && report.Score < report.MaxScore:
		return partialFolder, nil, nil
	}
	var failures []problems.Verdict
	for _, test := range report.Tests {
		if test.Verdict != problems.AC && !p.isScored() {
			failures = append(failures, test.Verdict)
		}
	}
	for _, folder := range verdictFolders {
		if slices.Contains(folder.own, report.Verdict) &&
			isNonEmptySubset(append(failures, report.Verdict), slices.Concat(folder.own, folder.tolerated)) {
			return folder.name, nil, nil
		}
	}
	return "", fmt.Errorf("it gets %s here, and no folder's rule fits both that and its other tests", report.Verdict), nil
}

// addSolution keeps the name of a lone file where it can, and else gives the program a folder.
func (p *plan) addSolution(folder string, program problems.Program, taken nameSet) {
	base := safeName(path.Base(program.Name))
	files := program.Files
	if name := strings.ToLower(folder + "/" + base); len(files) == 1 && path.Ext(base) == path.Ext(files[0].Name) &&
		!taken[name] {
		p.addText(taken.add(folder+"/"+base), string(files[0].Data))
		return
	}
	p.addFiles(taken.add(folder+"/"+strings.TrimSuffix(base, path.Ext(base))), files)
}

// folderOf returns the folder whose rule follows from the solution's own, if there is one.
func (p *plan) folderOf(e problems.Expectation) string {
	failures := slices.DeleteFunc(slices.Clone(e.Permitted), func(v problems.Verdict) bool { return v == problems.AC })
	if e.Name == "accepted" || len(failures) == 0 {
		return "accepted"
	}
	if e.Name == partialFolder && (p.acceptsPartial || slices.Equal(e.Overall, []problems.Verdict{problems.AC})) {
		return e.Name
	}
	toleratesFailures := slices.ContainsFunc(p.job.Groups, func(g problems.Group) bool { return !isStrict(g) })
	for _, folder := range verdictFolders {
		permitted := folder.own
		if !p.isScored() {
			permitted = slices.Concat(folder.own, folder.tolerated)
		}
		if p.isScored() && isNonEmptySubset(e.Overall, folder.own) ||
			!toleratesFailures && isNonEmptySubset(e.Required, folder.own) && isNonEmptySubset(failures, permitted) {
			return folder.name
		}
	}
	return ""
}

// isNonEmptySubset reports whether there are verdicts, and each of them is in all.
func isNonEmptySubset(verdicts, all []problems.Verdict) bool {
	return len(verdicts) > 0 &&
		!slices.ContainsFunc(verdicts, func(v problems.Verdict) bool { return !slices.Contains(all, v) })
}

// addIncludes spells out "default", which the legacy format lacks, for the languages that are known here.
func (p *plan) addIncludes() error {
	if len(p.job.Include) == 0 {
		return nil
	}
	p.note("DOMjudge does not add the files under include to a submission; Kattis does")
	include := maps.Clone(p.job.Include)
	for _, language := range p.engine.Languages() {
		if _, has := include[language.ID]; !has {
			include[language.ID] = include["default"]
		}
	}
	delete(include, "default")
	for language, files := range include {
		for _, f := range files {
			p.addText(path.Join("include", safeName(language), f.Name), string(f.Data))
		}
	}
	return nil
}
