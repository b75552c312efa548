package cluster

import (
	"context"
	"errors"
	"net"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/nats-io/nats.go"

	"github.com/onlinejudge/onlinejudge/problems"
	"github.com/onlinejudge/onlinejudge/sandbox"
)

func expectRefusal(t *testing.T, w *Worker, token Token, reason string) {
	t.Helper()
	if err := w.Run(t.Context(), token); !errors.Is(err, ErrRefused) || !strings.Contains(err.Error(), reason) {
		t.Errorf("got the error %v, want a refusal that mentions %q", err, reason)
	}
}

func TestAWrongSecretOrCertificateIsRefused(t *testing.T) {
	t.Parallel()
	c := startCluster(t, Options{})
	secret, certificate := tokenOf(t, c), tokenOf(t, c)
	secret.Secret += "x"
	certificate.Fingerprint = fingerprintOf([]byte("another"))
	expectRefusal(t, workerOn(t, "w", nil), secret, "Authorization Violation")
	expectRefusal(t, workerOn(t, "w", nil), certificate, "certificate is not the one in the token")
	if workers := c.Status(nil).Workers; len(workers) > 0 {
		t.Errorf("%v joined", workers)
	}
}

func TestAWorkersLoginCanDoNothingElse(t *testing.T) {
	t.Parallel()
	c := startCluster(t, Options{})
	token, refusals := tokenOf(t, c), make(chan error, 1)
	conn, err := nats.Connect(token.URLs[0], nats.UserInfo(workerUser, token.Secret), nats.Secure(pinnedTLSConfig(token.Fingerprint)), nats.TLSHandshakeFirst(),
		nats.ErrorHandler(func(_ *nats.Conn, _ *nats.Subscription, err error) { refusals <- err }))
	if err != nil {
		t.Fatal(err)
	}
	defer conn.Close()
	expect := func(subject string, err error) {
		t.Helper()
		if err = errors.Join(err, conn.Flush()); err != nil {
			t.Fatal(err)
		}
		eventually(t, subject+" is refused", func() bool { return len(refusals) > 0 })
		if err := <-refusals; !errors.Is(err, nats.ErrPermissionViolation) || !strings.Contains(err.Error(), subject) {
			t.Errorf("%s: got %v", subject, err)
		}
	}
	for _, subject := range []string{
		jobPrefix + "any", "$JS.API.STREAM.DELETE." + jobStream, "$JS.API.STREAM.PURGE." + jobStream, "$JS.API.STREAM.DELETE.OBJ_" + fileBucket,
		"$JS.API.STREAM.CREATE.OTHER", "$JS.API.CONSUMER.DELETE." + jobStream + ".any", "$O." + fileBucket + ".M.any", "other",
	} {
		expect(subject, conn.PublishRequest(subject, workerInbox+".reply", nil))
	}
	for _, subject := range []string{">", "judge.worker.*", "_INBOX.>"} {
		_, err := conn.SubscribeSync(subject)
		expect(subject, err)
	}
	if stream, err := c.js.Stream(t.Context(), jobStream); err != nil || stream.CachedInfo().State.Msgs != 0 {
		t.Errorf("the work queue is gone or has a job: %v", err)
	}
}

func TestAWeakOrIncompatibleWorkerIsTurnedAwayWithTheReason(t *testing.T) {
	t.Parallel()
	c := startCluster(t, Options{Isolation: sandbox.Namespaces})
	weak := workerOn(t, "weak", nil)
	weak.Isolation = sandbox.Landlock
	expectRefusal(t, weak, tokenOf(t, c), `its isolation is "landlock" and the server asks for namespaces`)
	reply, err := c.conn.RequestWithContext(t.Context(), heartbeatSubject, []byte(`{"protocol": 1000, "name": "newer", "slots": {"any": "shape"}}`))
	if err != nil || !strings.Contains(string(reply.Data), "it speaks protocol 1000") {
		t.Errorf("a later protocol got %v, %v", reply, err)
	}
	if s := c.Status(nil); len(s.Workers) != 0 || len(s.Warnings) != 2 {
		t.Errorf("the jury is shown %+v", s)
	}
}

func TestAWorkerNeedsTheServersSettings(t *testing.T) {
	t.Parallel()
	c := startCluster(t, Options{Settings: Settings{Encoding: "gbk", LanguageFile: "1"}})
	w := workerOn(t, "w", signing(t, "w"))
	expectRefusal(t, w, tokenOf(t, c), "start the worker with --encoding gbk")
	w.Settings.Encoding = "GBK"
	expectRefusal(t, w, tokenOf(t, c), "the server's languages file")
	if w.Settings.Fingerprint() == c.Fingerprint() {
		t.Error("the fingerprint leaves out the languages file")
	}
	w.Settings.LanguageFile = "1"
	run(t, w, tokenOf(t, c))
	mustJudge(t, c, jobOf(t, c.Engine, script(""), "", ""), problems.AC)
}

func TestAWorkerExitsWhenAnotherServerTakesTheAddress(t *testing.T) {
	t.Parallel()
	first := startCluster(t, Options{})
	var running sync.WaitGroup
	t.Cleanup(running.Wait)
	w, token := workerOn(t, "w", nil), tokenOf(t, first)
	running.Go(func() { expectRefusal(t, w, token, "certificate is not the one in the token") })
	eventually(t, "it has joined", func() bool { return first.Capacity("") > 0 })
	first.Close()
	if err := os.Remove(filepath.Join(first.Dir, certificateFile)); err != nil {
		t.Error(err)
	}
	if now := tokenOf(t, startCluster(t, first.Options)); now.URLs[0] != token.URLs[0] {
		t.Fatalf("the server moved from %s to %s", token.URLs[0], now.URLs[0])
	}
	running.Wait()
}

func TestARestartWaitsAMomentForItsPort(t *testing.T) {
	t.Parallel()
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	o, url := Options{Dir: t.TempDir(), Listen: "127.0.0.1:0"}, "tls://"+listener.Addr().String()
	if err := (Token{URLs: []string{url}, Secret: "s", Fingerprint: "f"}).Write(o.TokenPath()); err != nil {
		t.Fatal(err)
	}
	time.AfterFunc(50*time.Millisecond, func() { listener.Close() })
	if _, port, err := listenAddress(o); err != nil || port != listener.Addr().(*net.TCPAddr).Port {
		t.Errorf("got the port %d and the error %v, want %s", port, err, url)
	}
}

func TestNoPartOfAPasswordIsShown(t *testing.T) {
	for _, password := range []string{"SECRET", "SECRET,SECRET", "SECRET/SECRET", "SECRET@SECRET", "SECRET%"} {
		if got := redacted("nats://user:" + password + "@host:4222"); got != "host:4222" {
			t.Errorf("%s: got %s", password, got)
		}
	}
}

func TestTheTokenSurvivesARestartUntilItIsRotated(t *testing.T) {
	t.Parallel()
	first := startCluster(t, Options{})
	token := tokenOf(t, first)
	if info, err := os.Stat(first.TokenPath()); err != nil || info.Mode() != 0o600 {
		t.Errorf("the token has %v, %v", info, err)
	}
	ended := make(chan error, 1)
	ctx, cancel := context.WithCancel(t.Context())
	defer func() { cancel(); <-ended }()
	worker := workerOn(t, "w", signing(t, "w"))
	go func() { ended <- worker.Run(ctx, token); close(ended) }()
	job := jobOf(t, first.Engine, script(""), "", "")
	mustJudge(t, first, job, problems.AC)
	first.Close()

	second := startCluster(t, first.Options)
	if again := tokenOf(t, second); !reflect.DeepEqual(again, token) {
		t.Errorf("the token changed from %v to %v", token, again)
	}
	mustJudge(t, second, job, problems.AC)
	second.Close()

	second.Rotate = true
	third := startCluster(t, second.Options)
	if err := <-ended; !errors.Is(err, ErrRefused) {
		t.Errorf("the worker with the old token ended with %v", err)
	}
	run(t, worker, tokenOf(t, third))
	mustJudge(t, third, job, problems.AC)
}

func TestATokenIsReadHoweverItWasCopied(t *testing.T) {
	path, token := filepath.Join(t.TempDir(), TokenFile), Token{URLs: []string{"tls://127.0.0.1:1"}, Secret: "s", Fingerprint: "f"}
	if err := token.Write(path); err != nil {
		t.Fatal(err)
	}
	text, _ := os.ReadFile(path)
	for copied, whole := range map[string]bool{"\ufeff " + string(text[:20]) + "\r\n" + string(text[20:]): true, string(text[:40]): false, "": false} {
		if err := os.WriteFile(path, []byte(copied), 0o600); err != nil {
			t.Fatal(err)
		}
		if got, err := ReadToken(path); whole && !reflect.DeepEqual(got, token) || !whole && (err == nil || !strings.Contains(err.Error(), path)) {
			t.Errorf("%q gives %v, %v", copied, got, err)
		}
	}
}

func FuzzToken(f *testing.F) {
	f.Add([]byte(tokenPrefix + "eyJ1cmxzIjpbIngiXX0"))
	f.Fuzz(func(t *testing.T, text []byte) {
		if token, err := parseToken(text); err == nil && (len(token.URLs) == 0 || token.Secret != "" && token.Fingerprint == "") {
			t.Errorf("%q gives a token that would go nowhere, or send its secret to anyone: %v", text, token)
		}
	})
}
