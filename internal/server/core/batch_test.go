package core

import (
	"errors"
	"fmt"
	"sync"
	"testing"
	"testing/synctest"

	"github.com/onlinejudge/onlinejudge/internal/server/store"
	"github.com/onlinejudge/onlinejudge/problems"
)

type change = func(*Edit[*plainState]) error

// inOneBatch makes the changes while the server is busy with another, and returns their errors.
func inOneBatch(t *testing.T, s *Server[*plainState], changes ...change) []error {
	errs := make([]error, len(changes))
	var callers sync.WaitGroup
	resume := make(chan struct{})
	callers.Go(func() {
		if err := s.ChangeInBatch(func(*Edit[*plainState]) error { <-resume; return nil }); err != nil {
			t.Error(err)
		}
	})
	for i, apply := range changes {
		synctest.Wait()
		callers.Go(func() {
			defer func() {
				if cause := recover(); cause != nil {
					errs[i] = fmt.Errorf("panic: %v", cause)
				}
			}()
			errs[i] = s.ChangeInBatch(apply)
		})
	}
	synctest.Wait()
	close(resume)
	callers.Wait()
	return errs
}

func submit(names ...string) change {
	return func(e *Edit[*plainState]) error {
		var files []problems.File
		for _, name := range names {
			files = append(files, problems.File{Name: name})
		}
		e.AddSubmission(&store.Submission{Team: "ada", At: e.Now}, files)
		return nil
	}
}

func expectSubmissions(t *testing.T, s *Server[*plainState], want int) {
	t.Helper()
	stored, err := s.DB.Load(t.Context())
	if err != nil || len(stored.Submissions) != want || len(s.State().Submissions) != want ||
		len(s.Queue.List()) != want {
		t.Errorf("%d are stored, %d published and %d queued, want %d: %v",
			len(stored.Submissions), len(s.State().Submissions), len(s.Queue.List()), want, err)
	}
}

func TestWaitingChangesShareATransactionAndKeepTheirOwnRefusals(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := open(t, t.TempDir())
		importAccounts(t, s, ada)
		before := s.State().Revision
		refused := errors.New("refused")
		errs := inOneBatch(t, s, submit("a.c"), func(*Edit[*plainState]) error { return refused }, submit("b.c"))
		if errs[0] != nil || !errors.Is(errs[1], refused) || errs[2] != nil || s.State().Revision != before+2 {
			t.Errorf("got %v in %d transactions", errs, s.State().Revision-before)
		}
		expectSubmissions(t, s, 2)
	})
}

func TestNoChangeOfAFailedBatchIsAcknowledged(t *testing.T) {
	for name, failing := range map[string]change{
		"a statement fails": submit("twice.c", "twice.c"),
		"a change panics":   func(*Edit[*plainState]) error { panic("a bug") },
	} {
		synctest.Test(t, func(t *testing.T) {
			s := open(t, t.TempDir())
			importAccounts(t, s, ada)
			for i, err := range inOneBatch(t, s, submit("a.c"), failing, submit("b.c")) {
				if err == nil {
					t.Errorf("%s, and change %d has no error", name, i)
				}
			}
			if err := s.ChangeInBatch(submit("later.c")); err != nil {
				t.Error(err)
			}
			expectSubmissions(t, s, 1)
		})
	}
}
