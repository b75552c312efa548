package core

import (
	"context"

	"github.com/onlinejudge/onlinejudge/internal/cluster/status"
	"github.com/onlinejudge/onlinejudge/judge"
)

// Judges is a [judge.Judger] that also reports its capacity: the local engine or a cluster.
type Judges interface {
	judge.Judger
	// Capacity is how many jobs in the language it can run at once. For "" it covers all languages.
	Capacity(language string) int
	// Inspect is as [judge.Engine.Inspect], but may return only the start of a long output.
	Inspect(ctx context.Context, job judge.Job) (judge.Inspection, error)
}

// Local has an engine do all the judging.
type Local struct{ *judge.Engine }

// Capacity implements [Judges].
func (l Local) Capacity(string) int { return l.Jobs() }

// Workers returns the cluster's status, or nil if the server judges alone.
func (s *Server[S]) Workers() *status.Cluster {
	cluster, is := s.judges.(interface {
		Status(waiting []string) status.Cluster
	})
	if !is {
		return nil
	}
	var waiting []string
	for _, task := range s.Queue.List() {
		if !task.Running {
			waiting = append(waiting, task.Language)
		}
	}
	return new(cluster.Status(waiting))
}

// SetJudges replaces those of the options, for a cluster that can start only once the folder is locked. Call it before
// anything runs or is served.
func (s *Server[S]) SetJudges(judges Judges) { s.judges = judges }
