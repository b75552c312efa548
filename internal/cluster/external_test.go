package cluster

import (
	"context"
	"errors"
	"fmt"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"sync"
	"testing"

	"github.com/onlinejudge/onlinejudge/internal/testkit/testenv"
	"github.com/onlinejudge/onlinejudge/problems"
)

// documentedConfiguration is the manual's file for a NATS server.
func documentedConfiguration(t *testing.T) string {
	manual, err := os.ReadFile(filepath.Join("..", "..", "docs", "workers.md"))
	block := regexp.MustCompile("(?s)```\n(# nats.conf\n.*?)```").FindSubmatch(manual)
	if block == nil {
		t.Fatalf("the manual has no nats.conf: %v", err)
	}
	return string(block[1])
}

func TestTheManualListsWhatAWorkerMayPublish(t *testing.T) {
	var listed []string
	list := regexp.MustCompile(`(?s)publish: \[(.*?)\]`).FindString(documentedConfiguration(t))
	for _, subject := range regexp.MustCompile(`"(.*?)"`).FindAllStringSubmatch(list, -1) {
		listed = append(listed, subject[1])
	}
	if !slices.Equal(listed, workerPublishSubjects) {
		t.Errorf("the manual lists %q, want %q", listed, workerPublishSubjects)
	}
}

func startNATS(t *testing.T, port int) (stop func()) {
	dir := t.TempDir()
	if err := os.WriteFile(filepath.Join(dir, "nats.conf"), []byte(documentedConfiguration(t)), 0o600); err != nil {
		t.Fatal(err)
	}
	ctx, cancel := context.WithCancel(context.Background())
	server := exec.CommandContext(ctx, "nats-server", "-c", "nats.conf", "-a", "127.0.0.1", "-p", fmt.Sprint(port))
	server.Dir, server.Env = dir, []string{"SERVER_PASSWORD=first", "WORKER_PASSWORD=second"}
	if err := server.Start(); err != nil {
		t.Fatal(err)
	}
	stop = sync.OnceFunc(func() { cancel(); _ = server.Wait() })
	t.Cleanup(stop)
	eventually(t, "nats-server listens", func() bool {
		conn, err := net.Dial("tcp", fmt.Sprint("127.0.0.1:", port))
		return err == nil && conn.Close() == nil
	})
	return stop
}

func TestASeparateNATSServerConformsAndMayLoseEverything(t *testing.T) {
	t.Parallel()
	testenv.Need(t, "nats-server")
	port, err := freePort("127.0.0.1", "0")
	if err != nil {
		t.Fatal(err)
	}
	stopNATS := startNATS(t, port)
	c := startCluster(t, Options{URL: fmt.Sprint("nats://server:first@127.0.0.1:", port), WorkerURL: fmt.Sprint("nats://worker:second@127.0.0.1:", port)})
	stopWorker := run(t, workerOn(t, "far", openEngine(t, ""), "c"), tokenOf(t, c))
	conform(t, c.Engine, c)
	if _, err := Start(t.Context(), c.Options); !errors.Is(err, ErrSetup) {
		t.Errorf("a second judge on the account got %v", err)
	}

	stopWorker()
	var waiting sync.WaitGroup
	job := jobOf(t, c.Engine, script("cat"), "lost", "lost")
	waiting.Go(func() { mustJudge(t, c, job, problems.AC) })
	eventually(t, "the job waits", func() bool { return len(c.Status(nil).Warnings) > 0 })
	stopNATS()
	startNATS(t, port)
	run(t, workerOn(t, "new", openEngine(t, "")), tokenOf(t, c))
	waiting.Wait()
}
