package main

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"

	"github.com/onlinejudge/onlinejudge/internal/cluster"
	"github.com/onlinejudge/onlinejudge/internal/server/courseapi"
	"github.com/onlinejudge/onlinejudge/internal/server/folder"
	"github.com/onlinejudge/onlinejudge/problems"
)

// writeSumCourse returns a course with the problem and the accounts of [writeContest]. Its assignment "hw" is worth
// 10 points.
func writeSumCourse(t *testing.T, students int) string {
	dir := writeContest(t, students)
	if err := os.Remove(filepath.Join(dir, folder.ConfigFile)); err != nil {
		t.Fatal(err)
	}
	for name, text := range map[string]string{
		folder.CourseFile: "id: test\ntime_zone: Asia/Tokyo\nlanguages: [c]\nassignments: [hw.yaml]\n",
		"hw.yaml":         "problems: [{id: sum, points: 10}]\n",
	} {
		if err := os.WriteFile(filepath.Join(dir, name), []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	return dir
}

// homework is a student's program, the points that it earns, and the server's receipt if one came.
type homework struct {
	student, source string
	points          float64
	receipt         courseapi.Receipt
}

// newHomework returns a program that no other student has, and that is wrong for every second one.
func newHomework(number int) *homework {
	h := &homework{student: fmt.Sprint("team", number), source: rightSum, points: 10}
	if number%2 == 0 {
		h.source = wrongSum
		h.points = 0
	}
	h.source += "// " + h.student + "\n"
	return h
}

func (h *homework) client(s *server) courseapi.Client {
	return courseapi.NewClient(s.URL, h.student, h.student+"-password")
}

// send gives up at the first failure.
func (h *homework) send(ctx context.Context, s *server) (courseapi.Receipt, error) {
	ctx, giveUp := context.WithCancel(ctx)
	defer giveUp()
	upload := courseapi.Upload{Assignment: "hw", Files: []problems.File{{Name: "sum.c", Data: []byte(h.source)}}}
	return h.client(s).HandIn(ctx, upload, func(error) { giveUp() })
}

// expectJudged waits for the result of the receipt, which must be that of the student's first attempt.
func (h *homework) expectJudged(t *testing.T, s *server) {
	t.Helper()
	ctx, cancel := context.WithTimeout(t.Context(), 2*time.Minute)
	defer cancel()
	got, err := h.client(s).Await(ctx, h.receipt.ID)
	if err != nil {
		t.Fatalf("the hand-in of %s has no result: %v", h.student, err)
	}
	if !got.Time.Equal(h.receipt.Time) || got.Attempt != 1 || !got.Counts {
		t.Errorf("got %+v for the receipt %+v", got.Receipt, h.receipt)
	}
	if points := got.Results[0].Points; points == nil || *points != h.points {
		t.Errorf("%s got %+v, want %v points", h.student, got.Results[0], h.points)
	}
}

// handInUntilKilled sends all at once, and kills the server at the second receipt.
func handInUntilKilled(t *testing.T, s *server, all []*homework) {
	acknowledged := make(chan struct{}, len(all))
	var students sync.WaitGroup
	for _, h := range all {
		students.Go(func() {
			if receipt, err := h.send(t.Context(), s); err == nil {
				h.receipt = receipt
				acknowledged <- struct{}{}
			}
		})
	}
	waitFor(t, "two hand-ins are acknowledged", func() bool { return len(acknowledged) >= 2 })
	if s.signal(syscall.SIGKILL) != -1 {
		t.Error("the server ended by itself")
	}
	students.Wait()
}

func TestAfterKillsEveryAcknowledgedHandInKeepsItsTimeAndIsJudged(t *testing.T) {
	t.Parallel()
	const rounds, perRound = 3, 6
	dir := writeSumCourse(t, rounds*perRound)
	// With a cache of its own each source must be compiled, so the kills leave some unjudged.
	env := []string{"JUDGE_CACHE_DIR=" + t.TempDir()}
	var all []*homework
	for range rounds {
		for range perRound {
			all = append(all, newHomework(len(all)+1))
		}
		handInUntilKilled(t, startServer(t, dir, env), all[len(all)-perRound:])
	}

	last := startServer(t, dir, env)
	for _, h := range all {
		if h.receipt.ID != "" {
			h.expectJudged(t, last)
		}
		// Sending again is safe, whether the first was acknowledged, only stored, or lost.
		again, err := h.send(t.Context(), last)
		if err != nil || h.receipt.ID != "" && (again.ID != h.receipt.ID || !again.Repeated) {
			t.Fatalf("sending again gave %+v and %v after %+v", again, err, h.receipt)
		}
		h.receipt = again
	}
	for _, h := range all {
		h.expectJudged(t, last)
	}
}

func TestAWorkerJudgesACourseWhoseServerRunsNothing(t *testing.T) {
	t.Parallel()
	dir := writeSumCourse(t, 2)
	s := startServer(t, dir, nil, "--workers-listen=127.0.0.1:0", "-j0")
	all := []*homework{newHomework(1), newHomework(2)}
	for _, h := range all {
		var err error
		if h.receipt, err = h.send(t.Context(), s); err != nil {
			t.Fatal(err)
		}
	}
	startWorker(t, filepath.Join(dir, folder.DataDir, cluster.TokenFile), "only")
	for _, h := range all {
		h.expectJudged(t, s)
	}
	if before, _, joined := strings.Cut(s.log(), "a worker joined"); !joined || strings.Contains(before, `"verdict"`) {
		t.Error("the server judged before it had a worker")
	}
}
