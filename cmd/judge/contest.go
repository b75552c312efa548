package main

import (
	"bytes"
	"cmp"
	"fmt"
	"os"
	"path/filepath"

	"github.com/urfave/cli/v2"

	"github.com/onlinejudge/onlinejudge/internal/server/clics"
	"github.com/onlinejudge/onlinejudge/internal/server/contest"
	"github.com/onlinejudge/onlinejudge/internal/server/folder"
	"github.com/onlinejudge/onlinejudge/internal/text/escape"
)

func contestCommand() *cli.Command {
	urlFlag := func() cli.Flag {
		return &cli.StringFlag{Name: "url", Usage: "print the server's `ADDRESS` on the slips"}
	}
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
					&cli.StringFlag{Name: "roster", Usage: "make a team of each row of the CSV or xlsx `FILE`"},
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
				Usage:     "write the password slips again, from accounts.yaml",
				ArgsUsage: "[DIR]",
				Action:    writeSlips,
				Flags:     []cli.Flag{urlFlag(), encodingFlag()},
			},
			{
				Name:      "backup",
				Usage:     "copy a contest folder to a new one, even while it is served",
				ArgsUsage: "DIR COPY",
				Action:    backUp,
				Flags:     []cli.Flag{encodingFlag()},
			},
			{
				Name:        "standings",
				Usage:       "compute the scoreboard of an ICPC event feed",
				ArgsUsage:   "FEED",
				Action:      standings,
				Description: "FEED is a file of events, one a line, or - for standard input.",
				Flags: []cli.Flag{
					boolFlag("frozen", "leave out the verdicts on submissions after the freeze"),
					boolFlag("csv", "print CSV"), boolFlag("html", "print a page"), jsonFlag(),
				},
			},
		},
	}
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
	path, err := writeSlipsOf(dir, config, c.String("url"))
	if err != nil {
		return err
	}
	return printText("Wrote " + escape.Line(path) + ".\n")
}

func backUp(c *cli.Context) error {
	to := c.Args().Get(1)
	if err := contest.Backup(c.Context, dirFrom(c), to); err != nil {
		return err
	}
	if config, err := folder.ReadConfig(to); err == nil {
		for _, entry := range append(config.Problems, folder.Problem{At: config.Catalogue}) {
			if entry.Value != "" && !filepath.IsLocal(entry.Value) {
				warn(fmt.Sprintf("%s: %s is outside the folder and was not copied; "+
					"see that this path holds before you serve the copy",
					entry.Pos, entry.Value))
			}
		}
	}
	return printText("Copied the contest. To carry on from the copy: judge serve " + escape.Line(shellQuote(to)) + "\n")
}

func standings(c *cli.Context) (err error) {
	if c.Bool("json") && c.Bool("csv") || c.Bool("html") && (c.Bool("json") || c.Bool("csv")) {
		return invalidf("--json, --csv and --html each choose the form; give one")
	}
	name := "standard input"
	input := os.Stdin
	if c.Args().First() != "-" {
		name = c.Args().First()
		if input, err = os.Open(name); err != nil {
			return invalid(err)
		}
		defer input.Close()
	}
	feed, err := clics.ReadFeed(name, input)
	if err != nil {
		return invalid(err)
	}
	board, moment := feed.Standings(c.Bool("frozen"))
	var text bytes.Buffer
	switch {
	case c.Bool("json"):
		return printJSON(clics.Scoreboard{Moment: moment, Rows: clics.RowsOf(board)})
	case c.Bool("csv"):
		err = board.WriteCSV(&text)
	case c.Bool("html"):
		err = board.WritePage(&text, cmp.Or(feed.Contest.FormalName, feed.Contest.Name), "")
	default:
		text.WriteString(style().Standings(board))
	}
	return cmp.Or(err, printText(text.String()))
}
