package web

import (
	"cmp"
	"strconv"
	"strings"

	"github.com/onlinejudge/onlinejudge/internal/server/contest"
	"github.com/onlinejudge/onlinejudge/internal/server/refusal"
	"github.com/onlinejudge/onlinejudge/problems"
)

func submissionPath(id int) string { return "/submissions/" + strconv.Itoa(id) }

func (s *Server) ignore(ignored bool) func(*exchange) error {
	return func(x *exchange) error {
		return x.RedirectUnlessFailed(s.contest.Ignore(x.Viewer, x.PathID(), ignored), submissionPath(x.PathID()))
	}
}

func (s *Server) overrule(x *exchange) error {
	if err := x.ParseForm(); err != nil {
		return err
	}
	submission, err := x.OwnSubmission(x.PathID())
	if err != nil {
		return refusal.Newf(refusal.NotFound, "there is no submission %d", x.PathID())
	}
	verdict := problems.Verdict(x.R.PostFormValue("verdict"))
	score, err := parseScore(x.R.PostFormValue("score"), verdict, x.Problem(submission.Problem))
	if err == nil {
		err = s.contest.Overrule(x.Viewer, submission.ID, verdict, score, x.R.PostFormValue("reason"))
	}
	if err != nil {
		l := layout{Template: "overrule", Title: "Overrule submission " + strconv.Itoa(submission.ID), Section: "/submissions"}
		return render(s, x, s.withFailure(x, l, err), submission)
	}
	return x.Redirect(submissionPath(submission.ID))
}

// parseScore reads the points of an overruled verdict. None means all for AC, and 0 for any other.
func parseScore(text string, verdict problems.Verdict, problem *contest.Problem) (float64, error) {
	text = strings.TrimSpace(text)
	if text == "" && verdict == problems.AC && problem != nil {
		return problem.MaxScore, nil
	}
	score, err := strconv.ParseFloat(cmp.Or(text, "0"), 64)
	if err != nil {
		return 0, refusal.New(refusal.Invalid, "give the points as a number, such as 12.5")
	}
	return score, nil
}

func (s *Server) withdrawOverrule(x *exchange) error {
	return x.RedirectUnlessFailed(s.contest.WithdrawOverrule(x.Viewer, x.PathID()), submissionPath(x.PathID()))
}
