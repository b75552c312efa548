package main

import (
	"bytes"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"
)

// judgeScript prepares to judge a shell script, with scratch and cache folders
// of its own. TestMain has put this binary on PATH as judge.
func judgeScript(t *testing.T, script string) (cmd *exec.Cmd, leftovers func() []string) {
	t.Helper()
	dir, scratch, cache := t.TempDir(), t.TempDir(), t.TempDir()
	for name, text := range map[string]string{"1.in": "1\n", "1.ans": "1\n", "main.sh": "#!/bin/sh\n" + script + "\n"} {
		if err := os.WriteFile(filepath.Join(dir, name), []byte(text), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	cmd = exec.CommandContext(t.Context(), "judge", "run", ".", "main.sh", "--time=60s")
	cmd.Dir, cmd.Env = dir, append(os.Environ(), "TMPDIR="+scratch, "JUDGE_CACHE_DIR="+cache)
	return cmd, func() []string {
		inScratch, _ := fs.Glob(os.DirFS(scratch), "*")
		inCache, _ := fs.Glob(os.DirFS(cache), "*/process-*")
		return append(inScratch, inCache...)
	}
}

// running reports whether some process has exactly this command line.
func running(args ...string) bool {
	paths, _ := filepath.Glob("/proc/[0-9]*/cmdline")
	for _, path := range paths {
		if line, _ := os.ReadFile(path); string(line) == strings.Join(args, "\x00")+"\x00" {
			return true
		}
	}
	return false
}

func awaitRunning(t *testing.T, args ...string) {
	t.Helper()
	for deadline := time.Now().Add(time.Minute); !running(args...); time.Sleep(10 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatal("the submission never started")
		}
	}
}

func TestASignalEndsTheSubmissionAndLeavesNothing(t *testing.T) {
	for signal, code := range map[syscall.Signal]int{syscall.SIGINT: 130, syscall.SIGTERM: 143} {
		seconds := "100." + strconv.Itoa(os.Getpid()) // No other process sleeps for just this long.
		cmd, leftovers := judgeScript(t, "sleep "+seconds)
		var stdout bytes.Buffer
		cmd.Stdout = &stdout
		if err := cmd.Start(); err != nil {
			t.Fatal(err)
		}
		awaitRunning(t, "sleep", seconds)
		if len(leftovers()) == 0 {
			t.Error("the running judge has no scratch files where they are looked for")
		}
		if err := cmd.Process.Signal(signal); err != nil {
			t.Fatal(err)
		}
		if err := cmd.Wait(); cmd.ProcessState.ExitCode() != code || stdout.Len() > 0 {
			t.Errorf("%v: got %v and %q, want exit code %d and no output", signal, err, &stdout, code)
		}
		if alive, left := running("sleep", seconds), leftovers(); alive || len(left) > 0 {
			t.Errorf("%v: submission alive: %v, files left: %v", signal, alive, left)
		}
	}
}

func TestAClosedPipeEndsTheJudgeQuietly(t *testing.T) {
	r, w, err := os.Pipe()
	if err != nil {
		t.Fatal(err)
	}
	r.Close()
	defer w.Close()
	cmd, leftovers := judgeScript(t, "cat")
	var stderr bytes.Buffer
	cmd.Stdout, cmd.Stderr = w, &stderr
	if err := cmd.Run(); cmd.ProcessState.ExitCode() != 141 || strings.Contains(stderr.String(), "pipe") || len(leftovers()) > 0 {
		t.Errorf("got %v, %q, and files left: %v", err, &stderr, leftovers())
	}
}
