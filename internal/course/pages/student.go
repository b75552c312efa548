package pages

import (
	"fmt"
	"html/template"
	"math"
	"slices"
	"strings"
	"time"

	"github.com/onlinejudge/onlinejudge/internal/course/feedback"
	"github.com/onlinejudge/onlinejudge/internal/course/marks"
	"github.com/onlinejudge/onlinejudge/internal/render/markup"
	"github.com/onlinejudge/onlinejudge/internal/text/units"
	"github.com/onlinejudge/onlinejudge/judge"
	"github.com/onlinejudge/onlinejudge/problems"
)

// maxFailures is how many failed tests of a problem are explained.
const maxFailures = 50

var (
	sourceBudget = budget{bytes: 128 << 10, lines: 3000}
	// givenBudget is large, as a test cannot be repeated from a part of its data.
	givenBudget = budget{bytes: feedback.MaxGiven, lines: feedback.MaxGiven}
)

type studentView struct {
	Title, Name, ID string
	Status          marks.Status
	Total, MaxTotal string
	Submitted       string
	Late            bool
	Rubric          []itemView
	Comment         string
	Changes         []changeView
	Work            []workView
	ForStaff        bool
}

type itemView struct{ Title, Points string }

type changeView struct{ Comment, Points string }

type workView struct {
	// Link leads from the table of the mark to the results. It may be empty.
	Title, Link string
	Status      marks.Status
	Points      string
	// Reason is for the staff only.
	Reason   string
	ForStaff bool
	// Summary says how the points came about.
	Summary        string
	Notes          []string
	Compiler       string
	CompileFailed  bool
	Groups         []groupView
	HasWeights     bool
	Limits         string
	Tests          []testView
	HasHidden      bool
	Advice         []verdict
	Failures       capped[failureView]
	HasTimes       bool
	Counterexample *failureView
	// Caution is about the Counterexample.
	Caution string
	Files   capped[fileView]
}

type groupView struct {
	Name, Score, BlockedBy string
	Verdict                verdict
}

type testView struct {
	// Score is set where tests have weights.
	Score              string
	Name, Time, Memory string
	// Public is what students call the test. Only the staff get it, where it is not Name.
	Public  string
	Verdict verdict
}

type failureView struct {
	Name, Message, Stderr string
	Hints                 []string
	// Given ends with the input.
	Given   []feedback.Given
	Verdict verdict
	Diff    template.HTML
}

func viewStudent(class *marks.Class, student marks.Student) (studentView, error) {
	view := viewMark(class, student)
	for i, work := range student.Work {
		view.Work[i].Link = fmt.Sprintf("#problem-%d", i)
		var err error
		if view.Work[i].Files, err = viewFiles(student, work, sourceBudget, nil); err != nil {
			return studentView{}, err
		}
	}
	return view, nil
}

// viewMark has all of a student's page but the source.
func viewMark(class *marks.Class, student marks.Student) studentView {
	view := studentView{
		Title: classTitle(class), Name: nameOf(student), ID: line(student.ID),
		Status: student.Status, MaxTotal: marks.Format(class.MaxTotal), Late: student.Late,
		Comment: block(student.Comment),
	}
	for i, mark := range student.Rubric {
		item := itemView{line(class.Rubric[i].Title), "Not marked yet"}
		if mark.Points != nil {
			item.Points = outOf(*mark.Points, class.Rubric[i].Points)
		}
		view.Rubric = append(view.Rubric, item)
	}
	if !student.Submitted.IsZero() {
		view.Submitted = student.Submitted.Format("2 January 2006, 15:04")
	}
	if student.Total != nil {
		view.Total = marks.Format(*student.Total)
		view.Changes = viewChanges(student)
	}
	for i, work := range student.Work {
		view.Work = append(view.Work, viewWork(class.Problems[i], work))
	}
	return view
}

// viewChanges adds a row when the total was limited to its range, so that the column adds up.
func viewChanges(student marks.Student) []changeView {
	var views []changeView
	gap := *student.Total - student.Earned()
	for _, change := range student.Changes {
		view := changeView{Comment: block(change.Comment)}
		if change.Points != 0 { // One that sets a problem's mark adds nothing here.
			view.Points = signed(change.Points)
		}
		views = append(views, view)
		gap -= change.Points
	}
	if rounding := 0.01 * float64(len(student.Work)+len(student.Changes)); math.Abs(gap) > rounding {
		comment := "A mark does not go above the maximum"
		if gap > 0 {
			comment = "A mark does not go below zero"
		}
		views = append(views, changeView{comment, signed(gap)})
	}
	return views
}

func viewWork(problem marks.Problem, work marks.Work) workView {
	view := workView{Title: titleOf(problem), Status: work.Status}
	report := work.Report
	if work.Points != nil {
		view.Points = outOf(*work.Points, problem.Points)
	}
	if report == nil {
		return view
	}
	view.Notes = lines(report.Notes)
	if work.Status != marks.Graded || report.Verdict == problems.JE {
		return view
	}
	view.Compiler = block(report.Message)
	if report.Verdict == problems.CE {
		view.CompileFailed = true
		view.Summary = "Did not compile, so no test could be run"
		return view
	}
	view.addTests(problem, report)
	for _, g := range report.Groups {
		view.Groups = append(view.Groups, groupView{
			line(g.Name), outOf(g.Score, g.MaxScore), line(g.BlockedBy), viewVerdict(g.Verdict),
		})
	}
	if len(view.Groups) > 0 {
		view.Summary += ", and the groups scored " + outOf(report.Score, report.MaxScore)
	}
	if l := report.Limits; l.Time > 0 && l.Memory > 0 {
		view.Limits = units.FormatDuration(l.Time) + " and " + units.FormatSize(l.Memory)
	}
	if c := work.Counterexample; c != nil && isFailure(c.Verdict) {
		view.Caution = c.Caution()
		view.Counterexample = &failureView{
			Verdict: viewVerdict(c.Verdict), Message: block(c.Message),
			Given: viewGiven(feedback.Given{Title: "Input", Text: c.Input}), Diff: diff(c.Answer, c.Output),
		}
	}
	return view
}

// viewWorkForStaff shows every test in full, and the results of work that has no mark too.
func viewWorkForStaff(problem marks.Problem, work marks.Work) workView {
	public := publicNames(problem)
	problem.Tests = slices.Clone(problem.Tests)
	for i := range problem.Tests {
		problem.Tests[i].Show = problems.ShowDiff
	}
	judged := work
	judged.Status = marks.Graded
	view := viewWork(problem, judged)
	view.Status = work.Status
	view.ForStaff = true
	if work.Status == marks.NeedsAttention {
		view.Reason = block(reasonOf(work))
	}
	for i, test := range view.Tests {
		if test.Name != public[i] {
			view.Tests[i].Public = public[i]
		}
	}
	return view
}

func (view *workView) addTests(problem marks.Problem, report *judge.Report) {
	passes := 0
	var failures []failureView
	hinted := map[string]bool{"": true}
	for _, result := range feedback.Results(problem.Tests, *report) {
		test := testView{Name: line(result.Name), Verdict: viewVerdict(result.Verdict)}
		if result.Verdict != "" && result.Show == problems.ShowDiff {
			test.Time = units.FormatDuration(time.Duration(result.CPUMillis * float64(time.Millisecond)))
			test.Memory = units.FormatSize(result.MemoryBytes)
			view.HasTimes = true
		}
		if result.MaxScore != nil {
			// Without groups, a test is shown in the points of the mark.
			scale := 1.0
			if len(report.Groups) == 0 {
				scale = problem.Points / report.MaxScore
			}
			test.Score = outOf(scale*result.Score, scale**result.MaxScore)
			view.HasWeights = true
		}
		view.Tests = append(view.Tests, test)
		view.HasHidden = view.HasHidden || result.Show != problems.ShowDiff
		if result.Verdict == problems.AC {
			passes++
		}
		if test.Verdict.Advice != "" && !slices.Contains(view.Advice, test.Verdict) {
			view.Advice = append(view.Advice, test.Verdict)
		}
		if result.Failed() && (result.Show == problems.ShowDiff || !hinted[result.Hint]) {
			failures = append(failures, viewFailure(result, hinted))
		}
	}
	view.Failures = capList(maxFailures, failures)
	view.Summary = fmt.Sprintf("Passed %d of %s", passes, count(len(view.Tests), "test"))
}

// viewFailure leaves out the hints that are in hinted, and adds the others to it.
func viewFailure(result feedback.Result, hinted map[string]bool) failureView {
	view := failureView{
		Name: line(result.Name), Verdict: viewVerdict(result.Verdict),
		Message: block(result.Message), Given: viewGiven(result.Parts()...), Stderr: block(result.Stderr),
	}
	hints := []string{result.Hint}
	if d := result.Difference; d != nil {
		hints = append(hints, d.Hint)
		view.Diff = diff(d.Answer, d.Output)
	}
	for _, hint := range hints {
		if !hinted[hint] {
			hinted[hint] = true
			view.Hints = append(view.Hints, block(hint))
		}
	}
	return view
}

func viewGiven(parts ...feedback.Given) (views []feedback.Given) {
	for _, part := range parts {
		views = append(views, feedback.Given{Title: line(part.Title), Text: blockWithin(part.Text, givenBudget)})
	}
	return views
}

// diff starts long texts a little before the first line that differs, so that cutting them keeps it.
func diff(answer, output string) template.HTML {
	const context, before = 3, "…\n"
	if answer == "" && output == "" {
		return ""
	}
	var starts []int
	at := 0
	for l := range strings.Lines(answer) {
		if !strings.HasPrefix(output[at:], l) {
			break
		}
		starts = append(starts, at)
		at += len(l)
	}
	if len(starts) > 4*context {
		from := starts[len(starts)-context]
		answer, output = before+answer[from:], before+output[from:]
	}
	r := budget{bytes: 2 << 10, lines: 30}
	return markup.Diff(shorten(answer, r, "\n…"), shorten(output, r, "\n…"))
}
