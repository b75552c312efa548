package main

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"

	"github.com/urfave/cli/v2"

	"github.com/onlinejudge/onlinejudge/internal/server/contest"
	"github.com/onlinejudge/onlinejudge/internal/server/folder"
	"github.com/onlinejudge/onlinejudge/internal/text/escape"
	"github.com/onlinejudge/onlinejudge/problems"
)

// practiceTeams is how many teams "judge serve" makes for a folder that has none.
const practiceTeams = 3

// initJuryFolder is "judge contest init" for a jury's folder, which can lack only logins.
func initJuryFolder(c *cli.Context, dir string) error {
	for _, flag := range []string{"name", "start", "duration", "points", "problem"} {
		if c.IsSet(flag) {
			return invalidf("%s is a jury's folder, and its own files settle --%s; leave the flag out, "+
				"or name a new folder and give this one as --problems", dir, flag)
		}
	}
	config, err := folder.ReadConfig(dir)
	if err != nil {
		return invalid(err)
	}
	teams, err := teamsFrom(c)
	if err != nil {
		return err
	}
	if own := folder.JuryTeamsFile(dir); own != "" && (c.IsSet("teams") || c.IsSet("roster")) {
		return invalidf("%s already settles the teams; leave out --teams and --roster", own)
	}
	logins, path, err := folder.ProvideLogins(dir, teams)
	if err != nil {
		return invalid(err)
	}
	if len(logins) == 0 {
		return invalidf("%s already has its logins; run it with: judge serve %s", dir, shellQuote(dir))
	}
	for _, group := range folder.GuestGroups(logins) {
		warn(fmt.Sprintf("the teams in the category %q are ranked unless the jury's %s has: unranked_groups: [%s]",
			group, folder.ConfigFile, group))
	}
	slips, err := writeSlipsOf(c, dir, config)
	if err != nil {
		return err
	}
	if c.Bool("json") {
		return printJSON(initDocument{jsonVersion, dir, logins})
	}
	text := fmt.Sprintf(
		"This is a jury's folder, which lacked only logins. Wrote %d to %s, and slips to print to %s.\n\n",
		len(logins), escape.Line(path), escape.Line(slips))
	return printText(text + style().Logins(logins[:min(len(logins), 2)]) + serveHint(dir))
}

// writeSlipsOf writes the slips of all the contest's accounts, warns of those that get none, and returns the
// file's path.
func writeSlipsOf(c *cli.Context, dir string, config folder.Config) (string, error) {
	slips, err := contest.ReadSlips(c.Context, dir, config)
	if err != nil {
		return "", invalid(err)
	}
	into := dir
	if config.FromJury { // The jury may have a passwords.html of its own.
		into = folder.DataIn(dir)
		if err := folder.MakeDataDir(dir); err != nil {
			return "", invalid(err)
		}
	}
	return saveSlips(c, slips, config.URL, dir, into)
}

// saveSlips writes the slips of the contest or course in dir to the folder into, and returns the file's path.
// --url takes the place of address.
func saveSlips(c *cli.Context, slips folder.Slips, address, dir, into string) (string, error) {
	slips.Address = cmp.Or(c.String("url"), address)
	warn(slips.Warnings...)
	if _, err := folder.ReadLogins(dir); errors.Is(err, fs.ErrNotExist) {
		old, err := folder.KeepOldSlips(into)
		if err != nil {
			return "", invalid(err)
		}
		if old != "" {
			warn("the earlier slips may be the last copy of the passwords in the deleted accounts file, so they are " +
				"kept as " + old + "; some of them may no longer be valid")
		}
	}
	return filepath.Join(into, folder.SlipsFile), invalid(slips.Write(into))
}

// loadForContest is [contest.Options.Load]. A problem of a jury's list that does not load is held, and so does not
// keep the contest from opening.
func loadForContest(source problemSource, name string) (*problems.Problem, error) {
	problem, err := source.find(name)
	if listed, ok := errors.AsType[*listedError](err); ok {
		return nil, &contest.HeldError{Known: knownOf(listed.entry, err), Err: err}
	}
	if err == nil && isWrittenAsPath(name) {
		// Packages that are named by path may come from several contests, whose labels would clash.
		unlabelled := *problem
		unlabelled.Label = ""
		problem = &unlabelled
	}
	return problem, err
}
