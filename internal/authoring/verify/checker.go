package verify

import (
	"context"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/onlinejudge/onlinejudge/internal/judging/sample"
	"github.com/onlinejudge/onlinejudge/judge"
	"github.com/onlinejudge/onlinejudge/problems"
)

// maxJunkTests is how many tests, evenly spread, each kind of junk is tried on.
const maxJunkTests = 16

// junk is output that no problem should accept. Its script writes it to an interactor.
var junk = []struct{ name, output, script string }{
	{"an empty output", "", ":"},
	{"junk text", "@#$ not an answer ~|^\n", `echo '@#$ not an answer ~|^'`},
	{"binary junk", "\x00\xff\x1b\x80(\x01\n", `printf '\000\377\033\200(\001\n'`},
}

func (v *verifier) checkChecker(ctx context.Context) error {
	distinct := slices.DeleteFunc(distinctTests(v.job.Tests), func(i int) bool { return isUnitTest(v.job.Tests[i]) })
	if len(distinct) == 0 {
		return nil
	}
	if v.job.Interactor != nil || v.job.Passes > 0 {
		return v.checkInteractor(ctx, sampleEvenly(distinct))
	}
	distinct = slices.DeleteFunc(distinct, func(i int) bool { return v.job.Tests[i].Procedure.IgnoreOutput })
	if len(distinct) == 0 {
		v.skip("answers", "no test has an answer for the checker")
		v.skip("junk", "no test checks the output")
		return nil
	}
	if err := v.checkAnswers(ctx, distinct); err != nil {
		return err
	}
	if err := v.checkSampleOutputs(ctx); err != nil {
		return err
	}
	findings, err := mapParallel(ctx, sampleEvenly(distinct), v.tryJunk)
	if err != nil {
		return err
	}
	v.add("junk", "the checker rejects empty and junk output", "the checker does not reject all empty and junk output",
		findings)
	return nil
}

func (v *verifier) checkerKind(test int) problems.CheckerKind {
	return v.job.Tests[test].Procedure.CheckerOr(v.job.Checker).Kind
}

func (v *verifier) checkAnswers(ctx context.Context, tests []int) error {
	const name = "answers"
	tests = slices.DeleteFunc(slices.Clone(tests), func(i int) bool { return v.checkerKind(i) == problems.Matches })
	if len(tests) == 0 {
		v.skip(name, "the answers are patterns, not outputs")
		return nil
	}
	findings, err := mapParallel(ctx, tests, func(ctx context.Context, i int) (string, error) {
		return v.rejection(ctx, i, v.job.Tests[i].Answer)
	})
	if err != nil {
		return err
	}
	hasBuiltIn := slices.ContainsFunc(tests, func(i int) bool { return v.checkerKind(i) != problems.Custom })
	if !hasBuiltIn && v.answersAreCheckerNotes(findings) {
		v.skip(name,
			"the answer files are taken for notes to the checker: it rejects most of them, and accepts a solution")
	} else {
		v.add(name, "the checker accepts every answer", "the checker does not accept every answer", findings)
	}
	return nil
}

// checkSampleOutputs checks the outputs that contestants are shown in place of answers.
func (v *verifier) checkSampleOutputs(ctx context.Context) error {
	var findings []string
	for _, example := range v.problem.Examples {
		i := slices.IndexFunc(v.job.Tests, func(test judge.Test) bool { return test.Name == example.Name })
		if i < 0 || example.Output == nil {
			continue
		}
		output, err := sample.File{Data: example.Output}.Read()
		if err != nil {
			return err
		}
		finding, err := v.rejection(ctx, i, judge.NewBlob(output))
		if err != nil {
			return err
		}
		findings = append(findings, finding)
	}
	if len(findings) > 0 {
		v.add("outputs", "the checker accepts every sample's .out", "the checker does not accept every sample's .out",
			findings)
	}
	return nil
}

// rejection says why the checker does not accept an output on a test. It returns "" if it does.
func (v *verifier) rejection(ctx context.Context, test int, output judge.Blob) (string, error) {
	result, err := v.check(ctx, test, output)
	switch {
	case err != nil:
		return fmt.Sprintf("%s: %v", v.job.Tests[test].Name, err), ctx.Err()
	case result.Verdict != problems.AC:
		return fmt.Sprintf("%s: %s", result.Name, result.Message), nil
	}
	return "", nil
}

// answersAreCheckerNotes recognises what the ICPC format allows: a checker that rejects
// most of the answer files as outputs, and accepts a solution on every test.
func (v *verifier) answersAreCheckerNotes(findings []string) bool {
	rejected := len(slices.DeleteFunc(slices.Clone(findings), func(finding string) bool { return finding == "" }))
	return 2*rejected > len(findings) && v.job.Checker.Kind == problems.Custom &&
		slices.ContainsFunc(v.result.Solutions, func(s Solution) bool {
			return s.Verdict == problems.AC && len(s.Failures) == 0
		})
}

func (v *verifier) tryJunk(ctx context.Context, i int) (string, error) {
	test := v.job.Tests[i]
	blank, err := v.isBlank(test.Answer)
	if err != nil {
		return "", err
	}
	for _, j := range junk {
		if j.output == "" && blank {
			continue
		}
		result, err := v.check(ctx, i, judge.NewBlob([]byte(j.output)))
		if err != nil {
			return fmt.Sprintf("%s: on %s, %v", test.Name, j.name, err), ctx.Err()
		}
		if v.earnsCredit(result) {
			return fmt.Sprintf("%s: %s is accepted", test.Name, j.name), nil
		}
	}
	return "", nil
}

// earnsCredit reports whether an output is accepted and, in a scored problem, also gets points.
func (v *verifier) earnsCredit(result judge.TestResult) bool {
	return result.Verdict == problems.AC && (len(v.job.Groups) == 0 || result.Score != 0)
}

func (v *verifier) isBlank(blob judge.Blob) (bool, error) {
	data, err := v.engine.Open(blob)
	if err != nil {
		return false, err
	}
	start, err := io.ReadAll(io.LimitReader(data, 4<<10))
	return strings.TrimSpace(string(start)) == "", err
}

// checkInteractor tries junk as a program, for a problem in which one output decides nothing.
func (v *verifier) checkInteractor(ctx context.Context, tests []int) error {
	job := v.job
	job.Include = nil
	job.Build = nil
	job.Forbid = nil
	job.Tests = nil
	for _, i := range tests {
		job.Tests = append(job.Tests, v.job.Tests[i])
	}
	var findings []string
	for _, j := range junk {
		job.Submission = problems.Program{
			Name: j.name, Files: []problems.File{{Name: "junk", Data: []byte("#!/bin/sh\n" + j.script + "\n")}},
		}
		report, err := v.judge(ctx, job, nil)
		if ctx.Err() != nil {
			return ctx.Err()
		}
		if err != nil {
			findings = append(findings, fmt.Sprintf("on %s, %v", j.name, err))
		} else if at := slices.IndexFunc(report.Tests, v.earnsCredit); at >= 0 {
			findings = append(findings, fmt.Sprintf("%s: %s is accepted", report.Tests[at].Name, j.name))
		}
	}
	role := "interactor"
	if job.Interactor == nil {
		role = "checker"
	}
	v.add("junk", "the "+role+" rejects silence and junk", "the "+role+" does not reject all silence and junk", findings)
	return nil
}

func distinctTests(tests []judge.Test) (indexes []int) {
	seen := map[string]bool{}
	for i, test := range tests {
		if key := test.Key(); !seen[key] {
			seen[key] = true
			indexes = append(indexes, i)
		}
	}
	return indexes
}

func sampleEvenly(tests []int) (chosen []int) {
	count := min(len(tests), maxJunkTests)
	for i := range count {
		chosen = append(chosen, tests[i*len(tests)/count])
	}
	return chosen
}

// isUnitTest reports whether the test is a case of a suite, which has no input, answer or checker.
func isUnitTest(test judge.Test) bool { return test.Procedure.Suite != "" }
