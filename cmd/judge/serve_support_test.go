package main

import (
	"context"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/onlinejudge/onlinejudge/internal/server/clics"
	"github.com/onlinejudge/onlinejudge/internal/server/contest"
	"github.com/onlinejudge/onlinejudge/internal/testkit/testenv"
	"github.com/onlinejudge/onlinejudge/problems"
)

// These are C programs for the problem that [writeContest] writes.
const (
	rightSum = "#include <stdio.h>\nint main(void) { int a, b; if (scanf(\"%d %d\", &a, &b) == 2) printf(\"%d\\n\", a + b); }\n"
	wrongSum = "#include <stdio.h>\nint main(void) { puts(\"0\"); }\n"
)

// writeContest returns a folder whose contest is running. It has the problem "sum", the language C,
// and the accounts admin and team1 to teamN, each with its name and "-password" for a password.
func writeContest(t testing.TB, teams int) string {
	t.Helper()
	testenv.Need(t, "gcc")
	dir, accounts := t.TempDir(), "- {username: admin, password: admin-password, type: admin}\n"
	for i := range teams {
		accounts += fmt.Sprintf("- {username: team%[1]d, password: team%[1]d-password, type: team}\n", i+1)
	}
	for name, text := range map[string]string{
		"contest.yaml": "id: test\nduration: 5h\nproblems: [sum]\nlanguages: [c]\nsubmissions_per_minute: 100000\n" +
			"start_time: " + time.Now().Add(-time.Minute).Format(time.RFC3339) + "\n",
		"problems.yaml": "version: 1\nproblems:\n  - id: sum\n    limits: {time: 10s}\n    tests:\n" +
			"      - {name: one, sample: true, input: 1 2, answer: '3'}\n      - {name: two, input: 20 22, answer: '42'}\n",
		"accounts.yaml": accounts,
	} {
		if err := os.WriteFile(filepath.Join(dir, name), []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	return dir
}

// daemon is a judge that runs beside a test. It is stopped when the test ends, and its log is shown if that failed.
type daemon struct {
	t       testing.TB
	cmd     *exec.Cmd
	stdout  *os.File
	logFile string
}

// startDaemon runs "judge ARGS" with the tests' shared cache. Entries of env, as NAME=VALUE, override the environment.
func startDaemon(t testing.TB, env []string, args ...string) *daemon {
	t.Helper()
	scratch := t.TempDir()
	d := &daemon{t: t, cmd: exec.Command("judge", args...), logFile: filepath.Join(t.TempDir(), "log")}
	log, err := os.Create(d.logFile)
	if err != nil {
		t.Fatal(err)
	}
	defer log.Close()
	if d.stdout, d.cmd.Stdout, err = os.Pipe(); err != nil {
		t.Fatal(err)
	}
	defer d.cmd.Stdout.(*os.File).Close()
	d.cmd.Stderr, d.cmd.Env = log, append(append(os.Environ(), "JUDGE_CACHE_DIR="+testenv.CacheDir(t), "TMPDIR="+scratch), env...)
	if err := d.cmd.Start(); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		d.signal(syscall.SIGTERM)
		d.stdout.Close()
		if t.Failed() {
			t.Logf("judge %s:\n%s", strings.Join(args, " "), d.log())
		}
	})
	return d
}

// signal returns the exit code once the process has ended, which is -1 if the signal killed it.
func (d *daemon) signal(signal syscall.Signal) int {
	if d.cmd.ProcessState == nil {
		defer time.AfterFunc(time.Minute, func() { _ = d.cmd.Process.Kill() }).Stop()
		_ = d.cmd.Process.Signal(signal) // It may have ended by itself.
		_ = d.cmd.Wait()
	}
	return d.cmd.ProcessState.ExitCode()
}

// log is what the process has written to stderr so far.
func (d *daemon) log() string {
	text, _ := os.ReadFile(d.logFile)
	return string(text)
}

// server is a "judge serve" that is ready.
type server struct {
	*daemon
	serveDocument
}

// startServer serves dir on a free port of loopback, unless the flags have their own --listen.
func startServer(t testing.TB, dir string, env []string, flags ...string) *server {
	t.Helper()
	s := &server{daemon: startDaemon(t, env, append([]string{"serve", dir, "--listen=127.0.0.1:0", "--json"}, flags...)...)}
	if err := json.NewDecoder(s.stdout).Decode(&s.serveDocument); err != nil {
		t.Fatalf("the server did not start: %v", err)
	}
	return s
}

// login connects as an account of [writeContest].
func (s *server) login(username string) *clics.Client {
	s.t.Helper()
	client, err := clics.Connect(s.t.Context(), s.URL, username, username+"-password")
	if err != nil {
		s.t.Fatal(err)
	}
	return client
}

// postSum submits one file to the problem "sum". Its name tells the language.
func postSum(ctx context.Context, team *clics.Client, name, source string) (clics.Submission, error) {
	zip, err := contest.Zip([]problems.File{{Name: name, Data: []byte(source)}})
	if err != nil {
		return clics.Submission{}, err
	}
	return team.Submit(ctx, clics.NewSubmission{ProblemID: "sum", Files: []clics.File{{Data: zip}}})
}

// submitSum posts a C source that must be taken, and returns its id.
func submitSum(t testing.TB, team *clics.Client, source string) string {
	t.Helper()
	submission, err := postSum(t.Context(), team, "main.c", source)
	if err != nil {
		t.Fatal(err)
	}
	return submission.ID
}

// awaitVerdict gives up after two minutes.
func awaitVerdict(t testing.TB, client *clics.Client, id string) problems.Verdict {
	t.Helper()
	ctx, cancel := context.WithTimeout(t.Context(), 2*time.Minute)
	defer cancel()
	judgement, err := client.Await(ctx, id)
	if err != nil {
		t.Fatalf("submission %s has no verdict: %v", id, err)
	}
	return problems.Verdict(judgement.JudgementTypeID)
}
