package contest

import (
	"testing"
	"time"

	"github.com/onlinejudge/onlinejudge/internal/server/store"
)

func TestVerdictsThatABusyHostMayHaveCausedAreOfferedForRejudgingOnce(t *testing.T) {
	s := newStage(t, startedAgo(time.Hour))
	s.submit("red", "a", time.Minute, "starved AC")
	s.submit("blue", "a", time.Minute, "TLE AC")
	s.settle()

	s.restart()
	s.settle()
	s.wantPreview(1, "0 same, 1: TLE to AC, red: 1 to 1")
	s.wantHistory(1, "[TLE] AC")

	s.must(s.Decide(admin, 1, store.Discarded))
	s.restart()
	if n := len(s.State().Rejudges); n != 1 {
		t.Errorf("there are %d rejudges after a second restart", n)
	}
}
