package main

import (
	"cmp"
	"errors"
	"fmt"
	"path/filepath"
	"strconv"
	"strings"
	"time"

	"github.com/urfave/cli/v2"

	"github.com/onlinejudge/onlinejudge/internal/files/juryfolder"
	"github.com/onlinejudge/onlinejudge/internal/server/clics"
	"github.com/onlinejudge/onlinejudge/internal/server/folder"
	"github.com/onlinejudge/onlinejudge/internal/text/escape"
)

// initDocument is the JSON of "judge contest init".
type initDocument struct {
	Version int            `json:"version"`
	Dir     string         `json:"dir"`
	Logins  []folder.Login `json:"logins"`
}

func initContest(c *cli.Context) (err error) {
	dir := dirFrom(c)
	if juryfolder.Is(dir) {
		return initJuryFolder(c, dir)
	}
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
		if _, err := listCatalogue(source.local); err != nil {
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
	if plan.Scored {
		warnOfProblemsWithoutSubtasks(source, plan.Problems)
	}
	if c.Bool("json") {
		return printJSON(initDocument{jsonVersion, dir, logins})
	}
	in := func(name string) string { return escape.Line(filepath.Join(dir, name)) }
	text := fmt.Sprintf("Wrote the contest to %s, %d accounts to %s, and slips to print to %s.\n",
		in(folder.ConfigFile), len(logins), in(folder.AccountsFile), in(folder.SlipsFile))
	text += "Its problems are " + escape.Line(strings.Join(plan.Problems, ", ")) + ".\n"
	for _, group := range folder.GuestGroups(plan.Teams) {
		text += fmt.Sprintf("The teams in the category %q get no rank; unranked_groups in %s says so.\n", group,
			folder.ConfigFile)
	}
	text += "\n" + style().Logins(logins[:len(logins)-len(plan.Teams)])
	return printText(text + serveHint(dir))
}

// warnOfProblemsWithoutSubtasks passes over a problem that does not load, as serving it will report that.
func warnOfProblemsWithoutSubtasks(source problemSource, names []string) {
	var ids []string
	for _, name := range names {
		if problem, err := source.find(name); err == nil && len(problem.Groups) == 0 {
			ids = append(ids, problem.ID)
		}
	}
	if len(ids) > 0 {
		warn("these problems have no groups, so each test that passes earns points, even for a wrong program: " +
			strings.Join(ids, ", ") + "; give them groups if only whole subtasks should count")
	}
}

func serveHint(dir string) string {
	return "\nRun it with: judge serve " + escape.Line(shellQuote(dir)) + "\n"
}

func clockFrom(c *cli.Context) (clock folder.Clock, err error) {
	length := folder.Length(folder.DefaultDuration)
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
		teams, warnings, err := folder.FromRoster(c.String("roster"))
		warn(warnings...)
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
			if _, isListed := errors.AsType[*listedError](err); isListed {
				warn(err.Error())
				continue
			}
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
