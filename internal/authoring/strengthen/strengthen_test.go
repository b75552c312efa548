package strengthen

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/onlinejudge/onlinejudge/internal/authoring/stress"
	"github.com/onlinejudge/onlinejudge/internal/judging/validate"
	"github.com/onlinejudge/onlinejudge/internal/testkit/testenv"
	"github.com/onlinejudge/onlinejudge/judge"
	"github.com/onlinejudge/onlinejudge/problems"
)

// The tests never have the first number above the second, nor the two equal.
const weakProblem = `version: 1
problems:
  - id: larger
    limits: {time: 300ms}
    reference: larger.c
    solutions: solutions
    format: [line: {a: 0..9, b: 0..9}]
    tests:
      - {input: "2 5\n", answer: "5\n"}
`

// With >= in place of > it is just as right.
const larger = `#include <stdio.h>
int main(void) {
    unsigned a, b;
    scanf("%u %u", &a, &b);
    if (a > b)
        b = a;
    printf("%u\n", b);
}
`

func cProgram(name, body string) problems.Program {
	return problems.Program{Name: name, Files: []problems.File{{Name: "a.c", Data: []byte(cSource(body))}}}
}

func cSource(body string) string {
	return "#include <stdio.h>\n#include <sys/random.h>\nint main(void) {\n    unsigned a, b;\n" +
		`    scanf("%u %u", &a, &b);` + "\n" + body + "\n" + `    printf("%u\n", b);` + "\n}\n"
}

// newStudy loads the weak problem, with some of its files changed.
func newStudy(t *testing.T, jobs int, changed map[string]string) Study {
	t.Helper()
	testenv.Need(t, "gcc")
	dir := t.TempDir()
	must(t, os.MkdirAll(filepath.Join(dir, "solutions", "accepted"), 0o755))
	for _, files := range []map[string]string{{"problems.yaml": weakProblem, "larger.c": larger}, changed} {
		for name, text := range files {
			must(t, os.WriteFile(filepath.Join(dir, name), []byte(text), 0o644))
		}
	}
	problem, err := problems.Load(dir)
	must(t, err)
	engine, err := judge.New(judge.Options{CacheDir: testenv.CacheDir(t), Jobs: jobs})
	must(t, err)
	t.Cleanup(func() { must(t, engine.Close()) })
	study := Study{Engine: engine, Problem: problem, Source: stress.FromFormat(problem.Format), Seed: 1, Runs: 60}
	study.Job, err = engine.Prepare(t.Context(), problem, nil)
	must(t, err)
	study.Tester, err = stress.NewTester(t.Context(), engine, problem)
	must(t, err)
	rules, err := validate.NewRules(t.Context(), engine, problem, "")
	must(t, err)
	study.Tester.Check = rules.Refusal
	return study
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func finish(t *testing.T, study Study) Result {
	t.Helper()
	result, err := study.Run(t.Context())
	must(t, err)
	if !result.Complete || result.NotReached != 0 || result.Mutants != result.KilledByTests+result.KilledByNewTests+result.Survived {
		t.Fatalf("got %+v", result)
	}
	result.Elapsed = 0
	return result
}

func label(s Candidate) string {
	if s.Change == nil {
		return s.Path
	}
	return s.After
}

func gapsOf(result Result) (labels []string) {
	for _, finding := range result.Findings {
		for _, gap := range finding.Gaps {
			labels = append(labels, label(gap.Candidate)+" "+string(gap.Verdict))
		}
	}
	slices.Sort(labels)
	return labels
}

func survivorsOf(result Result) (labels []string) {
	for _, survivor := range result.Survivors {
		labels = append(labels, label(survivor.Candidate))
	}
	return labels
}

func TestAGapIsFoundAndClosedAndAnEquivalentMutantIsNone(t *testing.T) {
	study := newStudy(t, 2, nil)
	weak := finish(t, study)
	if !slices.Contains(gapsOf(weak), "; WA") || len(weak.Tests) != 1 || weak.Tests[0].Input != "1 0\n" || weak.Tests[0].Answer != "1\n" {
		t.Fatalf("got %q in %+v", gapsOf(weak), weak.Tests)
	}
	study.Job.Tests = append(study.Job.Tests, study.Tester.Test([]byte(weak.Tests[0].Input), []byte(weak.Tests[0].Answer)))
	mended := finish(t, study)
	if mended.KilledByNewTests != 0 || mended.KilledByTests != weak.KilledByTests+weak.KilledByNewTests {
		t.Errorf("before, %+v; after, %+v", weak.Tally, mended.Tally)
	}
	for _, result := range []Result{weak, mended} {
		if got := survivorsOf(result); !slices.Equal(got, []string{"if (a >= b)"}) || result.Survivors[0].Runs != study.Runs {
			t.Errorf("the survivors are %q", got)
		}
	}
}

func TestASeedGivesOneResultAtAnyParallelism(t *testing.T) {
	files := map[string]string{"solutions/accepted/steps.c": cSource("if (a == 7 && b < a) b = 7;\nif (a > b) b = a;")}
	study := newStudy(t, 1, files)
	one := finish(t, study)
	study.Engine = newStudy(t, 5, files).Engine
	if five := finish(t, study); len(one.Findings) < 2 || !reflect.DeepEqual(one, five) {
		t.Errorf("with one job, %+v; with five, %+v", one, five)
	}
}

func TestSubmissionsAreSortedByWhatCanBeProven(t *testing.T) {
	study := newStudy(t, 2, nil)
	study.Submissions = []problems.Program{
		cProgram("right", "if (a > b) b = a;"),
		cProgram("rejected", "b = a;"),
		cProgram("broken", "b = ;"),
		cProgram("wrong", ""),
		cProgram("crashes", "if (a > b) return 1;"),
		cProgram("loops", "while (a > b) __asm__ volatile(\"\");"),
		cProgram("flaky", "unsigned char coin; getrandom(&coin, 1, 0); if (a > b && coin > 32) b = a;"),
	}
	study.Runs = DefaultRuns
	result := finish(t, study)
	if got := gapsOf(result); !slices.Equal(got, []string{"crashes RTE", "loops TLE", "wrong WA"}) || len(result.Tests) != 1 {
		t.Errorf("the gaps are %q, in %d tests", got, len(result.Tests))
	}
	if want := (Tally{Mutants: 6, KilledByTests: 1, KilledByNewTests: 3, Survived: 2, NotCompiled: 1}); result.Tally != want {
		t.Fatalf("got %+v", result.Tally)
	}
	for _, survivor := range result.Survivors {
		if survivor.Unsteady != (survivor.Path == "flaky") {
			t.Errorf("got %+v", survivor)
		}
	}
}

func TestOneWholeInputIsSavedInPlaceOfSeveralSmallOnes(t *testing.T) {
	// Each is wrong on one digit, anywhere in a list.
	missing := func(digit string) problems.Program {
		return cProgram(digit, "while (scanf(\"%u\", &a) == 1) if (a == "+digit+") b = 10;")
	}
	study := newStudy(t, 2, map[string]string{
		"problems.yaml": strings.Replace(weakProblem, "[line: {a: 0..9, b: 0..9}]", "[line: {a: 0, b: 0, rest: {values: 1..3, count: 1..30}}]", 1),
	})
	study.Submissions, study.Runs = []problems.Program{missing("1"), missing("2"), missing("3")}, 300
	result := finish(t, study)
	if len(result.Findings) != 3 || len(result.Tests) != 1 || result.Tests[0].Closes != 3 {
		t.Errorf("got %+v", result)
	}
}

func TestAnInputOnWhichTheSolutionsDisagreeProvesNothing(t *testing.T) {
	study := newStudy(t, 2, map[string]string{"solutions/accepted/second.c": cSource("")})
	study.Submissions = []problems.Program{cProgram("wrong", "")}
	result := finish(t, study)
	if len(result.Tests) != 0 || len(result.Notes) != 1 || !strings.Contains(result.Notes[0], "second.c gets WA") {
		t.Errorf("got %+v", result)
	}
}

func TestAnInputThatAValidatorRefusesProvesNothing(t *testing.T) {
	study := newStudy(t, 2, nil)
	validator := cProgram("validator", "return a > b && b < 3 ? 43 : 42;")
	study.Problem.Validators = []problems.Tool{{Command: problems.Command{Program: validator}, Protocol: problems.ICPC}}
	rules, err := validate.NewRules(t.Context(), study.Engine, study.Problem, "")
	must(t, err)
	study.Tester.Check = rules.Refusal
	study.Submissions = []problems.Program{cProgram("wrong", ""), cProgram("right where it counts", "if (a > b && b >= 3) b = a;")}
	study.Runs = 200
	result := finish(t, study)
	if got := gapsOf(result); !slices.Equal(got, []string{"wrong WA"}) || result.Tests[0].Input != "4 3\n" {
		t.Errorf("got %+v", result)
	}
}

func TestAShortenedLimitKillsNoMutant(t *testing.T) {
	study := newStudy(t, 2, nil)
	study.Job.Limits.Time = 500 * time.Millisecond
	b, original := newRunner(study.Engine, study.Job), testTimes{time.Millisecond}
	for body, want := range map[string]state{
		"extern long clock(void); while (clock() < 100000) {}": survived,
		"for (;;) {}": killed,
	} {
		mutant := &candidate{program: cProgram("mutant", body), testTimes: original, failedTests: map[string]bool{}}
		shortLimit, err := b.runTests(t.Context(), mutant, false)
		must(t, err)
		fullLimit, err := b.runTests(t.Context(), mutant, true)
		must(t, err)
		if shortLimit != slow || fullLimit != want {
			t.Errorf("%s: got %d, and with patience %d", body, shortLimit, fullLimit)
		}
	}
}

func TestACheckerThatFailsKillsNothing(t *testing.T) {
	study := newStudy(t, 2, nil)
	checker := problems.Program{Name: "checker", Files: []problems.File{{Name: "checker.sh", Data: []byte("#!/bin/sh\nread n; [ $n = 5 ] && exit 42\n")}}}
	study.Job.Checker = problems.Checker{Kind: problems.Custom, Tools: []problems.Tool{{Command: problems.Command{Program: checker}, Protocol: problems.ICPC}}}
	study.Source, study.Submissions = nil, []problems.Program{cProgram("upsets", "b = a;"), cProgram("passes", "")}
	result := finish(t, study)
	if want := (Tally{Mutants: 1, Survived: 1, Undecided: 1}); result.Tally != want || result.Errors[0].Path != "upsets" {
		t.Errorf("got %+v", result)
	}
}

func TestAStudyThatIsCutShortSaysHowFarItGot(t *testing.T) {
	study := newStudy(t, 1, nil)
	whole := finish(t, study)
	ctx, cancel := context.WithCancel(t.Context())
	study.OnProgress = func(p Progress) {
		if p.Gaps == 1 {
			cancel()
		}
	}
	stopped, err := study.Run(ctx)
	if !errors.Is(err, context.Canceled) || stopped.Complete || len(stopped.Tests) != 1 || stopped.Mutants+stopped.NotReached != whole.Mutants {
		t.Errorf("interrupted: %v, %+v", err, stopped)
	}
	study.Duration = time.Nanosecond
	if late, err := study.Run(t.Context()); err != nil || late.Complete || late.Mutants != 0 || late.NotReached != whole.Mutants {
		t.Errorf("out of time: %v, %+v", err, late)
	}
}

func TestASourceOfOnlyInvalidInputsIsAnError(t *testing.T) {
	study := newStudy(t, 2, nil)
	study.Tester.Check = func(context.Context, []byte) (string, error) { return "too odd", nil }
	if _, err := study.Run(t.Context()); !errors.Is(err, ErrCannotStrengthen) || !strings.Contains(err.Error(), "too odd") {
		t.Errorf("got %v", err)
	}
}

func TestASampleWorthNothingHidesNoGap(t *testing.T) {
	scored := strings.Replace(weakProblem, `answer: "5\n"}`, `answer: "5\n", group: main}
      - {input: "5 2\n", answer: "5\n", group: samples, sample: true}
    groups: [{name: samples, points: 0}, {name: main, points: 100}]`, 1)
	if got := gapsOf(finish(t, newStudy(t, 2, map[string]string{"problems.yaml": scored}))); !slices.Contains(got, "; WA") {
		t.Errorf("the gaps are %q", got)
	}
}
