package sample

// This file decides which samples contestants are given, and with what data.

import (
	"io"
	"slices"

	"github.com/onlinejudge/onlinejudge/judge"
	"github.com/onlinejudge/onlinejudge/problems"
)

// entry is a sample whose data has not been read.
type entry struct {
	problems.Example
	procedure problems.Procedure
	// interactorInput is set for a test of an interactive problem. The program never reads it.
	interactorInput problems.Data
}

// entries lists the tests that are marked as samples, and the examples among them by name.
func entries(p *problems.Problem) (all []entry) {
	for _, test := range p.Tests {
		if !isShown(test) {
			continue
		}
		e := entry{Example: problems.Example{Name: test.Name}, procedure: publicPart(test.Procedure)}
		if p.Interactor != nil {
			e.interactorInput = test.Input
		} else {
			e.Input, e.InputDownload = test.Input, test.Input
			e.Answer, e.AnswerDownload = test.Answer, test.Answer
		}
		all = append(all, e)
	}
	next := 0 // Examples keep their own order.
	for _, example := range p.Examples {
		e := entry{Example: example}
		if i := slices.IndexFunc(p.Tests, func(test problems.Test) bool { return test.Name == e.Name }); i >= 0 {
			e.procedure = publicPart(p.Tests[i].Procedure)
		}
		for next < len(all) && all[next].Name < e.Name {
			next++
		}
		all = slices.Insert(all, next, e)
		next++
	}
	return all
}

// isShown is false for unit tests, which have no input or answer to show.
func isShown(test problems.Test) bool { return test.Sample && test.Procedure.Suite == "" }

// publicPart leaves out what is not for students. Of a test's checker, only the kind is.
func publicPart(own problems.Procedure) problems.Procedure {
	public := problems.Procedure{
		Args: own.Args, Files: own.Files, ExpectFiles: own.ExpectFiles, ExitCode: own.ExitCode,
		IgnoreOutput: own.IgnoreOutput, Call: own.Call,
	}
	if own.Checker != nil {
		public.Checker = &problems.Checker{Kind: own.Checker.Kind}
	}
	return public
}

// ToCompute returns the samples whose input or answer a program must write before they can be read.
func ToCompute(p *problems.Problem) (tests []problems.Test) {
	for _, test := range p.Tests {
		if isShown(test) && (test.Input == nil || test.Answer == nil && p.Interactor == nil) {
			tests = append(tests, test)
		}
	}
	return tests
}

// Prepared returns a copy of the problem whose samples have the data of the job's tests of the same names.
// That data can be read until the job is released.
func Prepared(p *problems.Problem, engine *judge.Engine, job judge.Job) *problems.Problem {
	prepared := *p
	prepared.Tests = slices.Clone(p.Tests)
	for i, test := range p.Tests {
		if !isShown(test) {
			continue
		}
		if at := slices.IndexFunc(job.Tests, func(t judge.Test) bool { return t.Name == test.Name }); at >= 0 {
			prepared.Tests[i].Input = blobData{engine, job.Tests[at].Input}
			prepared.Tests[i].Answer = blobData{engine, job.Tests[at].Answer}
		}
	}
	return &prepared
}

type blobData struct {
	engine *judge.Engine
	blob   judge.Blob
}

func (d blobData) Open() (io.ReadCloser, error) {
	r, err := d.engine.Open(d.blob)
	return io.NopCloser(r), err
}
