package contest

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"sync"
	"testing"
	"time"

	"github.com/onlinejudge/onlinejudge/internal/server/core"
)

func TestABackupIsWholeWhileWritesGoOn(t *testing.T) {
	s := newStage(t, startedAgo(time.Hour)+"submissions_per_minute: 100000\n")
	sourceOf := func(id int) string { return fmt.Sprint("WA:", id) }
	ctx, stop := context.WithCancel(t.Context())
	var writer sync.WaitGroup
	defer writer.Wait()
	defer stop()
	writer.Go(func() {
		for id := 1; ctx.Err() == nil && id <= 300; id++ {
			if _, err := s.Submit(s.State().Account("red"), s.upload("a", 0, sourceOf(id))); err != nil {
				t.Error(err)
				return
			}
		}
	})
	// The second backup must leave out the first, and both themselves.
	held := map[string]int{}
	for i, name := range []string{"first", "second"} {
		s.await("submissions", func() bool { return len(s.State().Submissions) > 5*(i+1) })
		held[name] = len(s.State().Submissions)
		to := filepath.Join(s.dir, name)
		s.must(core.Backup(t.Context(), words.Event, s.dir, to, func(string) error { return nil }))
	}
	stop()

	for name, least := range held {
		restored := stageIn(t, filepath.Join(s.dir, name))
		restored.restart()
		restored.settle()
		if entries, _ := os.ReadDir(restored.dir); len(entries) != 5 || len(restored.State().Submissions) < least {
			t.Errorf("%s has %v and %d submissions, want at least %d", name, entries, len(restored.State().Submissions), least)
		}
		for _, submission := range restored.State().Submissions {
			files, err := restored.Files(t.Context(), restored.View(admin), submission.ID)
			if err != nil || len(files) != 1 || string(files[0].Data) != sourceOf(submission.ID) {
				t.Fatalf("%s: submission %d has %q and %v", name, submission.ID, files, err)
			}
			restored.wantHistory(submission.ID, "[WA]")
		}
	}
}
