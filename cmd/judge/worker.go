package main

import (
	"cmp"
	"slices"
	"strings"

	"github.com/urfave/cli/v2"

	"github.com/onlinejudge/onlinejudge/internal/cluster"
	"github.com/onlinejudge/onlinejudge/judge"
)

func workerCommand() *cli.Command {
	return &cli.Command{
		Name:  "worker",
		Usage: "judge for a contest or a class on another machine",
		Description: `"judge serve" and "judge grade" write the token when they are given --workers-listen.
The worker waits for the server, and goes on across its restarts. It sees the hidden tests.`,
		Flags: slices.Concat(
			[]cli.Flag{
				&cli.StringFlag{Name: "token-file", Usage: "join with the token in `FILE`"},
				&cli.StringFlag{Name: "address", Usage: "reach the server at `HOST:PORT` (default: as the token says)"},
				&cli.StringFlag{Name: "name", Usage: "the `NAME` that the server shows (default: this machine's)"},
				&cli.StringSliceFlag{
					Name:  "language",
					Usage: "take only the language `ID`; give it once for each (default: all that are installed)",
				},
				allowNoIsolationFlag(),
				boolFlag("json", "log in JSON"),
			},
			hostFlags()),
		Action: runWorker,
	}
}

func runWorker(c *cli.Context) error {
	if !c.IsSet("token-file") {
		return invalidf("give --token-file the %s that the server wrote", cluster.TokenFile)
	}
	token, err := cluster.ReadToken(c.String("token-file"))
	if err != nil {
		return invalid(err)
	}
	if c.IsSet("address") {
		if token, err = token.At(c.String("address")); err != nil {
			return invalidf("--address: %w", err)
		}
	}
	return withEngine(c, func(engine *judge.Engine) error {
		if err := requireIsolation(c, engine); err != nil {
			return err
		}
		w := cluster.NewWorker(engine, newLog(c))
		w.Name = cmp.Or(c.String("name"), w.Name)
		w.Version = version()
		w.Settings = settingsOf(c)
		if only := c.StringSlice("language"); len(only) > 0 {
			for _, id := range only {
				if !slices.Contains(w.Languages, id) {
					return invalidf("--language: this machine does not have %q; install it, or choose among %s",
						id, strings.Join(w.Languages, ", "))
				}
			}
			w.Languages = slices.DeleteFunc(w.Languages, func(id string) bool { return !slices.Contains(only, id) })
		}
		return cmp.Or(w.Run(c.Context, token), errStopped)
	})
}
