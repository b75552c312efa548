package main

import (
	"errors"
	"path/filepath"
	"slices"
	"time"

	"github.com/urfave/cli/v2"

	"github.com/onlinejudge/onlinejudge/internal/files/juryfolder"
	"github.com/onlinejudge/onlinejudge/internal/render/chromium"
	"github.com/onlinejudge/onlinejudge/internal/server/contest"
	"github.com/onlinejudge/onlinejudge/internal/server/folder"
	"github.com/onlinejudge/onlinejudge/internal/server/web"
	"github.com/onlinejudge/onlinejudge/internal/text/escape"
	"github.com/onlinejudge/onlinejudge/judge"
	"github.com/onlinejudge/onlinejudge/problems"
)

// servedContest is a contest that is about to be served.
type servedContest struct {
	contest.Options
	// logins are those that were just written.
	logins []folder.Login
	// loginsFile holds those, or else the admin's. It is set only for a jury's folder.
	loginsFile string
}

func (r *serveRequest) serveContest(c *cli.Context, engine *judge.Engine) (err error) {
	s := &servedContest{Options: contest.Options{Dir: r.dir, Log: r.log, PrintCommand: r.printCommand}}
	if err := s.configure(c, engine); err != nil {
		return err
	}
	running, err := contest.Open(c.Context, s.Options)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, running.Close()) }()
	server := web.New(running)
	server.Proxies = r.proxies
	if printer, err := chromium.Find(); err == nil {
		server.PrintWith(printer)
	} else {
		s.Log.Info("the server makes no PDF of the problem set", "cause", err)
	}
	return r.run(c, engine, running, server, announcement{
		name: s.Config.Name, details: s.describeLogins(), logins: s.logins, warnings: running.State().Warnings(),
	})
}

func (s *servedContest) configure(c *cli.Context, engine *judge.Engine) (err error) {
	isPresent := func(name string) bool { return exists(filepath.Join(s.Dir, name)) }
	if !slices.ContainsFunc([]string{folder.ConfigFile, folder.AccountsFile, "contest.yml"}, isPresent) &&
		!juryfolder.Is(s.Dir) {
		if err := s.writePractice(c); err != nil {
			return err
		}
	}
	if s.Config, err = folder.ReadConfig(s.Dir); err != nil {
		return invalid(err)
	}
	if s.Config.FromJury {
		if s.logins, s.loginsFile, err = folder.ProvideLogins(s.Dir, folder.Numbered(practiceTeams)); err == nil {
			err = folder.MakeDataDir(s.Dir)
		}
		if err != nil {
			return invalid(err)
		}
	}
	s.Engine = engine
	s.Judges = contest.Local{Engine: engine}
	source := contestSourceIn(s.Dir, s.Config, c.String("problems"))
	if named := s.Config.Catalogue; named.Value != "" && source.flag == "" && !exists(source.local) {
		return invalidf("%s: %s does not exist; correct the path", named.Pos, source.local)
	}
	s.Load = func(name string) (*problems.Problem, error) {
		problem, err := source.Load(name)
		for i := 0; err == nil && i < len(problem.Warnings); i++ {
			s.Log.Warn(problem.Warnings[i], "problem", problem.ID)
		}
		return problem, err
	}
	s.Languages, err = contest.Offered(engine, s.Config, hasWorkers(c))
	return err
}

func (s *servedContest) writePractice(c *cli.Context) error {
	if !exists(s.Dir) {
		return invalidf(`%s does not exist; write a contest there with "judge contest init", `+
			`or make the folder for a practice contest`,
			s.Dir)
	}
	ids, err := sourceIn(s.Dir, c.String("problems")).all()
	if err != nil {
		return err
	}
	s.logins, err = folder.Create(s.Dir, folder.Plan{
		ID: "practice", Name: "Practice contest", Problems: ids, Teams: folder.Numbered(practiceTeams),
		Clock: folder.Clock{Start: time.Now().Truncate(time.Second), Duration: 24 * time.Hour},
	})
	return invalid(err)
}

// describeLogins shows the first of the logins that were just written, and says where the logins are.
func (s *servedContest) describeLogins() string {
	const maxShown = 2 + practiceTeams
	table := "\n" + style().Logins(s.logins[:min(len(s.logins), maxShown)])
	switch {
	case s.loginsFile != "" && s.logins == nil:
		return "The admin's login is in " + escape.Line(s.loginsFile) + ".\n"
	case s.loginsFile != "":
		return table + "\nThe folder lacked these logins. All the new ones are in " + escape.Line(s.loginsFile) + ".\n"
	case s.logins != nil:
		return table + "\nThe contest is in " + folder.ConfigFile +
			", and these logins are in " + folder.AccountsFile + ".\n"
	}
	return ""
}
