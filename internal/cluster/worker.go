package cluster

import (
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"os"
	"strings"
	"sync/atomic"
	"time"

	"github.com/nats-io/nats.go"

	"github.com/onlinejudge/onlinejudge/internal/cluster/status"
	"github.com/onlinejudge/onlinejudge/judge"
	"github.com/onlinejudge/onlinejudge/problems"
)

// ErrRefused means that the server refused the worker, or that the worker does not trust the server.
var ErrRefused = errors.New("cannot join")

// executable is the language of ready programs and scripts, which needs nothing installed.
const executable = "executable"

// Engine is what a worker needs of a [judge.Engine].
type Engine interface {
	judge.Judger
	Inspect(context.Context, judge.Job) (judge.Inspection, error)
	Import(ctx context.Context, blob judge.Blob, fetch func(io.Writer) error) error
	Open(blob judge.Blob) (*io.SectionReader, error)
	Release(job judge.Job)
}

// Worker judges for a cluster.
type Worker struct {
	status.Worker
	Engine Engine
	// Settings are those of Engine.
	Settings Settings
	Log      *slog.Logger
}

// NewWorker offers all of the engine's slots and installed languages. It takes a moment to calibrate.
func NewWorker(engine *judge.Engine, log *slog.Logger) *Worker {
	w := &Worker{
		Engine: engine,
		Log:    log,
		Worker: status.Worker{Isolation: engine.Host().Level, Slots: engine.Jobs(), Calibration: calibrate()},
	}
	w.Name, _ = os.Hostname()
	for _, language := range engine.Languages() {
		if engine.Installed(language.ID) == nil {
			w.Languages = append(w.Languages, language.ID)
		}
	}
	w.Languages = append(w.Languages, executable, problems.Outputs)
	return w
}

// Run judges until ctx ends, and then gives back the jobs that it has. It waits for
// a server that is out of reach, and returns early only with [ErrRefused].
func (w *Worker) Run(ctx context.Context, token Token) error {
	ctx, stop := context.WithCancelCause(ctx)
	defer stop(nil)
	conn, err := w.dial(ctx, token, stop)
	if err != nil || conn == nil {
		return err
	}
	defer conn.Close()
	s, err := w.newSession(conn, newID[workerID]())
	if err == nil {
		s.remote = true
		err = s.run(ctx)
	}
	if cause := context.Cause(ctx); errors.Is(cause, ErrRefused) {
		return cause
	}
	return err
}

// dial connects, retrying until ctx ends, in which case it returns nil. It arranges for closed to be called if
// the server later refuses the login or shows another certificate.
func (w *Worker) dial(ctx context.Context, token Token, closed func(error)) (*nats.Conn, error) {
	const remedy = "copy the server's " + TokenFile + " again, as it may have been rotated"
	urls := strings.Join(token.URLs, ",")
	joined := new(atomic.Bool)
	options := append(connectionOptions(w.Log), nats.CustomInboxPrefix(workerInbox), nats.DontRandomize(),
		nats.ClosedHandler(func(conn *nats.Conn) {
			closed(fmt.Errorf("%w: %w; %s", ErrRefused, conn.LastError(), remedy))
		}))
	if token.Secret != "" {
		secure := pinnedTLSConfig(token.Fingerprint)
		verify := secure.VerifyConnection
		// On reconnecting, the library would try another server's certificate for ever, in silence.
		secure.VerifyConnection = func(state tls.ConnectionState) error {
			err := verify(state)
			if err != nil && joined.Load() {
				closed(fmt.Errorf("%w %s: %w; %s", ErrRefused, redacted(urls), err, remedy))
			}
			return err
		}
		options = append(options, nats.UserInfo(workerUser, token.Secret), nats.Secure(secure),
			nats.TLSHandshakeFirst())
	}
	var lastWarning time.Time
	for {
		conn, err := nats.Connect(urls, options...)
		switch {
		case err == nil:
			joined.Store(true)
			return conn, nil
		case errors.Is(err, nats.ErrAuthorization), errors.Is(err, errWrongCertificate):
			return nil, fmt.Errorf("%w %s: %w; %s", ErrRefused, redacted(urls), err, remedy)
		case time.Since(lastWarning) > time.Minute:
			lastWarning = time.Now()
			w.Log.Warn("waiting for the server", "address", redacted(urls), "error", withoutURL(err))
		}
		if !sleep(ctx, retryPause) {
			return nil, nil
		}
	}
}
