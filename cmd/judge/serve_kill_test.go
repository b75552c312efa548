package main

import (
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"

	"github.com/onlinejudge/onlinejudge/internal/server/clics"
	"github.com/onlinejudge/onlinejudge/internal/server/folder"
	"github.com/onlinejudge/onlinejudge/internal/server/store"
	"github.com/onlinejudge/onlinejudge/problems"
)

// sent is a submission, with the server's receipt if one came.
type sent struct {
	source  string
	verdict problems.Verdict
	receipt clics.Submission
}

// streamUntilKilled has each team submit without a pause, and kills the server once
// it has acknowledged so many and beforeKill has returned. It returns what was acknowledged.
func streamUntilKilled(t *testing.T, s *server, teams []string, round, count int, beforeKill func()) (acknowledged []sent) {
	const mostPerTeam = 5 // bounds the judging, however slow this test is to kill
	receipts := make(chan sent, mostPerTeam*len(teams))
	var streams sync.WaitGroup
	for _, team := range teams {
		client := s.login(team)
		streams.Go(func() {
			for i := range mostPerTeam {
				next := sent{source: rightSum, verdict: problems.AC}
				if i%2 == 1 {
					next = sent{source: wrongSum, verdict: problems.WA}
				}
				next.source += fmt.Sprintf("// %s, round %d, number %d\n", team, round, i)
				var err error
				if next.receipt, err = postSum(t.Context(), client, "main.c", next.source); err != nil {
					return
				}
				receipts <- next
			}
		})
	}
	go func() {
		streams.Wait()
		close(receipts)
	}()
	for receipt := range receipts {
		if acknowledged = append(acknowledged, receipt); len(acknowledged) == count {
			beforeKill()
			s.signal(syscall.SIGKILL)
		}
	}
	if len(acknowledged) < count || s.signal(syscall.SIGKILL) != -1 {
		t.Fatalf("round %d: the server failed by itself, after %d submissions", round, len(acknowledged))
	}
	return acknowledged
}

// killAtStart kills a server as soon as it has taken the contest's lock, which it does before it opens the database.
func killAtStart(t *testing.T, dir string, env []string) {
	lock := filepath.Join(dir, folder.DataDir, "lock")
	if err := os.Remove(lock); err != nil {
		t.Fatal(err)
	}
	starting := startDaemon(t, env, "serve", dir, "--listen=127.0.0.1:0")
	waitFor(t, "the server has made its lock file", func() bool { return exists(lock) })
	starting.signal(syscall.SIGKILL)
}

func TestAfterKillsEveryAcknowledgedSubmissionIsJudgedOnce(t *testing.T) {
	t.Parallel()
	dir, random := writeContest(t, 2), rand.New(rand.NewPCG(7, 7))
	// With a cache of its own each source must be compiled, which gives the kills some judging to hit.
	env := []string{"JUDGE_CACHE_DIR=" + t.TempDir()}
	var acknowledged []sent
	for round := range 9 {
		// The kills fall in turn on writing, on the first verdicts, and on the start.
		if round%3 == 2 {
			killAtStart(t, dir, env)
		}
		s := startServer(t, dir, env)
		// The jitter only varies where a kill falls. Any place must do.
		jitter := time.Duration(random.IntN(2000)) * time.Microsecond
		beforeKill := func() {
			if round%3 == 1 {
				waitFor(t, "a submission has its verdict", func() bool { return strings.Contains(s.log(), `"msg":"verdict"`) })
			}
			time.Sleep(jitter)
		}
		teams := []string{"team1", "team2"}
		acknowledged = append(acknowledged, streamUntilKilled(t, s, teams, round, 1+random.IntN(5), beforeKill)...)
	}

	last := startServer(t, dir, env)
	admin := last.login("admin")
	listed, err := clics.Get[[]clics.Submission](t.Context(), admin, "/submissions")
	if err != nil {
		t.Fatal(err)
	}
	for _, submission := range listed { // Some were stored just before a kill, and never acknowledged.
		if awaitVerdict(t, admin, submission.ID) == problems.JE {
			t.Errorf("submission %s ended in a judge error", submission.ID)
		}
	}
	if code := last.signal(syscall.SIGTERM); code != 0 {
		t.Errorf("SIGTERM gave the exit code %d", code)
	}
	checkJudgedOnce(t, dir, acknowledged)
}

// checkJudgedOnce reads the database of a server that has stopped.
func checkJudgedOnce(t *testing.T, dir string, acknowledged []sent) {
	db, err := store.Open(t.Context(), filepath.Join(dir, folder.DataDir))
	if err != nil {
		t.Fatal(err)
	}
	defer db.Close()
	records, err := db.Load(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	idOf := map[string]int{}
	for _, s := range records.Submissions {
		files, err := db.Files(t.Context(), s.ID)
		if err != nil || len(files) != 1 || idOf[string(files[0].Data)] != 0 || len(s.Judgements) != 1 || s.CurrentAttempt != 1 {
			t.Fatalf("got %+v with the files %q and %v, want a source of its own and one judgement", s, files, err)
		}
		idOf[string(files[0].Data)] = s.ID
	}
	for _, want := range acknowledged {
		id := idOf[want.source]
		if strconv.Itoa(id) != want.receipt.ID {
			t.Fatalf("the source of submission %s is stored as number %d", want.receipt.ID, id)
		}
		if s := records.Submissions[id-1]; s.Team != want.receipt.TeamID || !s.At.Equal(time.Time(want.receipt.Time)) || s.Current().Verdict != want.verdict {
			t.Errorf("got %+v, want %s for %+v", s, want.verdict, want.receipt)
		}
	}
	t.Logf("%d acknowledged, %d stored", len(acknowledged), len(records.Submissions))
}
