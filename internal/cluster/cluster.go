package cluster

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"time"

	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"

	"github.com/onlinejudge/onlinejudge/judge"
	"github.com/onlinejudge/onlinejudge/sandbox"
)

// ErrSetup marks a fault in an address, a login or a token, which only the user can mend.
var ErrSetup = errors.New("cannot set up the link to the workers")

// Options configure a [Cluster].
type Options struct {
	// Engine prepared the jobs, and holds their files.
	Engine *judge.Engine
	// Local makes Engine one of the workers.
	Local bool
	// Dir is a private folder, which only this cluster uses, for the token and the embedded server's files.
	Dir string
	// Listen is the address of the embedded server, and Rotate gives its token a new secret.
	Listen string
	Rotate bool
	// URL, in place of Listen, is that of another NATS server. Workers use WorkerURL, or else the same.
	URL, WorkerURL string
	// Isolation is the weakest level that a worker may have.
	Isolation sandbox.Level
	// Settings are those of Engine. A worker with others is refused.
	Settings
	// LanguageTimeout is how long a job waits while there are workers, but none with its languages. 0 means no
	// limit.
	LanguageTimeout time.Duration
	// Version is that of this program, to show beside the local worker.
	Version string
	Log     *slog.Logger
}

// TokenPath is where the token is written.
func (o Options) TokenPath() string { return filepath.Join(o.Dir, TokenFile) }

// Cluster is the [judge.Judger] that has workers do the judging. It is safe for concurrent use.
type Cluster struct {
	Options
	broker *broker
	conn   *nats.Conn
	js     jetstream.JetStream
	files  *fileStore
	// localID is that of the worker in this process, which the caller has chosen to trust.
	localID workerID
	// wake has a value when a job may have become ready for a queue.
	wake       chan struct{}
	stop       context.CancelFunc
	background sync.WaitGroup
	closing    sync.Once

	mu      sync.Mutex
	queues  queues
	members map[workerID]*member
	// absent lists the former members, in the order in which they went.
	absent []absentWorker
	// refusals has the reason for each recent refusal, by the worker's name.
	refusals map[string]refusal
	jobs     map[ticketID]*pendingJob
	// jobsByAge lists the pending jobs, oldest first.
	jobsByAge []*pendingJob
	warned    map[string]bool
	// lastStallCheck is when renewLeasesAfterStall last ran.
	lastStallCheck time.Time
}

// Start returns once workers can join. The caller must close the cluster before the engine.
func Start(ctx context.Context, options Options) (*Cluster, error) {
	c := &Cluster{
		Options: options, localID: newID[workerID](), wake: make(chan struct{}, 1),
		members: map[workerID]*member{}, refusals: map[string]refusal{}, jobs: map[ticketID]*pendingJob{},
	}
	running, stop := context.WithCancel(context.WithoutCancel(ctx))
	c.stop = stop
	if err := c.start(ctx, running); err != nil {
		c.Close()
		return nil, err
	}
	return c, nil
}

func (c *Cluster) start(ctx, running context.Context) (err error) {
	if err := os.MkdirAll(c.Dir, 0o700); err != nil {
		return err
	}
	if err := c.connect(); err != nil {
		return err
	}
	if c.js, err = jetstream.New(c.conn); err != nil {
		return err
	}
	// If anything answers a heartbeat, another server is listening.
	probe := heartbeat{Protocol: protocol, Leaving: true}
	if _, err := sendRequest[heartbeatReply](ctx, c.conn, heartbeatSubject, probe); err == nil {
		return fmt.Errorf("%w: another judge is using this NATS account; stop it, or use an account for each", ErrSetup)
	}
	c.files = newFileStore(c.js, c.Engine)
	if err := c.recreateQueues(ctx); err != nil {
		return fmt.Errorf("%w: %w; the NATS server needs JetStream, and this login must be able to create streams",
			ErrSetup, err)
	}
	if _, err := c.conn.Subscribe("judge.worker.*", c.receive); err != nil {
		return err
	}
	if err := c.conn.Flush(); err != nil {
		return err
	}
	c.background.Go(func() { c.supervise(running) })
	if c.Local {
		return c.startLocalWorker(running)
	}
	return nil
}

// connect connects to NATS, starting the embedded server if there is no URL, and writes the token.
func (c *Cluster) connect() (err error) {
	options := append(connectionOptions(c.Log), nats.ReconnectHandler(func(*nats.Conn) { c.markQueuesStale() }))
	if c.URL == "" {
		c.broker, err = startBroker(c.Options)
		if err == nil {
			c.conn, err = nats.Connect("", append(options, c.broker.login()...)...)
		}
		return err
	}
	if c.conn, err = nats.Connect(c.URL, options...); err != nil {
		return fmt.Errorf("%w: %s: %w; check the URL, and that the NATS server is running",
			ErrSetup, redacted(c.URL), withoutURL(err))
	}
	if c.WorkerURL == "" && strings.Contains(c.URL, "@") {
		c.Log.Warn("the token holds the server's own NATS login; give the workers a limited one with --nats-workers")
	}
	workers := c.WorkerURL
	if workers == "" {
		workers = c.URL
	}
	return Token{URLs: strings.Split(workers, ",")}.Write(c.TokenPath())
}

func (c *Cluster) startLocalWorker(ctx context.Context) error {
	worker := NewWorker(c.Engine, c.Log)
	worker.Name += " (server)"
	worker.Version = c.Version
	worker.Settings = c.Settings
	s, err := worker.newSession(c.conn, c.localID)
	if err == nil {
		_, err = s.sendHeartbeat(ctx, false)
	}
	if err != nil {
		return err
	}
	c.background.Go(func() { _ = s.run(ctx) }) // The local worker is never refused.
	return nil
}

// Close leaves the workers waiting for the next server. No job may be in progress.
func (c *Cluster) Close() { c.closing.Do(c.close) }

func (c *Cluster) close() {
	c.stop()
	c.background.Wait()
	if c.conn != nil {
		if c.broker == nil && c.queues.epoch != "" {
			c.removeStreams()
		}
		c.conn.Close()
	}
	if c.broker != nil {
		c.broker.stop()
	}
}

// removeStreams deletes the queue and the files, so that no hidden tests stay on an external NATS server.
func (c *Cluster) removeStreams() {
	ctx, cancel := context.WithTimeout(context.Background(), replyTimeout)
	defer cancel()
	err := errors.Join(
		c.js.DeleteStream(ctx, jobStream),
		c.js.DeleteObjectStore(ctx, fileBucket),
		c.js.DeleteObjectStore(ctx, reportBucket),
	)
	if err != nil {
		c.Log.Warn("test data may be left on the NATS server", "error", err)
	}
}

// connectionOptions make a connection notice a dead link within seconds, and reconnect without limit.
func connectionOptions(log *slog.Logger) []nats.Option {
	return []nats.Option{
		nats.Name("judge"),
		nats.MaxReconnects(-1),
		nats.ReconnectWait(retryPause),
		nats.ReconnectJitter(retryPause, retryPause),
		nats.ReconnectBufSize(-1),
		nats.PingInterval(lease / 2),
		nats.MaxPingsOutstanding(3),
		nats.Timeout(lease / 2),
		nats.NoCallbacksAfterClientClose(),
		nats.DisconnectErrHandler(func(_ *nats.Conn, err error) { log.Warn("the link is down", "error", err) }),
		nats.ErrorHandler(func(_ *nats.Conn, _ *nats.Subscription, err error) {
			log.Warn("NATS reports an error", "error", err)
		}),
	}
}

// redacted removes logins from URLs. It cuts everything up to the last "@", as a password may hold any
// character.
func redacted(urls string) string { return urls[strings.LastIndex(urls, "@")+1:] }

// withoutURL replaces a URL parsing error, whose text could contain a password.
func withoutURL(err error) error {
	if _, is := errors.AsType[*url.Error](err); is {
		return errors.New("this is not a URL such as nats://user:password@host:4222")
	}
	return err
}
