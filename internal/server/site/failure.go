package site

import (
	"errors"
	"log/slog"
	"net/http"

	"github.com/onlinejudge/onlinejudge/internal/server/clics"
	"github.com/onlinejudge/onlinejudge/internal/server/refusal"
)

var statuses = map[refusal.Reason]int{
	refusal.Invalid:     http.StatusBadRequest,
	refusal.NotLoggedIn: http.StatusUnauthorized,
	refusal.Forbidden:   http.StatusForbidden,
	refusal.NotFound:    http.StatusNotFound,
	refusal.Conflict:    http.StatusConflict,
	refusal.TooLarge:    http.StatusRequestEntityTooLarge,
	refusal.TooMany:     http.StatusTooManyRequests,
	refusal.NoSpace:     http.StatusInsufficientStorage,
}

// Failure is what the sender of a request is told of an error. The zero value stands for none.
type Failure = clics.Failure

// Failures turns errors into replies.
type Failures struct {
	Log *slog.Logger
	// Realm is that of Basic authentication.
	Realm string
	// Contact is who users should tell of a failure of the server, such as "the organiser".
	Contact string
}

// Of returns the status and the message for an error. Unless it is a refusal, its text goes only to the log.
func (f Failures) Of(x Exchange, err error) Failure {
	if r, refused := errors.AsType[*refusal.Error](err); refused {
		return Failure{Code: statuses[r.Reason], Message: r.Message}
	}
	f.Log.Error("request failed", "method", x.R.Method, "path", x.R.URL.Path, "error", err)
	return Failure{
		Code:    http.StatusInternalServerError,
		Message: "the server failed, and its log says why; tell " + f.Contact,
	}
}

// Send answers with an error: as JSON in the API, with the login page if that would help, or else by calling show.
func (f Failures) Send(x Exchange, err error, show func(Failure) error) {
	failure := f.Of(x, err)
	switch {
	case x.IsAPI():
		if failure.Code == http.StatusUnauthorized {
			x.W.Header().Set("WWW-Authenticate", `Basic realm="`+f.Realm+`", charset="UTF-8"`)
		}
		err = WriteJSON(x, failure.Code, failure)
	case failure.Code == http.StatusUnauthorized && x.R.Method == http.MethodGet:
		err = x.Redirect(LoginPath(x.R.URL.RequestURI()))
	default:
		err = show(failure)
	}
	if err != nil {
		f.Log.Error("cannot report a failure", "error", err)
		http.Error(x.W, failure.Message, failure.Code)
	}
}
