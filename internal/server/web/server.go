// Package web serves a contest: its pages, and the ICPC Contest API under /api.
package web

import (
	"context"
	"crypto/tls"
	"errors"
	"io"
	"log/slog"
	"net"
	"net/http"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/onlinejudge/onlinejudge/internal/render/chromium"
	"github.com/onlinejudge/onlinejudge/internal/server/clics"
	"github.com/onlinejudge/onlinejudge/internal/server/contest"
	"github.com/onlinejudge/onlinejudge/internal/server/refusal"
	"github.com/onlinejudge/onlinejudge/internal/server/store"
)

const (
	requestTimeout = time.Minute
	shutdownGrace  = 5 * time.Second
	// maxForm bounds the body of a request that holds no source.
	maxForm = 64 << 10

	contentPolicy = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; " +
		"form-action 'self'; base-uri 'none'; frame-ancestors 'none'"
)

// Server is the [http.Handler] of one contest.
type Server struct {
	// Proxies may be set before the first request.
	Proxies Proxies

	contest *contest.Contest
	mux     *http.ServeMux
	origins *http.CrossOriginProtection
	pages   templates
	assets  map[string]*payload
	// public caches the board that everyone may see, and jury the one that ignores the freeze.
	public, jury boardCache
	streams      atomic.Int64
	handouts     handoutCache
	sets         setCache
	// printer is nil if the server makes no PDF.
	printer *chromium.Browser
	// closing is closed at shutdown to end the streams, which would otherwise delay it.
	closing chan struct{}
}

// New makes the server of a contest.
func New(c *contest.Contest) *Server {
	s := &Server{
		contest: c,
		mux:     http.NewServeMux(),
		origins: http.NewCrossOriginProtection(),
		assets:  loadAssets(),
		closing: make(chan struct{}),
	}
	s.pages = loadTemplates(c)
	for _, r := range s.routes() {
		s.mux.HandleFunc(r.pattern, func(w http.ResponseWriter, request *http.Request) { s.handle(r, w, request) })
	}
	return s
}

// Serve serves until ctx ends, and then lets the requests in progress finish. It uses TLS unless secure is
// nil.
func (s *Server) Serve(ctx context.Context, listener net.Listener, secure *tls.Config) error {
	server := &http.Server{
		Handler: s, TLSConfig: secure, ErrorLog: slog.NewLogLogger(s.contest.Log.Handler(), slog.LevelWarn),
		ReadHeaderTimeout: 10 * time.Second,
		ReadTimeout:       requestTimeout,
		WriteTimeout:      2 * requestTimeout,
		IdleTimeout:       2 * time.Minute,
		MaxHeaderBytes:    32 << 10,
	}
	var preparing sync.WaitGroup
	defer preparing.Wait()
	preparing.Go(s.prepareHandouts)
	failed := make(chan error, 1)
	go func() {
		if secure != nil {
			failed <- server.ServeTLS(listener, "", "")
		} else {
			failed <- server.Serve(listener)
		}
	}()
	select {
	case err := <-failed:
		close(s.closing)
		return err
	case <-ctx.Done():
	}
	close(s.closing)
	grace, cancel := context.WithTimeout(context.WithoutCancel(ctx), shutdownGrace)
	defer cancel()
	if server.Shutdown(grace) != nil {
		return server.Close()
	}
	return nil
}

func (s *Server) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	header := w.Header()
	header.Set("Content-Security-Policy", contentPolicy)
	header.Set("X-Content-Type-Options", "nosniff")
	header.Set("Referrer-Policy", "same-origin")
	header.Set("Cache-Control", "no-store")
	body := r.Body // The handler replaces it with a limited one.
	s.mux.ServeHTTP(w, s.Proxies.unwrap(r))
	if r.ProtoMajor == 1 && (r.ContentLength > maxForm || r.ContentLength < 0) {
		discardUpload(w, body)
	}
}

// discardUpload sends the reply, and then reads what is left of the request, for at most
// requestTimeout. Closing a connection with unread data resets it, and a client that
// sends all before it reads would then never see why it was refused.
// HTTP/2 can end an upload without this.
func discardUpload(w http.ResponseWriter, body io.Reader) {
	controller := http.NewResponseController(w)
	if controller.EnableFullDuplex() == nil && controller.Flush() == nil {
		_, _ = io.Copy(io.Discard, body) // A client that has read the reply may hang up.
	}
}

// exchange is one request, with the contest as its sender may see it.
type exchange struct {
	contest.View
	w http.ResponseWriter
	r *http.Request
}

func (x *exchange) isAPI() bool {
	return x.r.URL.Path == "/api" || strings.HasPrefix(x.r.URL.Path, "/api/") || x.r.URL.Path == "/metrics"
}

func (s *Server) handle(route route, w http.ResponseWriter, r *http.Request) {
	x := &exchange{s.contest.View(store.Account{}), w, r}
	err := s.authorize(x, route)
	if err == nil {
		err = route.handle(x)
	}
	if err != nil && r.Context().Err() == nil {
		s.fail(x, err)
	}
}

// authorize identifies the sender, limits the size of the body, and checks access to the route. The API takes
// only Basic authentication, and the pages only a cookie.
func (s *Server) authorize(x *exchange, route route) (err error) {
	var viewer store.Account
	if x.isAPI() {
		x.w.Header().Set("Access-Control-Allow-Origin", "*")
		if username, password, given := x.r.BasicAuth(); given {
			viewer, err = s.contest.Authenticate(x.r.Context(), addressOf(x.r), username, password)
		}
	} else {
		viewer = s.contest.Session(s.token(x))
	}
	x.View = s.contest.View(viewer)
	limit := int64(maxForm)
	if route.access == teams { // Encoding a text makes it up to three times as long.
		limit += 3 * s.contest.Config.SubmissionSize
		if !x.isAPI() {
			limit += 3 * max(contest.MaxTryInput, contest.MaxPrintSize)
		}
	}
	x.r.Body = http.MaxBytesReader(x.w, x.r.Body, limit)
	switch id := x.r.PathValue("contest"); {
	case err != nil:
		return err
	case s.origins.Check(x.r) != nil:
		return refusal.New(refusal.Forbidden, "the request came from another site; use this contest's own pages")
	case id != "" && id != x.Config.ID:
		return refusal.New(refusal.NotFound, "this server has only the contest "+x.Config.ID)
	}
	return route.access.check(viewer)
}

var statuses = map[refusal.Reason]int{
	refusal.Invalid:     http.StatusBadRequest,
	refusal.NotLoggedIn: http.StatusUnauthorized,
	refusal.Forbidden:   http.StatusForbidden,
	refusal.NotFound:    http.StatusNotFound,
	refusal.Conflict:    http.StatusConflict,
	refusal.TooLarge:    http.StatusRequestEntityTooLarge,
	refusal.TooMany:     http.StatusTooManyRequests, refusal.NoSpace: http.StatusInsufficientStorage,
}

// failureOf turns an error into a reply. Unless it is a refusal, its text goes only to the log.
func (s *Server) failureOf(x *exchange, err error) clics.Failure {
	if r, refused := errors.AsType[*refusal.Error](err); refused {
		return clics.Failure{Code: statuses[r.Reason], Message: r.Message}
	}
	s.contest.Log.Error("request failed", "method", x.r.Method, "path", x.r.URL.Path, "error", err)
	return clics.Failure{Code: http.StatusInternalServerError,
		Message: "the server failed, and its log says why; tell the organiser"}
}

func (s *Server) fail(x *exchange, err error) {
	failure := s.failureOf(x, err)
	switch {
	case x.isAPI():
		if failure.Code == http.StatusUnauthorized {
			x.w.Header().Set("WWW-Authenticate", `Basic realm="contest", charset="UTF-8"`)
		}
		err = writeJSON(x, failure.Code, failure)
	case failure.Code == http.StatusUnauthorized && x.r.Method == http.MethodGet:
		err = x.redirect(loginPath(x.r.URL.RequestURI()))
	default:
		err = render(s, x, layout{
			Template: "error",
			Title:    http.StatusText(failure.Code),
			Failure:  failure,
		}, struct{}{})
	}
	if err != nil {
		s.contest.Log.Error("cannot report a failure", "error", err)
		http.Error(x.w, failure.Message, failure.Code)
	}
}

func (x *exchange) redirect(path string) error {
	http.Redirect(x.w, x.r, path, http.StatusSeeOther)
	return nil
}

func (s *Server) health(x *exchange) error {
	if err := s.contest.Check(x.r.Context()); err != nil {
		return err
	}
	x.send(plainText, []byte("ok\n"))
	return nil
}
