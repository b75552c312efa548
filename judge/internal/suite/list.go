package suite

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/onlinejudge/onlinejudge/judge/internal/build"
	"github.com/onlinejudge/onlinejudge/judge/internal/fault"
	"github.com/onlinejudge/onlinejudge/judge/internal/runner"
	"github.com/onlinejudge/onlinejudge/problems"
)

// Case is one unit test. ID is how the harness knows it, and Name how people do.
type Case struct{ ID, Name string }

// Listing is what a suite holds.
type Listing struct {
	Cases []Case
	// The rest are as in [problems.Suite].
	Modules      []string
	RenameReport bool
	SourceName   string
	Skipped      int
}

// List finds the cases, from the reference if it has files and else from the test file. A fault in either is
// an error. The runner's limits should be generous, as they apply to the whole suite.
func (r *Runner) List(ctx context.Context, reference problems.Program) (Listing, error) {
	f, err := r.framework()
	if err != nil {
		return Listing{}, err
	}
	listing, err := f.list(ctx, reference)
	seen := map[string]bool{}
	listing.Cases = slices.DeleteFunc(listing.Cases, func(c Case) bool {
		defer func() { seen[c.ID] = true }()
		return seen[c.ID]
	})
	switch n := len(listing.Cases); {
	case err != nil:
	case n == 0:
		err = fault.Invalidf("%s has no case to run; check the names of its tests, and that not all are skipped", r.title())
	case n > maxCases:
		err = fault.Invalidf("%s has more than %d cases; split it, or join some", r.title(), maxCases)
	}
	return listing, err
}

// withReference builds the reference with the suite, and calls use with it.
func (r *Runner) withReference(ctx context.Context, reference problems.Program, use func(*build.Built) error) error {
	built, log, err := r.build(ctx, reference)
	if err != nil {
		return err
	}
	if built == nil {
		return fault.Invalidf("%s does not compile with the reference %s; mend one of them:\n%s", r.title(),
			reference.Name, strings.TrimSpace(log))
	}
	defer built.Release()
	return use(built)
}

// startListing runs a harness that takes no steps.
func (r *Runner) startListing(ctx context.Context, built *build.Built, args ...string) (run harnessRun, err error) {
	err = r.Builder.Runner.WithSlot(ctx, func() error {
		run, err = r.start(ctx, built, r.Limits, 0, args...)
		return err
	})
	return run, err
}

// listed returns the cases that a run has listed, or an error that ends with the remedy unless it got to its end.
func (r *Runner) listed(run harnessRun, remedy string) (cases []Case, err error) {
	cause := strings.TrimSpace("it " + runner.Describe(run.Outcome, r.Limits) + "\n" + run.rest)
	for _, e := range run.events {
		switch e.kind {
		case caseEvent:
			cases = append(cases, Case{e.id, e.text})
		case abortEvent, syntaxEvent, memoryEvent:
			cause = e.text
		case doneEvent:
			return cases, nil
		}
	}
	if len(cases) > maxCases {
		cause = fmt.Sprintf("there are more than %d", maxCases)
	}
	return nil, fault.Invalidf("the cases of %s cannot be listed: %s; %s", r.title(), cause, remedy)
}

// checkAlone compiles the test file with an empty submission. It returns an error for the compiler's complaints
// that no submission could answer, which findOwn picks from its log.
func (r *Runner) checkAlone(ctx context.Context, empty problems.Program, findOwn func(log string) []string) error {
	built, log, err := r.build(ctx, empty)
	if built != nil {
		built.Release()
	}
	if own := findOwn(log); err == nil && len(own) > 0 {
		return fault.Invalidf("%s does not compile, whatever the submission; mend it:\n%s", r.title(), strings.Join(own, "\n"))
	}
	return err
}

// emptyProgram is a submission that defines nothing, with what the problem gives to the reference.
func emptyProgram(reference problems.Program, language, name, source string) problems.Program {
	reference.Name, reference.Language, reference.Entry = name, language, ""
	reference.Files = []problems.File{{Name: name, Data: []byte(source)}}
	return reference
}
