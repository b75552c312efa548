package verify

import (
	"context"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"reflect"
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/onlinejudge/onlinejudge/internal/files/usercache"
	"github.com/onlinejudge/onlinejudge/judge"
	"github.com/onlinejudge/onlinejudge/problems"
	"github.com/onlinejudge/onlinejudge/sandbox"
)

// The results that a verification of [newSetup]'s problem needs.
const (
	validatorResults = 2     // one validator on two tests
	solutionResults  = 2 * 2 // two solutions
	checkerResults   = 2 * 4 // the answer, and three kinds of junk
	allResults       = validatorResults + solutionResults + checkerResults
)

type text string

func (t text) Open() (io.ReadCloser, error) { return io.NopCloser(strings.NewReader(string(t))), nil }

// program is in one of the languages that [newSetup] defines, by the extension of its name.
func program(name, source string) problems.Program {
	return problems.Program{Name: name, Files: []problems.File{{Name: name, Data: []byte(source + "\n")}}}
}

func tool(name, source string) problems.Tool {
	return problems.Tool{Command: problems.Command{Program: program(name, source)}, Protocol: problems.ICPC}
}

func echoTest(name, line string) problems.Test {
	return problems.Test{Name: name, Input: text(line + "\n"), Answer: text(line + "\n")}
}

var (
	accepted    = problems.Expectation{Name: "accepted", Permitted: []problems.Verdict{problems.AC}}
	wrongAnswer = problems.Expectation{
		Name:      "wrong_answer",
		Permitted: []problems.Verdict{problems.AC, problems.WA},
		Required:  []problems.Verdict{problems.WA},
	}
)

const compares = `read got; read want < "$2"; [ "$got" = "$want" ] && exit 42; exit 43`

// setup is all that a verification is given.
type setup struct {
	*testing.T
	*problems.Problem
	engine  judge.Options
	options Options
	// dir holds the cache, and the interpreter of each language.
	dir string
}

// newSetup returns a sound problem. Its solutions, validator and checker each have a shell of their own.
func newSetup(t *testing.T, dir string) *setup {
	s := &setup{T: t, dir: dir, Problem: &problems.Problem{
		ID:         "echo",
		Limits:     problems.Limits{Time: time.Minute, Memory: 64 << 20},
		Tests:      []problems.Test{echoTest("one", "1"), echoTest("two", "2")},
		Validators: []problems.Tool{tool("valid.validator", "exit 42")},
		Checker:    problems.Checker{Kind: problems.Custom, Tools: []problems.Tool{tool("same.checker", compares)}},
		Solutions: []problems.Solution{
			{Program: program("right.solution", "read n; echo $n"), Expected: accepted},
			{Program: program("wrong.solution", "echo 2"), Expected: wrongAnswer},
		},
	}}
	s.engine = judge.Options{CacheDir: filepath.Join(dir, "cache"), Jobs: 2}
	s.options.Storage = &Storage{CacheDir: s.engine.CacheDir, CacheSize: 1 << 30}
	s.defineLanguages("")
	return s
}

// defineLanguages gives the solutions' interpreter further arguments.
func (s *setup) defineLanguages(solutionArgs string) {
	file := "version: 1\nlanguages:\n"
	for id, args := range map[string]string{"solution": solutionArgs, "validator": "", "checker": ""} {
		shell := filepath.Join(s.dir, id)
		if _, err := os.Stat(shell); err != nil {
			s.must(os.WriteFile(shell, []byte("#!/bin/sh\nexec /bin/sh \"$@\"\n"), 0o755))
		}
		file += fmt.Sprintf("  - {id: %s, name: %[1]s, extensions: [.%[1]s], run: [%q, %s\"{dir}/{main}\"]}\n",
			id, shell, args)
	}
	s.engine.LanguageFile = filepath.Join(s.TempDir(), "languages.yaml")
	s.must(os.WriteFile(s.engine.LanguageFile, []byte(file), 0o644))
}

func (s *setup) must(err error) {
	s.Helper()
	if err != nil {
		s.Fatal(err)
	}
}

// upgrade gives a program another date until the test ends.
func (s *setup) upgrade(path string) {
	info, err := os.Stat(path)
	s.must(err)
	s.must(os.Chtimes(path, time.Time{}, info.ModTime().Add(time.Hour)))
	s.Cleanup(func() { s.must(os.Chtimes(path, time.Time{}, info.ModTime())) })
}

func (s *setup) verifyIn(ctx context.Context) (Result, error) {
	engine, err := judge.New(s.engine)
	s.must(err)
	defer engine.Close()
	return Problem(ctx, engine, s.Problem, s.options)
}

func (s *setup) verify() Result {
	s.Helper()
	result, err := s.verifyIn(s.Context())
	s.must(err)
	return result
}

// expect verifies the problem, and checks how much was run.
func (s *setup) expect(ok bool, run int) Result {
	s.Helper()
	result := s.verify()
	if result.OK != ok || result.Work.Run != run {
		s.Fatalf("want ok %v with %d results run, got %+v", ok, run, result)
	}
	return result
}

func TestEachChangeRunsWhatDependsOnIt(t *testing.T) {
	const (
		oneTest = allResults / 2
		judged  = solutionResults + checkerResults
	)
	dir := t.TempDir()
	first := newSetup(t, dir).expect(true, allResults)
	self, err := os.Executable()
	if err != nil {
		t.Fatal(err)
	}
	file := []problems.TestFile{{Name: "data", Data: []byte("x")}}
	for _, c := range []struct {
		name   string
		change func(*setup)
		run    int
		fails  bool
	}{
		{name: "a test's name", change: func(s *setup) { s.Tests[0].Name = "uno" }},
		{name: "the order of the tests", change: func(s *setup) { slices.Reverse(s.Tests) }},
		{name: "a solution's path", change: func(s *setup) { s.Solutions[0].Program.Name = "moved/right.solution" }},
		{name: "an expected verdict", fails: true, change: func(s *setup) { s.Solutions[1].Expected = accepted }},
		{name: "a test that is gone", fails: true, change: func(s *setup) { s.Tests = s.Tests[1:] }},

		{name: "a new test", run: oneTest, change: func(s *setup) {
			s.Tests = append(s.Tests, echoTest("three", "3"))
		}},
		{name: "a copy of a test", run: 2, change: func(s *setup) {
			s.Tests = append(s.Tests, echoTest("again", "1"))
		}},
		{name: "an input", run: oneTest, fails: true, change: func(s *setup) { s.Tests[0].Input = text("4\n") }},
		{name: "an answer", run: judged / 2, fails: true, change: func(s *setup) { s.Tests[0].Answer = text("4\n") }},
		{name: "a test's arguments", run: judged / 2, change: func(s *setup) {
			s.Tests[0].Procedure.Args = []string{"a"}
		}},
		{name: "a test's files", run: judged / 2, change: func(s *setup) { s.Tests[0].Procedure.Files = file }},
		{name: "a test's checker arguments", run: judged / 2, change: func(s *setup) {
			s.Tests[0].CheckerArgs = []string{"a"}
		}},

		{name: "a solution", run: 2, fails: true, change: func(s *setup) {
			s.Solutions[0].Program = program("right.solution", "echo 1")
		}},
		{name: "a solution's second file", run: 2, change: func(s *setup) {
			right := &s.Solutions[0].Program
			right.Files = append(right.Files, problems.File{Name: "table.txt", Data: []byte("x")})
		}},
		{name: "included files", run: judged, change: func(s *setup) {
			s.Include = map[string][]problems.File{"solution": {{Name: "table.txt", Data: []byte("x")}}}
		}},
		{name: "flags", run: judged, change: func(s *setup) { s.Flags = map[string][]string{"c": {"-O0"}} }},
		{name: "forbidden names", run: judged, change: func(s *setup) { s.Forbid = []string{"sort"} }},
		{name: "the time limit", run: judged, change: func(s *setup) { s.Limits.Time++ }},
		{name: "the memory limit", run: judged, change: func(s *setup) { s.Limits.Memory *= 2 }},
		{name: "the output limit", run: judged, change: func(s *setup) { s.Limits.Output = 1 << 20 }},
		{name: "a language's time", run: judged, change: func(s *setup) {
			s.Languages.TimeMultipliers = map[string]float64{"solution": 2}
		}},

		{name: "the checker", run: solutionResults + 2*2, fails: true, change: func(s *setup) {
			s.Checker.Tools[0] = tool("same.checker", "exit 42") // The first junk that passes ends a test's probes.
		}},
		{name: "the checker's arguments", run: judged, change: func(s *setup) {
			s.Checker.Tools[0].Args = []string{"a"}
		}},
		{name: "the kind of checker", run: judged, change: func(s *setup) {
			s.Checker = problems.Checker{Kind: problems.Tokens}
		}},
		{name: "the validator", run: validatorResults, fails: true, change: func(s *setup) {
			s.Validators[0] = tool("valid.validator", "exit 43")
		}},
		{name: "the validator's protocol", run: validatorResults, fails: true, change: func(s *setup) {
			s.Validators[0].Protocol = problems.Testlib
		}},
		{name: "a test's validator flags", run: 1, change: func(s *setup) {
			s.Tests[0].Validators = slices.Clone(s.Validators)
			s.Tests[0].Validators[0].Args = []string{"a"}
		}},

		{name: "the languages file", run: solutionResults, change: func(s *setup) { s.defineLanguages("-u, ") }},
		{name: "the solutions' toolchain", run: solutionResults, change: func(s *setup) {
			s.upgrade(dir + "/solution")
		}},
		{name: "the validator's toolchain", run: validatorResults, change: func(s *setup) {
			s.upgrade(dir + "/validator")
		}},
		{name: "the checker's toolchain", run: judged, change: func(s *setup) { s.upgrade(dir + "/checker") }},
		{name: "the judge's build", run: allResults, change: func(s *setup) { s.upgrade(self) }},
		{name: "the Python", run: judged, change: func(s *setup) { s.engine.Python = "pypy3" }},
		{name: "the encoding", run: allResults, change: func(s *setup) { s.options.Storage.Encoding = "cp949" }},
		{name: "the number of jobs", run: allResults, change: func(s *setup) { s.engine.Jobs = 1 }},
		{name: "the isolation level", run: allResults, change: func(s *setup) {
			if runtime.GOOS != "linux" {
				s.Skip("needs a second isolation level")
			}
			s.engine.Isolation = sandbox.None
		}},
	} {
		t.Run(c.name, func(t *testing.T) {
			s := newSetup(t, dir)
			c.change(s)
			s.expect(!c.fails, c.run)
		})
	}
	again := newSetup(t, dir).expect(true, 0)
	first.Work = Work{Reused: allResults}
	if !reflect.DeepEqual(again, first) {
		t.Errorf("the reused result is\n%+v, want\n%+v", again, first)
	}
}

func TestAChangeToTheInteractorRunsTheSolutionsAgain(t *testing.T) {
	const interacts = `read n < "$1"; echo $n; ` + compares
	const judged = solutionResults + 2*3 // with three kinds of junk
	s := newSetup(t, t.TempDir())
	s.Checker = problems.Checker{Kind: problems.Tokens}
	s.Interactor = new(tool("talk.checker", interacts))
	s.expect(true, validatorResults+judged)
	s.expect(true, 0)
	s.upgrade(filepath.Join(s.dir, "checker"))
	s.expect(true, judged)
	s.Interactor = new(tool("talk.checker", "exit 43"))
	s.expect(false, judged)
}

func TestReusedResultsAreScoredByThePresentGroups(t *testing.T) {
	s := newSetup(t, t.TempDir())
	s.Groups = []problems.Group{{MaxScore: 10, Combine: problems.Sum}}
	s.Tests[0].Weight = new(1.0)
	s.expect(true, allResults)
	s.Tests[0].Weight = new(4.0)
	if wrong := s.expect(true, checkerResults).Solutions[1]; wrong.Score != 2 {
		t.Errorf("got %+v, want 2 points", wrong)
	}
}

func TestAFullRunAfterFailFastRunsTheTestsThatWereLeftOut(t *testing.T) {
	s := newSetup(t, t.TempDir())
	s.engine.Jobs = 1
	s.Solutions[1].Program = program("wrong.solution", `read n; [ $n = 1 ]`) // WA, then a forbidden RTE
	s.options.FailFast = true
	s.expect(true, allResults-1)
	s.options.FailFast = false
	s.expect(false, 1)
	s.expect(false, 0)
	s.options.FailFast = true
	s.expect(true, 0)
}

func TestNothingIsKeptFromAJobThatTheJudgeFailed(t *testing.T) {
	s := newSetup(t, t.TempDir())
	s.engine.Jobs = 1
	s.Solutions = s.Solutions[1:]
	s.Solutions[0].Program = program("wrong.solution", "read n; echo crash$n")
	s.Checker.Tools[0] = tool("same.checker", `read got; [ "$got" = crash2 ] && exit 1; exit 43`)
	for _, run := range []int{validatorResults + 1 + checkerResults, 1} {
		result, err := s.verifyIn(t.Context())
		if err == nil || result.Solutions[0].Verdict != problems.JE || result.Work.Run != run {
			t.Fatalf("want JE with %d results run, got %+v, %v", run, result, err)
		}
	}
}

func TestAnInterruptedVerificationKeepsAndReportsWhatItHasDone(t *testing.T) {
	s := newSetup(t, t.TempDir())
	s.engine.Jobs = 1
	s.Solutions = s.Solutions[:1]
	ctx, interrupt := context.WithCancel(t.Context())
	defer interrupt()
	s.options.Watch = func() func(judge.Event) {
		return func(event judge.Event) {
			if event.Result != nil {
				interrupt()
			}
		}
	}
	result, err := s.verifyIn(ctx)
	if err == nil || result.OK || !result.Interrupted || result.Error != "" || len(result.Checks) != 1 ||
		!slices.Equal(result.Unfinished, []string{"right.solution"}) {
		t.Errorf("got %+v, %v", result, err)
	}
	s.options.Watch = nil
	s.expect(true, 1+checkerResults)
}

func TestFreshReplacesResultsAndGeneratedTests(t *testing.T) {
	s := newSetup(t, t.TempDir())
	s.Reference = &s.Solutions[0].Program
	s.Tests[0] = problems.Test{Name: "new", Generator: &problems.Command{Program: program("time.solution", "date +%N")}}
	s.expect(true, allResults)
	s.expect(true, 0)
	s.options.Storage.Fresh = true
	s.expect(true, allResults)
	s.options.Storage.Fresh = false
	renewed, err := s.verifyIn(usercache.WithRenewal(t.Context()))
	if err != nil || !renewed.OK || renewed.Work.Run != allResults/2 {
		t.Errorf("want the results of the generated test run, got %+v, %v", renewed, err)
	}
	s.expect(true, 0)
}

func TestAStoreThatCannotBeWrittenCostsOnlyTime(t *testing.T) {
	s := newSetup(t, t.TempDir())
	s.options.Storage.CacheDir = s.engine.LanguageFile // not a folder
	if result := s.expect(true, allResults); !strings.Contains(strings.Join(result.Warnings, ""), "cannot be kept") {
		t.Errorf("the warnings are %q", result.Warnings)
	}
}
