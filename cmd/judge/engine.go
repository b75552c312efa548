package main

import (
	"context"
	"errors"
	"os"
	"runtime"
	"slices"
	"strconv"
	"strings"

	"github.com/urfave/cli/v2"

	"github.com/onlinejudge/onlinejudge/internal/cli/terminal"
	"github.com/onlinejudge/onlinejudge/judge"
	"github.com/onlinejudge/onlinejudge/problems"
	"github.com/onlinejudge/onlinejudge/sandbox"
)

const maxJobs = 1024

var isolationLevels = []string{
	string(sandbox.Full), string(sandbox.Namespaces), string(sandbox.Landlock), string(sandbox.None),
}

// engineFlags belong to every command that calls [withEngine] to prepare a problem.
func engineFlags() []cli.Flag {
	return append(hostFlags(), &cli.StringFlag{
		Name:    "python",
		EnvVars: []string{"JUDGE_PYTHON"},
		Usage:   "run Python 3 programs as the language `ID`, such as pypy3 (default: the problem's, else python3)",
	})
}

// hostFlags belong to every command that calls [withEngine].
func hostFlags() []cli.Flag {
	return []cli.Flag{
		&cli.StringFlag{Name: "jobs", Aliases: []string{"j"}, Usage: "run `N` programs at once (default: one a core)"},
		encodingFlag(),
		&cli.StringFlag{
			Name:    "languages",
			EnvVars: []string{"JUDGE_LANGUAGES"},
			Usage:   "add or override languages from a YAML `FILE`",
		},
		&cli.StringFlag{
			Name:    "isolation",
			EnvVars: []string{"JUDGE_ISOLATION"},
			Usage: "the sandbox `LEVEL`: " + strings.Join(isolationLevels, ", ") +
				" (default: the strongest that works)",
		},
	}
}

// withEngine opens an engine, calls use, and closes the engine, which removes its processes and scratch files.
func withEngine(c *cli.Context, use func(*judge.Engine) error) (err error) {
	options, err := engineOptions(c)
	if err != nil {
		return err
	}
	engine, err := judge.New(options)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, engine.Close()) }()
	// Each job has a thread that blocks in the kernel. One extra GOMAXPROCS slot for each stops
	// Go's scheduler from moving processors between threads on every run.
	processors := runtime.GOMAXPROCS(0)
	runtime.GOMAXPROCS(processors + engine.Jobs())
	defer runtime.GOMAXPROCS(processors)
	if host := engine.Host(); host.Level == sandbox.None {
		warn(host.Warnings...)
	}
	return use(engine)
}

func engineOptions(c *cli.Context) (judge.Options, error) {
	level := c.String("isolation")
	options := judge.Options{
		Isolation:    sandbox.Level(level),
		LanguageFile: c.String("languages"),
		Encoding:     c.String("encoding"),
		Python:       c.String("python"),
	}
	if level != "" && !slices.Contains(isolationLevels, level) {
		return options, invalidf("unknown isolation level %q; set --isolation or $JUDGE_ISOLATION to one of %s",
			level, strings.Join(isolationLevels, ", "))
	}
	if !judgesLocally(c) && flagOf(c.Command, "workers-listen") != nil {
		if !hasWorkers(c) {
			return options, invalidf("--jobs 0 leaves all judging to workers; give --workers-listen too")
		}
	} else if text := c.String("jobs"); text != "" {
		jobs, err := strconv.Atoi(text)
		if err != nil || jobs < 1 || jobs > maxJobs {
			return options, invalidf("--jobs: %q is not a whole number from 1 to %d", text, maxJobs)
		}
		options.Jobs = jobs
	}
	return options, nil
}

// prepare is [judge.Engine.Prepare] with a progress bar, and prints its warnings.
func prepare(ctx context.Context, engine *judge.Engine, problem *problems.Problem) (judge.Job, error) {
	progress := terminal.NewProgress(os.Stderr)
	job, err := engine.Prepare(ctx, problem, progress.Watch())
	progress.Close()
	warnOnce(job.Warnings...)
	return job, err
}

// withUsableReference is [judge.Engine.WithUsableReference], and prints the warning.
func withUsableReference(ctx context.Context, engine *judge.Engine, problem *problems.Problem) *problems.Problem {
	problem, warning := engine.WithUsableReference(ctx, problem)
	if warning != "" {
		warnOnce(warning)
	}
	return problem
}

func allowNoIsolationFlag() cli.Flag {
	return boolFlag("allow-no-isolation", "run other people's code even where it cannot be isolated")
}

// requireIsolation fails if other people's code would run here without isolation, unless the user allowed it.
func requireIsolation(c *cli.Context, engine *judge.Engine) error {
	if engine.Host().Level != sandbox.None || c.Bool("allow-no-isolation") || !judgesLocally(c) {
		return nil
	}
	return invalidf(`refusing to run other people's code with no isolation; "judge doctor" says how to get some, ` +
		`or give --allow-no-isolation if you trust it all`)
}
