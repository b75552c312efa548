package site

import (
	"context"
	"net/http"
	"strings"
	"time"

	"github.com/onlinejudge/onlinejudge/internal/server/refusal"
)

// Exchange is one request and its reply.
type Exchange struct {
	W http.ResponseWriter
	R *http.Request
}

// IsAPI reports whether the sender is a program, which logs in with each request and gets errors as JSON.
func (x Exchange) IsAPI() bool {
	return x.R.URL.Path == "/api" || strings.HasPrefix(x.R.URL.Path, "/api/") || x.R.URL.Path == "/metrics"
}

// LimitBody makes reading fail once the body is longer than limit bytes.
func (x Exchange) LimitBody(limit int64) { x.R.Body = http.MaxBytesReader(x.W, x.R.Body, limit) }

var origins = http.NewCrossOriginProtection()

// CheckOrigin refuses a request to change something that a page of another site has made. owner is "contest" or
// "course".
func (x Exchange) CheckOrigin(owner string) error {
	if origins.Check(x.R) != nil {
		return refusal.Newf(refusal.Forbidden, "the request came from another site; use this %s's own pages", owner)
	}
	return nil
}

// AllowLongWork lifts the request's time limits for work that may take many minutes, such as preparing tests. The
// body must have been read.
func (x Exchange) AllowLongWork() (context.Context, context.CancelFunc) {
	const timeout = 30 * time.Minute
	control := http.NewResponseController(x.W)
	_ = control.SetReadDeadline(time.Time{})
	_ = control.SetWriteDeadline(time.Now().Add(timeout + RequestTimeout))
	return context.WithTimeout(x.R.Context(), timeout)
}

// Redirect sends the browser to another page. It returns nil, for the handler to return.
func (x Exchange) Redirect(path string) error {
	http.Redirect(x.W, x.R, path, http.StatusSeeOther)
	return nil
}

// RedirectUnlessFailed returns err, or redirects to path if it is nil.
func (x Exchange) RedirectUnlessFailed(err error, path string) error {
	if err != nil {
		return err
	}
	return x.Redirect(path)
}

// NotFound refuses a request that no route takes.
func (x Exchange) NotFound() error {
	if x.R.Method != http.MethodGet {
		return refusal.New(refusal.NotFound, "nothing at this address takes "+x.R.Method)
	}
	return refusal.New(refusal.NotFound, "there is nothing at this address")
}
