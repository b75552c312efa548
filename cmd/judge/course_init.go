package main

import (
	"cmp"
	"strconv"

	"github.com/urfave/cli/v2"

	"github.com/onlinejudge/onlinejudge/internal/files/system"
	"github.com/onlinejudge/onlinejudge/internal/server/folder"
)

const maxAssistants = 200

func courseInitCommand() *cli.Command {
	return &cli.Command{
		Name:      "init",
		Usage:     "write a course folder, with accounts and password slips",
		ArgsUsage: "[DIR]",
		Description: `The students log in with the roster's ids. The assignment files are those of
"judge grade". The course refers to them, so edit them where they are.

   judge course init cs1 --roster roster.csv --assignment hw1.yaml hw2.yaml`,
		Action: initCourse,
		Flags: append(additionFlags(),
			&cli.StringFlag{Name: "name", Usage: "the course's `NAME` (default: the folder's)"},
			&cli.StringFlag{
				Name:  "time-zone",
				Usage: "read the assignments' times in the `ZONE`, such as Europe/Berlin (default: this machine's)",
			},
			&cli.StringFlag{Name: "assistants", Usage: "make `N` accounts for assistants (default: 1)"},
			urlFlag(),
		),
	}
}

func initCourse(c *cli.Context) error {
	dir := dirFrom(c)
	plan, err := coursePlanFrom(c, dir)
	if err != nil {
		return err
	}
	draft, err := folder.NewCourseDraft(dir, plan)
	if err != nil {
		return invalid(err)
	}
	document, err := applyAdditions(c, draft)
	if err != nil {
		return invalid(err)
	}
	for _, flag := range []string{"roster", "assignment"} {
		if !c.IsSet(flag) {
			warn("the course has no " + flag + " yet; give one later with: judge course add " + shellQuote(dir) +
				" --" + flag + " FILE")
		}
	}
	if c.Bool("json") {
		return printJSON(document)
	}
	return printText(style().NewCourse(draft, document.Assignments) + serveHint(dir))
}

func coursePlanFrom(c *cli.Context, dir string) (plan folder.CoursePlan, err error) {
	plan.Name = c.String("name")
	plan.Address = c.String("url")
	plan.Assistants, err = strconv.Atoi(cmp.Or(c.String("assistants"), "1"))
	if err != nil || plan.Assistants < 0 || plan.Assistants > maxAssistants {
		return plan, invalidf("--assistants: %q is not a whole number from 0 to %d",
			c.String("assistants"), maxAssistants)
	}
	plan.Zone, err = folder.LoadZone(cmp.Or(c.String("time-zone"), system.ZoneName()))
	if err != nil && !c.IsSet("time-zone") {
		return plan, invalidf("this machine's time zone has no IANA name; give one, as in --time-zone Europe/Berlin")
	}
	if err != nil {
		return plan, invalidf("--time-zone: %w", err)
	}
	if catalogue := cataloguePath(c.String("problems")); catalogue != "" {
		if _, err := listCatalogue(catalogue); err != nil && c.IsSet("problems") {
			return plan, err
		}
		plan.Catalogue = pathFrom(dir, catalogue)
	}
	return plan, nil
}
