package judge_test

import (
	"os"
	"strings"
	"testing"

	"github.com/onlinejudge/onlinejudge/internal/testkit/testenv"
	"github.com/onlinejudge/onlinejudge/judge"
	"github.com/onlinejudge/onlinejudge/problems"
)

const scanningJava = `public class Main { public static void main(String[] args) {
	System.out.printf("%.1f%n", new java.util.Scanner(System.in).nextInt() / 2.0); } }`

// javaLoggingClasses is a languages file in which Java says on standard output where each class came from.
func javaLoggingClasses(t *testing.T, speedup string) judge.Options {
	return judge.Options{LanguageFile: languageFile(t, `  - {id: java, speedup: `+speedup+`,
      run: [java, -XX:+UseSerialGC, -Xmx64m, "-Xlog:class+load", -cp, "{dir}", "{class}"]}`)}
}

func TestJavaRunsFromSharedClassesWhereTheyFit(t *testing.T) {
	testenv.Need(t, tools[".java"]...)
	const shared, unshared = "java.util.Scanner source: shared objects file", "java.util.Scanner source: jrt:"
	// An empty speed-up leaves out only the archive for the compiler.
	for _, c := range []struct {
		name, speedup, source string
		memory                int64
		want                  string
	}{
		{"usual", `""`, scanningJava, 64 * mib, shared},
		{"sees hash codes", `""`, "import java.util.HashMap;\n" + scanningJava, 64 * mib, unshared},
		{"huge limit", `""`, scanningJava, 40 << 30, unshared},
		{"turned off", "none", scanningJava, 256 * mib, unshared},
	} {
		t.Run(c.name, func(t *testing.T) {
			e := open(t, javaLoggingClasses(t, c.speedup))
			run, err := e.Run(t.Context(), problems.Command{Program: file("Main.java", c.source)},
				judge.NewBlob([]byte("3")), problems.Limits{Time: roomy.Time, Memory: c.memory})
			if err != nil || !run.OK() || run.Stderr != "" || !strings.Contains(string(run.Stdout), c.want) {
				t.Errorf("got %+v, %q and the error %v, want a run that logs %q", run.Outcome, run.Stderr, err, c.want)
			}
		})
	}
}

// A JVM that refuses an archive does without the JDK's own too, and starts slowly.
func TestJavaIsNotGivenAnArchiveThatItsFlagsRefuse(t *testing.T) {
	testenv.Need(t, tools[".java"]...)
	options := judge.Options{LanguageFile: languageFile(t,
		`  - {id: java, run: [java, -Xmx64m, -XX:-UseCompressedOops, -cp, "{dir}", "{class}"]}`)}
	program := file("Main.java", `public class Main { public static void main(String[] args) {
		System.out.println(java.lang.management.ManagementFactory.getRuntimeMXBean().getInputArguments()); } }`)
	expect(t, open(t, options), jobOf(program, "", "[-Xmx64m, -XX:-UseCompressedOops]"), problems.AC)
}

func TestADamagedArchiveOfClassesDecidesNoVerdict(t *testing.T) {
	dir := t.TempDir()
	// Without a speed-up for the compiler, whose archive would only add to the test's time.
	e := open(t, judge.Options{CacheDir: dir, LanguageFile: languageFile(t, `  - {id: java, speedup: ""}`)})
	job := jobOf(file("Main.java", scanningJava), "3", "1.5")
	expect(t, e, job, problems.AC)

	// The JVM checks only the header.
	report, err := e.Judge(t.Context(), job, func(event judge.Event) {
		if event.Stage == judge.Testing && event.Done == 0 {
			path := entries(t, dir, "files/runtime.jsa")[0]
			data, err := os.ReadFile(path)
			must(t, err)
			clear(data[mib:])
			must(t, os.WriteFile(path, data, 0))
		}
	})
	if err == nil || report.Verdict != problems.JE {
		t.Errorf("got %+v and the error %v, want a failure of the judge", report, err)
	}
	expect(t, e, job, problems.AC)
}
