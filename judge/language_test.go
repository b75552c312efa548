package judge_test

import (
	"errors"
	"path/filepath"
	"testing"
	"time"

	"github.com/onlinejudge/onlinejudge/judge"
	"github.com/onlinejudge/onlinejudge/problems"
)

// toy is a language whose compiler is a script, given one source. Its programs are shell scripts.
func toy(t *testing.T, compiler string) string {
	return languageFile(t, `  - {id: toy, extensions: [.toy], compile: ["`+compiler+`", "{main}"], run: [sh, "{dir}/out"], hello: echo hello}`)
}

func TestAUserAddsALanguage(t *testing.T) {
	e := open(t, judge.Options{LanguageFile: languageFile(t, `
  - id: shell
    extensions: [.shell]
    compile: [sh, -n, "{main}"]
    run: [sh, "{dir}/{main}", "{memory_mb}"]
    env: [WORD=hello]
    out_of_memory: [no room]`)})
	if report := expect(t, e, jobOf(file("a.shell", `echo "$WORD $1"`), "", "hello 256"), problems.AC); report.Language != "shell" {
		t.Errorf("the language is %q", report.Language)
	}
	expect(t, e, hello(file("a.shell", "if (")), problems.CE)
	expect(t, e, hello(file("a.shell", "echo no room >&2; exit 1")), problems.MLE)
	expect(t, e, hello(file("a.go", helloGo)), problems.AC)
}

func TestAUserOverridesALanguageKeyByKey(t *testing.T) {
	const source = "package main\nimport (\"fmt\"; \"os\")\nfunc main() { fmt.Println(os.Getenv(\"WORD\")) }"
	e := open(t, judge.Options{LanguageFile: languageFile(t, `
  - {id: go, run_env: [WORD=hello]}
  - {id: cpp, compile: [g++, -std=c++11, -o, main.out, "{sources}"]}`)})
	expect(t, e, hello(file("a.go", source)), problems.AC)
	expect(t, e, hello(file("a.cpp", "static_assert(__cplusplus == 201103, \"\");\n"+helloC)), problems.AC)
	expect(t, e, hello(file("a.cpp", "static_assert(__cplusplus >= 201703, \"\");\n"+helloC)), problems.CE)
}

func TestABadLanguagesFileIsRefusedWithItsPlace(t *testing.T) {
	for entry, want := range map[string]string{
		`{id: c, compiel: [cc]}`:                       `did you mean "compile"`,
		`{id: ruby, extensions: [.rb]}`:                "no command to run",
		`{id: ruby, run: [ruby], extensions: [rb]}`:    "after a dot",
		`{id: Ruby, run: [ruby], extensions: [.rb]}`:   "lower-case",
		`{id: executable, run: [x], extensions: [.x]}`: "is taken",
		`{id: c, run: ["{folder}/main"]}`:              "{dir}",
		`{id: c, compile: [cc, "--in={sources}"]}`:     "a word of its own",
		`{id: c, env: [PATH]}`:                         "NAME=value",
		`{id: c, read: [lib]}`:                         "must start with /",
		`{id: c, entry: "("}`:                          "regular expression",
		`{id: c, speedup: turbo}`:                      "precompiled_header",
		`{id: c, conventions: rust}`:                   "go, java or kotlin",
		`{id: go}`:                                     "listed twice",
		`{name: Ruby}`:                                 "id",
	} {
		t.Run(entry, func(t *testing.T) {
			path := languageFile(t, "  - {id: go}\n  - "+entry)
			_, err := start(t, judge.Options{LanguageFile: path})
			if !errors.Is(err, judge.ErrInvalid) {
				t.Fatalf("got %v, want invalid input", err)
			}
			contains(t, err.Error(), path+":4:", want)
		})
	}
	if _, err := start(t, judge.Options{LanguageFile: filepath.Join(t.TempDir(), "absent.yaml")}); !errors.Is(err, judge.ErrInvalid) {
		t.Errorf("a missing file gave %v", err)
	}
}

func expectNoToolchain(t *testing.T, e *judge.Engine, job judge.Job, wants ...string) {
	t.Helper()
	err := expectFailure(t, e, job)
	if !errors.Is(err, judge.ErrNoToolchain) {
		t.Errorf("%v is not marked as a missing toolchain", err)
	}
	contains(t, err.Error(), wants...)
}

func TestAMissingCompilerIsTheJudgesFailure(t *testing.T) {
	t.Setenv("PATH", t.TempDir())
	e := open(t, judge.Options{})
	for _, language := range e.Languages() {
		expectNoToolchain(t, e, hello(language.Hello), language.Name, "apt install")
	}
	expectNoToolchain(t, e, hello(file("a", "#!/usr/bin/env no-such-interpreter\n")), "no-such-interpreter")
}

func TestABrokenCompilerIsTheJudgesFailure(t *testing.T) {
	for name, c := range map[string]struct{ compiler, want string }{
		"fails":        {"#!/bin/sh\necho no licence; exit 1", "no licence"},
		"crashes":      {"#!/bin/sh\nkill -SEGV $$", "does not work"},
		"hangs":        {"#!/bin/sh\nsleep 60", "wall-clock"},
		"cannot start": {"\x00\x01\x02", "does not start"},
	} {
		t.Run(name, func(t *testing.T) {
			options := judge.Options{CacheDir: t.TempDir(), LanguageFile: toy(t, write(t, publicDir(t), "toyc", c.compiler))}
			if name == "hangs" {
				options.CompileLimits.Time = 200 * time.Millisecond
			}
			e := open(t, options)
			for range 2 {
				expectNoToolchain(t, e, hello(file("a.toy", "echo hello")), c.want)
			}
		})
	}
}

func TestABrokenInterpreterIsTheJudgesFailure(t *testing.T) {
	interpreter := write(t, publicDir(t), "toy", "#!/bin/sh\necho library not found >&2; exit 127")
	path := languageFile(t, `  - {id: toy, extensions: [.toy], run: ["`+interpreter+`", "{dir}/{main}"], hello: echo hello}`)
	expectNoToolchain(t, open(t, judge.Options{LanguageFile: path}), hello(file("a.toy", "echo hello")), "library not found")
}

func TestACrashUnderAWorkingInterpreterIsRTE(t *testing.T) {
	expectEach(t, open(t, judge.Options{}), map[string]string{
		"a.py": "1 // 0", "a.js": "null.x", "a.java": "class Main {}",
	}, roomy.Memory, problems.RTE)
}

func TestASandboxThatCannotStartIsAnError(t *testing.T) {
	options := judge.Options{CacheDir: t.TempDir(), LanguageFile: languageFile(t, "  - {id: go}")}
	t.Setenv("TMPDIR", filepath.Join(t.TempDir(), "absent"))
	_, err := judge.New(options)
	if err == nil || errors.Is(err, judge.ErrInvalid) {
		t.Fatalf("got %v, want a failure of the judge", err)
	}
	contains(t, err.Error(), "TMPDIR")
}
