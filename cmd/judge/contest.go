package main

import (
	"bytes"
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"time"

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

// initDocument is the JSON of "judge contest init".
type initDocument struct {
	Version int            `json:"version"`
	Dir     string         `json:"dir"`
	Logins  []folder.Login `json:"logins"`
}

func initContest(c *cli.Context) (err error) {
	dir := dirFrom(c)
	plan := folder.Plan{ID: folder.IDFor(dir), Scored: c.Bool("points"), Address: c.String("url")}
	plan.Name = cmp.Or(c.String("name"), plan.ID)
	if plan.Clock, err = clockFrom(c); err != nil {
		return err
	}
	if plan.Teams, err = teamsFrom(c); err != nil {
		return err
	}
	source := sourceIn(dir, "")
	if flag := c.String("problems"); flag != "" || !exists(source.local) && cataloguePath("") != "" {
		source.local = cataloguePath(flag)
		if _, err := loadCatalogue(source.local); err != nil {
			return err
		}
		plan.Catalogue = pathFrom(dir, source.local)
	}
	if plan.Problems, err = problemsFor(source, c.StringSlice("problem")); err != nil {
		return err
	}
	logins, err := folder.Create(dir, plan)
	if err != nil {
		return invalid(err)
	}
	if c.Bool("json") {
		return printJSON(initDocument{jsonVersion, dir, logins})
	}
	in := func(name string) string { return escape.Line(filepath.Join(dir, name)) }
	text := fmt.Sprintf("Wrote the contest to %s, %d accounts to %s, and slips to print to %s.\n",
		in(folder.ConfigFile), len(logins), in(folder.AccountsFile), in(folder.SlipsFile))
	text += "Its problems are " + escape.Line(strings.Join(plan.Problems, ", ")) + ".\n\n"
	text += style().Logins(logins[:len(logins)-len(plan.Teams)])
	return printText(text + "\nRun it with: judge serve " + escape.Line(shellQuote(dir)) + "\n")
}

func clockFrom(c *cli.Context) (clock folder.Clock, err error) {
	length := folder.Length(5 * time.Hour)
	if c.IsSet("duration") {
		if err := length.UnmarshalText([]byte(c.String("duration"))); err != nil {
			return clock, invalidf("--duration: %w", err)
		}
	}
	if c.IsSet("start") {
		if err := (*clics.Time)(&clock.Start).UnmarshalText([]byte(c.String("start"))); err != nil {
			return clock, invalidf("--start: %w", err)
		}
	}
	clock.Duration = time.Duration(length)
	clock.Freeze = (time.Duration(length) / 5).Truncate(time.Minute)
	return clock, nil
}

func teamsFrom(c *cli.Context) ([]folder.Login, error) {
	count, err := strconv.Atoi(cmp.Or(c.String("teams"), "10"))
	switch {
	case c.IsSet("roster") && c.IsSet("teams"):
		return nil, invalidf("--teams and --roster both make the teams; give one")
	case c.IsSet("roster"):
		teams, err := folder.FromRoster(c.String("roster"))
		return teams, invalid(err)
	case err != nil || count < 1 || count > folder.MaxTeams:
		return nil, invalidf("--teams: %q is not a whole number from 1 to %d", c.String("teams"), folder.MaxTeams)
	}
	return folder.Numbered(count), nil
}

// problemsFor checks the problems, and rewrites the paths among them for the contest's folder.
func problemsFor(source problemSource, names []string) ([]string, error) {
	if len(names) == 0 {
		return source.all()
	}
	for i, name := range names {
		if !isWrittenAsPath(name) || !exists(name) {
			_, err := source.find(name)
			if err == nil {
				continue
			}
			if !exists(name) {
				return nil, err
			}
		}
		problem, err := loadPath(name)
		if err != nil {
			return nil, err
		}
		if problem.Statement == "" && problem.StatementPDF == nil {
			warn(name + " has no statement for the teams to read; if it is in a catalogue, give its id")
		}
		names[i] = pathFrom(source.dir, name)
	}
	return names, nil
}

// pathFrom returns path as the contest in dir should store it. The result starts with a dot or a slash, so
// that it is never mistaken for an id. A path outside dir is absolute, so that it also works in a copy of dir.
func pathFrom(dir, path string) string {
	dir, _ = filepath.Abs(dir)
	path, _ = filepath.Abs(path)
	if relative, err := filepath.Rel(dir, path); err == nil && filepath.IsLocal(relative) {
		return "./" + relative
	}
	return path
}

func writeSlips(c *cli.Context) error {
	dir := dirFrom(c)
	config, err := folder.ReadConfig(dir)
	if err != nil {
		return invalid(err)
	}
	logins, err := folder.ReadLogins(dir)
	if err == nil {
		err = folder.WriteSlips(dir, config.Name, c.String("url"), logins.List)
	}
	if err != nil {
		return invalid(err)
	}
	return printText("Wrote " + escape.Line(filepath.Join(dir, folder.SlipsFile)) + ".\n")
}

func backUp(c *cli.Context) error {
	to := c.Args().Get(1)
	if err := contest.Backup(c.Context, dirFrom(c), to); err != nil {
		return err
	}
	if config, err := folder.ReadConfig(to); err == nil {
		for _, entry := range append(config.Problems, config.Catalogue) {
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
