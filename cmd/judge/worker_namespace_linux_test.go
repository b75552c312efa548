package main

import (
	"bufio"
	"fmt"
	"io"
	"net/http"
	"net/http/cookiejar"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"syscall"
	"testing"

	"github.com/onlinejudge/onlinejudge/internal/cluster"
	"github.com/onlinejudge/onlinejudge/internal/testkit/testenv"
	"github.com/onlinejudge/onlinejudge/problems"
)

// inNamespaceVariable is set for a test that runs again in a network namespace of its own.
const inNamespaceVariable = "JUDGE_TEST_IN_NAMESPACE"

// The test and the server are in one new network namespace, and the worker is in another. Both vanish with their
// processes, so the host's network does not change.
func TestAWorkerInAnotherNetworkNamespaceIsLostAndReturns(t *testing.T) {
	t.Parallel()
	testenv.Need(t, "gcc", "ip", "unshare", "nsenter")
	if os.Getenv(inNamespaceVariable) == "" {
		rerunInNetworkNamespace(t)
		return
	}
	remote := newNetworkNamespace(t)
	onRemote := "nsenter --net --target " + remote + " "
	mustRun(t,
		"ip link set lo up",
		// The server's first address is one that the worker has no route to, as on a machine with two networks.
		"ip link add name other type veth peer name unused",
		"ip address add 198.51.100.1/24 dev other",
		"ip link add name near type veth peer name far netns "+remote,
		"ip address add 192.0.2.1/24 dev near",
		"ip link set near up",
		onRemote+"ip link set lo up",
		onRemote+"ip address add 192.0.2.2/24 dev far",
		onRemote+"ip link set far up")

	dir := writeContest(t, 1)
	s := startServer(t, dir, nil, "--workers-listen=:4222", "-j0")
	worker := startWorkerIn(t, remote, filepath.Join(dir, "data", cluster.TokenFile))
	team := s.login("team1")
	overview := overviewOf(t, s)
	shows := func(pattern string) func() bool {
		return func() bool { return regexp.MustCompile(pattern).MatchString(overview()) }
	}
	if verdict := awaitVerdict(t, team, submitSum(t, team, rightSum)); verdict != problems.AC {
		t.Fatalf("the first verdict is %s", verdict)
	}

	mustRun(t, "ip link set near down")
	waiting := submitSum(t, team, wrongSum)
	waitFor(t, "the worker is lost", func() bool { return strings.Contains(s.log(), "a worker was lost") })
	if !shows(`Workers: 0 .*The worker remote is lost.* remote Lost since [^(]+\(\w+ ago\) 1 `)() {
		t.Errorf("the overview is: %s", overview())
	}
	// The old connection would otherwise just go on, and the worker would never have to find the server again.
	waitFor(t, "the worker hangs up", func() bool { return strings.Contains(worker.log(), "the link is down") })

	mustRun(t, "ip link set near up")
	if verdict := awaitVerdict(t, team, waiting); verdict != problems.WA {
		t.Errorf("the second verdict is %s", verdict)
	}
	if !shows(`Workers: 1 .* remote 0 of 1 2 `)() || shows(`Lost since|remote is lost`)() {
		t.Errorf("the overview is: %s", overview())
	}
	if code := worker.signal(syscall.SIGTERM); code != 0 || !shows(`remote Left at`)() || shows(`remote is lost`)() {
		t.Errorf("the worker's exit code is %d, and the overview is: %s", code, overview())
	}
}

// rerunInNetworkNamespace runs the calling test in a process with no network.
func rerunInNetworkNamespace(t *testing.T) {
	flags := []string{"--net"}
	if os.Geteuid() != 0 {
		flags = append(flags, "--map-root-user")
	}
	probe := slices.Concat(flags, strings.Fields("ip link add name near type veth peer name far"))
	if output, err := exec.Command("unshare", probe...).CombinedOutput(); err != nil {
		t.Skipf("needs a network namespace with a veth pair, which this host refuses: %s", output)
	}
	self, err := os.Executable()
	if err != nil {
		t.Fatal(err)
	}
	test := exec.CommandContext(t.Context(), "unshare", append(flags, self, "-test.v", "-test.run=^"+t.Name()+"$")...)
	test.Env = append(os.Environ(), inNamespaceVariable+"=1")
	if output, err := test.CombinedOutput(); err != nil || !strings.Contains(string(output), "--- PASS") {
		t.Errorf("the test in the namespace ended with %v:\n%s", err, output)
	}
}

// newNetworkNamespace returns the id of a process that holds an empty network namespace until the test ends.
func newNetworkNamespace(t *testing.T) string {
	holder := exec.Command("unshare", "--net", "sh", "-c", "echo ready; read line")
	input, _ := holder.StdinPipe()
	output, _ := holder.StdoutPipe()
	if err := holder.Start(); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		input.Close()
		_ = holder.Wait() // Its read fails.
	})
	if _, err := bufio.NewReader(output).ReadString('\n'); err != nil {
		t.Fatal(err)
	}
	return fmt.Sprint(holder.Process.Pid)
}

func mustRun(t *testing.T, commands ...string) {
	t.Helper()
	for _, command := range commands {
		words := strings.Fields(command)
		if output, err := exec.Command(words[0], words[1:]...).CombinedOutput(); err != nil {
			t.Fatalf("%s: %v: %s", command, err, output)
		}
	}
}

// startWorkerIn starts the worker "remote" in the network namespace of a process, with only the token to go by.
func startWorkerIn(t *testing.T, process, token string) *daemon {
	d := &daemon{t: t, logFile: filepath.Join(t.TempDir(), "log")}
	log, err := os.Create(d.logFile)
	if err != nil {
		t.Fatal(err)
	}
	defer log.Close()
	d.cmd = exec.Command("nsenter", "--net", "--target", process,
		"judge", "worker", "--token-file", token, "--name", "remote", "-j1")
	d.cmd.Env = append(os.Environ(), "JUDGE_CACHE_DIR="+t.TempDir(), "TMPDIR="+t.TempDir())
	d.cmd.Stderr = log
	if err := d.cmd.Start(); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		d.signal(syscall.SIGTERM)
		t.Logf("the worker's log:\n%s", d.log())
	})
	return d
}

var markupAndSpace = regexp.MustCompile(`(<[^>]*>|\s)+`)

// overviewOf logs in as the admin, and returns a function that fetches the jury's overview as one line of text.
func overviewOf(t *testing.T, s *server) func() string {
	jar, _ := cookiejar.New(nil)
	browser := &http.Client{Jar: jar}
	response, err := browser.PostForm(s.URL+"/login", url.Values{"username": {"admin"}, "password": {"admin-password"}})
	if err != nil {
		t.Fatal(err)
	}
	response.Body.Close()
	return func() string {
		response, err := browser.Get(s.URL + "/jury")
		if err != nil {
			t.Fatal(err)
		}
		defer response.Body.Close()
		page, _ := io.ReadAll(response.Body)
		return markupAndSpace.ReplaceAllString(string(page), " ")
	}
}
