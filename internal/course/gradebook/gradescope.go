package gradebook

import (
	"cmp"
	"encoding/json"
	"fmt"
	"io"
	"strings"

	"github.com/onlinejudge/onlinejudge/internal/course/feedback"
	"github.com/onlinejudge/onlinejudge/internal/course/marks"
	"github.com/onlinejudge/onlinejudge/internal/text/escape"
	"github.com/onlinejudge/onlinejudge/problems"
)

type gradescopeResults struct {
	Score  *float64 `json:"score,omitempty"`
	Output string   `json:"output"`
	// Gradescope takes output for HTML unless these say otherwise.
	OutputFormat     string `json:"output_format"`
	TestOutputFormat string `json:"test_output_format"`
	TestNameFormat   string `json:"test_name_format"`
	// StdoutVisibility hides what the grading command prints for the teacher.
	StdoutVisibility string           `json:"stdout_visibility"`
	Tests            []gradescopeTest `json:"tests,omitempty"`
}

type gradescopeTest struct {
	Name     string   `json:"name"`
	Score    *float64 `json:"score,omitempty"`
	MaxScore *float64 `json:"max_score,omitempty"`
	Status   string   `json:"status"`
	Output   string   `json:"output"`
}

// WriteGradescope writes one student's results.json. A student with no mark
// gets neither a score nor tests, which would add up to one. One who waits only for hand marks gets the score so far.
func WriteGradescope(w io.Writer, class *marks.Class, student marks.Student) error {
	results := gradescopeResults{
		OutputFormat: "text", TestOutputFormat: "text", TestNameFormat: "text", StdoutVisibility: "hidden",
	}
	switch student.Status {
	case marks.Missing:
		results.Output = "No submission was found, so there is no mark."
	case marks.NeedsAttention:
		results.Output = "This submission could not be marked automatically. " +
			"That is not a zero: please tell your teacher."
	default:
		results.Score = new(student.SoFar())
		results.Output = escape.Text(comment(class, student))
		for i, work := range student.Work {
			results.Tests = append(results.Tests, problemTests(class.Problems[i], work)...)
		}
		results.Tests = append(results.Tests, rubricTests(class.Rubric, student.Rubric)...)
	}
	encoder := json.NewEncoder(w)
	encoder.SetIndent("", "  ")
	return encoder.Encode(results)
}

// problemTests returns an item that carries the problem's points, then one for each test.
func problemTests(problem marks.Problem, work marks.Work) []gradescopeTest {
	title := escape.Line(cmp.Or(problem.Title, problem.ID))
	points := 0.0
	if work.Points != nil {
		points = marks.Round(*work.Points)
	}
	tests := []gradescopeTest{{
		Name: title, Score: &points, MaxScore: new(marks.Round(problem.Points)),
		Status: status(work.Points != nil && points >= marks.Round(problem.Points)),
		Output: problemOutput(problem, work),
	}}
	if work.Report == nil {
		return tests
	}
	for _, test := range feedback.Results(problem.Tests, *work.Report) {
		if test.Verdict == "" {
			continue
		}
		tests = append(tests, gradescopeTest{
			Name:   title + ": " + escape.Line(test.Name),
			Status: status(test.Verdict == problems.AC),
			Output: testOutput(test),
		})
	}
	return tests
}

// rubricTests returns an item for each hand mark that has been given.
func rubricTests(rubric []marks.Item, given []marks.HandMark) (tests []gradescopeTest) {
	for i, mark := range given {
		if item := rubric[i]; mark.Points != nil {
			tests = append(tests, gradescopeTest{
				Name: escape.Line(item.Title), Score: mark.Points, MaxScore: &item.Points,
				Status: status(*mark.Points >= item.Points), Output: "Marked by hand.",
			})
		}
	}
	return tests
}

func problemOutput(problem marks.Problem, work marks.Work) string {
	lines := []string{summary(problem, work)}
	if report := work.Report; report != nil {
		lines = append(lines, report.Notes...)
		if report.Verdict == problems.CE {
			lines = append(lines, report.Message)
		}
	}
	if example := work.Counterexample; example != nil {
		heading := fmt.Sprintf("\nYour program gets %s on this input, which is not one of the tests:", example.Verdict)
		lines = append(lines, heading, example.Input,
			section("Expected", example.Answer), section("Your output", example.Output))
		if caution := example.Caution(); caution != "" {
			lines = append(lines, caution)
		}
	}
	return escape.Text(strings.Join(lines, "\n"))
}

func testOutput(test feedback.Result) string {
	if !test.Failed() || test.Show != problems.ShowDiff && test.Hint == "" {
		return string(test.Verdict)
	}
	text := strings.TrimSuffix(fmt.Sprintf("%s: %s", test.Verdict, test.Message), ": ") + "\n"
	text += section("Hint", test.Hint)
	for _, given := range test.Parts() {
		text += section(given.Title, given.Text)
	}
	if difference := test.Difference; difference != nil {
		text += section("Expected", difference.Answer) + section("Your output", difference.Output)
		text += section("Hint", difference.Hint)
	}
	return escape.Text(text + section("Standard error", test.Stderr))
}

func section(title, text string) string {
	if text == "" {
		return ""
	}
	return title + ":\n" + strings.TrimSuffix(text, "\n") + "\n"
}

func status(passed bool) string {
	if passed {
		return "passed"
	}
	return "failed"
}
