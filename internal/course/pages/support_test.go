package pages

import (
	"fmt"
	"html"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/onlinejudge/onlinejudge/internal/course/feedback"
	"github.com/onlinejudge/onlinejudge/internal/course/marks"
	"github.com/onlinejudge/onlinejudge/internal/course/similar"
	"github.com/onlinejudge/onlinejudge/judge"
	"github.com/onlinejudge/onlinejudge/problems"
)

func sourceOf(name, text string) func() ([]problems.File, error) {
	return func() ([]problems.File, error) { return []problems.File{{Name: name, Data: []byte(text)}}, nil }
}

// classOf has one problem, whose first test is a sample, and a student for each
// pattern: "missing", "attention", "CE", or the grid's letter for each test.
func classOf(tests int, patterns ...string) *marks.Class {
	problem := marks.Problem{ID: "p", Title: "Sums", Points: 100}
	for i := range tests {
		problem.Tests = append(problem.Tests, feedback.Test{Name: fmt.Sprintf("case-%d", i), Sample: i == 0})
	}
	class := &marks.Class{Title: "Week 1", Problems: []marks.Problem{problem}, MaxTotal: 100}
	for i, pattern := range patterns {
		work := workOf(problem, pattern)
		class.Students = append(class.Students, marks.Student{
			ID: fmt.Sprintf("id%d", i), Name: fmt.Sprintf("Student %d", i), Page: fmt.Sprintf("%d.html", i),
			Status: work.Status, Total: work.Points, Work: []marks.Work{work},
		})
	}
	return class
}

func workOf(problem marks.Problem, pattern string) marks.Work {
	report := &judge.Report{Verdict: problems.AC, Limits: problems.Limits{Time: time.Second, Memory: 64 << 20}}
	work := marks.Work{
		Problem: problem.ID, Status: marks.Graded, Points: new(0.0), Report: report,
		Source: sourceOf("a.c", strings.Repeat("for (int i = 0; i < n; i++) sum += v[i]; // add\n", 80)),
	}
	switch pattern {
	case "missing":
		return marks.Work{Problem: problem.ID, Status: marks.Missing}
	case "attention":
		work.Status, work.Points, work.Reason = marks.NeedsAttention, nil, "the checker crashed"
		report.Verdict, report.Message = problems.JE, "signal 11 in the checker"
		return work
	case "CE":
		report.Verdict, report.Message = problems.CE, "a.c:1: expected ;"
		return work
	}
	for i, test := range problem.Tests {
		for v, shown := range verdicts {
			if shown.Letter != pattern[i:i+1] {
				continue
			}
			result := judge.TestResult{Name: test.Name, Sample: test.Sample, Verdict: v, CPUMillis: 12, MemoryBytes: 3 << 20}
			if v == problems.AC {
				*work.Points += problem.Points / float64(len(problem.Tests))
			} else {
				report.Verdict, result.Message = v, "it went wrong"
			}
			report.Tests = append(report.Tests, result)
		}
	}
	return work
}

func studentPage(t testing.TB, class *marks.Class, student int) string {
	t.Helper()
	var page strings.Builder
	if err := WriteStudent(&page, class, class.Students[student]); err != nil {
		t.Fatal(err)
	}
	return page.String()
}

func indexPage(t testing.TB, class *marks.Class, pairs ...similar.Pair) string {
	t.Helper()
	var page strings.Builder
	if err := WriteIndex(&page, class, pairs); err != nil {
		t.Fatal(err)
	}
	return page.String()
}

var tags = regexp.MustCompile(`(?s)<style>.*?</style>|<script>.*?</script>|<[^>]*>`)

// textOf is what a reader sees, with a space for each tag.
func textOf(page string) string {
	return strings.Join(strings.Fields(html.UnescapeString(tags.ReplaceAllString(page, " "))), " ")
}

func says(t *testing.T, page string, phrases ...string) {
	t.Helper()
	text := textOf(page)
	for _, phrase := range phrases {
		if !strings.Contains(text, phrase) {
			t.Errorf("no %q in: %.1500s", phrase, text)
		}
	}
}
