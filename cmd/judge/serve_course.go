package main

import (
	"errors"

	"github.com/urfave/cli/v2"

	"github.com/onlinejudge/onlinejudge/internal/server/core"
	"github.com/onlinejudge/onlinejudge/internal/server/course"
	"github.com/onlinejudge/onlinejudge/internal/server/courseweb"
	"github.com/onlinejudge/onlinejudge/internal/server/folder"
	"github.com/onlinejudge/onlinejudge/internal/server/store"
	"github.com/onlinejudge/onlinejudge/internal/text/escape"
	"github.com/onlinejudge/onlinejudge/judge"
)

// refuseContestFlags refuses the flags of "judge serve" that would do nothing in a course.
func refuseContestFlags(c *cli.Context) error {
	switch {
	case c.IsSet("print-command"):
		return invalidf("--print-command is for a contest, and students do not print; leave it out")
	case c.IsSet("problems"):
		return invalidf(`--problems is for a contest; name a course's under "catalogue" in %s`, folder.CourseFile)
	}
	return nil
}

func (s *serveRequest) serveCourse(c *cli.Context, engine *judge.Engine) (err error) {
	running, err := course.Open(c.Context, course.Options{
		Dir: s.dir, Engine: engine, Judges: core.Local{Engine: engine}, Load: courseLoader, Log: s.log,
		NoCounterexamples: !judgesLocally(c),
	})
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, running.Close()) }()
	server := courseweb.New(running)
	server.Proxies = s.proxies
	view := running.View(store.Account{Role: folder.Admin})
	ready := announcement{name: view.Config.Name, warnings: view.Warnings()}
	if path := folder.PathIn(s.dir, folder.AccountsFile); exists(path) {
		ready.details = "The logins are in " + escape.Line(path) + ".\n"
	}
	for _, a := range view.Assignments {
		for _, warning := range view.AssignmentWarnings(a) {
			ready.warnings = append(ready.warnings, a.ID+": "+warning)
		}
	}
	return s.run(c, engine, running, server, ready)
}
