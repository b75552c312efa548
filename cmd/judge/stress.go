package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"
	"time"

	"github.com/urfave/cli/v2"

	"github.com/onlinejudge/onlinejudge/internal/authoring/scaffold"
	"github.com/onlinejudge/onlinejudge/internal/authoring/stress"
	"github.com/onlinejudge/onlinejudge/internal/cli/terminal"
	"github.com/onlinejudge/onlinejudge/internal/judging/interactive"
	"github.com/onlinejudge/onlinejudge/internal/judging/upload"
	"github.com/onlinejudge/onlinejudge/judge"
	"github.com/onlinejudge/onlinejudge/problems"
)

const (
	defaultStressTime = time.Minute
	defaultShrinkTime = 30 * time.Second
)

func stressCommand() *cli.Command {
	return &cli.Command{
		Name:      "stress",
		Usage:     "find an input on which a program is wrong, and shrink it",
		ArgsUsage: "PROBLEM [FILE]",
		Description: `FILE is run against the reference. With no FILE, the reference is run against
the brute force and the other accepted solutions. Inputs come from --generator,
from the problem's format, or else from its tests. Three loose files need no problem:

   judge stress fast.cpp --reference slow.py --generator gen.py`,
		Flags: slices.Concat(
			[]cli.Flag{
				problemsFlag(),
				jsonFlag(),
				languageFlag(),
				&cli.StringFlag{
					Name:  "duration",
					Usage: "search for this `TIME` (default: 1m, or no limit with --runs)",
				},
				&cli.StringFlag{Name: "runs", Usage: "try at most `N` cases"},
				&cli.StringFlag{Name: "shrink-time", Usage: "shrink for at most this `TIME` (default: 30s)"},
			},
			searchFlags(), limitFlags(), engineFlags()),
		Action: stressTest,
	}
}

// stressRequest is what "judge stress" is asked to do.
type stressRequest struct {
	stress.Search
	problem *problems.Problem
	file    *problems.Program
	saver   *scaffold.TestSaver
}

func stressTest(c *cli.Context) error {
	r, err := readStressRequest(c)
	if err != nil {
		return err
	}
	var result stress.Result
	err = withEngine(c, func(engine *judge.Engine) (err error) {
		err = r.prepare(c, engine)
		if err == nil {
			result, err = r.run(c.Context)
		}
		return err
	})
	if err != nil && result.Failure == nil && (c.Err() == nil || result.Runs == 0) {
		return err
	}
	var saved string
	if f := result.Failure; r.saver != nil && r.isDisagreement(f) {
		warn("nothing was saved, as the right answer is not known; to trust the reference, name " + f.Program.Name +
			" as FILE")
	} else if r.saver != nil && f != nil && f.Example != "" {
		warn("nothing was saved, as the input is the test " + f.Example)
	} else if r.saver != nil && f != nil && f.Kind == stress.Wrong {
		var saveErr error
		saved, saveErr = r.saver.Add("stress", f.Input, f.Answer)
		err = errors.Join(err, saveErr)
	}
	if err := errors.Join(err, r.print(c, result, saved)); err != nil {
		return err
	}
	switch {
	case r.found(result):
		return errFailed
	case result.Failure != nil && result.Failure.Kind == stress.InvalidInput:
		return invalidf("the generator made an invalid input; correct it, or its --args")
	case result.Failure != nil:
		return invalidf("the reference cannot be relied on, so nothing is known of %s; mend the reference first",
			r.file.Name)
	}
	return nil
}

// isDisagreement reports whether two of the problem's own programs differ, so that either may be wrong.
func (r *stressRequest) isDisagreement(f *stress.Failure) bool {
	return r.file == nil && r.problem.Interactor == nil && f != nil && f.Kind == stress.Wrong &&
		f.Test.Verdict == problems.WA
}

// found reports whether a program under test is at fault. With no FILE, the reference is under test too.
func (r *stressRequest) found(result stress.Result) bool {
	f := result.Failure
	switch {
	case f == nil || f.Kind == stress.InvalidInput:
		return false
	case r.file == nil || f.Kind == stress.Wrong:
		return true
	}
	return f.Kind == stress.Flaky && f.Program.Name == r.file.Name
}

func readStressRequest(c *cli.Context) (r *stressRequest, err error) {
	r = &stressRequest{}
	name := c.Args().First()
	file := c.Args().Get(1)
	if isProgramPath(c, name) {
		if file == "" {
			file = name
		}
		name = ""
	}
	if r.problem, err = loadSearchProblem(c, name); err != nil {
		return nil, err
	}
	if file != "" {
		program, err := upload.Read(file)
		if err != nil {
			return nil, invalid(err)
		}
		program.Language = c.String("language")
		r.file = &program
	}
	if r.saver, err = testSaverFrom(c, r.problem); err != nil {
		return nil, err
	}
	if r.Seed, err = seedFrom(c); err != nil {
		return nil, err
	}
	if r.Runs, err = runsFrom(c, 0); err != nil {
		return nil, err
	}
	searchTime := defaultStressTime
	if r.Runs > 0 {
		searchTime = 0
	}
	if r.Duration, err = durationFrom(c, "duration", searchTime); err != nil {
		return nil, err
	}
	r.ShrinkTime, err = durationFrom(c, "shrink-time", defaultShrinkTime)
	return r, err
}

// isProgramPath reports whether the first argument is a program or a folder of sources, rather than a problem.
func isProgramPath(c *cli.Context, name string) bool {
	info, err := os.Stat(name)
	if err != nil || !c.IsSet("reference") {
		return false
	}
	if !info.IsDir() {
		hasExtension := func(ext string) bool { return strings.HasSuffix(strings.ToLower(name), ext) }
		return !slices.ContainsFunc([]string{".zip", ".yaml", ".yml"}, hasExtension)
	}
	if c.NArg() > 1 && !c.IsSet("generator") && !c.IsSet("format") {
		return false // Only its tests can give the inputs, so the reason why it does not load matters.
	}
	_, err = findProblem(c.String("problems"), name)
	hasFile := func(file string) bool { return exists(name + "/" + file) }
	return err != nil && !slices.ContainsFunc([]string{catalogueName, "problem.yaml", "problem.xml"}, hasFile)
}

func (r *stressRequest) prepare(c *cli.Context, engine *judge.Engine) (err error) {
	r.problem = searchProblem(c, engine, r.problem)
	rules, err := newRules(c, engine, r.problem)
	if err != nil {
		return err
	}
	audience := stress.ForReading
	if c.Bool("save") {
		audience = stress.ForSaving
	}
	if stress.UsesCalls(r.problem) {
		r.Tester, r.Source, err = newTesterAndCalls(c, engine, r.problem, rules)
	} else {
		r.Tester, r.Source, err = newTesterAndSource(c, engine, r.problem, rules, audience)
	}
	if err != nil {
		return err
	}
	r.Workers = engine.Jobs()
	r.Tester.OnDerivingLimit(func() {
		warn(r.problem.ID + " states no time limit, so its solutions are timed on all tests, which can take minutes " +
			"the first time; --time skips that")
	})
	r.Tester.TestsReference = r.file == nil
	if r.file != nil {
		if tests, ok := r.Source.(*stress.TestSource); ok {
			r.Examples = tests.Examples
		}
		program, notes, err := upload.ChooseProgram(*r.file, r.problem, engine.Languages())
		if err != nil {
			return invalid(err)
		}
		for _, note := range notes {
			warn(program.Name + ": " + note)
		}
		r.Tester.Candidates = []stress.Candidate{{Program: program}}
		return nil
	}
	for _, candidate := range stress.CandidatesOf(r.problem) {
		_, identifyErr := engine.Identify(candidate.Program)
		if err := r.Tester.CheckCompiles(c.Context, candidate.Program); err == nil {
			r.Tester.Candidates = append(r.Tester.Candidates, candidate)
		} else if identifyErr != nil || errors.Is(err, judge.ErrNoToolchain) {
			warn("skipped " + candidate.Program.Name + ": " + err.Error())
		} else {
			return err
		}
	}
	if len(r.Tester.Candidates) == 0 {
		return invalidf("%s has no brute force or other accepted solution to set against the reference; name a FILE",
			r.problem.ID)
	}
	return nil
}

func (r *stressRequest) run(ctx context.Context) (stress.Result, error) {
	progress := terminal.NewProgress(os.Stderr)
	start := time.Now()
	defer progress.Close()
	progress.SetStatus(0, "compiling")
	var shown time.Time
	r.OnProgress = func(p stress.Progress) {
		switch {
		case p.Smallest >= 0:
			progress.SetStatus(1, fmt.Sprintf("shrinking case %d: %d bytes", p.Runs, p.Smallest))
		case time.Since(shown) > 50*time.Millisecond:
			shown = time.Now()
			ofRuns := fraction(float64(p.Runs), float64(r.Runs))
			ofTime := fraction(time.Since(start).Seconds(), r.Duration.Seconds())
			progress.SetStatus(max(ofRuns, ofTime), fmt.Sprintf("%d cases", p.Runs))
		}
	}
	result, err := r.Run(ctx)
	if err == nil {
		r.Tester.RecordDialogue(ctx, result.Failure)
	}
	if err == nil && r.Tester.IsOnlyRounding(ctx, result.Failure) {
		result.Failure.Test.Message += "\nThe numbers are nearly equal. If the statement allows an error, " +
			"search again with --tolerance 1e-6."
	}
	if err == nil && !r.Tester.JudgesNewInputs() {
		warn("the test was not shrunk, as " + interactive.ErrUnknownAnswer.Error())
	}
	return result, err
}

func fraction(part, whole float64) float64 {
	if whole == 0 {
		return 0
	}
	return part / whole
}
