package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"github.com/urfave/cli/v2"

	"github.com/onlinejudge/onlinejudge/internal/cli/terminal"
	"github.com/onlinejudge/onlinejudge/internal/judging/interactive"
	"github.com/onlinejudge/onlinejudge/internal/judging/outcome"
	"github.com/onlinejudge/onlinejudge/internal/judging/upload"
	"github.com/onlinejudge/onlinejudge/internal/parallel"
	"github.com/onlinejudge/onlinejudge/judge"
	"github.com/onlinejudge/onlinejudge/problems"
)

func runCommand() *cli.Command {
	return &cli.Command{
		Name:      "run",
		Usage:     "judge submissions beside the reference",
		ArgsUsage: "PROBLEM [FILE...]",
		Description: `PROBLEM is an id from "judge list", or the path of a problem's folder or zip.
FILE is a source file, a folder or an archive of sources, or an executable.
With no FILE, the reference is judged alone. For an output-only problem, name the
outputs: NAME.out for each test, or a folder or an archive of those.`,
		Flags: slices.Concat(
			[]cli.Flag{
				problemsFlag(), jsonFlag(), languageFlag(), promptsFlag(),
				boolFlag("fail-fast", "stop each program at its first failed test"),
				&cli.StringFlag{
					Name: "input", Usage: "run on the input in `FILE` alone, or - for standard input, and show the output",
				},
				boolFlag("watch", "judge again each time a program is saved"),
			},
			limitFlags(), engineFlags()),
		Action: run,
	}
}

// runDocument is the JSON of "judge run".
type runDocument struct {
	Version   int                    `json:"version"`
	Results   []judge.Report         `json:"results"`
	Reference *judge.Report          `json:"reference,omitempty"`
	Dialogues []interactive.Dialogue `json:"dialogues,omitempty"`
}

// runRequest is what "judge run" is asked to judge.
type runRequest struct {
	problem *problems.Problem
	limits  problems.Limits
	// overridden says that the limits are not the problem's own.
	overridden bool
	failFast   bool
	files      []problems.Program
}

func run(c *cli.Context) error {
	if c.Bool("watch") {
		return runOnEachSave(c)
	}
	return runOnce(c)
}

func runOnce(c *cli.Context) error {
	r, err := readRunRequest(c)
	if err != nil {
		return err
	}
	if c.IsSet("input") {
		return r.runOnInput(c)
	}
	var results *terminal.Results
	err = withEngine(c, func(engine *judge.Engine) (err error) {
		results, err = r.judge(c.Context, engine)
		return err
	})
	if c.Err() != nil || isInvalid(err) {
		return err
	}
	if printErr := r.print(c.Bool("json"), results, err); printErr != nil || err != nil {
		return errors.Join(err, printErr)
	}
	r.warnIfReferenceFails(results)
	if slices.ContainsFunc(exitCodeReports(results), r.isFailure) {
		return errFailed
	}
	return nil
}

// isFailure reports whether the report fails the command. It is stricter than a package's own rule, which may
// accept any score.
func (r *runRequest) isFailure(report judge.Report) bool {
	return outcome.StrictVerdict(r.problem, report) != problems.AC
}

func readRunRequest(c *cli.Context) (*runRequest, error) {
	problem, err := loadProblem(c, c.Args().First())
	if err != nil {
		return nil, hintArgumentOrder(c.Args().First(), err)
	}
	if c.Bool("ignore-prompts") {
		if err := ignorePrompts(problem); err != nil {
			return nil, err
		}
	}
	r := &runRequest{problem: problem, failFast: c.Bool("fail-fast")}
	if r.limits, err = overrideLimits(c, problem.Limits); err != nil {
		return nil, err
	}
	r.overridden = r.limits != problem.Limits
	for _, path := range c.Args().Tail() {
		program, err := upload.Read(path)
		if err != nil {
			return nil, invalid(err)
		}
		program.Language = c.String("language")
		r.files = append(r.files, program)
	}
	if problem.OutputOnly {
		r.files = joinOutputs(r.files)
	}
	switch {
	case problem.OutputOnly && c.IsSet("input"):
		return nil, invalidf("%s is output-only, so its inputs are fixed; leave out --input", problem.ID)
	case len(r.files) == 0 && problem.Reference == nil:
		return nil, invalidf("%s has no reference to judge; name a FILE after it", problem.ID)
	case len(r.files) == 0 && c.IsSet("language"):
		return nil, invalidf("--language describes a FILE; name one after the problem")
	}
	return r, nil
}

// joinOutputs makes one submission of the arguments, if each is an output file, as in "judge run p 1.out 2.out".
func joinOutputs(named []problems.Program) []problems.Program {
	var joined problems.Program
	for _, program := range named {
		isFile := len(program.Files) == 1 && program.Files[0].Name == filepath.Base(program.Name)
		if !isFile || program.AsOutputs().Language != problems.Outputs {
			return named
		}
		joined.Files = append(joined.Files, problems.File{Name: program.Name, Data: program.Files[0].Data})
	}
	if len(named) < 2 {
		return named
	}
	joined.Name = fmt.Sprintf("%s and %d more", named[0].Name, len(named)-1)
	return []problems.Program{joined}
}

// hintArgumentOrder adds a hint to err if the user gave a submission in place of the problem.
func hintArgumentOrder(name string, err error) error {
	isYAML := slices.Contains([]string{".yaml", ".yml"}, filepath.Ext(name))
	if info, statErr := os.Stat(name); statErr == nil && !info.IsDir() && !isYAML {
		return fmt.Errorf("%w; the problem comes first, as in: judge run fire %s", err, name)
	}
	return err
}

// chooseFiles reduces each of the files to its program, and returns the notes on each choice.
func (r *runRequest) chooseFiles(engine *judge.Engine) ([][]string, error) {
	notes := make([][]string, len(r.files))
	for i, named := range r.files {
		program, chosen, err := upload.ChooseProgram(named, r.problem, engine.Languages())
		if err != nil {
			return nil, invalid(err)
		}
		notes[i] = chosen
		if _, err := engine.Identify(program); err != nil {
			return nil, err
		}
		r.files[i] = program
	}
	return notes, nil
}

// judge returns nil results when it fails before any program is judged.
func (r *runRequest) judge(ctx context.Context, engine *judge.Engine) (*terminal.Results, error) {
	notes, err := r.chooseFiles(engine)
	if err != nil {
		return nil, err
	}
	r.problem = withUsableReference(ctx, engine, r.problem)
	problem := *r.problem
	problem.Limits.Time = cmp.Or(problem.Limits.Time, r.limits.Time) // With --time, no limit needs deriving.
	job, err := prepare(ctx, engine, &problem)
	if err != nil {
		return nil, err
	}
	warnOnce(outcome.SkippedWarnings(job)...)
	r.limits.Time = cmp.Or(r.limits.Time, job.Limits.Time)
	job.Limits = r.limits
	r.problem.Languages = job.Languages // with the choice of --python, for the heading
	job.FailFast = r.failFast
	reports, errs := judgeAll(ctx, engine, job, r.programs())
	for i := range notes {
		reports[i].Notes = slices.Concat(notes[i], reports[i].Notes)
	}
	if n := len(r.files); n > 0 && n < len(errs) && errs[n] != nil && ctx.Err() == nil {
		warning := outcome.ReferenceWarning(r.problem.ID, reports[n], errs[n])
		if errors.Is(errs[n], judge.ErrNoToolchain) || errors.Is(errs[n], judge.ErrInvalid) {
			warning = "judged without the reference: " + warning
			reports = reports[:n]
			errs = errs[:n]
		}
		warn(warning)
	}
	results := r.results(reports)
	results.Problem = withCases(*r.problem, job)
	// The recorded runs come after all the judged ones, so that they cannot slow those.
	for i, report := range reports {
		job.Submission = r.programs()[i]
		results.Dialogues = append(results.Dialogues, interactive.RecordFailures(ctx, engine, job, report)...)
	}
	return results, joinDistinct(errs)
}

// withCases returns the problem for display, with the job's test for each case in the place of a suite.
func withCases(problem problems.Problem, job judge.Job) *problems.Problem {
	if len(job.Suites) > 0 {
		problem.Tests = nil
		for _, test := range job.Tests {
			problem.Tests = append(problem.Tests, problems.Test{
				Name: test.Name, Sample: test.Sample, Group: test.Group, Procedure: test.Procedure,
			})
		}
	}
	return &problem
}

// programs are the files and then the reference.
func (r *runRequest) programs() []problems.Program {
	if r.problem.Reference == nil {
		return r.files
	}
	return append(slices.Clone(r.files), *r.problem.Reference)
}

// results takes reports in the order of programs.
func (r *runRequest) results(reports []judge.Report) *terminal.Results {
	n := len(r.files)
	results := &terminal.Results{Problem: r.problem, Limits: r.limits, Submissions: reports[:n]}
	if n < len(reports) {
		results.Reference = &reports[n]
	}
	return results
}

// judgeErrorResults gives every program the verdict JE, for a failure before any was judged.
func (r *runRequest) judgeErrorResults(cause error) *terminal.Results {
	var reports []judge.Report
	for _, program := range r.programs() {
		reports = append(reports, judge.Report{
			Problem: r.problem.ID, Submission: program.Name, Language: program.Language,
			Verdict: problems.JE, Message: cause.Error(), Limits: r.limits, Tests: []judge.TestResult{},
		})
	}
	return r.results(reports)
}

func (r *runRequest) print(asJSON bool, results *terminal.Results, failure error) error {
	switch {
	case results == nil && asJSON:
		return r.print(asJSON, r.judgeErrorResults(failure), failure)
	case results == nil:
		return nil
	case asJSON:
		return printJSON(runDocument{jsonVersion, exitCodeReports(results), results.Reference, results.Dialogues})
	}
	return printText(style().Results(*results))
}

func (r *runRequest) warnIfReferenceFails(results *terminal.Results) {
	ref := results.Reference
	if ref == nil {
		return
	}
	fault := outcome.ReferenceFault(*ref, nil)
	if fault == "" {
		return
	}
	explanation := "the problem may be broken"
	if r.overridden {
		explanation = "the limits given may be too tight, or the problem broken"
	}
	warn(fmt.Sprintf("THE REFERENCE FAILS: %s %s, so %s", ref.Submission, fault, explanation))
}

// exitCodeReports returns the reports that decide the exit code: the submissions', or else the reference's.
func exitCodeReports(results *terminal.Results) []judge.Report {
	if len(results.Submissions) == 0 {
		return []judge.Report{*results.Reference}
	}
	return results.Submissions
}

// judgeAll judges the programs at once; the engine bounds how many really run.
func judgeAll(
	ctx context.Context, judger judge.Judger, job judge.Job, programs []problems.Program,
) ([]judge.Report, []error) {
	progress := terminal.NewProgress(os.Stderr)
	defer progress.Close()
	reports := make([]judge.Report, len(programs))
	errs := make([]error, len(programs))
	// The loop neither fails nor is cancelled, so that every program gets a report and an error of its own.
	n := len(programs)
	_ = parallel.ForEach(context.WithoutCancel(ctx), n, n, func(_ context.Context, i int) error {
		job := job
		job.Submission = programs[i]
		reports[i], errs[i] = judger.Judge(ctx, job, progress.Watch())
		return nil
	})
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
