package contest

import (
	"context"
	"slices"
	"strings"

	"github.com/onlinejudge/onlinejudge/internal/server/store"
	"github.com/onlinejudge/onlinejudge/judge"
	"github.com/onlinejudge/onlinejudge/problems"
)

// busyHostSubject names the rejudge that [Contest.rejudgeBusyHostVerdicts] starts.
const busyHostSubject = "the verdicts that a busy host may have caused"

// rejudgeBusyHostVerdicts starts, once, a rejudge of the verdicts that the first release may have
// got wrong on a busy host. Like any rejudge, it changes nothing until the jury applies it.
func (c *Contest) rejudgeBusyHostVerdicts(ctx context.Context) error {
	state := c.State()
	isDone := slices.ContainsFunc(state.Rejudges, func(r store.Rejudge) bool { return r.Subject == busyHostSubject })
	if isDone || state.IsFinal() {
		return nil
	}
	var suspect []int
	for _, s := range state.Submissions {
		standing := s.Current()
		if standing == nil || s.Ignored || state.Problem(s.Problem) == nil || state.OpenRejudgeOf(s.ID) != 0 {
			continue
		}
		// Under points, a time limit on one test can lie behind any verdict.
		if !c.Config.Scored && standing.Verdict != problems.TLE && standing.Verdict != problems.CE {
			continue
		}
		report, err := c.DB.Report(ctx, s.ID, standing.Attempt)
		if err != nil {
			return err
		}
		if mayBeStarved(report) {
			suspect = append(suspect, s.ID)
		}
	}
	if len(suspect) == 0 {
		return nil
	}
	c.Log.Warn("some verdicts may be due to a busy host; they are being judged again, and the jury must apply or discard that rejudge",
		"submissions", suspect)
	return c.change(func(e *edit) error {
		e.StartRejudge(store.Account{Username: "server"}, busyHostSubject, suspect)
		return nil
	})
}

// mayBeStarved reports whether a stored report may blame a program, or its compiler, for a busy host.
func mayBeStarved(report judge.Report) bool {
	return isOldWallClockMessage(report.Message) ||
		slices.ContainsFunc(report.Tests, func(test judge.TestResult) bool { return isOldWallClockMessage(test.Message) })
}

// isOldWallClockMessage recognises the first release's messages about the wall-clock limit. That release
// counted time spent waiting for a core, so a correct program could pass the limit on a busy host.
func isOldWallClockMessage(message string) bool {
	return strings.Contains(message, "); it may be sleeping or waiting for input") ||
		strings.Contains(message, "); it also waited, or the machine was busy with other work")
}
