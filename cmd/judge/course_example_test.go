package main

import (
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/onlinejudge/onlinejudge/internal/server/folder"
	"github.com/onlinejudge/onlinejudge/internal/testkit/testenv"
)

func TestTheExampleCourseShowsWhatItsTestsAllow(t *testing.T) {
	t.Parallel()
	testenv.Need(t, "python3")
	example := filepath.Join("..", "..", "examples", "course")
	dir := t.TempDir()
	output, code := typeCommand(t, example,
		"judge course init "+shellQuote(dir)+" --roster roster.csv --assignment hw*/assignment.yaml --time-zone UTC")
	if code != 0 || strings.Contains(output, "warning") {
		t.Fatalf("exit code %d:\n%s", code, output)
	}
	logins, err := folder.ReadLogins(dir)
	if err != nil {
		t.Fatal(err)
	}
	server := startServer(t, dir, nil)
	for _, step := range []struct {
		student, arguments string
		code               int
		shown              []string
	}{
		{"s1001", "hw1 work/s1001", 0, []string{"mean", "streak"}},
		{"s1002", "hw1 work/s1002", 1, []string{"need not be a whole number", "until the final mark"}},
		{"s1001", "hw2 hw2/top_k/reference.py", 0, []string{"top_k"}},
	} {
		login := logins.List[slices.IndexFunc(logins.List, func(l folder.Login) bool { return l.Username == step.student })]
		output, code := typeCommand(t, example, "JUDGE_PASSWORD="+login.Password+" judge submit --url "+server.URL+
			" --user "+step.student+" "+step.arguments)
		isMissing := func(text string) bool { return !strings.Contains(output, text) }
		if code != step.code || slices.ContainsFunc(step.shown, isMissing) || !isMissing("with zeros") {
			t.Errorf("%s: exit code %d; want %d, %q and no hidden test:\n%s", step.arguments, code, step.code, step.shown,
				output)
		}
	}
}
