package cluster

import (
	"crypto/rand"
	"crypto/tls"
	"errors"
	"fmt"
	"log/slog"
	"net"
	"net/url"
	"os"
	"path/filepath"
	"strconv"
	"syscall"
	"time"

	"github.com/nats-io/nats-server/v2/server"
	"github.com/nats-io/nats.go"
)

const (
	workerUser, serverUser = "worker", "server"
	certificateFile        = "worker-link.pem"
	brokerDir              = "worker-files"
)

// workerPublishSubjects lets a worker talk to the server, take jobs, read files and
// store a large report. docs/workers.md has the same list, for a NATS server of one's own.
var workerPublishSubjects = []string{
	"judge.worker.*",
	"$JS.API.CONSUMER.INFO." + jobStream + ".*",
	"$JS.API.CONSUMER.MSG.NEXT." + jobStream + ".*",
	"$JS.ACK." + jobStream + ".>",
	"$JS.ACK.*.*." + jobStream + ".>",
	"$JS.API.STREAM.INFO.OBJ_" + fileBucket,
	"$JS.API.DIRECT.GET.OBJ_" + fileBucket + ".>",
	"$JS.API.CONSUMER.CREATE.OBJ_" + fileBucket + ".>",
	"$JS.API.CONSUMER.DELETE.OBJ_" + fileBucket + ".*",
	"$JS.FC.OBJ_" + fileBucket + ".>",
	"$JS.FC.*.*.OBJ_" + fileBucket + ".>",
	"$JS.API.STREAM.INFO.OBJ_" + reportBucket,
	"$JS.API.DIRECT.GET.OBJ_" + reportBucket + ".>",
	"$O." + reportBucket + ".>",
}

// broker is the embedded NATS server.
type broker struct {
	server   *server.Server
	password string
	store    string
}

// startBroker starts the embedded server and writes the token. It reuses the previous token's secret unless
// o.Rotate is set, and its port if o.Listen asks for port 0.
func startBroker(o Options) (*broker, error) {
	host, port, err := listenAddress(o)
	if err != nil {
		return nil, err
	}
	certificate, err := loadOrCreateCertificate(filepath.Join(o.Dir, certificateFile))
	if err != nil {
		return nil, err
	}
	token, _ := ReadToken(o.TokenPath())
	token.Fingerprint = fingerprintOf(certificate.Certificate[0])
	if token.Secret == "" || o.Rotate {
		token.Secret = rand.Text()
	}
	b := &broker{password: rand.Text(), store: filepath.Join(o.Dir, brokerDir)}
	if err := os.RemoveAll(b.store); err != nil {
		return nil, err
	}
	const unbounded = 1 << 50
	b.server, err = server.NewServer(&server.Options{
		Host:              host,
		Port:              port,
		NoSigs:            true,
		PingInterval:      lease,
		AuthTimeout:       10,
		TLSTimeout:        10,
		JetStream:         true,
		StoreDir:          b.store,
		JetStreamMaxStore: unbounded,
		TLSHandshakeFirst: true,
		TLSConfig:         &tls.Config{Certificates: []tls.Certificate{certificate}, MinVersion: tls.VersionTLS13},
		Users: []*server.User{
			{Username: serverUser, Password: b.password},
			{Username: workerUser, Password: token.Secret, Permissions: &server.Permissions{
				Publish:   &server.SubjectPermission{Allow: workerPublishSubjects},
				Subscribe: &server.SubjectPermission{Allow: []string{workerInbox + ".>"}},
			}},
		},
	})
	if err == nil {
		err = b.start(o.Log)
	}
	if err != nil {
		return nil, err
	}
	token.URLs = urlsOf(b.server.Addr().(*net.TCPAddr))
	if err := token.Write(o.TokenPath()); err != nil {
		b.stop()
		return nil, err
	}
	return b, nil
}

// listenAddress returns the address to listen on. It checks that the port is free, because the NATS server
// would only log a failure.
func listenAddress(o Options) (host string, port int, err error) {
	host, number, err := net.SplitHostPort(o.Listen)
	last, _ := ReadToken(o.TokenPath())
	if err == nil && number == "0" && last.Secret != "" {
		parsed, err := url.Parse(last.URLs[0])
		// The last server's port may stay taken for a moment after it has stopped.
		for try := 0; err == nil && try < 20; try++ {
			if port, err := freePort(host, parsed.Port()); err == nil {
				return host, port, nil
			}
			time.Sleep(50 * time.Millisecond)
		}
	}
	if err == nil {
		port, err = freePort(host, number)
	}
	if err != nil {
		return "", 0, fmt.Errorf("%w: %w; give a free address such as :4222", ErrSetup, err)
	}
	if number == "0" {
		port = server.RANDOM_PORT
	}
	return host, port, nil
}

// freePort checks that the port can be bound, and returns its number.
func freePort(host, port string) (int, error) {
	// Block forks: a child would inherit the listener, and hold the port until its exec.
	syscall.ForkLock.RLock()
	defer syscall.ForkLock.RUnlock()
	listener, err := net.Listen("tcp", net.JoinHostPort(host, port))
	if err != nil {
		return 0, err
	}
	defer listener.Close()
	return listener.Addr().(*net.TCPAddr).Port, nil
}

func (b *broker) start(log *slog.Logger) error {
	fatal := make(chan string, 1)
	b.server.SetLogger(brokerLog{log, fatal}, false, false)
	b.server.Start()
	for len(fatal) == 0 && b.server.Running() {
		if b.server.ReadyForConnections(100 * time.Millisecond) {
			return nil
		}
	}
	b.stop()
	if len(fatal) > 0 {
		return errors.New("the broker did not start: " + <-fatal)
	}
	return errors.New("the broker did not start")
}

func (b *broker) login() []nats.Option {
	return []nats.Option{nats.InProcessServer(b.server), nats.UserInfo(serverUser, b.password)}
}

func (b *broker) stop() {
	b.server.Shutdown()
	b.server.WaitForShutdown()
	_ = os.RemoveAll(b.store) // The next start removes what is left.
}

// urlsOf lists, for a listener on all interfaces, each address that another machine may reach.
func urlsOf(listening *net.TCPAddr) (urls []string) {
	add := func(ip net.IP) {
		urls = append(urls, "tls://"+net.JoinHostPort(ip.String(), strconv.Itoa(listening.Port)))
	}
	if !listening.IP.IsUnspecified() {
		add(listening.IP)
		return urls
	}
	addresses, _ := net.InterfaceAddrs()
	for _, address := range addresses {
		if network, is := address.(*net.IPNet); is && network.IP.IsGlobalUnicast() {
			add(network.IP)
		}
	}
	add(net.IPv4(127, 0, 0, 1))
	return urls
}

// brokerLog passes on only errors, such as a refused login.
type brokerLog struct {
	log   *slog.Logger
	fatal chan string
}

func (brokerLog) Noticef(string, ...any) {}
func (brokerLog) Warnf(string, ...any)   {}
func (brokerLog) Debugf(string, ...any)  {}
func (brokerLog) Tracef(string, ...any)  {}

func (l brokerLog) Errorf(format string, args ...any) {
	l.log.Warn("the broker reports an error", "error", fmt.Sprintf(format, args...))
}

func (l brokerLog) Fatalf(format string, args ...any) {
	l.Errorf(format, args...)
	select {
	case l.fatal <- fmt.Sprintf(format, args...):
	default:
	}
}
