package main

import (
	"bytes"
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"testing"
)

const shortNap = `{name: a, input: "0", answer: "0"}`

// stopVerify verifies three problems, and sends the signal while the second one's solution sleeps on its second test.
// It returns the exit code and the output.
func stopVerify(t *testing.T, dir string, signal syscall.Signal, args ...string) (code int, stdout string) {
	t.Helper()
	seconds := "101." + strconv.Itoa(os.Getpid()) + strconv.Itoa(int(signal))
	cmd := verifyNaps(t, dir, shortNap+`, {name: b, input: "`+seconds+`", answer: "0"}`, args...)
	var output bytes.Buffer
	cmd.Stdout = &output
	if err := cmd.Start(); err != nil {
		t.Fatal(err)
	}
	awaitRunning(t, "sleep", seconds)
	if err := cmd.Process.Signal(signal); err != nil {
		t.Fatal(err)
	}
	_ = cmd.Wait() // The exit code tells how it ended.
	return cmd.ProcessState.ExitCode(), output.String()
}

// verifyNaps prepares to verify three problems whose solution sleeps for as long as its input says.
func verifyNaps(t *testing.T, dir, middleTests string, args ...string) *exec.Cmd {
	t.Helper()
	problem := func(id, tests string) string {
		return "- {id: " + id + ", limits: {time: 100s}, reference: nap.sh, tests: [" + tests + "]}\n"
	}
	list := problem("first", shortNap) + problem("middle", middleTests) + problem("last", shortNap)
	for name, text := range map[string]string{
		"problems.yaml": "version: 1\nproblems:\n" + list,
		"nap.sh":        "#!/bin/sh\nread n; sleep $n; echo 0\n",
	} {
		if err := os.WriteFile(filepath.Join(dir, name), []byte(text), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	cmd := exec.CommandContext(t.Context(), "judge", append([]string{"verify", "--jobs=1"}, args...)...)
	cmd.Dir = dir
	cmd.Env = append(os.Environ(), "JUDGE_CACHE_DIR="+filepath.Join(dir, ".cache"))
	return cmd
}

func TestAnInterruptedVerifyReportsWhatItHasDone(t *testing.T) {
	dir := t.TempDir()
	code, text := stopVerify(t, dir, syscall.SIGINT)
	for _, want := range []string{
		"STOP interrupted, with 1 solution still to judge", "3 problems: 1 ok, 0 failed, 0 incomplete, 2 not finished",
		"this verification is not complete",
	} {
		if code != 130 || !strings.Contains(text, want) {
			t.Errorf("want exit code 130 and %q, got %d and\n%s", want, code, text)
		}
	}
	code, text = stopVerify(t, dir, syscall.SIGTERM, "--json")
	var got verifyDocument
	if err := json.Unmarshal([]byte(text), &got); err != nil || code != 143 || got.OK || !got.Interrupted ||
		!slices.Equal(got.NotStarted, []string{"last"}) || !got.Problems[0].OK || !got.Problems[1].Interrupted {
		t.Errorf("got %v, exit code %d and\n%s", err, code, text)
	}
}

func TestVerifyGoesOnFromTheTestAtWhichItWasKilled(t *testing.T) {
	dir := t.TempDir()
	stopVerify(t, dir, syscall.SIGKILL)
	// Each problem has one run of the solution and four of the checker.
	text, err := verifyNaps(t, dir, shortNap).Output()
	if err != nil || !strings.Contains(string(text), "1 test (1 of 5 results reused)") ||
		!strings.Contains(string(text), "6 of 15 results reused; --fresh") {
		t.Errorf("got %v and\n%s", err, text)
	}
	text, err = verifyNaps(t, dir, shortNap, "--fresh").Output()
	if err != nil || strings.Contains(string(text), "reused") {
		t.Errorf("with --fresh, got %v and\n%s", err, text)
	}
}
