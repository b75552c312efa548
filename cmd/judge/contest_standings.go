package main

import (
	"bytes"
	"cmp"
	"os"

	"github.com/urfave/cli/v2"

	"github.com/onlinejudge/onlinejudge/internal/server/clics"
)

func standingsCommand() *cli.Command {
	return &cli.Command{
		Name:        "standings",
		Usage:       "compute the scoreboard of an ICPC event feed",
		ArgsUsage:   "FEED",
		Action:      standings,
		Description: "FEED is a file of events, one a line, or - for standard input.",
		Flags: []cli.Flag{
			boolFlag("frozen", "leave out the verdicts on submissions after the freeze"),
			boolFlag("csv", "print CSV"), boolFlag("html", "print a page"), jsonFlag(),
		},
	}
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
