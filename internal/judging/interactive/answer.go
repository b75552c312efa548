package interactive

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"io"
	"slices"

	"github.com/onlinejudge/onlinejudge/judge"
	"github.com/onlinejudge/onlinejudge/problems"
)

// maxProbes is how many of the smallest tests' answers a rule that runs the reference must reproduce.
const maxProbes = 4

// ErrUnknownAnswer says that an input cannot be judged, since the interactor may depend on its answer file.
var ErrUnknownAnswer = errors.New("the interactor's answer file for a new input cannot be known: " +
	"the tests' answers are not all the same, nor copies of their inputs, nor what the reference makes, " +
	"and no reference passes without them; if the interactor does not read them, make them empty")

// ReferenceError says that the reference made no answer file for an input.
type ReferenceError struct{ Result judge.TestResult }

func (e *ReferenceError) Error() string {
	return "the reference gets " + string(e.Result.Verdict) + ": " + e.Result.Message
}

// Answers gives an input the answer file that it would have as a test of an interactive problem.
//
// The ICPC format leaves that file's content to the setter, and in Polygon it is what the interactor writes while it
// talks with the reference. So the rule is found from the problem's tests.
type Answers struct {
	engine *judge.Engine
	// job has the problem's tests, and the reference as its submission.
	job judge.Job
	// rule is nil if none fits the tests.
	rule rule
}

// A rule makes the answer of a test from the rest of it.
type rule func(context.Context, judge.Test) ([]byte, error)

// NewAnswers takes a job with all the problem's tests. The reference may be nil.
func NewAnswers(
	ctx context.Context, engine *judge.Engine, job judge.Job, reference *problems.Program,
) (_ *Answers, err error) {
	a := &Answers{engine: engine, job: job}
	all := func(holds func(judge.Test) bool) bool {
		return !slices.ContainsFunc(job.Tests, func(test judge.Test) bool { return !holds(test) })
	}
	// A sample's answer is often a dialogue for the statement, which the interactor does not read.
	if isSample := func(test judge.Test) bool { return test.Sample || test.HasExample }; !all(isSample) {
		job.Tests = slices.DeleteFunc(slices.Clone(job.Tests), isSample)
	}
	switch {
	case all(func(test judge.Test) bool {
		return len(bytes.TrimSpace(test.Answer.Data)) == 0 && isInline(test.Answer)
	}):
		a.rule = func(context.Context, judge.Test) ([]byte, error) { return []byte{}, nil }
		return a, nil
	case all(func(test judge.Test) bool { return test.Answer.Hash == test.Input.Hash }):
		a.rule = func(_ context.Context, test judge.Test) ([]byte, error) { return a.read(test.Input) }
		return a, nil
	case reference != nil:
		a.job.Submission = *reference
		if a.rule, err = a.ruleOfReference(ctx, job.Tests); a.rule != nil || err != nil {
			return a, err
		}
	}
	first := job.Tests[0]
	if all(func(test judge.Test) bool { return test.Answer.Hash == first.Answer.Hash }) &&
		!all(func(test judge.Test) bool { return test.Input.Hash == first.Input.Hash }) {
		a.rule = func(context.Context, judge.Test) ([]byte, error) { return a.read(first.Answer) }
	}
	if a.rule == nil && reference != nil && a.passesWithEmptyAnswers(ctx, job.Tests) {
		a.rule = a.emptyIfReferencePasses
	}
	return a, ctx.Err()
}

// passesWithEmptyAnswers reports whether the interactor can do without the answers of the smallest tests.
func (a *Answers) passesWithEmptyAnswers(ctx context.Context, tests []judge.Test) bool {
	return !slices.ContainsFunc(smallest(tests), func(test judge.Test) bool {
		_, err := a.emptyIfReferencePasses(ctx, test)
		return err != nil
	})
}

func (a *Answers) emptyIfReferencePasses(ctx context.Context, test judge.Test) ([]byte, error) {
	test.Answer = judge.NewBlob(nil)
	_, err := a.runReference(ctx, relaxed(JobOn(a.job, test)))
	return []byte{}, err
}

func smallest(tests []judge.Test) []judge.Test {
	sorted := slices.SortedStableFunc(slices.Values(tests), func(x, y judge.Test) int {
		return cmp.Compare(x.Input.Size, y.Input.Size)
	})
	return sorted[:min(len(sorted), maxProbes)]
}

func isInline(blob judge.Blob) bool { return int64(len(blob.Data)) == blob.Size }

// CoversNewInputs reports whether [Answers.For] knows the answers of inputs other than the tests'.
func (a *Answers) CoversNewInputs() bool { return a.rule != nil }

// For returns the answer file of a test that lacks one. The error may be [ErrUnknownAnswer] or a [ReferenceError].
func (a *Answers) For(ctx context.Context, test judge.Test) ([]byte, error) {
	// The search runs backwards, so that a secret test comes before a sample with the same input.
	for _, known := range slices.Backward(a.job.Tests) {
		if known.Input.Hash == test.Input.Hash {
			return a.read(known.Answer)
		}
	}
	if a.rule == nil {
		return nil, ErrUnknownAnswer
	}
	return a.rule(ctx, test)
}

// ruleOfReference returns a rule that runs the reference and reproduces the smallest tests' answers, or nil.
func (a *Answers) ruleOfReference(ctx context.Context, tests []judge.Test) (rule, error) {
	rules := []rule{a.plainOutput}
	if a.job.Interactor.Protocol == problems.Testlib {
		rules = []rule{a.interactorOutput, a.plainOutput}
	}
	for _, candidate := range rules {
		if fits, err := a.reproduces(ctx, candidate, smallest(tests)); fits || err != nil {
			return candidate, err
		}
	}
	return nil, nil
}

func (a *Answers) reproduces(ctx context.Context, candidate rule, tests []judge.Test) (bool, error) {
	for _, test := range tests {
		want, err := a.read(test.Answer)
		if err != nil {
			return false, err
		}
		got, err := candidate(ctx, test)
		if _, failed := errors.AsType[*ReferenceError](err); failed {
			return false, nil
		}
		if err != nil || !slices.EqualFunc(bytes.Fields(got), bytes.Fields(want), bytes.Equal) {
			return false, err
		}
	}
	return true, nil
}

// interactorOutput is what a testlib interactor writes for the checker while it talks with the reference.
func (a *Answers) interactorOutput(ctx context.Context, test judge.Test) ([]byte, error) {
	test.Answer = judge.NewBlob(nil)
	test.Procedure.Checker = nil
	job := JobOn(a.job, test)
	job.Checker = problems.Checker{Kind: problems.Tokens} // A checker program would need the answer.
	return a.runReference(ctx, relaxed(job))
}

// plainOutput is what the reference prints when it reads the input itself.
func (a *Answers) plainOutput(ctx context.Context, test judge.Test) ([]byte, error) {
	test.Answer = judge.NewBlob(nil)
	test.Procedure = problems.Procedure{Args: test.Procedure.Args, Files: test.Procedure.Files, IgnoreOutput: true}
	job := JobOn(a.job, test)
	job.Interactor = nil
	job.Checker = problems.Checker{Kind: problems.Tokens}
	return a.runReference(ctx, job)
}

// runReference takes any failure for a [ReferenceError]: an interactor may well fail on an empty answer file.
func (a *Answers) runReference(ctx context.Context, job judge.Job) ([]byte, error) {
	run, _ := a.engine.Inspect(ctx, job) // The report describes the error.
	switch {
	case ctx.Err() != nil:
		return nil, ctx.Err()
	case run.Report.Verdict == problems.AC:
		return io.ReadAll(job.Checker.Clean(bytes.NewReader(run.Output)))
	case len(run.Report.Tests) > 0:
		return nil, &ReferenceError{run.Report.Tests[0]}
	}
	return nil, &ReferenceError{judge.TestResult{Verdict: run.Report.Verdict, Message: run.Report.Message}}
}

func (a *Answers) read(blob judge.Blob) ([]byte, error) {
	data, err := a.engine.Open(blob)
	if err != nil {
		return nil, err
	}
	return io.ReadAll(data)
}
