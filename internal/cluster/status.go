package cluster

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/onlinejudge/onlinejudge/internal/cluster/status"
)

// Status describes the workers. waiting lists the languages of the jobs that the caller has not submitted yet,
// so that Status can warn of those that no worker has.
func (c *Cluster) Status(waiting []string) (s status.Cluster) {
	c.mu.Lock()
	defer c.mu.Unlock()
	busy := map[workerID]int{}
	for _, p := range c.jobsByAge {
		if p.isHeld() {
			busy[p.holder.Worker]++
		}
	}
	for _, id := range slices.Sorted(maps.Keys(c.members)) {
		worker := c.members[id].Worker
		worker.Busy = busy[id]
		s.Workers = append(s.Workers, worker)
	}
	slices.SortStableFunc(s.Workers, func(a, b status.Worker) int { return strings.Compare(a.Name, b.Name) })
	for _, a := range slices.Backward(c.absent) {
		s.Absent = append(s.Absent, a.Absent)
	}
	s.Warnings = append(c.warnings(waiting), c.lossWarnings()...)
	for _, name := range slices.Sorted(maps.Keys(c.refusals)) {
		s.Warnings = append(s.Warnings, "the worker "+name+" was turned away, as "+c.refusals[name].reason)
	}
	return s
}

func (c *Cluster) warnings(waiting []string) (warnings []string) {
	if !c.conn.IsConnected() {
		return []string{"the link to the NATS server is down, so nothing is being judged"}
	}
	if len(c.members) == 0 {
		if len(waiting)+len(c.jobsByAge) > 0 {
			return []string{
				"jobs are waiting and there is no worker; start one with: judge worker --token-file " + c.TokenPath(),
			}
		}
		return nil
	}
	warnings = c.failureWarnings()
	unavailable := map[string]bool{}
	for _, language := range waiting {
		unavailable[language] = !c.hasWorkerFor([]string{language})
	}
	for _, p := range c.jobsByAge {
		if !p.unservedSince.IsZero() {
			unavailable[strings.Join(p.languages, " and ")] = true
		}
	}
	for _, needs := range slices.Sorted(maps.Keys(unavailable)) {
		if unavailable[needs] {
			warnings = append(warnings, "a job is waiting that no worker can take; start a worker that has "+needs)
		}
	}
	bySpeed := slices.SortedFunc(maps.Values(c.members), func(a, b *member) int {
		return cmp.Or(cmp.Compare(a.Calibration, b.Calibration), strings.Compare(a.Name, b.Name))
	})
	fastest := bySpeed[0]
	slowest := bySpeed[len(bySpeed)-1]
	if ratio := float64(slowest.Calibration) / float64(max(fastest.Calibration, 1)); ratio >= speedWarningRatio {
		warnings = append(warnings, fmt.Sprintf("the worker %s takes %.1f times as long as %s, "+
			"so a program near the time limit may pass on one and fail on the other; use machines that are alike",
			slowest.Name, ratio, fastest.Name))
	}
	return warnings
}
