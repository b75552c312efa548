package contest

import (
	"context"
	"fmt"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/onlinejudge/onlinejudge/internal/server/folder"
	"github.com/onlinejudge/onlinejudge/internal/server/refusal"
	"github.com/onlinejudge/onlinejudge/judge"
	"github.com/onlinejudge/onlinejudge/problems"
)

func (j *scripted) Inspect(ctx context.Context, job judge.Job) (judge.Inspection, error) {
	report, err := j.Judge(ctx, job, nil)
	return judge.Inspection{Report: report}, err
}

// slots is a judge that runs a few jobs at once, in the order in which they come. A source is how long it runs.
type slots struct {
	taken chan struct{}

	mu        sync.Mutex
	tries     int
	mostTries int
}

func (s *slots) Capacity(string) int { return cap(s.taken) }

func (s *slots) Judge(ctx context.Context, job judge.Job, _ func(judge.Event)) (judge.Report, error) {
	select {
	case s.taken <- struct{}{}:
		defer func() { <-s.taken }()
	case <-ctx.Done():
		return judge.Report{}, ctx.Err()
	}
	length, err := time.ParseDuration(string(job.Submission.Files[0].Data))
	select {
	case <-time.After(length):
		return judge.Report{Verdict: problems.AC}, err
	case <-ctx.Done():
		return judge.Report{}, ctx.Err()
	}
}

func (s *slots) Inspect(ctx context.Context, job judge.Job) (judge.Inspection, error) {
	count := func(change int) {
		s.mu.Lock()
		defer s.mu.Unlock()
		s.tries += change
		s.mostTries = max(s.mostTries, s.tries)
	}
	count(1)
	defer count(-1)
	report, err := s.Judge(ctx, job, nil)
	return judge.Inspection{Report: report}, err
}

// simulateSlots runs a test on a simulated clock, with the teams red and blue and more that are named t0, t1, ….
func simulateSlots(t *testing.T, capacity, teams int, test func(*stage, *slots)) {
	engine := stageIn(t, t.TempDir()).engine
	synctest.Test(t, func(t *testing.T) {
		s := &stage{t: t, dir: t.TempDir(), engine: engine, judges: &scripted{}, stop: func() {}}
		defer func() { s.stop() }()
		s.writeFolder(startedAgo(0))
		accounts := stageAccounts
		for i := range teams {
			accounts += fmt.Sprintf("- {username: t%d, password: some-password, type: team}\n", i)
		}
		s.write(folder.AccountsFile, accounts)
		judges := &slots{taken: make(chan struct{}, capacity)}
		s.must(s.reopen(func(o *Options) { o.Judges = judges }))
		s.run()
		test(s, judges)
	})
}

func (s *stage) uploadNow(source string) Upload {
	return s.upload("a", s.State().ContestTime(Now()), source)
}

func (s *stage) startTry(team, source string) error {
	return s.StartTry(s.State().Account(team), s.uploadNow(source), []byte("1\n"))
}

func (s *stage) tryOf(team string) *Try { return s.LatestTry(s.View(s.State().Account(team))) }

// crowd is how many teams try at once.
const crowd = 12

func (s *stage) allTry(source string) {
	for i := range crowd {
		s.must(s.startTry(fmt.Sprint("t", i), source))
	}
}

// fillJudges submits a program of three seconds for each slot.
func (s *stage) fillJudges() {
	for range s.Judges.Capacity("") {
		s.must(errorOf(s.Submit(s.State().Account("red"), s.uploadNow("3s"))))
	}
}

func TestASubmissionNeverWaitsBehindTries(t *testing.T) {
	t.Parallel()
	play := func(s *stage, judges *slots) {
		for range 5 {
			s.allTry("1000h")
			time.Sleep(5 * time.Second)
			if queued := s.Queue(); len(queued) > 0 || len(judges.taken) == 0 {
				s.t.Errorf("%d tries run, and the queue shows %+v", len(judges.taken), queued)
			}
			s.fillJudges()
			time.Sleep(5 * time.Second)
		}
		// Tries that were stopped go on, and each team gets its turn.
		s.allTry("2s")
		time.Sleep(time.Second)
		s.fillJudges()
		time.Sleep(time.Minute)
		for i := range crowd {
			if try := s.tryOf(fmt.Sprint("t", i)); !try.Done || try.Verdict != "" || len(try.Runs) != 1 {
				s.t.Errorf("the try of team %d ended as %+v", i, try)
			}
		}
		// The clock is simulated, so any wait at all would show.
		for _, submission := range s.State().Submissions {
			if j := submission.Current(); j == nil || j.Ended.Sub(submission.At) != 3*time.Second {
				s.t.Errorf("with %d slots, the submission of %s got %+v", cap(judges.taken), submission.At, j)
			}
		}
		if judges.mostTries != (cap(judges.taken)+1)/2 {
			s.t.Errorf("%d tries ran at once on %d slots", judges.mostTries, cap(judges.taken))
		}
	}
	simulateSlots(t, 1, crowd, play)
	simulateSlots(t, 4, crowd, play)
}

func TestANewTryReplacesTheTeamsLast(t *testing.T) {
	t.Parallel()
	simulateSlots(t, 8, 0, func(s *stage, judges *slots) {
		for _, source := range strings.Fields("1000h 1000h 1000h 1000h 1000h 1s") {
			s.must(s.startTry("red", source))
			synctest.Wait()
		}
		s.wantRefusal(s.startTry("red", "1000h"), refusal.TooMany, "6 times a minute")
		time.Sleep(2 * time.Second)
		if !s.tryOf("red").Done || s.tryOf("blue") != nil || judges.mostTries != 1 || len(judges.taken) != 0 {
			s.t.Errorf("got %+v, with %d at once and %d left", s.tryOf("red"), judges.mostTries, len(judges.taken))
		}
	})
}

func TestPracticeYieldsToARejudgeAndChangesNoResult(t *testing.T) {
	t.Parallel()
	simulateSlots(t, 1, 0, func(s *stage, _ *slots) {
		practise := func(source string) error {
			upload := s.uploadNow(source)
			upload.Practice = true
			return errorOf(s.Submit(s.State().Account("blue"), upload))
		}
		s.submit("red", "a", 0, "3s")
		s.wantRefusal(practise("1s"), refusal.Forbidden, "once the contest has ended")
		time.Sleep(5 * time.Second)
		s.must(s.End(admin))
		s.wantRefusal(errorOf(s.Submit(s.State().Account("blue"), s.uploadNow("1s"))), refusal.Forbidden, "has ended")
		s.must(practise("30s"))
		s.must(practise("30s"))
		time.Sleep(time.Second)
		asked := Now()
		id, err := s.Rejudge(admin, Filter{Submission: 1})
		s.must(err)
		time.Sleep(10 * time.Second)
		if j := s.State().Submission(1).Result(id); j == nil || j.Ended.Sub(asked) != 3*time.Second {
			s.t.Errorf("the rejudge of %s got %+v", asked, j)
		}
		s.must(s.Decide(admin, id, "applied"))
		s.must(s.Finalize(admin))
		s.must(practise("1s"))
		time.Sleep(2 * time.Minute)
		for _, submission := range s.State().Submissions[1:] {
			if !submission.Practice || len(submission.Judgements) != 1 || submission.Current().Verdict != problems.AC {
				s.t.Errorf("got %+v", submission)
			}
		}
		s.wantBoard("admin", "red 1/0*, blue 0/0")
	})
}
