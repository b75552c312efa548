package cluster

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/onlinejudge/onlinejudge/internal/cluster/status"
	"github.com/onlinejudge/onlinejudge/sandbox"
)

// attendance plays the heartbeats and the silences of workers, without waiting for a lease.
type attendance struct {
	*Cluster
	t *testing.T
}

func (a attendance) beat(id workerID, name string, leaving bool) {
	worker := status.Worker{Name: name, Slots: 1, Languages: []string{"c"}, Isolation: sandbox.Full}
	worker.Calibration = time.Duration(len(name)) * time.Second
	reply := a.onHeartbeat(heartbeat{Protocol: protocol, ID: id, Worker: worker, Leaving: leaving})
	if reply.Refusal != "" {
		a.t.Fatal(reply.Refusal)
	}
}

// lose lets the lease of a worker expire after it has judged one more job.
func (a attendance) lose(id workerID) {
	a.mu.Lock()
	a.members[id].Done++
	a.mu.Unlock()
	eventually(a.t, "the worker is lost", func() bool {
		a.expireLeases()
		a.mu.Lock()
		defer a.mu.Unlock()
		m := a.members[id]
		if m != nil {
			m.lastHeartbeat = time.Time{}
		}
		return m == nil
	})
}

func (a attendance) want(want string) {
	a.t.Helper()
	s := a.Status(nil)
	var rows []string
	for _, w := range s.Workers {
		rows = append(rows, fmt.Sprint(w.Name, " ", w.Done))
	}
	lost := 0
	for _, w := range s.Absent {
		state := "left"
		if !w.Left {
			state = "lost"
			lost++
		}
		rows = append(rows, fmt.Sprint(w.Name, " ", w.Done, " ", state))
	}
	if got := strings.Join(rows, ", "); got != want || len(s.Warnings) != lost {
		a.t.Fatalf("got %q with the warnings %q, want %q", got, s.Warnings, want)
	}
}

func TestALostWorkerIsListedUntilItReturns(t *testing.T) {
	t.Parallel()
	a := attendance{startCluster(t, Options{}), t}
	a.beat("1", "a", false)
	a.beat("2", "slow", false)
	a.lose("2")
	a.want("a 0, slow 1 lost") // Its speed is no longer warned of.
	if capacity := a.Capacity(""); capacity != 1 {
		t.Errorf("the capacity is %d", capacity)
	}
	a.beat("2", "slow", true)
	a.want("a 0, slow 1 left")

	a.lose("1")
	a.want("a 1 lost, slow 1 left")
	a.beat("1", "a", false)
	a.want("a 1, slow 1 left")

	// It restarts after its lease has expired, and then before.
	a.lose("1")
	a.beat("3", "a", false)
	a.want("a 2, slow 1 left")
	a.beat("4", "a", false)
	a.lose("3")
	a.want("a 3, slow 1 left")

	// A second worker of the same name is not a restart of the first.
	a.beat("5", "a", false)
	a.beat("4", "a", false)
	a.lose("4")
	a.want("a 0, a 4 lost, slow 1 left")
	a.beat("5", "a", true)
	a.want("a 0 left, a 4 lost, slow 1 left")
}

func TestWorkersThatLeftMakeRoomInTheListBeforeLostOnes(t *testing.T) {
	t.Parallel()
	a := attendance{startCluster(t, Options{}), t}
	a.beat("first", "first", false)
	a.lose("first")
	for i := range 2 * maxAbsent {
		name := fmt.Sprint(i)
		a.beat(workerID(name), name, false)
		a.beat(workerID(name), name, true)
	}
	absent := a.Status(nil).Absent
	if len(absent) != maxAbsent || absent[maxAbsent-1].Name != "first" {
		t.Errorf("the list is %v", absent)
	}
}
