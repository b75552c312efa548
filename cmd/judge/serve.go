package main

import (
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"log/slog"
	"net"
	"os"
	"path/filepath"
	"slices"
	"sync"
	"time"

	"github.com/urfave/cli/v2"

	"github.com/onlinejudge/onlinejudge/internal/cluster"
	"github.com/onlinejudge/onlinejudge/internal/files/juryfolder"
	"github.com/onlinejudge/onlinejudge/internal/render/chromium"
	"github.com/onlinejudge/onlinejudge/internal/server/contest"
	"github.com/onlinejudge/onlinejudge/internal/server/folder"
	"github.com/onlinejudge/onlinejudge/internal/server/printout"
	"github.com/onlinejudge/onlinejudge/internal/server/site"
	"github.com/onlinejudge/onlinejudge/internal/server/web"
	"github.com/onlinejudge/onlinejudge/internal/text/escape"
	"github.com/onlinejudge/onlinejudge/judge"
	"github.com/onlinejudge/onlinejudge/problems"
)

const defaultAddress = "127.0.0.1:8080"

func serveCommand() *cli.Command {
	return &cli.Command{
		Name:      "serve",
		Usage:     "run a contest",
		ArgsUsage: "[DIR]",
		Description: `DIR is a contest folder from "judge contest init", a BAPCtools folder or an
ICPC contest package (default: this folder).
In a folder that has no contest, it starts a practice contest and prints the logins.`,
		Flags: slices.Concat(
			[]cli.Flag{
				&cli.StringFlag{
					Name:  "listen",
					Usage: "serve at `ADDR`; :8080 is open to the network (default: " + defaultAddress + ")",
				},
				&cli.StringFlag{Name: "tls-cert", Usage: "serve HTTPS with the PEM certificate in `FILE`"},
				&cli.StringFlag{Name: "tls-key", Usage: "the PEM `FILE` of the certificate's key"},
				&cli.StringSliceFlag{
					Name:  "trusted-proxy",
					Usage: "believe X-Forwarded-For and X-Forwarded-Proto from the IP address or network `ADDR`",
				},
				&cli.StringFlag{
					Name:  "print-command",
					Usage: "let teams print through `COMMAND`, such as 'lp -d hall', which gets the text on its input",
				},
				allowNoIsolationFlag(),
				problemsFlag(),
				jsonFlag(),
			},
			engineFlags(), clusterFlags()),
		Action: serve,
	}
}

// serveDocument is the JSON of "judge serve", printed once it is ready.
type serveDocument struct {
	Version int    `json:"version"`
	URL     string `json:"url"`
	// Logins are those that were just written, for a practice contest or a jury's folder.
	Logins []folder.Login `json:"logins,omitempty"`
}

// serveRequest is what "judge serve" is asked to do.
type serveRequest struct {
	contest.Options
	listener  net.Listener
	tlsConfig *tls.Config
	proxies   site.Proxies
	logins    []folder.Login
	// loginsFile holds the logins that were just written, or else the admin's. It is set only for a jury's folder.
	loginsFile string
	cluster    cluster.Options
}

func serve(c *cli.Context) (err error) {
	s := &serveRequest{Options: contest.Options{Dir: dirFrom(c), Log: newLog(c)}}
	if s.tlsConfig, err = tlsFrom(c); err != nil {
		return err
	}
	if s.proxies, err = site.ParseProxies(c.StringSlice("trusted-proxy")); err != nil {
		return invalidf("--trusted-proxy: %w", err)
	}
	if s.cluster, err = clusterOptions(c); err != nil {
		return err
	}
	if c.IsSet("print-command") {
		if s.PrintCommand, err = printout.ParseCommand(c.String("print-command")); err != nil {
			return invalidf("--print-command: %w", err)
		}
	}
	address := defaultAddress
	if c.IsSet("listen") {
		address = c.String("listen")
	}
	if s.listener, err = net.Listen("tcp", address); err != nil {
		return invalidf("%w; give --listen a free address such as 127.0.0.1:8081, or stop the server that has this one",
			err)
	}
	defer s.listener.Close()
	return withEngine(c, func(engine *judge.Engine) error {
		if err := requireIsolation(c, engine); err != nil {
			return err
		}
		if err := s.configure(c, engine); err != nil {
			return err
		}
		return s.run(c)
	})
}

func dirFrom(c *cli.Context) string { return filepath.Clean(c.Args().First()) }

// newLog writes to stderr, and with --json writes JSON.
func newLog(c *cli.Context) *slog.Logger {
	if c.Bool("json") {
		return slog.New(slog.NewJSONHandler(os.Stderr, nil))
	}
	return slog.New(slog.NewTextHandler(os.Stderr, nil))
}

// tlsFrom returns nil for plain HTTP.
func tlsFrom(c *cli.Context) (*tls.Config, error) {
	if !c.IsSet("tls-cert") && !c.IsSet("tls-key") {
		return nil, nil
	}
	pair, err := tls.LoadX509KeyPair(c.String("tls-cert"), c.String("tls-key"))
	if err != nil {
		return nil, invalidf("%w; give both --tls-cert and --tls-key, as PEM files", err)
	}
	return &tls.Config{Certificates: []tls.Certificate{pair}, MinVersion: tls.VersionTLS12}, nil
}

func (s *serveRequest) configure(c *cli.Context, engine *judge.Engine) (err error) {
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

func (s *serveRequest) writePractice(c *cli.Context) error {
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

// run returns once the requests in progress are answered and judging has stopped.
func (s *serveRequest) run(c *cli.Context) (err error) {
	running, err := contest.Open(c.Context, s.Options)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, running.Close()) }()
	recordServedFlags(c, s.Dir)
	// The contest's lock on the folder also covers the files of the cluster.
	if hasWorkers(c) {
		s.cluster.Engine = s.Engine
		s.cluster.Dir = folder.DataIn(s.Dir)
		workers, err := cluster.Start(c.Context, s.cluster)
		if err != nil {
			return err
		}
		defer workers.Close()
		running.SetJudges(workers)
	}
	server := web.New(running)
	server.Proxies = s.proxies
	if printer, err := chromium.Find(); err == nil {
		server.PrintWith(printer)
	} else {
		s.Log.Info("the server makes no PDF of the problem set", "cause", err)
	}
	if err := s.announce(c.Bool("json"), running.State().Warnings()); err != nil {
		return err
	}
	ctx, stop := context.WithCancel(c.Context)
	var judging sync.WaitGroup
	defer judging.Wait()
	defer stop()
	judging.Go(func() { running.Run(ctx) })
	if err := server.Serve(ctx, s.listener, s.tlsConfig); err != nil {
		return err
	}
	s.Log.Info("stopped")
	return errStopped
}

func (s *serveRequest) announce(asJSON bool, warnings []string) error {
	address := s.listener.Addr().(*net.TCPAddr)
	url := "http://" + displayAddress(address)
	if s.tlsConfig != nil {
		url = "https://" + displayAddress(address)
	} else if !address.IP.IsLoopback() {
		s.Log.Warn("passwords cross the network unencrypted; give --tls-cert and --tls-key unless you trust it")
	}
	if asJSON {
		return printJSON(serveDocument{jsonVersion, url, s.logins})
	}
	text := fmt.Sprintf("\n%s is at %s\n", escape.Line(s.Config.Name), url)
	text += s.describeLogins()
	for _, warning := range warnings {
		text += "\n" + style().Warning(warning)
	}
	if len(warnings) > 0 {
		text += "\n"
	}
	if s.cluster.Dir != "" {
		text += joinInstructions(s.cluster)
	}
	return printText(text + "Ctrl-C stops the server, and it carries on when started again.\n\n")
}

// describeLogins shows the first of the logins that were just written, and says where the logins are.
func (s *serveRequest) describeLogins() string {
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

// displayAddress returns the address to show to users. It replaces a wildcard address with the host name.
func displayAddress(address *net.TCPAddr) string {
	if name, err := os.Hostname(); err == nil && address.IP.IsUnspecified() {
		return net.JoinHostPort(name, fmt.Sprint(address.Port))
	}
	return address.String()
}
