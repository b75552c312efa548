package build_test

import (
	"errors"
	"os"
	"strings"
	"testing"

	"github.com/onlinejudge/onlinejudge/judge/internal/build"
	"github.com/onlinejudge/onlinejudge/judge/internal/build/buildtest"
	"github.com/onlinejudge/onlinejudge/judge/internal/fault"
	"github.com/onlinejudge/onlinejudge/judge/internal/language"
)

func outputOf(t *testing.T, b *build.Builder, built *build.Built) string {
	t.Helper()
	var stdout strings.Builder
	spec := built.Spec(buildtest.Limits, "argument")
	spec.Stdout = &stdout
	if _, err := b.Runner.Pool.Run(t.Context(), spec); err != nil {
		t.Fatal(err)
	}
	return stdout.String()
}

func TestAProgramIsReusedUntilItsFilesChange(t *testing.T) {
	const script = "echo $1"
	b := buildtest.NewBuilder(t)
	built := buildtest.Build(t, b, script)
	if buildtest.Build(t, b, script) != built {
		t.Error("an intact program was not reused")
	}
	cached := built.Spec(buildtest.Limits).Args[1]
	if err := os.WriteFile(cached, []byte("echo damaged"), 0o755); err != nil {
		t.Fatal(err)
	}
	if built.CheckFiles(false) == nil {
		t.Error("the changed file was not noticed")
	}
	if got := outputOf(t, b, buildtest.Build(t, b, script)); got != "argument\n" {
		t.Errorf("the rebuilt program wrote %q", got)
	}
}

func TestACompileErrorNamesTheSubmittedFile(t *testing.T) {
	built := buildtest.Build(t, buildtest.NewBuilder(t), "if then")
	if !built.Failed || !strings.Contains(built.Log, "mine.sh") {
		t.Errorf("Failed is %v, with the log %q", built.Failed, built.Log)
	}
}

func TestABrokenCompilerIsNotACompileError(t *testing.T) {
	for _, command := range [][]string{{"no-such-compiler"}, {"/bin/sh", "-c", "exit 1", "{main}"}} {
		b := buildtest.NewBuilder(t)
		b.Languages[0].Compile = command
		if _, err := b.Build(t.Context(), buildtest.Script("true")); !errors.Is(err, fault.ErrNoToolchain) {
			t.Errorf("%q: got %v, want ErrNoToolchain", command, err)
		}
	}
}

func TestACrashIsCheckedAgainstTheInterpreter(t *testing.T) {
	working := buildtest.Build(t, buildtest.NewBuilder(t), "exit 1")
	if err := working.CheckInterpreter(t.Context(), true); err != nil {
		t.Errorf("a working interpreter: %v", err)
	}
	b := buildtest.NewBuilder(t)
	b.Languages[0].Run = []string{"/bin/sh", "-c", "exit 1"}
	broken := buildtest.Build(t, b, "true")
	if err := broken.CheckInterpreter(t.Context(), true); !errors.Is(err, fault.ErrNoToolchain) {
		t.Errorf("a broken interpreter: got %v, want ErrNoToolchain", err)
	}
}

func TestTheFallbackThatMatchesTheErrorsIsUsed(t *testing.T) {
	b := buildtest.NewBuilder(t)
	b.Languages[0].Compile = []string{"/bin/sh", "-c", `[ -n "$1" ] || { echo too old; exit 1; }`, "{main}"}
	b.Languages[0].Fallbacks = []language.Fallback{
		{When: "too new", Flags: []string{"--new"}},
		{When: "too old", Flags: []string{"--old"}},
	}
	built := buildtest.Build(t, b, "true")
	if built.Failed || len(built.Notes) != 1 || !strings.HasSuffix(built.Notes[0], "--old") {
		t.Errorf("Failed is %v, with the notes %q", built.Failed, built.Notes)
	}
}
