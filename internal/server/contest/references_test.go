package contest

import (
	"errors"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/onlinejudge/onlinejudge/internal/cluster/status"
	"github.com/onlinejudge/onlinejudge/judge"
	"github.com/onlinejudge/onlinejudge/problems"
)

// lateWorker is a cluster that has no worker until joined is set.
type lateWorker struct {
	scripted
	joined atomic.Bool
}

func (w *lateWorker) Status([]string) (cluster status.Cluster) {
	if w.joined.Load() {
		cluster.Workers = []status.Worker{{Languages: []string{"lost"}}}
	}
	return cluster
}

func TestAReferenceThatTheServerCannotJudgeGoesToAWorker(t *testing.T) {
	t.Parallel()
	s := stageIn(t, t.TempDir())
	s.writeFolder("")
	s.write("languages.yaml", "version: 1\nlanguages:\n  - {id: lost, extensions: [.lost], run: [no-such-program, \"{dir}/{main}\"]}\n")
	engine, err := judge.New(judge.Options{CacheDir: t.TempDir(), LanguageFile: filepath.Join(s.dir, "languages.yaml")})
	s.must(err)
	s.engine = engine

	options, workers := s.options(), &lateWorker{}
	load := options.Load
	options.Judges = workers
	options.Load = func(name string) (*problems.Problem, error) {
		problem, err := load(name)
		if err == nil {
			problem.Reference = &problems.Program{Files: []problems.File{{Name: "a.lost", Data: []byte("AC")}}}
		}
		return problem, err
	}
	s.Contest, err = Open(t.Context(), options)
	s.must(err)
	s.stop = func() { s.must(errors.Join(s.Close(), engine.Close())) }
	s.run()

	problem := s.State().Problem("a")
	s.await("the warning", func() bool { return strings.Contains(problem.ReferenceWarning(), "no-such-program") })
	workers.joined.Store(true)
	s.await("the end of the warning", func() bool { return problem.ReferenceWarning() == "" })
}
