package web

import (
	"maps"
	"slices"
	"strings"

	"github.com/onlinejudge/onlinejudge/internal/server/clics"
	"github.com/onlinejudge/onlinejudge/internal/server/contest"
	"github.com/onlinejudge/onlinejudge/internal/server/site"
)

type problemList struct {
	Rows []problemRow
	Set  setStatus
}

type problemRow struct {
	*contest.Problem
	// Best is the team's best submission, if it has any.
	Best *submissionRow
	// Own is the team's result over all its submissions.
	Own contest.ProblemResult
}

// Total is the sum of the team's best subtasks, for the part "judgement".
func (r problemRow) Total() result { return pointsOf(r.Own.Score, r.MaxScore) }

func (s *Server) problemsPage(x *exchange) error {
	var rows []problemRow
	own := x.OwnResult()
	for _, p := range x.ShownProblems() {
		row := problemRow{Problem: p, Own: own.Of(p.ID)}
		for _, submission := range x.SubmissionsOf(x.Viewer.TeamID()) {
			if submission.Problem != p.ID || !x.Counts(submission) {
				continue
			}
			if next := rowOf(x.View, submission); !row.Best.isBetterThan(next) {
				row.Best = &next
			}
		}
		rows = append(rows, row)
	}
	data := problemList{rows, s.setStatus(x)}
	return render(s, x, layout{Template: "problems", Title: "Problems", Section: "/problems"}, data)
}

type problemData struct {
	Statement site.Statement
	Form      submitForm
}

// withProblem makes a handler for the problem in the request's path. Its samples can be read until handle returns.
func (s *Server) withProblem(handle func(*exchange, site.Translations) error) func(*exchange) error {
	return func(x *exchange) error {
		p, err := x.ShownProblem(x.R.PathValue("id"))
		if err != nil {
			return err
		}
		p, release := s.contest.Hold(p.ID)
		defer release()
		all, err := s.handoutOf(p)
		if err != nil {
			return err
		}
		return handle(x, all)
	}
}

func (s *Server) problemPage(x *exchange, all site.Translations) error {
	id := all[0].Source.ID
	s.markProblemRead(x, id)
	p := s.logins.StatementFor(x.Exchange, all, "/problems/"+id+"/")
	data := problemData{Statement: p, Form: s.newForm(x.View, id)}
	return render(s, x, layout{Template: "problem", Title: p.Label + ". " + p.Title(), Section: "/problems"}, data)
}

func sampleFile(x *exchange, all site.Translations) error { return site.SendSample(x.Exchange, all) }

func samplesZip(x *exchange, all site.Translations) error { return site.SendSamples(x.Exchange, all) }

func figure(x *exchange, all site.Translations) error { return site.SendFigure(x.Exchange, all) }

func (s *Server) statementPDF(x *exchange) error {
	p, err := x.ShownProblem(x.R.PathValue("id"))
	if err != nil {
		return err
	}
	return s.logins.SendStatementPDF(x.Exchange, p.Source)
}

func attachment(x *exchange) error {
	p, err := x.ShownProblem(x.R.PathValue("id"))
	if err != nil {
		return err
	}
	return site.SendAttachment(x.Exchange, p.Source)
}

// attachmentFiles lists a problem's attachments for the API, in which a file's name has no folder.
func attachmentFiles(v contest.View, p *contest.Problem) (files []clics.File) {
	for _, name := range slices.Sorted(maps.Keys(p.Source.Attachments)) {
		files = append(files, clics.File{
			Href:     href(v, clics.Problems, p.ID) + "/" + site.AttachmentPath(name),
			Filename: strings.ReplaceAll(name, "/", "-"), Mime: string(site.AnyFile),
		})
	}
	return files
}
