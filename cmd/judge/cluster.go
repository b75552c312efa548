package main

import (
	"cmp"
	"os"
	"slices"
	"strings"

	"github.com/urfave/cli/v2"

	"github.com/onlinejudge/onlinejudge/internal/cluster"
	"github.com/onlinejudge/onlinejudge/internal/files/system"
	"github.com/onlinejudge/onlinejudge/internal/text/escape"
	"github.com/onlinejudge/onlinejudge/judge"
	"github.com/onlinejudge/onlinejudge/sandbox"
)

// clusterFlags belong to the commands that can have workers.
func clusterFlags() []cli.Flag {
	return []cli.Flag{
		&cli.StringFlag{
			Name:  "workers-listen",
			Usage: "let workers join at `ADDR`, such as :4222; with -j 0 they do all the judging",
		},
		boolFlag("rotate-token", "give the workers' token a new secret, which shuts out those that have the old one"),
		&cli.StringFlag{
			Name:    "nats",
			EnvVars: []string{"JUDGE_NATS"},
			Usage:   "reach workers through the NATS server at `URL`, in place of --workers-listen",
		},
		&cli.StringFlag{
			Name:    "nats-workers",
			EnvVars: []string{"JUDGE_NATS_WORKERS"},
			Usage:   "the `URL`, with a limited login, by which workers reach that server",
		},
		&cli.StringFlag{
			Name:  "workers-isolation",
			Usage: "turn away workers with less isolation than `LEVEL` (default: landlock)",
		},
	}
}

func hasWorkers(c *cli.Context) bool {
	return c.String("workers-listen") != "" || c.String("nats") != ""
}

// judgesLocally is false for -j 0.
func judgesLocally(c *cli.Context) bool { return c.String("jobs") != "0" }

// clusterOptions checks the cluster flags. The caller must set Engine and Dir.
func clusterOptions(c *cli.Context) (cluster.Options, error) {
	o := cluster.Options{
		Local:     judgesLocally(c),
		Listen:    c.String("workers-listen"),
		Rotate:    c.Bool("rotate-token"),
		URL:       c.String("nats"),
		WorkerURL: c.String("nats-workers"),
		Isolation: cmp.Or(sandbox.Level(c.String("workers-isolation")), sandbox.Landlock),
		Settings:  settingsOf(c),
		Version:   version(),
		Log:       newLog(c),
	}
	switch {
	case o.Listen != "" && o.URL != "":
		return o, invalidf("--workers-listen starts a NATS server and --nats uses another; give one")
	case o.Rotate && o.Listen == "":
		return o, invalidf("--rotate-token is for the token of --workers-listen; give that too")
	case o.WorkerURL != "" && o.URL == "":
		return o, invalidf("--nats-workers goes with --nats; give that too")
	case !slices.Contains(isolationLevels, string(o.Isolation)):
		return o, invalidf("--workers-isolation: unknown level %q; give one of %s",
			o.Isolation, strings.Join(isolationLevels, ", "))
	}
	return o, nil
}

// settingsOf returns the settings that workers must share. It ignores an unreadable languages file, which the
// engine reports.
func settingsOf(c *cli.Context) cluster.Settings {
	s := cluster.Settings{Encoding: c.String("encoding")}
	path := cmp.Or(c.String("languages"), system.UserLanguageFile())
	// Skip a pipe: reading it here would consume the data before the engine reads it.
	if info, err := os.Stat(path); err == nil && info.Mode().IsRegular() {
		data, _ := os.ReadFile(path)
		s.LanguageFile = judge.NewBlob(data).Hash
	}
	return s
}

// joinInstructions tells how to add a machine.
func joinInstructions(o cluster.Options) string {
	return "To add a worker, copy " + escape.Line(o.TokenPath()) + " to it and run: judge worker --token-file " +
		cluster.TokenFile + "\n"
}
