package main

import (
	"errors"
	"math/rand/v2"
	"slices"
	"strconv"
	"time"

	"github.com/urfave/cli/v2"

	"github.com/onlinejudge/onlinejudge/internal/authoring/stress"
	"github.com/onlinejudge/onlinejudge/internal/judging/validate"
	"github.com/onlinejudge/onlinejudge/internal/text/units"
	"github.com/onlinejudge/onlinejudge/judge"
	"github.com/onlinejudge/onlinejudge/problems"
)

// maxSeed is the largest whole number that every reader of JSON keeps exactly.
const maxSeed = 1<<53 - 1

// searchFlags belong to the commands that search for inputs.
func searchFlags() []cli.Flag {
	return []cli.Flag{
		&cli.StringFlag{Name: "seed", Usage: "the `NUMBER` that decides every case (default: a new one)"},
		boolFlag("save", "add what is found to the problem's tests"),
		&cli.StringFlag{Name: "save-to", Usage: "write what is found to `DIR`, as .in and .ans files"},
		&cli.StringFlag{Name: "reference", Usage: "take the answers from the program at `FILE`"},
		&cli.StringFlag{Name: "generator", Usage: "take the inputs from the program at `FILE`"},
		&cli.StringFlag{Name: "args", Usage: "the generator's `ARGUMENTS` (default: \"" + stress.DefaultArgs + "\")"},
		&cli.StringFlag{Name: "tolerance", Usage: "accept numbers that are off by this `NUMBER`, such as 1e-6"},
		validatorFlag(),
		formatFlag(),
		groupFlag(),
	}
}

func validatorFlag() cli.Flag {
	return &cli.StringFlag{
		Name:  "validator",
		Usage: "check each input with the program at `FILE`, which exits with 0 or 42 if it is valid",
	}
}

func groupFlag() cli.Flag {
	return &cli.StringFlag{Name: "group", Usage: "keep to the inputs of the subtask of this `NAME`"}
}

// loadSearchProblem loads a problem, or for "" makes an empty one, and applies the flags that change it.
func loadSearchProblem(c *cli.Context, name string) (problem *problems.Problem, err error) {
	problem = problems.Blank("these files")
	if name != "" {
		load := loadPartialProblem
		if c.Command.Name == "strengthen" { // It reports what all the tests let through.
			load = loadProblem
		}
		if problem, err = load(c, name); err != nil {
			return nil, err
		}
		if err := stress.CheckKind(problem); err != nil {
			return nil, invalid(err)
		}
		if len(problem.Tests) == 0 && problem.Limits.Time == 0 { // There is nothing to derive a limit from.
			problem.Limits.Time = problems.Blank("").Limits.Time
		}
	}
	if problem, err = withLimitFlags(c, problem); err != nil {
		return nil, err
	}
	if c.IsSet("reference") {
		reference, err := problems.ReadProgram(c.String("reference"))
		if err != nil {
			return nil, invalid(err)
		}
		problem.Reference = &reference
	}
	if c.IsSet("validator") {
		validator, err := problems.ReadTool(c.String("validator"))
		if err != nil {
			return nil, invalid(err)
		}
		validator.Protocol = "" // Accept both 0 and 42 as valid.
		problem.Validators = []problems.Tool{validator}
	}
	if err := applyTolerance(c, problem); err != nil {
		return nil, err
	}
	if c.IsSet("args") && !c.IsSet("generator") {
		return nil, invalidf("--args are for a generator; name one with --generator")
	}
	return withFormat(c, problem)
}

// searchProblem is [withUsableReference], unless the user has named the reference.
func searchProblem(c *cli.Context, engine *judge.Engine, problem *problems.Problem) *problems.Problem {
	if c.IsSet("reference") {
		return problem
	}
	return withUsableReference(c.Context, engine, problem)
}

// applyTolerance replaces the problem's checker as --tolerance asks.
func applyTolerance(c *cli.Context, problem *problems.Problem) error {
	if !c.IsSet("tolerance") {
		return nil
	}
	tolerance, err := strconv.ParseFloat(c.String("tolerance"), 64)
	if isFraction := tolerance >= 0 && tolerance < 1; err != nil || !isFraction {
		return invalidf("--tolerance: %q is not a number from 0 to below 1, such as 1e-6", c.String("tolerance"))
	}
	if problem.Checker.Kind == problems.Custom || problem.Interactor != nil {
		return invalidf("%s has its own program to judge the output; leave out --tolerance", problem.ID)
	}
	problem.Checker = problems.Checker{Kind: problems.Floats, Absolute: tolerance, Relative: tolerance}
	return nil
}

// newRules applies [groupFlag], and warns of the validators that cannot be used.
func newRules(c *cli.Context, engine *judge.Engine, problem *problems.Problem) (*validate.Rules, error) {
	rules, err := validate.NewRules(c.Context, engine, problem, c.String("group"))
	if errors.Is(err, validate.ErrUnknownGroup) {
		return nil, invalidf("--group: %w", err)
	}
	if errors.Is(err, validate.ErrBadConstraints) {
		return nil, invalid(err)
	}
	if err != nil {
		return nil, err
	}
	warn(rules.Warnings...)
	return rules, nil
}

// newTesterAndSource returns the tester and the source of inputs: the generator, the format or the tests.
func newTesterAndSource(
	c *cli.Context, engine *judge.Engine, problem *problems.Problem, rules *validate.Rules, audience stress.Audience,
) (*stress.Tester, stress.Source, error) {
	tester, err := stress.NewTester(c.Context, engine, problem)
	if err != nil {
		return nil, nil, err
	}
	if !c.IsSet("generator") {
		source, err := stress.NewSource(c.Context, tester, rules, audience)
		return tester, source, err
	}
	tester.Check = rules.Refusal
	tester.Filters = c.IsSet("group") // A generator is for the whole problem.
	tool, err := problems.ReadTool(c.String("generator"))
	if err != nil {
		return nil, nil, invalid(err)
	}
	args := stress.DefaultArgs
	if c.IsSet("args") {
		args = c.String("args")
	}
	generator, err := stress.NewGenerator(engine, tool.Program, args)
	if err != nil {
		return nil, nil, err
	}
	generator.Format = rules.Format
	if generator.Validated, err = rules.ChecksLayout(c.Context); err != nil {
		return nil, nil, err
	}
	generator.Checker = tester.Checker()
	if warning := generator.SeedWarning(c.Context); warning != "" {
		warn(warning)
	}
	return tester, generator, nil
}

// newTesterAndCalls is [newTesterAndSource] for a problem whose tests call functions.
func newTesterAndCalls(
	c *cli.Context, engine *judge.Engine, problem *problems.Problem, rules *validate.Rules,
) (*stress.Tester, stress.Source, error) {
	if slices.ContainsFunc([]string{"generator", "format", "save", "save-to"}, c.IsSet) {
		return nil, nil, invalidf("the tests of %s are calls, which are varied as they are and are not kept in files: "+
			"leave out --generator, --format, --save and --save-to", problem.ID)
	}
	tester, err := stress.NewTester(c.Context, engine, problem)
	if err != nil {
		return nil, nil, err
	}
	tester.Check = rules.Refusal
	job, err := prepare(c.Context, engine, problem)
	if err != nil {
		return nil, nil, err
	}
	source, err := stress.FromCalls(tester, job.Tests, false)
	return tester, source, err
}

func seedFrom(c *cli.Context) (uint64, error) {
	if !c.IsSet("seed") {
		return rand.Uint64N(1_000_000), nil
	}
	seed, err := strconv.ParseUint(c.String("seed"), 10, 64)
	if err != nil || seed > maxSeed {
		return 0, invalidf("--seed: %q is not a whole number from 0 to %d", c.String("seed"), maxSeed)
	}
	return seed, nil
}

func runsFrom(c *cli.Context, fallback int) (int, error) {
	const maxRuns = 1_000_000_000
	if !c.IsSet("runs") {
		return fallback, nil
	}
	runs, err := strconv.Atoi(c.String("runs"))
	if err != nil || runs < 1 || runs > maxRuns {
		return 0, invalidf("--runs: %q is not a whole number from 1 to %d", c.String("runs"), maxRuns)
	}
	return runs, nil
}

func durationFrom(c *cli.Context, flag string, fallback time.Duration) (time.Duration, error) {
	if !c.IsSet(flag) {
		return fallback, nil
	}
	duration, err := units.ParseDuration(c.String(flag))
	if err != nil {
		return 0, invalidf("--%s: %w", flag, err)
	}
	return duration, nil
}
