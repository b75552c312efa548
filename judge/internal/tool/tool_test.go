package tool_test

import (
	"io"
	"strings"
	"testing"

	"github.com/onlinejudge/onlinejudge/judge/internal/build"
	"github.com/onlinejudge/onlinejudge/judge/internal/build/buildtest"
	"github.com/onlinejudge/onlinejudge/judge/internal/tool"
	"github.com/onlinejudge/onlinejudge/problems"
)

// setUp returns a builder, and a directory with a test whose input is 1 and whose answer is 2.
func setUp(t *testing.T) (*build.Builder, *tool.TestDir) {
	t.Helper()
	b := buildtest.NewBuilder(t)
	dir, err := tool.NewTestDirPool(b.Cache.WorkDir()).Get(strings.NewReader("1\n"), strings.NewReader("2\n"))
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(dir.Release)
	return b, dir
}

func TestCheckerReplies(t *testing.T) {
	b, dir := setUp(t)
	icpc := problems.Tool{}
	testlib := problems.Tool{Protocol: problems.Testlib}
	for name, tt := range map[string]struct {
		source problems.Tool
		script string
		want   problems.Verdict // empty if the checker itself fails
		score  float64          // of an accepted output, on a test worth 10
	}{
		"ICPC arguments":       {icpc, `[ "$(cat "$1" "$2" -)" = "$(printf '1\n2\n3')" ] && exit 42`, problems.AC, 10},
		"ICPC rejection":       {icpc, "exit 43", problems.WA, 0},
		"ICPC points":          {icpc, `echo 7 > "$3score.txt"; exit 42`, problems.AC, 7},
		"ICPC bad score":       {icpc, `echo NaN > "$3score.txt"; exit 42`, "", 0},
		"ICPC other exit code": {icpc, "exit 0", "", 0},
		"testlib arguments":    {testlib, `[ "$(cat "$@")" = "$(printf '1\n3\n2')" ]`, problems.AC, 10},
		"testlib rejection":    {testlib, "echo wrong answer >&2; exit 1", problems.WA, 0},
		"testlib percentage":   {testlib, "echo 'partially correct (50)' >&2; exit 50", problems.AC, 5},
		"testlib failure":      {testlib, "exit 3", "", 0},
		"testlib crash":        {testlib, "echo 'Traceback (most recent call last)' >&2; exit 1", "", 0},
	} {
		checker := tool.Tool{Tool: tt.source, Role: "checker", Built: buildtest.Build(t, b, tt.script), Scores: true}
		output := io.NewSectionReader(strings.NewReader("3\n"), 0, 2)
		result, err := checker.Check(t.Context(), b.Runner.Pool, dir, output, nil)
		if result.Verdict != tt.want || (err != nil) != (tt.want == "") {
			t.Errorf("%s: got %q and the error %v, want %q", name, result.Verdict, err, tt.want)
		}
		if got := result.Score(10); tt.want == problems.AC && got != tt.score {
			t.Errorf("%s: the score is %v, want %v", name, got, tt.score)
		}
	}
}

func TestWhichSideOfAnInteractionFailed(t *testing.T) {
	const asks = `echo ping; read reply; [ "$reply" = pong ] && exit 42; exit 43`
	b, dir := setUp(t)
	for name, tt := range map[string]struct {
		interactor, solution string
		want                 problems.Verdict // JE for an error, RTE if the solution failed
	}{
		"right reply":        {asks, "read question; echo pong", problems.AC},
		"wrong reply":        {asks, "read question; echo pang", problems.WA},
		"solution crashes":   {asks, "read question; exit 1", problems.RTE},
		"interactor crashes": {"exit 1", "read question || exit 1", problems.JE},
	} {
		interactor := tool.Tool{Role: "interactor", Built: buildtest.Build(t, b, tt.interactor)}
		solution := buildtest.Build(t, b, tt.solution).Spec(buildtest.Limits)
		interaction, err := interactor.Interact(t.Context(), b.Runner.Pool, dir, solution, nil, nil)
		if err != nil {
			t.Fatalf("%s: %v", name, err)
		}
		result, solutionFailed, err := interaction.Result()
		got := result.Verdict
		switch {
		case err != nil:
			got = problems.JE
		case solutionFailed:
			got = problems.RTE
		}
		if got != tt.want {
			t.Errorf("%s: got %s and the error %v, want %s", name, got, err, tt.want)
		}
	}
}
