package pages

import (
	"cmp"
	"fmt"
	"html/template"
	"slices"

	"github.com/onlinejudge/onlinejudge/internal/course/feedback"
	"github.com/onlinejudge/onlinejudge/internal/course/marks"
	"github.com/onlinejudge/onlinejudge/internal/course/similar"
	"github.com/onlinejudge/onlinejudge/internal/render/markup"
	"github.com/onlinejudge/onlinejudge/internal/text/escape"
	"github.com/onlinejudge/onlinejudge/judge"
	"github.com/onlinejudge/onlinejudge/problems"
)

const maxFiles = 20

func titleOf(p marks.Problem) string { return line(cmp.Or(p.Title, p.ID)) }

func nameOf(s marks.Student) string {
	return escape.Name(shorten(cmp.Or(s.Name, s.ID), lineBudget, "…"))
}

func classTitle(class *marks.Class) string { return line(cmp.Or(class.Title, "Assignment")) }

// resultsOf has an item for each of the problem's tests, which is empty if it was not run.
func resultsOf(problem marks.Problem, report *judge.Report) []judge.TestResult {
	results := make([]judge.TestResult, len(problem.Tests))
	if report == nil {
		return results
	}
	at := make(map[string]int, len(report.Tests))
	for i, result := range report.Tests {
		at[result.Name] = i
	}
	for i, test := range problem.Tests {
		if j, ok := at[test.Name]; ok {
			results[i] = report.Tests[j]
		}
	}
	return results
}

// publicNames returns the names under which students see the problem's tests.
func publicNames(problem marks.Problem) []string { return lines(feedback.Names(problem.Tests)) }

type fileView struct {
	Name string
	// Source is empty when there was no room for any of it.
	Source template.HTML
	Cut    bool
}

// viewFiles shows as much of a submission as fits, with the lines of spans marked.
// An unreadable upload that has no mark shows nothing, as the teacher is told of it already.
func viewFiles(student marks.Student, work marks.Work, r budget, spans []similar.Span) (capped[fileView], error) {
	if work.Source == nil {
		return capped[fileView]{}, nil
	}
	files, err := work.Source()
	if err != nil && work.Status == marks.Graded {
		return capped[fileView]{}, fmt.Errorf("reading what student %q sent for %s: %w", student.ID, work.Problem, err)
	}
	return listFiles(files, r, func(_ int, name, text string) template.HTML {
		return markup.Source(name, text, func(n int) bool {
			return slices.ContainsFunc(spans, func(s similar.Span) bool {
				return s.From <= n && n <= s.To && s.File == name
			})
		})
	}), nil
}

// listFiles calls show with as much of each file as fits.
func listFiles(
	files []problems.File, r budget, show func(index int, name, text string) template.HTML,
) capped[fileView] {
	shown := capList(maxFiles, files)
	views := capped[fileView]{More: shown.More}
	for i, file := range shown.Items {
		text := r.take(string(file.Data[:min(len(file.Data), r.bytes+1)]))
		view := fileView{Name: line(file.Name), Cut: len(text) < len(file.Data)}
		if text != "" {
			view.Source = show(i, file.Name, text)
		}
		views.Items = append(views.Items, view)
	}
	return views
}
