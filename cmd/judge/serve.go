package main

import (
	"context"
	"crypto/tls"
	"fmt"
	"log/slog"
	"net"
	"os"
	"path/filepath"
	"slices"
	"sync"

	"github.com/urfave/cli/v2"

	"github.com/onlinejudge/onlinejudge/internal/cluster"
	"github.com/onlinejudge/onlinejudge/internal/server/core"
	"github.com/onlinejudge/onlinejudge/internal/server/folder"
	"github.com/onlinejudge/onlinejudge/internal/server/printout"
	"github.com/onlinejudge/onlinejudge/internal/server/site"
	"github.com/onlinejudge/onlinejudge/internal/text/escape"
	"github.com/onlinejudge/onlinejudge/judge"
)

const defaultAddress = "127.0.0.1:8080"

func serveCommand() *cli.Command {
	return &cli.Command{
		Name:      "serve",
		Usage:     "run a contest or a course",
		ArgsUsage: "[DIR]",
		Description: `DIR is a folder from "judge contest init" or "judge course init", a BAPCtools
folder or an ICPC contest package (default: this folder).
In a folder that has none of these, it starts a practice contest and prints the logins.`,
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
	dir       string
	log       *slog.Logger
	listener  net.Listener
	tlsConfig *tls.Config
	proxies   site.Proxies
	cluster   cluster.Options
	// printCommand is only for a contest.
	printCommand []string
}

// event is an open contest or course.
type event interface {
	SetJudges(core.Judges)
	Run(context.Context)
}

// pageServer serves the pages of an event.
type pageServer interface {
	Serve(context.Context, net.Listener, *tls.Config) error
}

// announcement is what is printed once an event is served.
type announcement struct {
	name string
	// details is escaped text, which stands for logins outside JSON.
	details  string
	logins   []folder.Login
	warnings []string
}

func serve(c *cli.Context) (err error) {
	s := &serveRequest{dir: dirFrom(c), log: newLog(c)}
	serveEvent := s.serveContest
	if folder.IsCourse(s.dir) {
		serveEvent = s.serveCourse
		if err := refuseContestFlags(c); err != nil {
			return err
		}
	}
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
		if s.printCommand, err = printout.ParseCommand(c.String("print-command")); err != nil {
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
		return serveEvent(c, engine)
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

// run returns once the requests in progress are answered and judging has stopped.
func (s *serveRequest) run(
	c *cli.Context, engine *judge.Engine, running event, server pageServer, ready announcement,
) error {
	recordServedFlags(c, s.dir)
	// The event's lock on the folder also covers the files of the cluster.
	if hasWorkers(c) {
		s.cluster.Engine = engine
		s.cluster.Dir = folder.DataIn(s.dir)
		workers, err := cluster.Start(c.Context, s.cluster)
		if err != nil {
			return err
		}
		defer workers.Close()
		running.SetJudges(workers)
	}
	if err := s.announce(c.Bool("json"), ready); err != nil {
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
	s.log.Info("stopped")
	return errStopped
}

func (s *serveRequest) announce(asJSON bool, ready announcement) error {
	address := s.listener.Addr().(*net.TCPAddr)
	url := "http://" + displayAddress(address)
	if s.tlsConfig != nil {
		url = "https://" + displayAddress(address)
	} else if !address.IP.IsLoopback() {
		s.log.Warn("passwords cross the network unencrypted; give --tls-cert and --tls-key unless you trust it")
	}
	if asJSON {
		return printJSON(serveDocument{jsonVersion, url, ready.logins})
	}
	text := fmt.Sprintf("\n%s is at %s\n", escape.Line(ready.name), url)
	text += ready.details
	for _, warning := range ready.warnings {
		text += "\n" + style().Warning(warning)
	}
	if len(ready.warnings) > 0 {
		text += "\n"
	}
	if s.cluster.Dir != "" {
		text += joinInstructions(s.cluster)
	}
	return printText(text + "Ctrl-C stops the server, and it carries on when started again.\n\n")
}

// displayAddress returns the address to show to users. It replaces a wildcard address with the host name.
func displayAddress(address *net.TCPAddr) string {
	if name, err := os.Hostname(); err == nil && address.IP.IsUnspecified() {
		return net.JoinHostPort(name, fmt.Sprint(address.Port))
	}
	return address.String()
}
