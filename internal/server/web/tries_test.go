package web

import (
	"context"
	"strings"
	"testing"
	"time"

	"github.com/onlinejudge/onlinejudge/internal/server/contest"
	"github.com/onlinejudge/onlinejudge/internal/testkit/testenv"
	"github.com/onlinejudge/onlinejudge/judge"
)

func (s *script) Inspect(ctx context.Context, job judge.Job) (judge.Inspection, error) {
	report, err := s.Judge(ctx, job, nil)
	return judge.Inspection{Report: report, Output: []byte("scripted output")}, err
}

// tryOut sends a Python program for a try with more fields, and returns the page of the result.
func (s *testSite) tryOut(problem, source, fields string, parts ...string) string {
	s.t.Helper()
	s.expect(s.post(alpha, "/try", form("language=python3&problem="+problem+field("source", source)+fields)), 303)
	for deadline := time.Now().Add(patience); !s.LatestTry(s.View(s.account(alpha))).Done; time.Sleep(10 * time.Millisecond) {
		if time.Now().After(deadline) {
			s.t.Fatal("the try does not end")
		}
	}
	return s.expect(s.get(alpha, "/try"), 200, parts...)
}

func onInput(input string) string { return "&on=input" + field("input", input) }

func (s *testSite) expectAbsent(text string, parts ...string) {
	s.t.Helper()
	for _, part := range parts {
		if strings.Contains(text, part) {
			s.t.Errorf("the reply has %q:\n%s", part, text)
		}
	}
}

func TestATryShowsWhatTheProgramDid(t *testing.T) {
	t.Parallel()
	testenv.Need(t, "python3")
	engine := newEngine(t)
	s := newSite(t, engine, contest.Local{Engine: engine}, points)
	s.begin()
	const product = "import sys\na, b = map(int, input().split())\nprint('<' + 'i>', file=sys.stderr)\nprint(a * b)\n"
	text := s.tryOut("parts", product, "", "Samples passed: 0 of 1", "Difference", "&lt;i&gt;", "ms of CPU time")
	text += s.tryOut("sum", strings.Replace(product, "*", "+", 1), "", "Samples passed: 1 of 1", "\n3\n</pre>", "&lt;i&gt;")
	s.expectAbsent(text, "secret-", "7310001", "14620003")
	// The input of a hidden test is no key to its answer.
	text = s.tryOut("sum", product, onInput("7310001 7310002"), "It ran to the end", "53436121930002", "7310002\n</textarea>")
	s.expectAbsent(text, "14620003", "Accepted", "Wrong answer", "Difference")
	s.tryOut("sum", product, onInput(""), "EOFError", "on your own input")
	if text := s.tryOut("sum", "print('x' * 10**6)", "", "only the start is kept"); len(text) > 3*contest.MaxTryOutput {
		t.Errorf("the page has %d bytes", len(text))
	}
	s.tryOut("sum", "def", "", "Compiler messages", "SyntaxError", "def</textarea>", `value="python3" selected`, `value="sum" selected`)
}

func TestATryLeavesNoTraceForOthers(t *testing.T) {
	simulate(t, newEngine(t), passFail, func(s *testSite) {
		s.begin()
		s.script.outcomes.Store("private", outcome{verdict: "WA"})
		before := s.State()
		s.tryOut("sum", "private", "", "scripted output")
		for _, asker := range []string{public, beta, referee} {
			for _, text := range s.everything(asker) {
				s.expectAbsent(text, "private</textarea>", "scripted output")
			}
		}
		if s.State() != before {
			s.t.Error("a try changed the contest")
		}
		s.expectAbsent(s.tryOut("sum", "JE", "", "says nothing of your program"), "secret-name")
	})
}

func TestARefusedTryKeepsItsSourceAndInput(t *testing.T) {
	simulate(t, newEngine(t), "tries_per_minute: 1\n", func(s *testSite) {
		s.begin()
		const sent = "problem=sum&language=c&source=AC"
		s.expect(s.post(alpha, "/try", form(sent+onInput(strings.Repeat("7", 64<<10+1)))), 413, "may have 64 KiB", "AC</textarea>")
		s.expect(s.post(alpha, "/try", form(sent)), 303)
		s.expect(s.post(alpha, "/try", form(sent+onInput("4 5"))), 429, "1 times a minute", "AC</textarea>", "4 5</textarea>")
		s.expect(s.post(alpha, "/submissions", form(sent)), 303)
		s.expect(s.post(beta, "/try", form(sent)), 303)
	})
	simulate(t, newEngine(t), "tries_per_minute: 0\n", func(s *testSite) {
		s.begin()
		s.expectAbsent(s.expect(s.get(alpha, "/problems/sum"), 200, "Submit</button>"), "/try")
		s.expect(s.post(alpha, "/try", form("problem=sum&language=c&source=AC")), 403, "has no tries")
	})
}
