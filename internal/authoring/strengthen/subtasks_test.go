package strengthen

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/onlinejudge/onlinejudge/internal/authoring/stress"
	"github.com/onlinejudge/onlinejudge/internal/judging/validate"
	"github.com/onlinejudge/onlinejudge/internal/testkit/testenv"
	"github.com/onlinejudge/onlinejudge/judge"
	"github.com/onlinejudge/onlinejudge/problems"
)

// halfChecker gives half the points for the answer, all for one more, and a tenth for anything else.
const halfChecker = `#!/bin/sh
read output; read answer <"$2"
share=0.1
[ "$output" = "$answer" ] && share=0.5
[ "$output" = "$((answer + 1))" ] && share=1
echo $share >"$3/score_multiplier.txt"
exit 42
`

// echoScript prints the number that it reads, after running body.
func echoScript(body string) string { return "#!/bin/sh\nread n\n" + body + "\necho $n\n" }

// scoredStudy studies submissions, given by their bodies, on a problem whose answer is its input.
func scoredStudy(t *testing.T, keys, group string, bodies map[string]string) Study {
	t.Helper()
	dir := t.TempDir()
	for name, text := range map[string]string{
		"problems.yaml": "problems: [{id: echo, limits: {time: 5s}, reference: ref, format: [line: {n: 1..9}], " + keys + "}]",
		"ref":           echoScript(""),
		"check":         halfChecker,
	} {
		must(t, os.WriteFile(filepath.Join(dir, name), []byte(text), 0o755))
	}
	problem, err := problems.Load(dir)
	must(t, err)
	engine, err := judge.New(judge.Options{CacheDir: testenv.CacheDir(t)})
	must(t, err)
	t.Cleanup(func() { must(t, engine.Close()) })
	study := Study{Engine: engine, Problem: problem, Seed: 1, Runs: 24}
	study.Job, err = engine.Prepare(t.Context(), problem, nil)
	must(t, err)
	study.SubtaskInputs = func(ctx context.Context, name string) (*stress.Tester, stress.Source, error) {
		rules, err := validate.NewRules(ctx, engine, problem, name)
		must(t, err)
		tester, err := stress.NewTester(ctx, engine, problem)
		must(t, err)
		tester.Check = rules.Refusal
		return tester, stress.FromFormat(rules.Format), nil
	}
	study.Rules, err = validate.NewRules(t.Context(), engine, problem, group)
	must(t, err)
	study.Tester, study.Source, err = study.SubtaskInputs(t.Context(), group)
	must(t, err)
	for name, body := range bodies {
		study.Submissions = append(study.Submissions,
			problems.Program{Name: name, Files: []problems.File{{Name: name, Data: []byte(echoScript(body))}}})
	}
	return study
}

// describeFindings gives "group input program" for each gap.
func describeFindings(result Result) (gaps []string) {
	for _, finding := range result.Findings {
		for _, gap := range finding.Gaps {
			gaps = append(gaps, fmt.Sprintf("%s %s %s", finding.Group, strings.TrimSpace(finding.Input), gap.Path))
		}
	}
	return gaps
}

func TestAProgramThatGetsASubtaskUndeservedIsAGap(t *testing.T) {
	const tests = `tests: [{input: "1\n", group: [small, big]}, {input: "9\n", group: big}]`
	bodies := map[string]string{"deserves": "[ $n -le 3 ] || n=0", "lucky": "[ $n -le 2 ] || n=0"}
	for _, c := range []struct {
		small, group string
		want         []string
		killed       int
	}{
		{"constraints: n <= 3", "", []string{"small 3 lucky"}, 1},
		{"constraints: n <= 3", "small", []string{" 3 lucky"}, 0},
		{"constraints: n <= 3, requires: [big]", "", nil, 2},
		{"hint: nothing checks it", "", nil, 2},
	} {
		keys := "groups: [{name: small, points: 30, " + c.small + "}, {name: big, points: 70}], " + tests
		result := finish(t, scoredStudy(t, keys, c.group, bodies))
		if got := describeFindings(result); !slices.Equal(got, c.want) || result.KilledByTests != c.killed ||
			len(result.Tests) != len(c.want) || len(c.want) > 0 && result.Tests[0].Group != "small" {
			t.Errorf("%+v: got %q in %+v", c, got, result)
		}
	}
}

func TestOnlyAScoreBelowTheReferencesIsAFailure(t *testing.T) {
	const keys = `checker: {program: check}, groups: [{name: all, points: 100}], tests: [{input: "1\n", group: all}]`
	result := finish(t, scoredStudy(t, keys, "", map[string]string{
		"same": "", "better": "n=$((n + 1))", "worse": "n=0", "later": "[ $n -le 4 ] || n=0",
	}))
	if got := describeFindings(result); !slices.Equal(got, []string{" 5 later"}) ||
		result.KilledByTests != 1 || result.Survived != 2 {
		t.Fatalf("got %q in %+v", got, result)
	}
	if got := result.Findings[0].Gaps[0].Message; got != "scores 0.1, where ref scores 0.5" {
		t.Errorf("the message is %q", got)
	}
}
