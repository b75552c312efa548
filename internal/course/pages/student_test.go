package pages

import (
	"errors"
	"io"
	"os"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/onlinejudge/onlinejudge/internal/course/marks"
	"github.com/onlinejudge/onlinejudge/judge"
	"github.com/onlinejudge/onlinejudge/problems"
)

func TestStudentSeesHowTheMarkCameAbout(t *testing.T) {
	class := classOf(4, "W.-T")
	s := &class.Students[0]
	s.Total, s.Late, s.Submitted = new(0.0), true, time.Date(2027, 3, 6, 10, 5, 0, 0, time.UTC)
	s.Changes = []marks.Change{{Points: -30, Comment: "Three days late"}, {Points: 2.5, Comment: "Clear names"}}
	work := &s.Work[0]
	work.Counterexample = &marks.Counterexample{Verdict: problems.WA, Input: "7 8\n", Answer: "15\n", Output: "no\n"}
	r := work.Report
	r.Notes, r.Message, r.Score, r.MaxScore = []string{"read as CP949"}, "warning: unused n", 10, 40
	r.Groups = []judge.GroupResult{{Name: "small", Verdict: problems.AC, Score: 10, MaxScore: 10}, {Name: "large", MaxScore: 30, BlockedBy: "medium"}}
	r.Tests[0].Input, r.Tests[0].Stderr = "1 2\n", "debug 1"
	r.Tests[0].Difference = &judge.Difference{Answer: "3", Output: "x", Hint: "drop the prompt"}
	says(t, studentPage(t, class, 0),
		"6 March 2027, 10:05 (late)", "Passed 1 of 4 tests, and the groups scored 10 / 40 25 / 100",
		"Three days late −30 Clear names +2.5 A mark does not go below zero +2.5 Your mark 0 / 100",
		"read as CP949", "warning: unused n", "small ✓ Passed 10 / 10", "large Counts only once medium passes 0 / 30",
		"case-0 ✗ Wrong answer it went wrong Hint: drop the prompt Input 1 2 Result expected 3 got x Error output (stderr) debug 1",
		"Input 7 8 Result expected 15 got no",
		"hidden test 1 ✓ Passed hidden test 2 – Not run hidden test 3 ✗ Time limit exceeded", "sum += v[i];")
}

func TestMissingZeroAndAttentionReadDifferently(t *testing.T) {
	class := classOf(2, "missing", "CE", "attention")
	signs := []string{"Nothing received", "0 / 100", "Not marked yet"}
	for student := range signs {
		text := textOf(studentPage(t, class, student))
		for i, sign := range signs {
			if strings.Contains(text, sign) != (i == student) {
				t.Errorf("student %d, %q: %.600s", student, sign, text)
			}
		}
	}
	says(t, studentPage(t, class, 1), "did not compile", "a.c:1: expected ;")
}

func TestSecretsLeaveNoTraceOnAStudentsPage(t *testing.T) {
	patterns := []string{"W.WTMORJ", "........", "attention", "missing"}
	plain, planted := classOf(8, patterns...), classOf(8, patterns...)
	const secret = "SECRET"
	planted.Warnings = []string{secret}
	for i := 1; i < 8; i++ {
		planted.Problems[0].Tests[i].Name += secret
	}
	for i := range planted.Students {
		s := &planted.Students[i]
		s.Notes, s.Work[0].Reason = []string{secret}, secret
		r := s.Work[0].Report
		if r == nil {
			continue
		}
		if s.Status == marks.NeedsAttention {
			r.Message = secret
		}
		for j := 1; j < len(r.Tests); j++ {
			test := &r.Tests[j]
			test.Name, test.Message, test.Input, test.Stderr, test.Score = test.Name+secret, secret+" exit code 42", secret, secret, 42
			test.Difference = &judge.Difference{Line: 42, Token: 42, Answer: secret, Output: secret + "!", Hint: secret}
		}
	}
	for i, pattern := range patterns {
		alone := *plain
		alone.Students = plain.Students[i : i+1]
		if page := studentPage(t, planted, i); page != studentPage(t, &alone, 0) || strings.Contains(page, secret) {
			t.Errorf("%s: the page depends on a secret or on other students: %.1500s", pattern, textOf(page))
		}
	}
	says(t, indexPage(t, planted), secret)
}

func TestHugeTextIsCutWithANote(t *testing.T) {
	for _, unit := range []string{"\n", "한", "1 "} {
		huge := strings.Repeat(unit, 1<<20)
		class := classOf(1, "W")
		work := &class.Students[0].Work[0]
		work.Source, work.Report.Message = sourceOf("a.c", huge), huge
		work.Counterexample = &marks.Counterexample{Verdict: problems.WA, Input: huge, Answer: "1", Output: huge}
		page := studentPage(t, class, 0)
		says(t, page, "too long to show in full", "the rest is not shown")
		if len(page) > 2<<20 || strings.Contains(page, `\x`) {
			t.Errorf("%q: the page has %d bytes, or a split character", unit, len(page))
		}
	}
}

func TestALateDifferenceSurvivesTheCut(t *testing.T) {
	same := strings.Repeat("same\n", 500)
	says(t, string(diff(same+"yes\n", same+"no\n")), "… same same same expected yes got no")
}

func TestOnlyGradedWorkMustBeReadable(t *testing.T) {
	class := classOf(1, ".", "attention")
	for i, want := range []error{os.ErrNotExist, nil} {
		class.Students[i].Work[0].Source = func() ([]problems.File, error) { return nil, os.ErrNotExist }
		if err := WriteStudent(io.Discard, class, class.Students[i]); !errors.Is(err, want) {
			t.Errorf("student %d: got %v", i, err)
		}
	}
}

func TestPagesCanBeWrittenAtOnce(t *testing.T) {
	class := classOf(2, "W.")
	var pages [8]strings.Builder
	var group sync.WaitGroup
	for i := range pages {
		group.Go(func() {
			if err := WriteStudent(&pages[i], class, class.Students[0]); err != nil {
				t.Error(err)
			}
		})
	}
	group.Wait()
	for i := range pages {
		if pages[i].String() != studentPage(t, class, 0) {
			t.Errorf("page %d differs", i)
		}
	}
}

func BenchmarkWriteStudent(b *testing.B) {
	class := classOf(60, strings.Repeat("W..T..", 10))
	for b.Loop() {
		studentPage(b, class, 0)
	}
}
