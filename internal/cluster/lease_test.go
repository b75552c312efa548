package cluster

import (
	"context"
	"sync"
	"testing"
	"time"

	"github.com/onlinejudge/onlinejudge/sandbox"
)

// heldJob is a job in the hands of a worker that exists only as its messages.
type heldJob struct {
	*Cluster
	job   *pendingJob
	claim claim
}

// holdJob stops the cluster's own clock, so that only the test calls expireLeases.
func holdJob(t *testing.T) heldJob {
	h := heldJob{Cluster: startCluster(t, Options{})}
	h.stop()
	h.background.Wait()
	h.beat("first")
	h.beat("second")
	ctx, cancel := context.WithCancel(t.Context())
	var judging sync.WaitGroup
	t.Cleanup(func() { cancel(); judging.Wait() })
	job := jobOf(t, h.Engine, script(""), "", "")
	judging.Go(func() { _, _ = h.Judge(ctx, job, nil) })
	eventually(t, "the job has a ticket", func() bool { return len(h.route()) > 0 })
	h.job = h.jobsByAge[0]
	if h.claim = (claim{"a", "first", h.job.ticket}); h.onClaim(h.claim).Order == nil {
		t.Fatal("the claim was refused")
	}
	return h
}

func (h heldJob) beat(id workerID, claims ...claim) heartbeatReply {
	b := heartbeat{Protocol: protocol, ID: id, Claims: claims}
	b.Slots, b.Languages, b.Isolation = 1, []string{executable}, sandbox.Full
	return h.onHeartbeat(b)
}

// lapse lets more than a lease pass in silence, with the server awake or not.
func (h heldJob) lapse(awake bool) {
	past := time.Now().Add(-2 * lease)
	for _, m := range h.members {
		m.lastHeartbeat = past
	}
	if h.job.renewed, h.lastStallCheck = past, past; awake {
		h.lastStallCheck = time.Now().Add(time.Hour)
	}
}

func TestAPausedServerLosesNoWorkerAndHasNoJobJudgedTwice(t *testing.T) {
	t.Parallel()
	h := holdJob(t)
	h.lapse(false)
	if h.onClaim(claim{"b", "second", h.claim.Ticket}).Order != nil {
		t.Error("a second worker was given the job")
	}
	h.lapse(false)
	if h.expireLeases(); len(h.members) != 2 || h.job.losses != 0 || len(h.route()) != 0 {
		t.Errorf("there are %d workers and %d losses", len(h.members), h.job.losses)
	}
	h.lapse(true)
	h.beat("second")
	if h.expireLeases(); len(h.route()) != 1 {
		t.Error("the job has no new ticket, though its holder is lost and its last was used up")
	}
}

func TestAWorkerThatComesBackKeepsItsJobAtNoCost(t *testing.T) {
	t.Parallel()
	h := holdJob(t)
	h.lapse(true)
	if h.expireLeases(); h.job.losses != 1 {
		t.Fatal("the worker was not lost")
	}
	if void := h.beat("first", h.claim).Void; len(void) > 0 || !h.job.isHeld() || h.job.losses != 0 {
		t.Errorf("the claims %v are void, and there are %d losses", void, h.job.losses)
	}
}

func TestAClaimThatItsWorkerForgotLapsesEvenIfTheQueueIsNew(t *testing.T) {
	t.Parallel()
	h := holdJob(t)
	if err := h.recreateQueues(t.Context()); err != nil {
		t.Fatal(err)
	}
	h.lapse(true)
	h.beat("first")
	if h.expireLeases(); len(h.route()) != 1 {
		t.Error("the job has no new ticket")
	}
}
