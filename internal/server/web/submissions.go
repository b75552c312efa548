package web

import (
	"cmp"
	"fmt"
	"html/template"
	"net/url"
	"slices"
	"strconv"

	"github.com/onlinejudge/onlinejudge/internal/course/feedback"
	"github.com/onlinejudge/onlinejudge/internal/judging/upload"
	"github.com/onlinejudge/onlinejudge/internal/render/markup"
	"github.com/onlinejudge/onlinejudge/internal/server/contest"
	"github.com/onlinejudge/onlinejudge/internal/server/site"
	"github.com/onlinejudge/onlinejudge/internal/server/store"
	"github.com/onlinejudge/onlinejudge/problems"
)

func (s *Server) submissionRoutes() []route {
	return []route{
		{"GET /submissions", accounts, s.submissionsPage},
		{"POST /submissions", teams, s.submit},
		{"GET /submissions/{id}", accounts, s.submissionPage},
		{"GET /submissions/{id}/files.zip", accounts, s.sourceZip},
		{"GET /submissions/{id}/edit", teams, s.editPage},
		{"GET /try", teams, s.tryPage},
		{"POST /try", teams, s.startTry},
	}
}

const pageLength = 200

// submissionRow is a submission that the viewer owns.
type submissionRow struct {
	*store.Submission
	TeamName, ProblemName string
	Scored                bool
	Time                  string
	// MaxScore is the problem's, or 0 when the score has no bound.
	MaxScore float64
}

func rowOf(v contest.View, s *store.Submission) submissionRow {
	row := submissionRow{
		Submission:  s,
		TeamName:    v.TeamName(s.Team),
		ProblemName: problemName(v, s.Problem),
		Scored:      v.Config.Scored,
		Time:        contestTime(v, s.At).String(),
	}
	if p := v.Problem(s.Problem); p != nil {
		row.MaxScore = p.MaxScore
	}
	return row
}

func problemName(v contest.View, id string) string {
	if p := v.Problem(id); p != nil {
		return p.Label + ". " + p.Name
	}
	return id + " (removed)"
}

// isBetterThan reports whether r, and not the later submission, should be shown as the team's best.
func (r *submissionRow) isBetterThan(later submissionRow) bool {
	if r == nil || r.Current() == nil {
		return false
	}
	if r.Scored {
		return r.Current().Score > 0 && (later.Current() == nil || later.Current().Score <= r.Current().Score)
	}
	return r.Current().Verdict == problems.AC
}

type submissionsData struct {
	Choice filterForm
	Rows   []submissionRow
	// Older is the address of the next page, if there is one.
	Older string
	Form  submitForm
}

// filterForm is what the form for picking submissions starts with.
type filterForm struct {
	Filter   contest.Filter
	Problems []*contest.Problem
}

func filterOf(values url.Values) contest.Filter {
	return contest.Filter{
		Submission: site.ParsePositive(values.Get("submission")),
		Team:       values.Get("team"),
		Problem:    values.Get("problem"),
		Verdict:    problems.Verdict(values.Get("verdict")),
	}
}

func (s *Server) submissionsPage(x *exchange) error {
	query := x.R.URL.Query()
	all := x.Submissions
	if !x.Viewer.IsJury() {
		all = x.SubmissionsOf(x.Viewer.TeamID())
		s.markRead(x, store.VerdictsTopic, x.LastVerdictChange(x.Viewer.TeamID()))
	}
	data := submissionsData{Choice: filterForm{filterOf(query), x.ShownProblems()}, Form: s.newForm(x.View, "")}
	selects := x.Select(data.Choice.Filter)
	before := site.ParsePositive(query.Get("before"))
	for _, submission := range slices.Backward(all) {
		if before > 0 && submission.ID >= before || !selects(submission) {
			continue
		}
		if len(data.Rows) == pageLength {
			query.Set("before", strconv.Itoa(submission.ID+1))
			data.Older = "/submissions?" + query.Encode()
			break
		}
		data.Rows = append(data.Rows, rowOf(x.View, submission))
	}
	return render(s, x, layout{Template: "submissions", Title: "Submissions", Section: "/submissions"}, data)
}

type submissionData struct {
	submissionRow
	// Report is that of the judgement numbered Attempt. It is nil while the submission is pending.
	Report   *feedback.Report
	Attempt  int
	Subtasks []subtaskRow
	Sources  []source
}

// HasBest reports whether the subtasks come with the team's best scores.
func (d submissionData) HasBest() bool {
	return slices.ContainsFunc(d.Subtasks, func(row subtaskRow) bool { return row.Best != nil })
}

// FailedOnHiddenTest reports whether the report has a failure that none of its tests explains.
func (d submissionData) FailedOnHiddenTest() bool {
	return !d.IsOverruled() && contest.TypeOf(d.Report.Verdict).Penalty &&
		!slices.ContainsFunc(d.Report.Tests, func(t feedback.Result) bool {
			return t.Verdict != problems.AC
		})
}

type source struct {
	Name    string
	Listing template.HTML
}

func (s *Server) submissionPage(x *exchange) error {
	submission, err := x.OwnSubmission(x.PathID())
	if err != nil {
		return err
	}
	data := submissionData{submissionRow: rowOf(x.View, submission), Attempt: submission.CurrentAttempt}
	if x.Viewer.IsJury() { // The jury's own verdict has no tests to show.
		data.Attempt = cmp.Or(submission.JudgedAttempt, data.Attempt)
	}
	if attempt := site.ParsePositive(x.R.URL.Query().Get("attempt")); attempt != 0 && x.Viewer.IsJury() {
		data.Attempt = attempt
	}
	if data.Attempt != 0 {
		report, err := s.contest.Report(x.R.Context(), x.View, submission.ID, data.Attempt)
		if err != nil {
			return err
		}
		if x.Viewer.IsJury() { // A judge that fails may leave no report.
			report.Message = cmp.Or(submission.Judgements[data.Attempt-1].Failure, report.Message)
		}
		data.Report = &report
		data.Subtasks = subtaskRows(x.View, submission, report.Report)
	}
	files, err := s.contest.Files(x.R.Context(), x.View, submission.ID)
	if err != nil {
		return err
	}
	for _, file := range upload.ForDisplay(files) {
		data.Sources = append(data.Sources, source{file.Name, markup.Source(file.Name, string(file.Data), nil)})
	}
	return render(s, x, layout{
		Template: "submission",
		Title:    "Submission " + strconv.Itoa(submission.ID),
		Section:  "/submissions",
	}, data)
}

func (s *Server) sourceZip(x *exchange) error {
	files, err := s.contest.Files(x.R.Context(), x.View, x.PathID())
	if err != nil {
		return err
	}
	return x.SendZip("submission-"+strconv.Itoa(x.PathID())+".zip", files)
}

// submissionsStamp changes with what a team is shown of its own submissions.
func submissionsStamp(v contest.View) (text []byte) {
	for _, s := range v.SubmissionsOf(v.Viewer.TeamID()) {
		text = fmt.Append(text, " ", s.ID, s.CurrentAttempt, s.Ignored, s.LastChange)
	}
	return text
}
