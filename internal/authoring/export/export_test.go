package export_test

import (
	"context"
	"errors"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/onlinejudge/onlinejudge"
	"github.com/onlinejudge/onlinejudge/internal/authoring/export"
	"github.com/onlinejudge/onlinejudge/internal/testkit/testenv"
	"github.com/onlinejudge/onlinejudge/judge"
	"github.com/onlinejudge/onlinejudge/problems"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func open(t *testing.T, programs ...string) *judge.Engine {
	t.Helper()
	testenv.Need(t, programs...)
	e, err := judge.New(judge.Options{CacheDir: testenv.CacheDir(t)})
	must(t, err)
	t.Cleanup(func() { must(t, e.Close()) })
	return e
}

type text string

func (t text) Open() (io.ReadCloser, error) { return io.NopCloser(strings.NewReader(string(t))), nil }

func source(name, code string) problems.Program {
	return problems.Program{Name: name, Files: []problems.File{{Name: name, Data: []byte(code)}}}
}

func problemOf(checker problems.Checker, answers ...string) *problems.Problem {
	p := &problems.Problem{ID: "p", Limits: problems.Limits{Time: 20 * time.Second, Memory: 256 << 20}, Checker: checker}
	for i, answer := range answers {
		name := string(rune('a' + i))
		p.Tests = append(p.Tests, problems.Test{Name: name, Input: text(name + "\n"), Answer: text(answer)})
	}
	return p
}

func prepare(t *testing.T, e *judge.Engine, p *problems.Problem) judge.Job {
	t.Helper()
	job, err := e.Prepare(t.Context(), p, nil)
	must(t, err)
	return job
}

// trip is a problem before and after an export.
type trip struct {
	before, after judge.Job
	loaded        *problems.Problem
}

func roundTrip(t *testing.T, e *judge.Engine, p *problems.Problem) trip {
	t.Helper()
	job, dir := prepare(t, e, p), filepath.Join(t.TempDir(), "p")
	_, err := export.Write(t.Context(), e, p, job, dir, export.Options{})
	must(t, err)
	loaded, err := problems.Load(dir)
	must(t, err)
	if len(loaded.Warnings) > 0 {
		t.Errorf("the package loads with warnings: %q", loaded.Warnings)
	}
	return trip{job, prepare(t, e, loaded), loaded}
}

// judgeAlike returns the result that a program gets both before and after.
func (r trip) judgeAlike(t *testing.T, e *judge.Engine, program problems.Program) (problems.Verdict, float64) {
	t.Helper()
	r.before.Submission, r.after.Submission = program, program
	before, err := e.Judge(t.Context(), r.before, nil)
	must(t, err)
	after, err := e.Judge(t.Context(), r.after, nil)
	must(t, err)
	if r.before.Groups != nil && before.Score > 0 {
		before.Verdict = problems.AC // The format gives points only with that verdict.
	}
	if before.Verdict != after.Verdict || before.Score != after.Score {
		t.Errorf("%s got %s %g, and %s %g once exported", program.Name, before.Verdict, before.Score, after.Verdict, after.Score)
	}
	return after.Verdict, after.Score
}

func TestEachBuiltInGivesTheSameVerdictsOnceExported(t *testing.T) {
	e := open(t, "go", "g++")
	catalogue, err := problems.LoadCatalogueFS(onlinejudge.Builtin, "problems.yaml")
	must(t, err)
	for _, p := range catalogue.Problems {
		r := roundTrip(t, e, p)
		if r.loaded.Title != p.Title || r.after.Limits.Time != p.Limits.Time || r.after.Limits.Memory != p.Limits.Memory ||
			!slices.EqualFunc(r.before.Tests, r.after.Tests, func(a, b judge.Test) bool {
				return a.Input.Hash == b.Input.Hash && a.Answer.Hash == b.Answer.Hash && a.Sample == b.Sample
			}) {
			t.Errorf("%s differs in its title, limits or tests", p.ID)
		}
		r.before.Limits.Time, r.after.Limits.Time = time.Minute, time.Minute // a busy host is not the subject
		for folder, want := range map[string]problems.Verdict{"accepted": problems.AC, "wrong_answer": problems.WA} {
			i := slices.IndexFunc(r.loaded.Solutions, func(s problems.Solution) bool {
				return s.Expected.Name == folder && slices.Contains([]string{".go", ".c", ".cpp"}, filepath.Ext(s.Program.Files[0].Name))
			})
			if got, _ := r.judgeAlike(t, e, r.loaded.Solutions[i].Program); got != want {
				t.Errorf("%s: %s got %s", p.ID, r.loaded.Solutions[i].Program.Name, got)
			}
		}
	}
}

func TestEveryWayOfComparingSurvives(t *testing.T) {
	e := open(t, "python3")
	const answer = "Éa 100000000000000001\n0.5 7\n"
	outputs := []string{
		answer, answer[:len(answer)-1], answer + "\n", answer + "1", "", "éA 100000000000000001\n0.5 7\n", "Éa 100000000000000001 \r\n0.5 7\n",
		"Éa\n100000000000000001 0.5 7", "Éa 100000000000000002\n0.5 7\n", "Éa 100000000000000001\n0.6 7.1\n", "Éa 100000000000000001\n.61 7\n",
		"Éa 100000000000000001\nnan 7\n", "Éa 100000000000000001\n5e-1 +07\n", "\xff 100000000000000001\n0.5 7\n",
	}
	for _, checker := range []problems.Checker{
		{Kind: problems.Tokens}, {Kind: problems.Tokens, IgnoreCase: true}, {Kind: problems.Lines}, {Kind: problems.Exact},
		{Kind: problems.Diff},
		{Kind: problems.Floats, Absolute: 0.1, Relative: 1e-9}, {Kind: problems.ICPCDefault, Args: []string{"float_tolerance", "0.1"}},
	} {
		r := roundTrip(t, e, problemOf(checker, answer))
		for _, output := range outputs {
			before, err := e.Check(t.Context(), r.before, 0, judge.NewBlob([]byte(output)))
			must(t, err)
			after, err := e.Check(t.Context(), r.after, 0, judge.NewBlob([]byte(output)))
			must(t, err)
			if before.Verdict != after.Verdict {
				t.Errorf("%+v gives %q %s, and %s once exported", checker, output, before.Verdict, after.Verdict)
			}
		}
	}
}

func TestGroupsAndTheirDependenciesSurvive(t *testing.T) {
	e := open(t, "sh")
	p := problemOf(problems.Checker{Kind: problems.Tokens}, "ok", "ok", "ok", "ok", "ok", "ok")
	p.Groups = []problems.Group{
		{Combine: problems.Sum, MaxScore: 100},
		{Name: "small", Combine: problems.Min, FailScore: new(0.0)},
		{Name: "large", Combine: problems.Sum, Requires: []string{"small"}},
		{Name: "whole", Combine: problems.Sum, FailScore: new(0.0)},
	}
	for i, points := range []float64{20, 20, 10, 30, 15, 25} {
		p.Tests[i].Group, p.Tests[i].Points, p.Tests[i].Sample = p.Groups[1+i/2].Name, points, i == 0
	}
	r := roundTrip(t, e, p)
	for fails, want := range map[string]float64{"none": 100, "a": 40, "c": 90, "f": 60} {
		program := source(fails, "#!/bin/sh\nread x; [ $x = "+fails+" ] || echo ok\n")
		if _, got := r.judgeAlike(t, e, program); got != want {
			t.Errorf("failing %s scores %g, want %g", fails, got, want)
		}
	}
}

func TestMarkdownBecomesLaTeXThatKeepsItsText(t *testing.T) {
	p := problemOf(problems.Checker{Kind: problems.Tokens}, "")
	p.Title = "50% \"off\": \\input"
	p.Statement = "## In\n\n*n* ≤ $a_i *\n2^{b_i}$ costs $5 or $6, `#_` \\input{x}\n\n- **one**\n\n| a | b |\n|-|-|\n| & | 2 |\n\n    x % y\n"
	loaded := roundTrip(t, open(t), p).loaded
	if loaded.Title != p.Title {
		t.Errorf("the title is %q", loaded.Title)
	}
	for _, want := range []string{
		`\problemname{50\% "off": \textbackslash{}input}`, `\section*{In}`, `\item \textbf{one}`, `\& & 2 \\`, "\\begin{verbatim}\nx % y\n",
		"\\emph{n} $\\le$ $a_i *\n2^{b_i}$" + ` costs \$5 or \$6, \texttt{\#\_} \textbackslash{}input\{x\}`,
	} {
		if !strings.Contains(loaded.Statement, want) {
			t.Errorf("no %s in\n%s", want, loaded.Statement)
		}
	}
}

func TestLaTeXHasWhatThePageShowsOfMarkdown(t *testing.T) {
	p := problemOf(problems.Checker{Kind: problems.Tokens}, "")
	p.Statement = "a <!-- secret\n\nsecret --> <span hidden>secret</span> 2<sup>31</sup> \\(x_1\\) $$$y$$$ b[^1] {{nextsample}}\n\n" +
		"|c|d|\n|-|-|\n|$|S|$|e|\n\n0. zero\n1. one\n\n<pre>\n*.*\n</pre>\n\n[^1]: a note\n"
	text := roundTrip(t, open(t), p).loaded.Statement
	for _, want := range []string{
		`2\textsuperscript{31} $x_1$ $y$ b\textsuperscript{1}`, `$|S|$ & e \\`, `\item[0.] zero`, `\item[1.] one`,
		"\\begin{verbatim}\n*.*\n", `\item a note`,
	} {
		if !strings.Contains(text, want) {
			t.Errorf("no %s in\n%s", want, text)
		}
	}
	if strings.Contains(text, "secret") || strings.Contains(text, "nextsample") {
		t.Errorf("it shows too much:\n%s", text)
	}
}

func TestAFailedExportLeavesTheFolderAsItWas(t *testing.T) {
	e := open(t)
	plain := problemOf(problems.Checker{Kind: problems.Tokens}, "")
	tool := problems.Tool{Command: problems.Command{Program: source("check.rs", "fn main() {}")}, Protocol: problems.Testlib}
	refused := problemOf(problems.Checker{Kind: problems.Custom, Tools: []problems.Tool{tool}}, "")
	unreadable := prepare(t, e, plain)
	unreadable.Tests[0].Answer = judge.Blob{Hash: strings.Repeat("0", 64), Size: 1 << 20}
	stopped, stop := context.WithCancel(t.Context())
	stop()

	parent := t.TempDir()
	for _, dir := range []string{parent, filepath.Join(parent, "new"), filepath.Join(parent, "new.zip")} {
		if _, err := export.Write(t.Context(), e, refused, prepare(t, e, refused), dir, export.Options{}); !errors.Is(err, judge.ErrInvalid) || !strings.Contains(err.Error(), "testlib checker check.rs") {
			t.Errorf("a testlib checker in Rust: got %v", err)
		}
		if _, err := export.Write(t.Context(), e, plain, unreadable, dir, export.Options{}); err == nil {
			t.Error("an answer that cannot be read is exported")
		}
		if _, err := export.Write(stopped, e, plain, prepare(t, e, plain), dir, export.Options{}); !errors.Is(err, context.Canceled) {
			t.Errorf("once stopped: got %v", err)
		}
		if left, err := os.ReadDir(parent); err != nil || len(left) > 0 {
			t.Errorf("left %v (%v)", left, err)
		}
	}
}
