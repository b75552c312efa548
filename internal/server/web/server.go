// Package web serves a contest: its pages, and the ICPC Contest API under /api.
package web

import (
	"cmp"
	"context"
	"crypto/tls"
	"net"
	"net/http"
	"sync"
	"sync/atomic"

	"github.com/onlinejudge/onlinejudge/internal/render/chromium"
	"github.com/onlinejudge/onlinejudge/internal/server/board"
	"github.com/onlinejudge/onlinejudge/internal/server/contest"
	"github.com/onlinejudge/onlinejudge/internal/server/refusal"
	"github.com/onlinejudge/onlinejudge/internal/server/site"
	"github.com/onlinejudge/onlinejudge/internal/server/store"
)

// Server is the [http.Handler] of one contest.
type Server struct {
	*site.Server

	contest  *contest.Contest
	logins   site.Logins
	failures site.Failures
	pages    site.Templates
	assets   site.Assets
	// public caches the board that everyone may see, and jury the one that ignores the freeze.
	public, jury boardCache
	streams      atomic.Int64
	handouts     site.Handouts[*contest.Problem]
	sets         setCache
	// printer is nil if the server makes no PDF.
	printer *chromium.Browser
}

// New makes the server of a contest.
func New(c *contest.Contest) *Server {
	s := &Server{
		Server:   site.NewServer(c.Log),
		contest:  c,
		logins:   site.Logins{ID: c.Config.ID, Accounts: c, Log: c.Log},
		failures: site.Failures{Log: c.Log, Realm: "contest", Contact: "the organiser"},
		pages:    loadTemplates(c),
		assets:   site.LoadAssets(files, board.CSS),
	}
	for _, r := range s.routes() {
		s.Handle(r.pattern, func(x site.Exchange) { s.handle(r, x) })
	}
	return s
}

// Serve is [site.Server.Serve], and renders the problems meanwhile.
func (s *Server) Serve(ctx context.Context, listener net.Listener, secure *tls.Config) error {
	var preparing sync.WaitGroup
	defer preparing.Wait()
	preparing.Go(s.prepareHandouts)
	return s.Server.Serve(ctx, listener, secure)
}

// exchange is one request, with the contest as its sender may see it.
type exchange struct {
	contest.View
	site.Exchange
}

func (s *Server) handle(route route, request site.Exchange) {
	x := &exchange{s.contest.View(store.Account{}), request}
	err := s.authorize(x, route)
	if err == nil {
		err = route.handle(x)
	}
	if err != nil && x.R.Context().Err() == nil {
		s.failures.Send(x.Exchange, err, func(failure site.Failure) error {
			return render(s, x, layout{Template: "error", Title: http.StatusText(failure.Code), Failure: failure}, struct{}{})
		})
	}
}

// authorize identifies the sender, limits the size of the body, and checks access to the route.
func (s *Server) authorize(x *exchange, route route) error {
	if x.IsAPI() {
		x.W.Header().Set("Access-Control-Allow-Origin", "*")
	}
	viewer, err := s.logins.Identify(x.Exchange)
	x.View = s.contest.View(viewer)
	limit := int64(site.MaxForm)
	if route.access == teams { // Encoding a text makes it up to three times as long.
		limit += 3 * s.contest.Config.SubmissionSize
		if !x.IsAPI() {
			limit += 3 * max(contest.MaxTryInput, contest.MaxPrintSize)
		}
	}
	x.LimitBody(limit)
	if err := cmp.Or(err, x.CheckOrigin("contest")); err != nil {
		return err
	}
	if id := x.R.PathValue("contest"); id != "" && id != x.Config.ID {
		return refusal.New(refusal.NotFound, "this server has only the contest "+x.Config.ID)
	}
	return route.access.check(viewer)
}

func (s *Server) health(x *exchange) error {
	if err := s.contest.Check(x.R.Context()); err != nil {
		return err
	}
	x.Send(site.PlainText, []byte("ok\n"))
	return nil
}
