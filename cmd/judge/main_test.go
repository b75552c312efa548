package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/onlinejudge/onlinejudge/internal/testkit/testenv"
)

func TestMain(m *testing.M) {
	testscript.Main(m, map[string]func(){"judge": main})
}

// TestScripts runs testdata/*.txtar, which add these commands to testscript's own:
//
//	status CODE PROGRAM ARGS...  run a program, and expect that exit code
//	json PATH PATTERN            stdout is one JSON document, whose value at a.0.b matches
//	need PROGRAM...              skip unless the programs are installed
func TestScripts(t *testing.T) {
	cache := testenv.CacheDir(t)
	testscript.Run(t, testscript.Params{
		Dir:                 "testdata",
		RequireExplicitExec: true,
		Cmds:                map[string]func(*testscript.TestScript, bool, []string){"status": status, "json": jsonValue, "need": need},
		Setup: func(env *testscript.Env) error {
			// Toolchains such as pyenv's and rustup's are found through the home folder.
			env.Setenv("HOME", os.Getenv("HOME"))
			env.Setenv("JUDGE_CACHE_DIR", cache)
			env.Values[testKey{}] = env.T()
			return nil
		},
	})
}

type testKey struct{}

func need(ts *testscript.TestScript, _ bool, programs []string) {
	testenv.Need(ts.Value(testKey{}).(testing.TB), programs...)
}

func status(ts *testscript.TestScript, _ bool, args []string) {
	code := 0
	err := ts.Exec(args[1], args[2:]...)
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		code = exit.ExitCode()
	} else {
		ts.Check(err)
	}
	if strconv.Itoa(code) != args[0] {
		ts.Fatalf("exit code %d, want %s", code, args[0])
	}
}

func jsonValue(ts *testscript.TestScript, _ bool, args []string) {
	var value any
	ts.Check(json.Unmarshal([]byte(ts.ReadFile("stdout")), &value))
	for key := range strings.SplitSeq(args[0], ".") {
		list, _ := value.([]any)
		object, _ := value.(map[string]any)
		if i, err := strconv.Atoi(key); err == nil && i < len(list) {
			value = list[i]
		} else {
			value = object[key]
		}
	}
	if got := fmt.Sprint(value); !regexp.MustCompile("^(" + args[1] + ")$").MatchString(got) {
		ts.Fatalf("%s is %q, want %q", args[0], got, args[1])
	}
}

func TestTheManualNamesEveryFlagOfRun(t *testing.T) {
	manual, err := os.ReadFile(filepath.Join("..", "..", "docs", "run.md"))
	if err != nil {
		t.Fatal(err)
	}
	for _, f := range runCommand().Flags {
		if name := "--" + f.Names()[0]; !regexp.MustCompile("`" + name + "[ `]").Match(manual) {
			t.Errorf("docs/run.md lacks %s", name)
		}
	}
}
