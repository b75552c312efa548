package web

import (
	"context"
	"fmt"
	"net/http"
	"strings"
	"time"

	"github.com/onlinejudge/onlinejudge/internal/server/clics"
	"github.com/onlinejudge/onlinejudge/internal/server/contest"
	"github.com/onlinejudge/onlinejudge/internal/server/site"
	"github.com/onlinejudge/onlinejudge/internal/server/store"
	"github.com/onlinejudge/onlinejudge/problems"
)

func (s *Server) apiRuns(x *exchange) error {
	runs, err := s.runsFor(x, x.R.URL.Query().Get("judgement_id"))
	if err != nil {
		return err
	}
	return site.WriteJSON(x.Exchange, http.StatusOK, filterByQuery(x, runs))
}

func (s *Server) apiRun(x *exchange) error {
	runs, err := s.runsFor(x, x.R.PathValue("id"))
	if err != nil {
		return err
	}
	return writeOne(x, clics.Runs, runs)
}

// runsFor lists the runs of the submission with which the id of a run or a judgement begins, or for "" all runs.
func (s *Server) runsFor(x *exchange, id string) (runs []clics.Run, err error) {
	number, _, _ := strings.Cut(id, "-")
	only := x.Submission(site.ParsePositive(number))
	for _, submission := range x.Submissions {
		if id == "" || submission == only {
			more, err := s.runObjects(x.R.Context(), x.View, submission)
			if err != nil {
				return nil, err
			}
			runs = append(runs, more...)
		}
	}
	return runs, nil
}

// runObjects reads from the database the tests of the judgement that stands. The jury gets them all, a team
// those of its own that the problem shows, and the public none. A test that the problem no longer has is left out.
func (s *Server) runObjects(ctx context.Context, v contest.View, of *store.Submission) ([]clics.Run, error) {
	j := listedVerdict(v, of)
	if j == nil || !v.Owns(of) {
		return nil, nil
	}
	report, err := s.contest.Report(ctx, v, of.ID, 0)
	if err != nil {
		return nil, err
	}
	ordinals := map[string]int{}
	for i, test := range v.Problem(of.Problem).Job.Tests {
		ordinals[test.Name] = i + 1
	}
	var runs []clics.Run
	judgement := judgementID(of.ID, j.Attempt)
	for _, result := range report.Tests {
		ordinal := ordinals[result.Name]
		if ordinal == 0 || result.Verdict == "" || !v.Viewer.IsJury() && result.Show == problems.ShowNone {
			continue
		}
		run := clics.Run{
			ID:              fmt.Sprintf("%s-%d", judgement, ordinal),
			JudgementID:     judgement,
			Ordinal:         ordinal,
			JudgementTypeID: contest.TypeOf(result.Verdict).ID,
			Time:            clics.Time(j.Ended),
			ContestTime:     contestTime(v, j.Ended),
		}
		if v.Viewer.IsJury() || result.Show == problems.ShowDiff {
			run.RunTime = new(seconds(time.Duration(result.CPUMillis) * time.Millisecond))
		}
		runs = append(runs, run)
	}
	return runs, nil
}
