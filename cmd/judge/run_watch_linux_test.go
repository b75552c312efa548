package main

import (
	"bufio"
	"errors"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"
)

func TestWatchJudgesEachSaveUntilCtrlC(t *testing.T) {
	t.Parallel()
	seconds := "200." + strconv.Itoa(os.Getpid()) // No other process sleeps for just this long.
	cmd, leftovers := judgeScript(t, "sleep "+seconds)
	cmd.Args = append(cmd.Args, "--watch")
	pipe, err := cmd.StdoutPipe()
	cmd.Stderr = cmd.Stdout
	if err := errors.Join(err, cmd.Start()); err != nil {
		t.Fatal(err)
	}
	defer time.AfterFunc(time.Minute, func() { _ = cmd.Process.Kill() }).Stop()
	lines := bufio.NewScanner(pipe)
	main := filepath.Join(cmd.Dir, "main.sh")
	expect := func(saveErr error, want string) {
		t.Helper()
		var text string
		for saveErr == nil && !strings.Contains(text, "waiting for a save") && lines.Scan() {
			text += lines.Text() + "\n"
		}
		if !strings.Contains(text, want) {
			t.Fatalf("got %v and this, want %q:\n%s", saveErr, want, text)
		}
	}
	awaitRunning(t, "sleep", seconds)
	expect(os.WriteFile(main, []byte("#!/bin/sh\necho 2\n"), 0o644), "WA, wrong answer")
	if running("sleep", seconds) {
		t.Error("a save did not end the run before it")
	}
	expect(os.WriteFile(main, []byte("not a program"), 0o644), "judge: main.sh")
	expect(errors.Join(os.WriteFile(main+"~", []byte("#!/bin/sh\ncat\n"), 0o644), os.Rename(main+"~", main)), "AC, accepted")

	if err := cmd.Process.Signal(syscall.SIGINT); err != nil {
		t.Fatal(err)
	}
	if err := cmd.Wait(); cmd.ProcessState.ExitCode() != 130 || len(leftovers()) > 0 {
		t.Errorf("got %v, and files left: %v", err, leftovers())
	}
}
