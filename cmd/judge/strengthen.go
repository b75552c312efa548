package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/urfave/cli/v2"

	"github.com/onlinejudge/onlinejudge/internal/authoring/scaffold"
	"github.com/onlinejudge/onlinejudge/internal/authoring/strengthen"
	"github.com/onlinejudge/onlinejudge/internal/authoring/stress"
	"github.com/onlinejudge/onlinejudge/internal/cli/terminal"
	"github.com/onlinejudge/onlinejudge/internal/judging/validate"
	"github.com/onlinejudge/onlinejudge/judge"
)

const defaultStrengthenTime = time.Minute

func strengthenCommand() *cli.Command {
	return &cli.Command{
		Name:      "strengthen",
		Usage:     "find bugs that the tests miss, and the tests that catch them",
		ArgsUsage: "PROBLEM",
		Description: `One small bug at a time is planted in the reference and the other accepted
solutions. For each that passes the tests, an input that exposes it is searched
for, with the problem's format or --generator. --save adds the fewest such
inputs to the tests. With --against, real submissions take the bugs' place.`,
		Flags: slices.Concat(
			[]cli.Flag{
				problemsFlag(),
				jsonFlag(),
				&cli.StringFlag{
					Name:  "against",
					Usage: "try the submissions at `PATH`, a folder or a class's download, in place of mutants",
				},
				&cli.StringFlag{Name: "duration", Usage: "stop after this `TIME` (default: 1m)"},
				&cli.StringFlag{
					Name: "runs",
					Usage: fmt.Sprintf("try each survivor on up to `N` generated inputs (default: %d)",
						strengthen.DefaultRuns),
				},
			},
			searchFlags(), limitFlags(), engineFlags(), []cli.Flag{allowNoIsolationFlag()}),
		Action: strengthenTests,
	}
}

// strengthenDocument is the JSON of "judge strengthen".
type strengthenDocument struct {
	Version int     `json:"version"`
	Problem string  `json:"problem"`
	Seed    uint64  `json:"seed"`
	Seconds float64 `json:"seconds"`
	Command string  `json:"command"`
	strengthen.Result
}

func strengthenTests(c *cli.Context) error {
	study, err := readStudy(c)
	if err != nil {
		return err
	}
	saver, err := testSaverFrom(c, study.Problem)
	if err != nil {
		return err
	}
	var result strengthen.Result
	err = withEngine(c, func(engine *judge.Engine) (err error) {
		err = prepareStudy(c, engine, &study)
		if err == nil {
			result, err = runStudy(c, study)
		}
		return err
	})
	if errors.Is(err, strengthen.ErrCannotStrengthen) {
		err = invalid(err)
	}
	if err != nil && len(result.Tests) == 0 && (c.Err() == nil || result.Mutants == 0) {
		return err
	}
	err = errors.Join(err, saveNewTests(saver, result.Tests))
	err = errors.Join(err, printStudy(c, study, result))
	switch {
	case err != nil:
		return err
	case result.Undecided > 0:
		return fmt.Errorf("the judge failed on %d of the programs, which are not counted; "+
			"a checker must give a verdict on any output",
			result.Undecided)
	case len(result.Tests) > 0 && saver == nil:
		return errFailed
	}
	return nil
}

func readStudy(c *cli.Context) (study strengthen.Study, err error) {
	if study.Problem, err = loadSearchProblem(c, c.Args().First()); err != nil {
		return study, err
	}
	if stress.UsesCalls(study.Problem) {
		return study, invalidf(`the tests of %s are calls, which strengthen cannot add to; `+
			`use "judge stress" to find a call on which a program fails`, study.Problem.ID)
	}
	if study.Seed, err = seedFrom(c); err != nil {
		return study, err
	}
	if study.Runs, err = runsFrom(c, strengthen.DefaultRuns); err != nil {
		return study, err
	}
	study.Duration, err = durationFrom(c, "duration", defaultStrengthenTime)
	return study, err
}

func prepareStudy(c *cli.Context, engine *judge.Engine, study *strengthen.Study) (err error) {
	study.Engine = engine
	study.Problem = searchProblem(c, engine, study.Problem)
	if c.IsSet("against") {
		if err := requireIsolation(c, engine); err != nil {
			return err
		}
		var warnings []string
		study.Submissions, warnings, err = strengthen.ReadSubmissions(c.String("against"), study.Problem,
			engine.Languages())
		warn(warnings...)
		if err != nil {
			return invalidf("--against: %w", err)
		}
	}
	study.Job, err = prepare(c.Context, engine, study.Problem)
	if err != nil {
		return err
	}
	study.Problem.Limits = study.Job.Limits
	rules, err := newRules(c, engine, study.Problem)
	if err != nil {
		return err
	}
	study.Rules = rules
	study.SubtaskInputs = func(ctx context.Context, name string) (*stress.Tester, stress.Source, error) {
		rules, err := validate.NewRules(ctx, engine, study.Problem, name) // Its warnings have been given.
		if err != nil {
			return nil, nil, err
		}
		return newTesterAndSource(c, engine, study.Problem, rules, stress.ForSaving)
	}
	study.Tester, study.Source, err = newTesterAndSource(c, engine, study.Problem, rules, stress.ForSaving)
	if errors.Is(err, stress.ErrCannotStress) && rules.Format == nil && !c.IsSet("generator") {
		warn(err.Error()) // The mutants that pass the tests can still be listed.
		return nil
	}
	return err
}

func runStudy(c *cli.Context, study strengthen.Study) (strengthen.Result, error) {
	progress := terminal.NewProgress(os.Stderr)
	defer progress.Close()
	progress.SetStatus(0, "judging the solutions")
	study.OnProgress = func(p strengthen.Progress) {
		stage := "testing"
		if p.Pass > 1 {
			stage = "searching deeper"
		}
		if p.Group != "" {
			stage = "group " + p.Group + ": " + stage
		}
		progress.SetStatus(fraction(float64(p.Done), float64(p.Total)),
			fmt.Sprintf("%s %d/%d, gaps: %d", stage, p.Done, p.Total, p.Gaps))
	}
	return study.Run(c.Context)
}

func saveNewTests(saver *scaffold.TestSaver, tests []strengthen.Test) (err error) {
	for i := 0; saver != nil && i < len(tests) && err == nil; i++ {
		tests[i].Saved, err = saver.AddTo(tests[i].Group, "gap", []byte(tests[i].Input), []byte(tests[i].Answer))
	}
	return err
}

func printStudy(c *cli.Context, study strengthen.Study, result strengthen.Result) error {
	more := []string{"--seed", strconv.FormatUint(study.Seed, 10)}
	for _, flag := range []string{"against", "runs", "duration"} {
		if c.IsSet(flag) {
			more = append(more, "--"+flag, c.String(flag))
		}
	}
	command := repeatCommand(c, more...)
	if tests, ok := study.Source.(*stress.TestSource); ok && !tests.Validated {
		result.Notes = append(result.Notes, strings.TrimSpace(terminal.Assumptions(tests.Assumptions(nil))))
	}
	warn(result.Notes...)
	if c.Bool("json") {
		return printJSON(strengthenDocument{
			jsonVersion, study.Problem.ID, study.Seed, result.Elapsed.Seconds(), command, result,
		})
	}
	return printText(style().Strengthen(result, command))
}
