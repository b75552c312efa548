package stress

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/onlinejudge/onlinejudge/internal/parallel"
	"github.com/onlinejudge/onlinejudge/judge"
	"github.com/onlinejudge/onlinejudge/problems"
)

// dissent returns why a failure cannot be blamed on its program, or "". It cannot if another accepted solution
// also goes wrong on the input, which then probably breaks a promise of the problem. On an input that nothing has
// validated, the program's own failure counts as such, if it is an accepted solution itself.
func (t *Tester) dissent(ctx context.Context, f *Failure) (string, error) {
	if f.Kind != Wrong || f.Example != "" {
		return "", nil
	}
	accepted := Accepted(t.problem)
	isAccepted := slices.ContainsFunc(accepted, func(p problems.Program) bool { return sameFiles(p, f.Program) })
	if isAccepted && t.guesses != nil && !t.guesses.areValidated && !t.TestsReference {
		return fmt.Sprintf(`%s gets %s, but is accepted, so the input may be illegal; "judge stress" with no FILE `+
			"shows such an input", f.Program.Name, f.Test.Verdict), nil
	}
	others := slices.DeleteFunc(accepted, func(p problems.Program) bool {
		isCandidate := slices.ContainsFunc(t.Candidates, func(c Candidate) bool { return sameFiles(c.Program, p) })
		return isCandidate || t.needsAnswers() && p.Name == t.reference.Name
	})
	reasons := make([]string, len(others))
	err := parallel.ForEach(ctx, t.engine.Jobs(), len(others), func(ctx context.Context, i int) error {
		verdict, err := t.secondOpinion(ctx, others[i], f.test)
		if verdict != "" {
			reasons[i] = fmt.Sprintf("the accepted solution %s gets %s too", others[i].Name, verdict)
		}
		return err
	})
	if i := slices.IndexFunc(reasons, func(reason string) bool { return reason != "" }); i >= 0 && err == nil {
		return reasons[i], nil
	}
	return "", err
}

// secondOpinion returns the verdict of an accepted solution that is wrong or crashes on the test, and otherwise
// "". One that does not work on this host has no opinion. The reference of an interactive problem has not been run
// on an inferred input before, so it must also keep within the limits, with as much time as any reference gets.
func (t *Tester) secondOpinion(
	ctx context.Context, program problems.Program, test judge.Test,
) (problems.Verdict, error) {
	limit := t.limit.atLeast()
	failing := []problems.Verdict{problems.WA, problems.RTE}
	if t.guesses != nil && t.reference != nil && program.Name == t.reference.Name {
		limit = t.briefTime()
		failing = append(failing, problems.TLE, problems.MLE, problems.OLE)
	}
	report, _, err := t.run(ctx, program, test, limit)
	if errors.Is(err, judge.ErrNoToolchain) || errors.Is(err, judge.ErrInvalid) {
		return "", nil
	}
	if err != nil || !slices.Contains(failing, report.Verdict) {
		return "", err
	}
	first, err := ReadExamples(ctx, t.engine, t.problem, t.problem.Tests[:min(len(t.problem.Tests), 1)])
	if err != nil || len(first) == 0 {
		return report.Verdict, err
	}
	alone := *t
	alone.Candidates = []Candidate{{Program: program}}
	if failure, err := alone.tryExample(ctx, first[0]); failure != nil || err != nil {
		return "", err
	}
	return report.Verdict, nil
}

func sameFiles(a, b problems.Program) bool {
	return slices.EqualFunc(a.Files, b.Files, func(x, y problems.File) bool { return bytes.Equal(x.Data, y.Data) })
}
