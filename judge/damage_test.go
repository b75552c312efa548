package judge_test

import (
	"bytes"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/onlinejudge/onlinejudge/judge"
	"github.com/onlinejudge/onlinejudge/problems"
)

// damages are the ways in which a file is spoiled.
var damages = map[string]func(path string) error{
	"truncated": func(path string) error { return os.Truncate(path, 2) },
	"deleted":   os.Remove,
	"overwritten": func(path string) error {
		data, err := os.ReadFile(path)
		if err != nil {
			return err
		}
		return os.WriteFile(path, bytes.ReplaceAll(data, []byte("1"), []byte("0")), 0)
	},
}

// pins lists the test files that engines hold.
func pins(t *testing.T, cacheDir string) []string {
	t.Helper()
	found, err := filepath.Glob(filepath.Join(cacheDir, "v1", "process-*", "pin-*"))
	must(t, err)
	return found
}

func damageTests(t *testing.T, cacheDir string, damage func(string) error) {
	t.Helper()
	files := append(entries(t, cacheDir, "files/data"), pins(t, cacheDir)...)
	if len(files) == 0 {
		t.Fatal("the cache has no tests")
	}
	for _, path := range files {
		must(t, damage(path))
	}
}

// large is test data that does not fit in a job, and differs with the number.
func large(number int) text { return text(strings.Repeat(fmt.Sprintln(1, number), 6000)) }

// copying is a problem whose answers equal its inputs.
func copying(inputs ...problems.Data) *problems.Problem {
	problem := &problems.Problem{ID: "trial", Limits: roomy, Checker: problems.Checker{Kind: problems.Tokens}}
	for i, input := range inputs {
		problem.Tests = append(problem.Tests, problems.Test{Name: fmt.Sprint(i), Input: input, Answer: input})
	}
	return problem
}

func prepared(t *testing.T, e *judge.Engine, problem *problems.Problem, submission string) judge.Job {
	t.Helper()
	job, err := e.Prepare(t.Context(), problem, nil)
	must(t, err)
	job.Submission = script(submission)
	return job
}

func readBlob(e *judge.Engine, blob judge.Blob) (text, error) {
	reader, err := e.Open(blob)
	if err != nil {
		return "", err
	}
	data, err := io.ReadAll(reader)
	return text(data), err
}

func TestTestsDamagedUnderAnEngineAreRebuilt(t *testing.T) {
	for name, damage := range damages {
		t.Run(name, func(t *testing.T) {
			dir := t.TempDir()
			e := open(t, judge.Options{CacheDir: dir, Jobs: 1}) // A rebuild must not wait for its own slot.
			problem := copying()
			problem.Reference = new(script("sort -r"))
			problem.Tests = []problems.Test{
				{Name: "files", Input: "0\n" + large(1), Answer: large(1) + "0\n"},
				{Name: "generated", Generator: &problems.Command{Program: script("seq 9000")}},
				{Name: "its own answer", Input: large(2)},
			}
			job := prepared(t, e, problem, "sort -r")
			damageTests(t, dir, damage)
			expect(t, e, job, problems.AC)

			for _, path := range pins(t, dir) {
				must(t, damage(path))
			}
			for _, test := range job.Tests {
				got, err := readBlob(e, test.Answer)
				if err != nil || judge.NewBlob([]byte(got)).Hash != test.Answer.Hash {
					t.Errorf("the answer of %s reads as %.20q: %v", test.Name, got, err)
				}
			}
		})
	}
}

func TestAnAnswerDamagedIntoTheOutputIsNoAC(t *testing.T) {
	dir := t.TempDir()
	e := open(t, judge.Options{CacheDir: dir})
	job := prepared(t, e, copying(large(2)), "tr 1 0")
	damageTests(t, dir, damages["overwritten"])
	expect(t, e, job, problems.WA)
}

func TestATestThatCannotBeRebuiltIsJEUntilItIsPreparedAgain(t *testing.T) {
	dir := t.TempDir()
	e, source := open(t, judge.Options{CacheDir: dir}), new(large(1))
	random := copying()
	random.Reference = new(script("cat"))
	random.Tests = []problems.Test{{Name: "random", Generator: &problems.Command{Program: script("seq 9000; " + printRandom)}}}
	edited, generated := prepared(t, e, copying(source), "cat"), prepared(t, e, random, "cat")
	*source = large(2)
	damageTests(t, dir, damages["truncated"])
	contains(t, expectFailure(t, e, edited).Error(), "the file has changed", "Reload from disk")
	contains(t, expectFailure(t, e, generated).Error(), "writes something else", "Reload from disk")

	*source = large(1)
	expect(t, e, prepared(t, e, copying(source), "cat"), problems.AC)
	expect(t, e, prepared(t, e, random, "cat"), problems.AC)
	expect(t, e, edited, problems.AC)
}

func TestADamagedProgramDecidesNoVerdict(t *testing.T) {
	// Overwritten, each of these programs would turn the WA into AC.
	rejecting := problems.Tool{Command: problems.Command{Program: file("a.toy", "exit 1")}, Protocol: problems.Testlib}
	for role, change := range map[string]func(*judge.Job){
		"submission": func(job *judge.Job) { job.Submission = file("a.toy", "echo 1") },
		"interactor": func(job *judge.Job) { job.Interactor = &rejecting },
		"checker": func(job *judge.Job) {
			job.Checker = problems.Checker{Kind: problems.Custom, Tools: []problems.Tool{rejecting}}
		},
	} {
		for name, damage := range damages {
			t.Run(role+" "+name, func(t *testing.T) {
				options := toyOptions(t)
				e, job := open(t, options), jobOf(script("true"), "", "0")
				change(&job)
				spoil := func() { must(t, damage(entries(t, options.CacheDir, "files/program/out")[0])) }
				expect(t, e, job, problems.WA)
				spoil()
				expect(t, e, job, problems.WA)
				report, err := e.Judge(t.Context(), job, func(event judge.Event) {
					if event.Stage == judge.Testing && event.Done == 0 {
						spoil()
					}
				})
				if err == nil || report.Verdict != problems.JE || len(report.Tests) > 0 {
					t.Errorf("got %+v and the error %v, want a failure of the judge", report, err)
				}
				expect(t, e, job, problems.WA)
			})
		}
	}
}

// Graders, generators and references are run in the same way as this program.
func TestADamagedProgramOfTheProblemIsCompiledAgain(t *testing.T) {
	for name, damage := range damages {
		t.Run(name, func(t *testing.T) {
			options := toyOptions(t)
			e, command := open(t, options), problems.Command{Program: file("a.toy", "echo 1")}
			for range 2 {
				run, err := e.Run(t.Context(), command, judge.Blob{}, roomy)
				if err != nil || string(run.Stdout) != "1\n" {
					t.Fatalf("got %+v and %v", run, err)
				}
				must(t, damage(entries(t, options.CacheDir, "files/program/out")[0]))
			}
		})
	}
}

func countDescriptors(t *testing.T) int {
	t.Helper()
	listing, err := os.ReadDir("/dev/fd")
	must(t, err)
	return len(listing)
}

func TestReleasedTestsLeaveTheCacheAndSharedOnesStay(t *testing.T) {
	const limit = 200 << 10
	dir := t.TempDir()
	e := open(t, judge.Options{CacheDir: dir, CacheSize: limit})
	kept := prepared(t, e, copying(large(0)), "cat")
	before := countDescriptors(t)
	for i := range 100 {
		job := prepared(t, e, copying(large(0), large(i+1)), "cat")
		e.Release(job)
		if _, err := readBlob(e, job.Tests[1].Input); err == nil {
			t.Fatal("a released test is still held")
		}
	}
	failing := copying(large(0), large(-1))
	failing.Tests[1].Answer = nil
	if _, err := e.Prepare(t.Context(), failing, nil); err == nil {
		t.Fatal("a test with no answer was prepared")
	}
	if after, size := countDescriptors(t), sizeOf(t, dir); after > before || size > 2*limit || len(pins(t, dir)) != 1 {
		t.Errorf("%d descriptors became %d; the cache has %d bytes and the pins %q", before, after, size, pins(t, dir))
	}
	expect(t, e, kept, problems.AC)
}

func TestManyLargeTestsTakeFewDescriptorsAndAreNotEvicted(t *testing.T) {
	const tests = 400
	dir := t.TempDir()
	e := open(t, judge.Options{CacheDir: dir, CacheSize: 8 * mib})
	var inputs []problems.Data
	for i := range tests {
		inputs = append(inputs, large(i))
	}
	before := countDescriptors(t)
	job := prepared(t, e, copying(inputs...), "cat")
	if opened, stored := countDescriptors(t)-before, len(entries(t, dir, "")); opened > 256 || stored != tests {
		t.Errorf("%d tests took %d descriptors and have %d entries", tests, opened, stored)
	}
	must(t, os.RemoveAll(dir))
	for i, test := range job.Tests {
		if got, err := readBlob(e, test.Input); err != nil || got != inputs[i] {
			t.Fatalf("test %d reads as %.20q: %v", i, got, err)
		}
	}
}
