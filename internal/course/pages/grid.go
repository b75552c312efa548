package pages

import (
	"maps"
	"slices"
	"strings"

	"github.com/onlinejudge/onlinejudge/internal/course/marks"
	"github.com/onlinejudge/onlinejudge/problems"
)

// grid has one letter for each student and test. The script turns letters into table cells
// only for the visible rows, as the cells of a large class would stall a browser.
type grid struct {
	Problems []gridProblem
	// Items are the titles of the rubric's items.
	Items  []string
	Rows   []gridRow
	Legend []verdict
}

type gridProblem struct {
	Title string
	Tests []gridTest
}

type gridTest struct{ Name, Public string }

// headingLength is about how many characters a column's heading has room for.
const headingLength = 18

// Heading is the end of the name, as the tests of one folder or suite start alike.
func (t gridTest) Heading() string {
	name := []rune(t.Name)
	if len(name) <= headingLength {
		return t.Name
	}
	return "…" + string(name[len(name)-headingLength+1:])
}

type gridRow struct {
	Who   person
	Total string
	Late  bool
	// Items are the hand marks.
	Items []string
	Work  []gridWork
}

type gridWork struct {
	Points, Letters string
}

func viewGrid(class *marks.Class) grid {
	var g grid
	for _, problem := range class.Problems {
		p := gridProblem{Title: titleOf(problem)}
		for i, public := range publicNames(problem) {
			p.Tests = append(p.Tests, gridTest{line(problem.Tests[i].Name), public})
		}
		g.Problems = append(g.Problems, p)
	}
	for _, item := range class.Rubric {
		g.Items = append(g.Items, line(item.Title))
	}
	for _, s := range class.Students {
		row := gridRow{Who: personOf(s), Total: markOrStatus(s.Total, s.Status), Late: s.Late}
		for _, mark := range s.Rubric {
			row.Items = append(row.Items, markOrStatus(mark.Points, s.StatusOf(mark)))
		}
		for i, work := range s.Work {
			mark := markOrStatus(work.Points, work.Status)
			row.Work = append(row.Work, gridWork{mark, lettersOf(class.Problems[i], work)})
		}
		g.Rows = append(g.Rows, row)
	}
	for _, v := range slices.Sorted(maps.Keys(verdicts)) {
		g.Legend = append(g.Legend, viewVerdict(v))
	}
	g.Legend = append(g.Legend, notRun)
	return g
}

func markOrStatus(mark *float64, status marks.Status) string {
	switch {
	case mark != nil:
		return marks.Format(*mark)
	case status == marks.Missing:
		return "missing"
	case status == marks.Unmarked:
		return "to mark"
	}
	return "attention"
}

func lettersOf(problem marks.Problem, work marks.Work) string {
	if r := work.Report; r != nil && len(r.Tests) == 0 && (r.Verdict == problems.CE || r.Verdict == problems.JE) {
		return strings.Repeat(viewVerdict(r.Verdict).Letter, len(problem.Tests))
	}
	var letters strings.Builder
	for _, result := range resultsOf(problem, work.Report) {
		letters.WriteString(viewVerdict(result.Verdict).Letter)
	}
	return letters.String()
}
