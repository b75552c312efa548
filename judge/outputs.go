package judge

// This file judges a submission that is the tests' outputs, and not a program.

import (
	"bytes"
	"context"
	"io"
	"slices"

	"github.com/onlinejudge/onlinejudge/judge/internal/fault"
	"github.com/onlinejudge/onlinejudge/judge/internal/outputs"
	"github.com/onlinejudge/onlinejudge/judge/internal/runner"
	"github.com/onlinejudge/onlinejudge/judge/internal/tool"
	"github.com/onlinejudge/onlinejudge/judge/internal/workfiles"
	"github.com/onlinejudge/onlinejudge/problems"
	"github.com/onlinejudge/onlinejudge/sandbox"
)

// CheckOutputs returns an [ErrInvalid] unless the job can take the submission as its tests' outputs.
func (j Job) CheckOutputs(submission problems.Program) error {
	_, _, err := j.matchOutputs(submission)
	return err
}

// OutputNames lists the files that a whole submission to an output-only problem has, in the order of the tests.
func (j Job) OutputNames() (names []string) {
	if !j.OutputOnly {
		return nil
	}
	byTest := outputs.FileNames(j.outputTests())
	for _, test := range j.Tests {
		if name := byTest[test.Name]; name != "" && !slices.Contains(names, name) {
			names = append(names, name)
		}
	}
	return names
}

func (j Job) matchOutputs(submission problems.Program) (byTest map[string]problems.File, note string, err error) {
	if !j.OutputOnly {
		return nil, "", fault.Invalidf("problem %s takes a program, and not its outputs: send the source", j.Problem)
	}
	return outputs.Match(submission.Files, j.outputTests())
}

// needsNoOutput reports whether the test of an output-only problem passes with no file. Any sample does.
func (t Test) needsNoOutput() bool { return t.Sample || t.HasExample }

func (j Job) outputTests() []outputs.Test {
	tests := make([]outputs.Test, len(j.Tests))
	for i, test := range j.Tests {
		tests[i] = outputs.Test{Name: test.Name, Sample: test.needsNoOutput(), Key: test.Key()}
	}
	return tests
}

// judgeOutputs is [Engine.judge] for a submission in the language [problems.Outputs].
func (t *judging) judgeOutputs(ctx context.Context, job Job, onEvent func(Event), report *Report) (err error) {
	report.Language = problems.Outputs
	var note string
	if t.outputs, note, err = job.matchOutputs(job.Submission); err != nil {
		return err
	}
	t.outputNames = outputs.FileNames(job.outputTests())
	if note != "" {
		report.Notes = []string{note}
	}
	if err := t.buildTools(ctx); err != nil {
		return err
	}
	err = t.runAndScore(ctx, job, onEvent, report)
	if damage := t.checkBuilds(err != nil || report.Verdict != problems.AC); damage != nil {
		report.Tests = []TestResult{}
		return damage
	}
	return err
}

// checkSentOutput judges the file that was sent for the test, read as if it had been saved cleanly.
func (t *judging) checkSentOutput(ctx context.Context, test Test, limits sandbox.Limits) (tested testRun, err error) {
	file, sent := t.outputs[test.Name]
	switch {
	case !sent && test.needsNoOutput():
		tested.Result = tool.Result{Verdict: problems.AC, Message: "no output was sent, and a sample needs none"}
		return tested, nil
	case !sent:
		tested.checkResult = wrongAnswer("no output was sent: name its file " + t.outputNames[test.Name])
		return tested, nil
	}
	data, _ := io.ReadAll(t.checkerOf(test).Clean(bytes.NewReader(file.Data))) // Reading memory cannot fail.
	if int64(len(data)) > limits.Output {
		message := runner.Describe(sandbox.Outcome{Exceeded: sandbox.OutputLimit}, sandbox.Limits{Output: limits.Output})
		tested.Result = tool.Result{Verdict: problems.OLE, Message: message}
		return tested, nil
	}
	tested.checkResult, err = t.check(ctx, test, workfiles.FileOf(file.Name, data).Data)
	return tested, err
}
