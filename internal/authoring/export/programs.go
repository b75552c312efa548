package export

import (
	"bytes"
	"errors"
	"fmt"
	"maps"
	"path"
	"reflect"
	"slices"
	"strings"

	"github.com/onlinejudge/onlinejudge/problems"
)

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

func (p *plan) addFiles(folder string, files []problems.File) {
	for _, f := range files {
		p.addText(folder+"/"+f.Name, string(f.Data))
		p.files[len(p.files)-1].runnable = isScript(f)
	}
	// Kattis sees a run script only where there is a build script too.
	if i := slices.IndexFunc(files, isScript); i >= 0 &&
		!slices.ContainsFunc(files, func(f problems.File) bool { return f.Name == "build" }) {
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

func (p *plan) addSolutions() error {
	solutions := p.problem.Solutions
	if reference := p.problem.Reference; reference != nil &&
		!slices.ContainsFunc(solutions, func(s problems.Solution) bool {
			return reflect.DeepEqual(s.Program.Files, reference.Files)
		}) {
		accepted := problems.Expectation{Name: "accepted"}
		solutions = append([]problems.Solution{{Program: *reference, Expected: accepted}}, solutions...)
	}
	taken := map[string]bool{}
	hasAccepted := false
	for _, s := range solutions {
		folder := p.folderOf(s.Expected)
		err := p.checkPortable(s.Program)
		if folder == "" {
			err = fmt.Errorf("the format has no folder for %s solutions", s.Expected.Name)
		}
		if err != nil {
			p.note("the solution %s is left out: %v", s.Program.Name, err)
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

// addSolution keeps the name of a lone file where it can, and else gives the program a folder.
func (p *plan) addSolution(folder string, program problems.Program, taken map[string]bool) {
	base := safeName(path.Base(program.Name))
	files := program.Files
	if name := strings.ToLower(folder + "/" + base); len(files) == 1 && path.Ext(base) == path.Ext(files[0].Name) &&
		!taken[name] {
		taken[name] = true
		p.addText(folder+"/"+base, string(files[0].Data))
		return
	}
	stem := folder + "/" + strings.TrimSuffix(base, path.Ext(base))
	name := stem
	for n := 2; taken[strings.ToLower(name)]; n++ {
		name = fmt.Sprintf("%s-%d", stem, n)
	}
	taken[strings.ToLower(name)] = true
	p.addFiles(name, files)
}

// folderOf returns the folder whose rule follows from the solution's own, if there is one.
func (p *plan) folderOf(e problems.Expectation) string {
	failures := slices.DeleteFunc(slices.Clone(e.Permitted), func(v problems.Verdict) bool { return v == problems.AC })
	if e.Name == "accepted" || len(failures) == 0 {
		return "accepted"
	}
	if e.Name == "partially_accepted" && p.isScored() && slices.Equal(e.Overall, []problems.Verdict{problems.AC}) {
		return e.Name
	}
	toleratesFailures := slices.ContainsFunc(p.job.Groups, func(g problems.Group) bool {
		return g.AcceptAny || g.Rule == problems.AlwaysAccept || g.Grader != nil
	})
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
