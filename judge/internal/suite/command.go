package suite

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"time"

	junitxml "github.com/joshdk/go-junit"

	"github.com/onlinejudge/onlinejudge/internal/text/lazyregexp"
	"github.com/onlinejudge/onlinejudge/judge/internal/build"
	"github.com/onlinejudge/onlinejudge/judge/internal/fault"
	"github.com/onlinejudge/onlinejudge/judge/internal/language"
	"github.com/onlinejudge/onlinejudge/judge/internal/runner"
	"github.com/onlinejudge/onlinejudge/judge/internal/spool"
	"github.com/onlinejudge/onlinejudge/problems"
	"github.com/onlinejudge/onlinejudge/sandbox"
)

const (
	// caseWord in a command stands for a case's name, and has the command run once for each.
	caseWord = "{case}"
	// A command may compile too, so it gets this much more than its cases.
	commandTime   = 10 * time.Second
	commandMemory = 512 << 20
	maxReport     = 16 << 20
)

// missingProgram matches how make, a shell or "python -m" reports a program that it cannot find.
var missingProgram = lazyregexp.New(`(?m)^\S*(?:make|sh): (?:(?:line )?\d+: )?[\w+-]+: ` +
	`(?:(?:[cC]ommand )?not found|No such file or directory\n.*Error 127)|^\S*python[\d.]*: No module named \w+`)

// command runs the problem's own command in a copy of the submission, and reads the JUnit XML that it writes.
type command struct{ *Runner }

// commandRun is one finished run of the command.
type commandRun struct {
	sandbox.Outcome
	log string
	// tests are those of its report. If there is none to read, failure says why.
	tests   []junitxml.Test
	failure string
}

func (command) language() string { return "" }

func (c command) compile(ctx context.Context, _ *language.Language, program problems.Program) (*build.Built, error) {
	program.Files = slices.DeleteFunc(slices.Clone(program.Files), func(file problems.File) bool {
		return len(program.Files) > 1 && (file.Name == c.Suite.Report || language.IsFrameworkSetting(file))
	})
	if name := c.Suite.SourceName; name != "" && len(program.Files) == 1 && path.Ext(program.Files[0].Name) == path.Ext(name) {
		program.Files[0].Name = name
	}
	own := problems.Build{Command: []string{"true"}, Run: c.Suite.Command}
	if program.Build != nil {
		own.Command = program.Build.Command
	}
	program.Build = &own
	return c.Builder.Build(ctx, program)
}

func (c command) isPerCase() bool {
	return slices.ContainsFunc(c.Suite.Command, func(word string) bool { return strings.Contains(word, caseWord) })
}

// execute runs the command, for the named case if it takes one. The caller must hold a slot.
func (c command) execute(ctx context.Context, built *build.Built, limits sandbox.Limits, name string) (run commandRun, err error) {
	var args []string
	for _, word := range c.Suite.Command[1:] {
		args = append(args, strings.ReplaceAll(word, caseWord, name))
	}
	limits.CPU += commandTime
	limits.Wall += 2 * commandTime
	limits.Memory += commandMemory
	limits.Output = math.MaxInt64
	err = runner.Retry(ctx, func() (err error) {
		spec := built.Spec(limits)
		spec.Args = append(spec.Args[:1], args...)
		if spec.CopyOut, err = os.MkdirTemp(c.Builder.Cache.WorkDir(), "report-"); err != nil {
			return err
		}
		defer os.RemoveAll(spec.CopyOut)
		log := &spool.Ends{Size: outputKept}
		spec.Stdout, spec.Stderr = log, log
		run.Outcome, err = c.Builder.Runner.Pool.Run(ctx, spec)
		run.log = log.String()
		run.tests, run.failure = readReport(filepath.Join(spec.CopyOut, c.Suite.Report))
		return err
	})
	if !run.OK() && !slices.ContainsFunc(run.tests, hasFailed) {
		run.tests, run.failure = nil, "the test command "+runner.Describe(run.Outcome, limits)
	}
	if missing := missingProgram.FindString(run.log); err == nil && run.tests == nil && missing != "" {
		err = fault.NoToolchainf("%s needs a program that is not among the system's (%s); install it, "+
			"on Debian or Ubuntu with sudo apt install", c.title(), missing)
	}
	if err == nil && run.tests == nil && c.Builder.Runner.Pool.Host().Level == sandbox.Landlock &&
		strings.Contains(run.log, ": Permission denied") {
		err = fmt.Errorf("at the isolation level landlock, %s cannot write to /tmp or run a program that it has made; "+
			`build it with the problem's "build", or see "judge doctor" for a stronger level`+"\n%s", c.title(), run.log)
	}
	return run, err
}

func hasFailed(test junitxml.Test) bool {
	return test.Status == junitxml.StatusFailed || test.Status == junitxml.StatusError
}

// readReport returns the cases of a report, or else why there are none.
func readReport(file string) (tests []junitxml.Test, failure string) {
	switch info, err := os.Stat(file); {
	case err != nil:
		return nil, "the test command ended without writing its report"
	case info.Size() > maxReport:
		return nil, "the test command's report is larger than 16 MiB"
	}
	suites, err := junitxml.IngestFile(file)
	if err != nil {
		return nil, fmt.Sprintf("the test command's report is not JUnit XML: %.200v", err)
	}
	for ; len(suites) > 0; suites = append(suites[1:], suites[0].Suites...) {
		tests = append(tests, suites[0].Tests...)
	}
	return tests, ""
}

func fullName(test junitxml.Test) string {
	return strings.TrimPrefix(test.Classname+"."+test.Name, ".")
}

func (c command) run(ctx context.Context, built *build.Built, cases []string, limits sandbox.Limits) (batch, error) {
	if c.isPerCase() {
		cases = cases[:1]
	}
	limits.CPU *= time.Duration(len(cases))
	limits.Wall *= time.Duration(len(cases))
	run, err := c.execute(ctx, built, limits, cases[0])
	byName := map[string][]junitxml.Test{}
	for _, test := range run.tests {
		byName[test.Name] = append(byName[test.Name], test)
		byName[fullName(test)] = append(byName[fullName(test)], test)
	}
	b := batch{finished: map[string]Result{}}
	for _, id := range cases {
		b.finished[id] = run.resultOf(byName[id])
	}
	return b, err
}

// resultOf returns the result of a case from the report's entries with its name. All must have passed.
func (run commandRun) resultOf(entries []junitxml.Test) Result {
	result := Result{Verdict: problems.AC, Outcome: sandbox.Outcome{Memory: run.Memory}}
	switch {
	case run.failure != "":
		result.Verdict = cmp.Or(runner.LimitVerdicts[run.Exceeded], problems.RTE)
		result.Message, result.Stderr = run.failure, run.log
	case len(entries) == 0:
		result.Verdict, result.Message = problems.WA, unreportedMessage
		result.Stderr = run.log
	}
	for _, test := range entries {
		result.Outcome.Wall = max(test.Duration, 0)
		message := test.Message
		if detail, ok := test.Error.(junitxml.Error); ok && message == "" { //nolint:errorlint // It is never wrapped.
			message, _, _ = strings.Cut(strings.TrimSpace(detail.Body), "\n")
		}
		message = fmt.Sprintf("%.2000s", cmp.Or(message, "the case failed without a message"))
		switch test.Status {
		case junitxml.StatusFailed:
			result.Verdict, result.Message = problems.WA, message
		case junitxml.StatusError:
			result.Verdict, result.Message = problems.RTE, message
		case junitxml.StatusSkipped:
			result.Verdict, result.Message = problems.WA, skippedMessage
		}
	}
	return result
}

func (c command) list(ctx context.Context, reference problems.Program) (listing Listing, err error) {
	for _, name := range c.Suite.Cases {
		listing.Cases = append(listing.Cases, Case{name, name})
	}
	if len(listing.Cases) == 0 && c.isPerCase() {
		return listing, fault.Invalidf(`%s is run for each case; list their names under "cases"`, c.title())
	}
	if len(reference.Files) == 0 {
		return listing, nil
	}
	if len(reference.Files) == 1 {
		listing.SourceName = reference.Files[0].Name
	}
	listing.RenameReport = true
	run, err := c.tryReference(ctx, reference, true)
	if err != nil || run.failure != "" || slices.ContainsFunc(run.tests, hasFailed) {
		listing.RenameReport = false
		run, err = c.tryReference(ctx, reference, false)
	}
	if err == nil && run.failure != "" {
		err = fault.Invalidf(`with the reference, %s; mend %s, or the "report"`+"\n%s", run.failure, c.title(), run.log)
	}
	for _, test := range run.tests {
		switch {
		case len(c.Suite.Cases) > 0:
		case test.Status == junitxml.StatusSkipped:
			listing.Skipped++
		default:
			listing.Cases = append(listing.Cases, Case{fullName(test), fullName(test)})
		}
	}
	return listing, err
}

// tryReference runs the command on the reference, for the first case if it takes one.
func (c command) tryReference(ctx context.Context, reference problems.Program, renameReport bool) (run commandRun, err error) {
	trial := *c.Runner
	trial.Suite.RenameReport = renameReport
	c.Runner, reference = trial.withSecretReport(reference)
	err = c.withReference(ctx, reference, func(built *build.Built) error {
		return c.Builder.Runner.WithSlot(ctx, func() (err error) {
			run, err = c.execute(ctx, built, c.Limits, cmp.Or(c.Suite.Cases...))
			return err
		})
	})
	return run, err
}
