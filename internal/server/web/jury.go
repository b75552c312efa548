package web

import (
	"slices"

	"github.com/onlinejudge/onlinejudge/internal/cluster/status"
	"github.com/onlinejudge/onlinejudge/internal/server/queue"
	"github.com/onlinejudge/onlinejudge/internal/server/store"
	"github.com/onlinejudge/onlinejudge/problems"
)

// maxListed bounds the overview's lists of the queue and of judge errors.
const maxListed = 50

type overview struct {
	Queue  []queueRow
	Queued int
	Errors []errorRow
	// Failures counts the judge errors, and Stuck the submissions whose verdict is one.
	Failures, Stuck int
	// Cluster is nil when the server judges alone.
	Cluster *status.Cluster
	// Statements are those with warnings.
	Statements []statementWarning
	Set        setStatus
}

type queueRow struct {
	queue.Task
	Row submissionRow
}

type errorRow struct {
	Row       submissionRow
	Judgement store.Judgement
}

func (s *Server) juryPage(x *exchange) error { return s.showOverview(x, nil) }

// showOverview shows the overview, with the reason why its form was refused if err is not nil.
func (s *Server) showOverview(x *exchange, err error) error {
	tasks := s.contest.Queue()
	x.View = s.contest.View(x.Viewer) // The queue may be ahead of the request's view.
	o := overview{Queued: len(tasks), Cluster: s.contest.Workers()}
	o.Statements = s.statementWarnings(x.Problems)
	o.Set = s.setStatus(x)
	for _, task := range tasks[:min(len(tasks), maxListed)] {
		o.Queue = append(o.Queue, queueRow{task, rowOf(x.View, x.Submission(task.Submission))})
	}
	all := x.R.URL.Query().Has("errors")
	for _, submission := range slices.Backward(x.Submissions) {
		if j := submission.Current(); j != nil && j.Verdict == problems.JE && x.Counts(submission) {
			o.Stuck++
		}
		for _, j := range slices.Backward(submission.Judgements) {
			if j.Verdict != problems.JE {
				continue
			}
			o.Failures++
			if all || o.Failures <= maxListed {
				o.Errors = append(o.Errors, errorRow{rowOf(x.View, submission), j})
			}
		}
	}
	return render(s, x, s.withFailure(x, layout{Template: "jury", Title: "Overview", Section: "/jury"}, err), o)
}

func (s *Server) logPage(x *exchange) error {
	actions := slices.Clone(x.Actions)
	slices.Reverse(actions)
	return render(s, x, layout{Template: "log", Title: "Jury's log", Section: "/jury/log"}, actions)
}

func (s *Server) keepVerdicts(x *exchange) error {
	return x.RedirectUnlessFailed(s.contest.KeepVerdicts(x.Viewer, x.R.PathValue("id")), "/jury")
}

// reload may take long, as it runs generators and the reference.
func (s *Server) reload(x *exchange) error {
	ctx, cancel := x.AllowLongWork()
	defer cancel()
	return x.RedirectUnlessFailed(s.contest.Reload(ctx, x.Viewer, x.R.PathValue("id")), "/jury")
}
