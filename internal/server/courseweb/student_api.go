package courseweb

// This file has the API that "judge submit" uses.

import (
	"net/http"
	"slices"
	"time"

	"github.com/onlinejudge/onlinejudge/internal/course/feedback"
	"github.com/onlinejudge/onlinejudge/internal/course/marks"
	"github.com/onlinejudge/onlinejudge/internal/server/course"
	"github.com/onlinejudge/onlinejudge/internal/server/courseapi"
	"github.com/onlinejudge/onlinejudge/internal/server/site"
	"github.com/onlinejudge/onlinejudge/problems"
)

func apiCourse(x *exchange) error {
	return site.WriteJSON(x.Exchange, http.StatusOK, courseapi.Course{IsCourse: true, Version: courseapi.Version})
}

func (s *Server) apiPostHandIn(x *exchange) error {
	a, err := x.assignment()
	if err != nil {
		return err
	}
	sent, err := s.readUpload(x)
	if err != nil {
		return err
	}
	sent.KeepsOnTime = x.R.PostFormValue(courseapi.KeepOnTimeField) != ""
	stored, err := s.course.HandIn(x.R.Context(), x.View, a.ID, sent)
	if err != nil {
		return err
	}
	x.State = s.course.State()
	t, err := x.taskOf(a)
	if err != nil {
		return err
	}
	receipt := apiReceipt(t, stored.ID, x.Config.Zone)
	receipt.Repeated = stored.IsRepeated
	x.W.Header().Set("Location", "/api"+handInPath(stored.ID))
	if stored.IsRepeated {
		return site.WriteJSON(x.Exchange, http.StatusOK, receipt)
	}
	return site.WriteJSON(x.Exchange, http.StatusCreated, receipt)
}

func (s *Server) apiGetHandIn(x *exchange) error {
	h, a, err := x.HandIn(x.R.PathValue("id"))
	if err != nil {
		return err
	}
	t, err := x.taskOf(a)
	if err != nil {
		return err
	}
	r, err := s.course.Result(x.R.Context(), x.View, h.ID)
	if err != nil {
		return err
	}
	reply := courseapi.HandIn{Receipt: apiReceipt(t, h.ID, x.Config.Zone)}
	for i, problem := range r.Class.Problems {
		status := courseapi.Status(r.Progress[i])
		if h.Program(problem.ID).Submission == 0 {
			status = courseapi.Missing
		}
		reply.Results = append(reply.Results, apiResult(problem, r.Student.Work[i], status))
	}
	return site.WriteJSON(x.Exchange, http.StatusOK, reply)
}

// apiReceipt takes the id of one of the task's attempts.
func apiReceipt(t task, id string, zone *time.Location) courseapi.Receipt {
	attempt := t.Attempts[slices.IndexFunc(t.Attempts, func(a course.Attempt) bool { return a.ID == id })]
	receipt := courseapi.Receipt{
		ID:         id,
		Assignment: t.ID,
		Attempt:    attempt.Number,
		Time:       attempt.At.In(zone),
		TimeText:   formatExactly(attempt.At, zone),
		Late:       attempt.IsLate,
		Counts:     attempt.Counts,
		Ignored:    attempt.Ignored,
	}
	if t.Cap > 0 {
		receipt.AttemptsLeft = new(t.AttemptsLeft())
	}
	for _, file := range attempt.Files {
		receipt.Files = append(receipt.Files, courseapi.File(file))
	}
	for _, part := range t.Parts {
		program := attempt.Program(part.ID)
		receipt.Programs = append(receipt.Programs, courseapi.Program{
			Problem: part.ID, Files: append([]string{}, program.Files...), Kept: program.Kept,
		})
	}
	return receipt
}

// apiResult copies only what a student's page shows of a report.
func apiResult(problem marks.Problem, work marks.Work, status courseapi.Status) courseapi.Result {
	result := courseapi.Result{Problem: problem.ID, Status: status, Points: work.Points, MaxPoints: problem.Points}
	report := work.Report
	if report == nil {
		return result
	}
	result.Verdict = report.Verdict
	result.Language = report.Language
	result.Message = report.Message
	result.Notes = report.Notes
	result.Groups = report.Groups
	result.Counterexample = work.Counterexample
	if report.Verdict != problems.CE {
		result.Tests = feedback.Results(problem.Tests, *report)
	}
	return result
}
