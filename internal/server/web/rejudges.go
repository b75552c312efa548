package web

import (
	"slices"
	"strconv"

	"github.com/onlinejudge/onlinejudge/internal/server/contest"
	"github.com/onlinejudge/onlinejudge/internal/server/store"
)

func (s *Server) rejudgesPage(x *exchange) error {
	rejudges := slices.Clone(x.Rejudges)
	slices.Reverse(rejudges)
	return render(s, x, layout{Template: "rejudges", Title: "Rejudges", Section: "/jury/rejudges"}, struct {
		List []store.Rejudge
		Form filterForm
	}{rejudges, filterForm{Problems: x.Problems}})
}

func (s *Server) rejudge(x *exchange) error {
	if err := x.ParseForm(); err != nil {
		return err
	}
	id, err := s.contest.Rejudge(x.Viewer, filterOf(x.R.PostForm))
	return x.RedirectUnlessFailed(err, rejudgePath(id))
}

func rejudgePath(id int) string { return "/jury/rejudges/" + strconv.Itoa(id) }

type rejudgeData struct {
	contest.Preview
	Rows []changeRow
}

type changeRow struct {
	contest.Change
	Row submissionRow
}

func (s *Server) rejudgePage(x *exchange) error {
	preview, err := x.Preview(x.PathID())
	if err != nil {
		return err
	}
	data := rejudgeData{Preview: preview}
	for _, change := range preview.Changes {
		data.Rows = append(data.Rows, changeRow{change, rowOf(x.View, change.Submission)})
	}
	return render(s, x, layout{
		Template: "rejudge",
		Title:    "Rejudge " + strconv.Itoa(preview.ID),
		Section:  "/jury/rejudges",
	}, data)
}

func (s *Server) decide(status store.RejudgeStatus) func(*exchange) error {
	return func(x *exchange) error {
		return x.RedirectUnlessFailed(s.contest.Decide(x.Viewer, x.PathID(), status), rejudgePath(x.PathID()))
	}
}
