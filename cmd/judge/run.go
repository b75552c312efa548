package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"sync"

	"github.com/urfave/cli/v2"

	"github.com/onlinejudge/onlinejudge/internal/cli/terminal"
	"github.com/onlinejudge/onlinejudge/internal/judging/outcome"
	"github.com/onlinejudge/onlinejudge/judge"
	"github.com/onlinejudge/onlinejudge/problems"
)

func runCommand() *cli.Command {
	return &cli.Command{
		Name:      "run",
		Usage:     "judge submissions beside the reference",
		ArgsUsage: "PROBLEM [FILE...]",
		Description: `PROBLEM is an id from "judge list", or the path of a problem's folder or zip.
FILE is a source file, a folder of sources or an executable.
With no FILE, the reference is judged alone.`,
		Flags: slices.Concat(
			[]cli.Flag{
				problemsFlag(), jsonFlag(), languageFlag(), promptsFlag(),
				toggle("fail-fast", "stop each program at its first failed test"),
			},
			limitFlags(), engineFlags()),
		Action: run,
	}
}

// runDocument is the JSON of "judge run".
type runDocument struct {
	Version   int            `json:"version"`
	Results   []judge.Report `json:"results"`
	Reference *judge.Report  `json:"reference,omitempty"`
}

// trial is what "judge run" is asked to judge.
type trial struct {
	problem *problems.Problem
	limits  problems.Limits
	// overridden says that the limits are not the problem's own.
	overridden bool
	failFast   bool
	files      []problems.Program
}

func run(c *cli.Context) error {
	t, err := readTrial(c)
	if err != nil {
		return err
	}
	var results *terminal.Results
	err = withEngine(c, func(engine *judge.Engine) (err error) {
		results, err = t.judge(c.Context, engine)
		return err
	})
	if c.Err() != nil || isInvalid(err) {
		return err
	}
	if printErr := t.print(c.Bool("json"), results, err); printErr != nil || err != nil {
		return errors.Join(err, printErr)
	}
	t.checkReference(results)
	if slices.ContainsFunc(decisive(results), t.fallsShort) {
		return errFailed
	}
	return nil
}

// fallsShort is stricter than a package's own rule, which may accept any score.
func (t *trial) fallsShort(r judge.Report) bool {
	return outcome.StrictVerdict(t.problem, r) != problems.AC
}

func readTrial(c *cli.Context) (*trial, error) {
	problem, err := loadProblem(c, c.Args().First())
	if err != nil {
		return nil, explainOrder(c.Args().First(), err)
	}
	if c.Bool("ignore-prompts") {
		if err := ignorePrompts(problem); err != nil {
			return nil, err
		}
	}
	t := &trial{problem: problem, failFast: c.Bool("fail-fast")}
	if t.limits, err = overrideLimits(c, problem.Limits); err != nil {
		return nil, err
	}
	t.overridden = t.limits != problem.Limits
	for _, path := range c.Args().Tail() {
		program, err := problems.ReadProgram(path)
		if err != nil {
			return nil, invalid(err)
		}
		program.Language = c.String("language")
		t.files = append(t.files, program)
	}
	switch {
	case len(t.files) == 0 && problem.Reference == nil:
		return nil, invalidf("%s has no reference to judge; name a FILE after it", problem.ID)
	case len(t.files) == 0 && c.IsSet("language"):
		return nil, invalidf("--language describes a FILE; name one after the problem")
	}
	return t, nil
}

// explainOrder adds the remedy for a submission that stands where the problem should.
func explainOrder(name string, err error) error {
	if info, statErr := os.Stat(name); statErr == nil && !info.IsDir() && !slices.Contains([]string{".yaml", ".yml"}, filepath.Ext(name)) {
		return fmt.Errorf("%w; the problem comes first, as in: judge run fire %s", err, name)
	}
	return err
}

// judge returns nil results when it fails before any program is judged.
func (t *trial) judge(ctx context.Context, engine *judge.Engine) (*terminal.Results, error) {
	for _, program := range t.files {
		if _, err := engine.Identify(program); err != nil {
			return nil, err
		}
	}
	problem := *t.problem
	problem.Limits.Time = cmp.Or(problem.Limits.Time, t.limits.Time) // --time spares deriving one
	job, err := prepare(ctx, engine, &problem)
	if err != nil {
		return nil, err
	}
	t.limits.Time = cmp.Or(t.limits.Time, job.Limits.Time)
	job.Limits, job.FailFast = t.limits, t.failFast
	reports, errs := judgeAll(ctx, engine, job, t.programs())
	if n := len(t.files); n > 0 && n < len(errs) && errs[n] != nil && ctx.Err() == nil {
		warning := outcome.ReferenceWarning(t.problem.ID, reports[n], errs[n])
		if errors.Is(errs[n], judge.ErrNoToolchain) || errors.Is(errs[n], judge.ErrInvalid) {
			warning = "judged without the reference: " + warning
			reports, errs = reports[:n], errs[:n]
		}
		warn(warning)
	}
	return t.results(reports), joinDistinct(errs)
}

// programs are the files and then the reference.
func (t *trial) programs() []problems.Program {
	if t.problem.Reference == nil {
		return t.files
	}
	return append(slices.Clone(t.files), *t.problem.Reference)
}

// results takes reports in the order of programs.
func (t *trial) results(reports []judge.Report) *terminal.Results {
	n := len(t.files)
	results := &terminal.Results{Problem: t.problem, Limits: t.limits, Submissions: reports[:n]}
	if n < len(reports) {
		results.Reference = &reports[n]
	}
	return results
}

// unjudged are the results of a judge that failed before it judged anything.
func (t *trial) unjudged(cause error) *terminal.Results {
	var reports []judge.Report
	for _, program := range t.programs() {
		reports = append(reports, judge.Report{
			Problem: t.problem.ID, Submission: program.Name, Language: program.Language,
			Verdict: problems.JE, Message: cause.Error(), Limits: t.limits, Tests: []judge.TestResult{},
		})
	}
	return t.results(reports)
}

func (t *trial) print(asJSON bool, results *terminal.Results, failure error) error {
	switch {
	case results == nil && asJSON:
		return t.print(asJSON, t.unjudged(failure), failure)
	case results == nil:
		return nil
	case asJSON:
		return printJSON(runDocument{jsonVersion, decisive(results), results.Reference})
	}
	return printText(style().Results(*results))
}

func (t *trial) checkReference(results *terminal.Results) {
	ref := results.Reference
	if ref == nil {
		return
	}
	fault := outcome.ReferenceFault(*ref, nil)
	if fault == "" {
		return
	}
	suspect := "the problem may be broken"
	if t.overridden {
		suspect = "the limits given may be too tight, or the problem broken"
	}
	warn(fmt.Sprintf("THE REFERENCE FAILS: %s %s, so %s", ref.Submission, fault, suspect))
}

// decisive returns the reports that settle the exit code.
func decisive(results *terminal.Results) []judge.Report {
	if len(results.Submissions) == 0 {
		return []judge.Report{*results.Reference}
	}
	return results.Submissions
}

// judgeAll judges the programs at once; the engine bounds how many really run.
func judgeAll(ctx context.Context, judger judge.Judger, job judge.Job, programs []problems.Program) ([]judge.Report, []error) {
	progress := terminal.NewProgress(os.Stderr)
	defer progress.Close()
	reports, errs := make([]judge.Report, len(programs)), make([]error, len(programs))
	var wg sync.WaitGroup
	for i, program := range programs {
		job, onEvent := job, progress.Watch()
		job.Submission = program
		wg.Go(func() { reports[i], errs[i] = judger.Judge(ctx, job, onEvent) })
	}
	wg.Wait()
	return reports, errs
}

// joinDistinct names a cause once, however many programs it stopped.
func joinDistinct(errs []error) error {
	seen := map[string]bool{}
	var distinct []error
	for _, err := range errs {
		if err != nil && !seen[err.Error()] {
			seen[err.Error()] = true
			distinct = append(distinct, err)
		}
	}
	return errors.Join(distinct...)
}
