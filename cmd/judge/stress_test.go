package main

import (
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/onlinejudge/onlinejudge/internal/testkit/testenv"
)

type stressReply struct {
	Found           bool
	Runs            int
	Verdict, Input  string
	Message, Output string
}

func stressBuiltin(t *testing.T, args ...string) (reply stressReply) {
	t.Helper()
	command := exec.Command("judge", append([]string{"stress", "--seed", "1", "--json", "--time", "30s"}, args...)...)
	command.Env, command.Stderr = append(os.Environ(), "JUDGE_CACHE_DIR="+testenv.CacheDir(t)), os.Stderr
	output, _ := command.Output() // The exit code is 1 when something is found.
	if err := json.Unmarshal(output, &reply); err != nil {
		t.Fatalf("%v: %s", err, output)
	}
	return reply
}

func solutionPath(parts ...string) string {
	return filepath.Join(append([]string{"..", "..", "solutions"}, parts...)...)
}

func TestEachReferenceAgreesWithItsBruteForce(t *testing.T) {
	for _, problem := range []string{"fire", "flood", "fugitive"} {
		if reply := stressBuiltin(t, problem, solutionPath(problem, "brute_force", "simulation"), "--runs", "400"); reply.Found || reply.Runs != 400 {
			t.Errorf("%s: %+v", problem, reply)
		}
	}
}

func TestABugIsFoundAndShrunkAlikeAtAnyParallelism(t *testing.T) {
	for problem, solution := range map[string]string{"fire": "only_first_fire", "flood": "no_water_blocks_all", "fugitive": "one_hour_too_many"} {
		path := solutionPath(problem, "wrong_answer", solution)
		one, four := stressBuiltin(t, problem, path, "--runs", "2000", "-j1"), stressBuiltin(t, problem, path, "--runs", "2000", "-j4")
		// The smallest input of fugitive has 31 tokens.
		if one != four || one.Verdict != "WA" || len(one.Input) > 70 || problem != "fugitive" && len(one.Input) > 25 {
			t.Errorf("%s: %+v with one job, and %+v with four", problem, one, four)
		}
	}
}

func TestABugThatNeedsAWideGridShrinksToAThinOne(t *testing.T) {
	source, err := os.ReadFile(solutionPath("flood", "main.go"))
	if err != nil {
		t.Fatal(err)
	}
	// The copy answers wrongly whenever the grid is wider than 32.
	planted := strings.Replace(string(source), "func main() {", "func solveNarrow() {", 1) + `
func main() {
	var rows, columns int
	if fmt.Scan(&rows, &columns); columns > 32 {
		fmt.Println(0)
		return
	}
	os.Stdin.Seek(0, 0)
	solveNarrow()
}
`
	path := filepath.Join(t.TempDir(), "narrow.go")
	if err := os.WriteFile(path, []byte(planted), 0o644); err != nil {
		t.Fatal(err)
	}
	if reply := stressBuiltin(t, "flood", path, "--runs", "2000"); !strings.HasPrefix(reply.Input, "1 33\n") {
		t.Errorf("got %+v", reply)
	}
}

func TestTheOutputShownIsFromTheRunThatTheMessageDescribes(t *testing.T) {
	t.Chdir(t.TempDir())
	for name, body := range map[string]string{"seven.sh": "echo 7", "random.sh": "od -An -N4 -tu4 /dev/urandom"} {
		if err := os.WriteFile(name, []byte("#!/bin/sh\n"+body+"\n"), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	reply := stressBuiltin(t, "random.sh", "--reference", "seven.sh", "--generator", "seven.sh", "--shrink-time", "1s")
	if output := strings.TrimSpace(reply.Output); output == "" || !strings.Contains(reply.Message, output) {
		t.Errorf("got %+v", reply)
	}
}
