package judge_test

import (
	"crypto/rand"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/sync/errgroup"

	"github.com/onlinejudge/onlinejudge/judge"
	"github.com/onlinejudge/onlinejudge/problems"
)

const (
	// printRandom is a command whose output tells one run from another.
	printRandom = "od -An -N16 -tx8 /dev/urandom"
	// stampingCompiler gives each compile its own log.
	stampingCompiler = "#!/bin/sh\ncp \"$1\" out && " + printRandom + "\n"
)

// toyOptions has an empty cache, and the language toy with the stamping compiler.
func toyOptions(t *testing.T) judge.Options {
	return judge.Options{CacheDir: t.TempDir(), LanguageFile: toy(t, write(t, publicDir(t), "toyc", stampingCompiler))}
}

// stampOf judges a right program on a new engine, and tells which compile made it.
func stampOf(t *testing.T, options judge.Options, source string) (stamp string) {
	t.Helper()
	with(t, options, func(e *judge.Engine) { stamp = expect(t, e, hello(file("a.toy", source)), problems.AC).Message })
	return stamp
}

func entries(t *testing.T, cacheDir, below string) []string {
	t.Helper()
	found, err := filepath.Glob(filepath.Join(cacheDir, "v1", "entries", "*", below))
	must(t, err)
	return found
}

func TestACompileIsReusedUntilContentFlagsOrToolchainChange(t *testing.T) {
	dir := publicDir(t)
	compiler := write(t, dir, "toyc", stampingCompiler)
	options := judge.Options{CacheDir: t.TempDir(), LanguageFile: toy(t, compiler)}
	first := stampOf(t, options, "echo hello")
	if again := stampOf(t, options, "echo hello"); again != first {
		t.Error("the same source was compiled again")
	}
	if stampOf(t, options, "echo  hello") == first {
		t.Error("another source was not compiled")
	}
	flagged := options
	flagged.LanguageFile = languageFile(t, `  - {id: toy, extensions: [.toy], compile: ["`+compiler+`", "{main}", -O], run: [sh, "{dir}/out"], hello: echo hello}`)
	if stampOf(t, flagged, "echo hello") == first {
		t.Error("a new flag did not bring a new compile")
	}
	write(t, dir, "toyc", stampingCompiler+"# version 2\n")
	if stampOf(t, options, "echo hello") == first {
		t.Error("a new compiler did not bring a new compile")
	}
}

func TestComputedDataIsReusedUntilItsProgramOrInputChanges(t *testing.T) {
	dir := publicDir(t)
	options := judge.Options{CacheDir: t.TempDir(), LanguageFile: toy(t, write(t, dir, "toyc", stampingCompiler))}
	prepare := func(source, argument string) (test judge.Test) {
		reference := file("a.toy", source)
		problem := &problems.Problem{ID: "trial", Limits: roomy, Reference: &reference, Tests: []problems.Test{
			{Name: "made", Generator: &problems.Command{Program: script(printRandom), Args: []string{argument}}},
		}}
		with(t, options, func(e *judge.Engine) {
			job, err := e.Prepare(t.Context(), problem, nil)
			must(t, err)
			test = job.Tests[0]
		})
		return test
	}
	first := prepare(printRandom, "1")
	compare := func(change string, got judge.Test, sameInput, sameAnswer bool) {
		if (got.Input.Hash == first.Input.Hash) != sameInput || (got.Answer.Hash == first.Answer.Hash) != sameAnswer {
			t.Errorf("after a change of %s: %+v, then %+v", change, first, got)
		}
	}
	compare("nothing", prepare(printRandom, "1"), true, true)
	compare("the argument", prepare(printRandom, "2"), false, false)
	compare("the reference", prepare(printRandom+" ", "1"), true, false)
	write(t, dir, "toyc", stampingCompiler+"# version 2\n")
	compare("the compiler", prepare(printRandom, "1"), true, false)
}

func TestADamagedEntryIsRebuilt(t *testing.T) {
	const program = "files/program/out"
	for name, damage := range map[string]func(entry string) error{
		"flipped byte":     func(entry string) error { return os.WriteFile(filepath.Join(entry, program), []byte("echo jello"), 0) },
		"truncated":        func(entry string) error { return os.Truncate(filepath.Join(entry, program), 4) },
		"missing file":     func(entry string) error { return os.Remove(filepath.Join(entry, program)) },
		"missing manifest": func(entry string) error { return os.Remove(filepath.Join(entry, "manifest")) },
		"a plain file":     func(entry string) error { return errors.Join(os.RemoveAll(entry), os.WriteFile(entry, nil, 0o644)) },
		"a broken link":    func(entry string) error { return errors.Join(os.RemoveAll(entry), os.Symlink("absent", entry)) },
	} {
		t.Run(name, func(t *testing.T) {
			options := toyOptions(t)
			first := stampOf(t, options, "echo hello")
			must(t, damage(entries(t, options.CacheDir, "")[0]))
			second := stampOf(t, options, "echo hello")
			if third := stampOf(t, options, "echo hello"); second == first || third != second {
				t.Errorf("the compiles were %q, %q and %q, want one rebuild", first, second, third)
			}
		})
	}
}

func TestADamagedAnswerIsComputedAgain(t *testing.T) {
	options, reference := judge.Options{CacheDir: t.TempDir()}, script("echo hello")
	problem := &problems.Problem{
		ID: "trial", Limits: roomy, Checker: problems.Checker{Kind: problems.Tokens},
		Reference: &reference, Tests: []problems.Test{{Name: "only", Input: text("")}},
	}
	for range 2 {
		with(t, options, func(e *judge.Engine) {
			job, err := e.Prepare(t.Context(), problem, nil)
			must(t, err)
			job.Submission = reference
			expect(t, e, job, problems.AC)
		})
		must(t, os.WriteFile(entries(t, options.CacheDir, "files/data")[0], []byte("jello\n"), 0))
	}
}

func TestADamagedSpeedUpIsNeverCE(t *testing.T) {
	dir := t.TempDir()
	e := open(t, judge.Options{CacheDir: dir})
	expect(t, e, hello(file("a.go", helloGo)), problems.AC)
	archives := entries(t, dir, "files/*.a")
	if len(archives) == 0 {
		t.Fatal("Go compiled without its shared library")
	}
	for _, archive := range archives {
		must(t, os.Truncate(archive, 8))
	}
	expect(t, e, hello(file("a.go", unseen(helloGo))), problems.AC)
}

func sizeOf(t *testing.T, dir string) (size int64) {
	t.Helper()
	must(t, filepath.WalkDir(dir, func(_ string, entry fs.DirEntry, err error) error {
		if err != nil {
			return err
		}
		info, err := entry.Info()
		if err == nil && info.Mode().IsRegular() {
			size += info.Size()
		}
		return err
	}))
	return size
}

// bulky is a new source that takes 200 KiB of the cache.
func bulky() string { return "echo hello # " + rand.Text() + strings.Repeat(" ", 100<<10) }

func TestTheCacheKeepsToItsCapAndSparesWhatIsInUse(t *testing.T) {
	options := toyOptions(t)
	options.CacheSize = mib
	user, held := open(t, options), hello(file("a.toy", bulky()))
	stamp := expect(t, user, held, problems.AC).Message

	oldest, newest := bulky(), bulky()
	evicted := stampOf(t, options, oldest)
	for range 8 {
		stampOf(t, options, bulky())
	}
	kept := stampOf(t, options, newest)
	if size := sizeOf(t, options.CacheDir); size > mib {
		t.Errorf("the cache holds %d bytes", size)
	}
	if expect(t, user, held, problems.AC).Message != stamp {
		t.Error("a program that an engine held was evicted")
	}
	if stampOf(t, options, newest) != kept || stampOf(t, options, oldest) == evicted {
		t.Error("the entry to go was not the one unused for longest")
	}
}

func TestJudgesShareACacheAtOnce(t *testing.T) {
	options := toyOptions(t)
	options.CacheSize = 100 << 10
	var group errgroup.Group
	for range 3 {
		e := open(t, options)
		group.Go(func() error {
			for i := range 50 {
				report, err := e.Judge(t.Context(), jobOf(file("a.toy", fmt.Sprint("echo ", i)), "", fmt.Sprint(i)), nil)
				if err != nil || report.Verdict != problems.AC {
					return errors.Join(err, fmt.Errorf("program %d: %+v", i, report))
				}
			}
			return nil
		})
	}
	must(t, group.Wait())
}

func TestAnEngineOutlivesItsCache(t *testing.T) {
	options := toyOptions(t)
	e, data := open(t, options), text(strings.Repeat("hello\n", mib))
	job, err := e.Prepare(t.Context(), &problems.Problem{
		ID: "trial", Limits: roomy, Checker: problems.Checker{Kind: problems.Tokens},
		Tests: []problems.Test{{Name: "large", Input: data, Answer: data}},
	}, nil)
	must(t, err)
	job.Submission = file("a.toy", "cat")
	for range 3 {
		expect(t, e, job, problems.AC)
		must(t, os.RemoveAll(options.CacheDir))
	}
}

func TestLosingAProgramBetweenTestsIsNoVerdict(t *testing.T) {
	for name, lose := range map[string]func(t *testing.T, dir string){
		"the whole cache": func(t *testing.T, dir string) { must(t, os.RemoveAll(dir)) },
		"one file":        func(t *testing.T, dir string) { must(t, os.Remove(entries(t, dir, "files/program/out")[0])) },
		"its content":     func(t *testing.T, dir string) { must(t, os.Truncate(entries(t, dir, "files/program/out")[0], 0)) },
	} {
		t.Run(name, func(t *testing.T) {
			options := toyOptions(t)
			e, job := open(t, options), hello(file("a.toy", "echo hello"))
			report, err := e.Judge(t.Context(), job, func(event judge.Event) {
				if event.Stage == judge.Testing && event.Done == 0 {
					lose(t, options.CacheDir)
				}
			})
			if err == nil || errors.Is(err, judge.ErrInvalid) || report.Verdict != problems.JE {
				t.Errorf("got %s and the error %v, want a failure of the judge", report.Verdict, err)
			}
			expect(t, e, job, problems.AC)
		})
	}
}

func TestASubmissionCannotWriteToTheCache(t *testing.T) {
	atEachLevel(t, func(t *testing.T, level *judge.Engine) {
		dir := publicDir(t)
		e := open(t, judge.Options{CacheDir: dir, Isolation: level.Host().Level})
		job := hello(script(`here=$(dirname "$0")
for target in "$0" "$here/new" "$here/../../manifest" "` + dir + `/v1/entries/new" "` + dir + `/new"; do
	(echo '#' >> "$target") && echo "wrote $target"
done
rm -f "$0" && echo removed
echo hello > scratch && cat scratch`))
		expect(t, e, job, problems.AC)
	})
}
