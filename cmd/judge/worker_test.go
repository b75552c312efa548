package main

import (
	"cmp"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/onlinejudge/onlinejudge/internal/cluster"
	"github.com/onlinejudge/onlinejudge/internal/server/store"
	"github.com/onlinejudge/onlinejudge/internal/testkit/linktest"
	"github.com/onlinejudge/onlinejudge/internal/testkit/testenv"
)

func startWorker(t *testing.T, token, name string, flags ...string) *daemon {
	return startDaemon(t, []string{"JUDGE_CACHE_DIR=" + t.TempDir()}, append([]string{"worker", "--token-file", token, "--name", name, "-j1"}, flags...)...)
}

func waitFor(t *testing.T, what string, holds func() bool) {
	t.Helper()
	for deadline := time.Now().Add(3 * time.Minute); !holds(); time.Sleep(5 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatalf("gave up waiting until %s", what)
		}
	}
}

// slowSums are sources with every kind of verdict that a quick test can have. They keep a worker busy but no core.
func slowSums(t *testing.T, count int) (paths []string) {
	dir := t.TempDir()
	for i := range count {
		body := []string{`printf("%d\n", a + b);`, `printf("%d\n", a + b);`, `puts("3");`, `return 1;`, `not C`}[i%5]
		source := fmt.Sprintf("#include <stdio.h>\n#include <unistd.h>\n// %d\nint main(void) { int a, b; scanf(\"%%d %%d\", &a, &b); usleep(150000); %s }\n", i, body)
		paths = append(paths, filepath.Join(dir, fmt.Sprint(i, ".c")))
		if err := os.WriteFile(paths[i], []byte(source), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	return paths
}

// JUDGE_SOAK_SUBMISSIONS sets the number of submissions, as "make soak" does.
func TestFaultsOfWorkersLinksAndTheServerLoseAndDoubleNothing(t *testing.T) {
	t.Parallel()
	count, err := strconv.Atoi(cmp.Or(os.Getenv("JUDGE_SOAK_SUBMISSIONS"), "60"))
	if err != nil {
		t.Fatal(err)
	}
	dir, sources := writeContest(t, 1), slowSums(t, count)
	flags, path := []string{"--workers-listen=127.0.0.1:0", "-j0"}, filepath.Join(dir, "data", cluster.TokenFile)
	s := startServer(t, dir, nil, flags...)
	token, err := cluster.ReadToken(path)
	if err != nil {
		t.Fatal(err)
	}
	address, _ := url.Parse(token.URLs[0])
	link := linktest.New(t, address.Host)
	killed, paused, cut := startWorker(t, path, "killed"), startWorker(t, path, "paused"), startWorker(t, path, "cut", "--address", link.Address)
	startWorker(t, path, "steady")
	logged := func(d *daemon, text string, times int) func() bool {
		return func() bool { return strings.Count(d.log(), text) >= times }
	}
	submitAll := func(paths []string) {
		team := s.login("team1")
		for _, path := range paths {
			source, _ := os.ReadFile(path)
			submitSum(t, team, string(source))
		}
	}
	waitFor(t, "all have joined", logged(s.daemon, "a worker joined", 4))

	submitAll(sources[:count/2])
	waitFor(t, "judging is under way", logged(s.daemon, `"msg":"verdict"`, count/15))
	killed.signal(syscall.SIGKILL)
	_ = paused.cmd.Process.Signal(syscall.SIGSTOP)
	defer func() { _ = paused.cmd.Process.Signal(syscall.SIGCONT) }()
	link.Cut()
	waitFor(t, "three workers are lost", logged(s.daemon, "a worker was lost", 3))
	_ = paused.cmd.Process.Signal(syscall.SIGCONT)
	link.Restore()
	waitFor(t, "two are back", logged(s.daemon, "a worker joined", 6))

	submitAll(sources[count/2:])
	waitFor(t, "the second half is under way", logged(s.daemon, `"msg":"verdict"`, count*3/5))
	s.signal(syscall.SIGKILL)
	s = startServer(t, dir, nil, flags...)
	admin := s.login("admin")
	for id := range count {
		awaitVerdict(t, admin, strconv.Itoa(id+1))
	}
	waitFor(t, "three have found the new server", logged(s.daemon, "a worker joined", 3))
	if metrics := getAs(t, "admin", s.URL+"/metrics"); !strings.Contains(metrics, "judge_queue_depth 0") || strings.Contains(metrics, `{verdict="AC"} 0`) {
		t.Errorf("the metrics are:\n%s", metrics)
	}
	if code := cmp.Or(cut.signal(syscall.SIGTERM), s.signal(syscall.SIGTERM)); code != 0 {
		t.Errorf("the exit code is %d", code)
	}
	expectLocalVerdicts(t, dir, sources)
}

func getAs(t *testing.T, username, address string) string {
	request, _ := http.NewRequestWithContext(t.Context(), http.MethodGet, address, nil)
	request.SetBasicAuth(username, username+"-password")
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		t.Fatal(err)
	}
	defer response.Body.Close()
	body, _ := io.ReadAll(response.Body)
	return string(body)
}

// expectLocalVerdicts requires one judgement of each source, with the verdict that "judge run" gives.
func expectLocalVerdicts(t *testing.T, dir string, sources []string) {
	run := exec.Command("judge", append([]string{"run", "--json", "-j8", "--problems", dir, "sum"}, sources...)...)
	run.Env = append(os.Environ(), "JUDGE_CACHE_DIR="+testenv.CacheDir(t))
	output, _ := run.Output()
	var local runDocument
	db, err := store.Open(t.Context(), filepath.Join(dir, "data"))
	if err = cmp.Or(err, json.Unmarshal(output, &local)); err != nil {
		t.Fatal(err)
	}
	defer db.Close()
	records, err := db.Load(t.Context())
	if err != nil || len(records.Submissions) != len(sources) {
		t.Fatalf("there are %d submissions of %d: %v", len(records.Submissions), len(sources), err)
	}
	for i, submission := range records.Submissions {
		if want := local.Results[i].Verdict; len(submission.Judgements) != 1 || submission.Judgements[0].Verdict != want {
			t.Errorf("submission %d has %+v, want one %s", submission.ID, submission.Judgements, want)
		}
	}
}
