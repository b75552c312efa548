// Package site is the HTTP plumbing that the pages of a contest and of a course share: serving, replies, forms,
// logins, templates, the base stylesheet and script, and a problem's statement with its files.
package site

import (
	"context"
	"crypto/tls"
	"io"
	"log/slog"
	"net"
	"net/http"
	"time"
)

const (
	// RequestTimeout bounds the time for reading a request.
	RequestTimeout = time.Minute
	shutdownGrace  = 5 * time.Second
	// MaxForm bounds the body of a request that holds no source.
	MaxForm = 64 << 10

	contentPolicy = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; " +
		"form-action 'self'; base-uri 'none'; frame-ancestors 'none'"
)

// Server is an [http.Handler] that sets the security headers on the replies of its routes.
type Server struct {
	// Proxies may be set before the first request.
	Proxies Proxies

	log *slog.Logger
	mux *http.ServeMux
	// closing is closed at shutdown to end the streams, which would otherwise delay it.
	closing chan struct{}
}

// NewServer returns a server without routes.
func NewServer(log *slog.Logger) *Server {
	return &Server{log: log, mux: http.NewServeMux(), closing: make(chan struct{})}
}

// Handle adds a route. pattern is one of [http.ServeMux].
func (s *Server) Handle(pattern string, handle func(Exchange)) {
	s.mux.HandleFunc(pattern, func(w http.ResponseWriter, r *http.Request) { handle(Exchange{W: w, R: r}) })
}

// Pattern returns that of the route which would answer a request.
func (s *Server) Pattern(r *http.Request) string {
	_, pattern := s.mux.Handler(r)
	return pattern
}

// Closing is closed when the shutdown begins.
func (s *Server) Closing() <-chan struct{} { return s.closing }

// Serve serves until ctx ends, and then lets the requests in progress finish. It uses TLS unless secure is
// nil.
func (s *Server) Serve(ctx context.Context, listener net.Listener, secure *tls.Config) error {
	server := &http.Server{
		Handler: s, TLSConfig: secure, ErrorLog: slog.NewLogLogger(s.log.Handler(), slog.LevelWarn),
		ReadHeaderTimeout: 10 * time.Second,
		ReadTimeout:       RequestTimeout,
		WriteTimeout:      2 * RequestTimeout,
		IdleTimeout:       2 * time.Minute,
		MaxHeaderBytes:    32 << 10,
	}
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
	if r.ProtoMajor == 1 && (r.ContentLength > MaxForm || r.ContentLength < 0) {
		discardUpload(w, body)
	}
}

// discardUpload sends the reply, and then reads what is left of the request, for at most
// RequestTimeout. Closing a connection with unread data resets it, and a client that
// sends all before it reads would then never see why it was refused.
// HTTP/2 can end an upload without this.
func discardUpload(w http.ResponseWriter, body io.Reader) {
	controller := http.NewResponseController(w)
	if controller.EnableFullDuplex() == nil && controller.Flush() == nil {
		_, _ = io.Copy(io.Discard, body) // A client that has read the reply may hang up.
	}
}

// UntilClosing is for work that several requests share, which must not end when the first of them does.
func (s *Server) UntilClosing() (context.Context, context.CancelFunc) {
	ctx, cancel := context.WithCancel(context.Background())
	go func() {
		select {
		case <-s.closing:
			cancel()
		case <-ctx.Done():
		}
	}()
	return ctx, cancel
}
