package main

import (
	"github.com/urfave/cli/v2"

	"github.com/onlinejudge/onlinejudge/internal/server/folder"
	"github.com/onlinejudge/onlinejudge/internal/text/escape"
)

func contestCommand() *cli.Command {
	return &cli.Command{
		Name:  "contest",
		Usage: "write a contest folder, back one up, or compute standings",
		Subcommands: []*cli.Command{
			{
				Name:      "init",
				Usage:     "write a contest folder, with accounts and password slips",
				ArgsUsage: "[DIR]",
				Action:    initContest,
				Flags: []cli.Flag{
					&cli.StringFlag{Name: "teams", Usage: "make `N` teams (default: 10)"},
					&cli.StringFlag{Name: "roster", Usage: "take the teams from the CSV or xlsx `FILE`"},
					&cli.StringSliceFlag{
						Name:  "problem",
						Usage: "set this `PROBLEM`; give it once for each (default: the whole catalogue)",
					},
					&cli.StringFlag{Name: "name", Usage: "the contest's `NAME` (default: the folder's)"},
					&cli.StringFlag{
						Name:  "start",
						Usage: "start at this `TIME`, such as 2027-03-06T10:00:00+01:00 (default: when an admin says)",
					},
					&cli.StringFlag{
						Name:  "duration",
						Usage: "run for this `TIME`, and freeze for its last fifth (default: 5h)",
					},
					encodingFlag(),
					boolFlag("points", "rank by points, in place of the ICPC rules"),
					problemsFlag(),
					urlFlag(),
					jsonFlag(),
				},
			},
			{
				Name:      "slips",
				Usage:     "write the password slips again, with the passwords that are valid",
				ArgsUsage: "[DIR]",
				Action:    writeSlips,
				Flags:     []cli.Flag{urlFlag(), encodingFlag()},
			},
			backupCommand(),
			standingsCommand(),
		},
	}
}

func urlFlag() cli.Flag {
	return &cli.StringFlag{Name: "url", Usage: "print the server's `ADDRESS` on the slips"}
}

func writeSlips(c *cli.Context) error {
	dir := dirFrom(c)
	config, err := folder.ReadConfig(dir)
	if err != nil {
		return invalid(err)
	}
	if config.FromJury {
		if _, _, err := folder.ProvideLogins(dir, folder.Numbered(practiceTeams)); err != nil {
			return invalid(err)
		}
	}
	path, err := writeSlipsOf(c, dir, config)
	if err != nil {
		return err
	}
	return printText("Wrote " + escape.Line(path) + ".\n")
}
