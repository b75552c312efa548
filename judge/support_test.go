package judge_test

import (
	"cmp"
	"crypto/rand"
	"io"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/onlinejudge/onlinejudge/internal/testkit/testenv"
	"github.com/onlinejudge/onlinejudge/judge"
	"github.com/onlinejudge/onlinejudge/problems"
	"github.com/onlinejudge/onlinejudge/sandbox"
)

const mib = 1 << 20

// roomy limits are for tests whose subject is neither time nor memory.
var roomy = problems.Limits{Time: 20 * time.Second, Memory: 256 * mib}

// tools are the programs that a source needs, by its extension.
var tools = map[string][]string{
	".c": {"gcc"}, ".cc": {"g++"}, ".cpp": {"g++"}, ".go": {"go"}, ".java": {"javac", "java"},
	".js": {"node"}, ".mjs": {"node"}, ".py": {"python3"}, ".rs": {"rustc"},
}

// Programs that print "hello".
const (
	helloC      = "#include <stdio.h>\nint main(void) { puts(\"hello\"); }\n"
	helloGo     = "package main\nimport \"fmt\"\nfunc main() { fmt.Println(\"hello\") }\n"
	javaMain    = `public static void main(String[] args) { System.out.println("hello"); }`
	helloJava   = "public class Main { " + javaMain + " }\n"
	helloPython = "print('hello')\n"
)

// start keeps the user's own languages and cache out of the engine.
func start(t *testing.T, options judge.Options) (*judge.Engine, error) {
	t.Helper()
	options.CacheDir = cmp.Or(options.CacheDir, testenv.CacheDir(t))
	options.CacheSize = cmp.Or(options.CacheSize, 2<<30)
	if options.LanguageFile == "" {
		options.LanguageFile = languageFile(t, "  - {id: go}")
	}
	return judge.New(options)
}

// open starts an engine that lasts as long as the test.
func open(t *testing.T, options judge.Options) *judge.Engine {
	t.Helper()
	e, err := start(t, options)
	if err != nil && options.Isolation != "" {
		t.Skipf("needs the isolation level %s: %v", options.Isolation, err)
	}
	must(t, err)
	t.Cleanup(func() { must(t, e.Close()) })
	return e
}

// with starts an engine for the length of one call.
func with(t *testing.T, options judge.Options, use func(*judge.Engine)) {
	t.Helper()
	e, err := start(t, options)
	must(t, err)
	defer func() { must(t, e.Close()) }()
	use(e)
}

// atEachLevel runs a test at the levels that isolate. Each measures in its own way.
func atEachLevel(t *testing.T, test func(*testing.T, *judge.Engine)) {
	for _, level := range []sandbox.Level{sandbox.Full, sandbox.Namespaces, sandbox.Landlock} {
		t.Run(string(level), func(t *testing.T) { test(t, open(t, judge.Options{Isolation: level})) })
	}
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// publicDir is a temporary folder that the user of a run may read.
func publicDir(t *testing.T) string {
	t.Helper()
	dir, err := filepath.EvalSymlinks(t.TempDir())
	must(t, err)
	must(t, os.Chmod(dir, 0o755))
	must(t, os.Chmod(filepath.Dir(dir), 0o755))
	return dir
}

func write(t *testing.T, dir, name, content string) string {
	t.Helper()
	path := filepath.Join(dir, name)
	must(t, os.MkdirAll(filepath.Dir(path), 0o755))
	must(t, os.WriteFile(path, []byte(content), 0o755))
	return path
}

func languageFile(t *testing.T, entries string) string {
	return write(t, t.TempDir(), "languages.yaml", "version: 1\nlanguages:\n"+entries+"\n")
}

func file(name, source string) problems.Program {
	return problems.Program{Name: name, Files: []problems.File{{Name: name, Data: []byte(source)}}}
}

func script(body string) problems.Program { return file("script", "#!/bin/sh\n"+body+"\n") }

func folder(files map[string]string) problems.Program {
	program := problems.Program{Name: "folder"}
	for _, name := range slices.Sorted(maps.Keys(files)) {
		program.Files = append(program.Files, problems.File{Name: name, Data: []byte(files[name])})
	}
	return program
}

// unseen ends a source with a comment, so that no cache can spare the compiler.
func unseen(source string) string { return source + "\n// " + rand.Text() + "\n" }

// text is test data, as it stands.
type text string

func (t text) Open() (io.ReadCloser, error) { return io.NopCloser(strings.NewReader(string(t))), nil }

func jobOf(program problems.Program, input, answer string) judge.Job {
	return judge.Job{
		Problem: "trial", Submission: program, Limits: roomy, Checker: problems.Checker{Kind: problems.Tokens},
		Tests: []judge.Test{{Name: "only", Input: judge.NewBlob([]byte(input)), Answer: judge.NewBlob([]byte(answer))}},
	}
}

// hello is a job whose one answer is "hello".
func hello(program problems.Program) judge.Job { return jobOf(program, "", "hello\n") }

func helloWithin(program problems.Program, memory int64) judge.Job {
	job := hello(program)
	job.Limits.Memory = memory
	return job
}

// expect judges the job, or skips the test if the job's language is not installed.
func expect(t *testing.T, e *judge.Engine, job judge.Job, want problems.Verdict) judge.Report {
	t.Helper()
	for _, source := range job.Submission.Files {
		testenv.Need(t, tools[strings.ToLower(filepath.Ext(source.Name))]...)
	}
	report, err := e.Judge(t.Context(), job, nil)
	if err != nil || report.Verdict != want {
		t.Fatalf("%s got %s and the error %v, want %s\n%+v", job.Submission.Name, report.Verdict, err, want, report)
	}
	return report
}

// expectFailure requires the judge to fail, and to blame nothing on the submission.
func expectFailure(t *testing.T, e *judge.Engine, job judge.Job) error {
	t.Helper()
	report, err := e.Judge(t.Context(), job, nil)
	if err == nil || report.Verdict != problems.JE || report.Message == "" {
		t.Fatalf("got %s and the error %v, want JE and an error\n%+v", report.Verdict, err, report)
	}
	return err
}

// expectEach judges each source in a test named for it.
func expectEach(t *testing.T, e *judge.Engine, sources map[string]string, memory int64, want problems.Verdict) {
	for _, name := range slices.Sorted(maps.Keys(sources)) {
		t.Run(name, func(t *testing.T) { expect(t, e, helloWithin(file(name, sources[name]), memory), want) })
	}
}

func contains(t *testing.T, got string, wants ...string) {
	t.Helper()
	for _, want := range wants {
		if !strings.Contains(got, want) {
			t.Errorf("%q is missing from:\n%s", want, got)
		}
	}
}
