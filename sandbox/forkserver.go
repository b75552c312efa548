package sandbox

// This file keeps the helpers that hold a fork server. Package warm explains how the processes cooperate.

import (
	"fmt"
	"runtime"
	"slices"
	"strings"
	"time"

	"github.com/onlinejudge/onlinejudge/sandbox/internal/wire"
)

const (
	// serversPerCore bounds the idle servers. It lets a search take turns among several programs.
	serversPerCore = 8
	// serverIdleTime is how long a server is kept after its last run.
	serverIdleTime = 3 * time.Second
)

// serverKey identifies all that is fixed once the run's server has started. It is empty for a cold run.
func serverKey(run *wire.Run) string {
	if run.Server == nil {
		return ""
	}
	fixed := run.Limits
	fixed.CPU = 0
	fixed.Wall = 0
	fixed.Output = 0
	sizes := fmt.Sprint(fixed, len(run.Server), len(run.Env))
	return strings.Join(slices.Concat([]string{sizes}, run.Server, run.Env, run.Read), "\x00")
}

// takeServer returns an idle helper that holds the server, or nil. p.mu must be held.
func (p *Pool) takeServer(key string) *helper {
	for i, h := range slices.Backward(p.servers) {
		if h.server == key {
			p.servers = slices.Delete(p.servers, i, i+1)
			h.expiry.Stop()
			return h
		}
	}
	return nil
}

// keepServer keeps a helper for more runs of its server. If there are too many, it ends the longest idle. p.mu must
// be held.
func (p *Pool) keepServer(h *helper) {
	h.expiry = time.AfterFunc(serverIdleTime, func() {
		p.mu.Lock()
		defer p.mu.Unlock()
		p.endServer(h)
	})
	p.servers = append(p.servers, h)
	if len(p.servers) > serversPerCore*runtime.NumCPU() {
		p.endServer(p.servers[0])
	}
}

// endServer ends a helper in the background, if it is idle and [Pool.Close] will not do so. p.mu must be held.
func (p *Pool) endServer(h *helper) {
	if i := slices.Index(p.servers, h); i >= 0 && !p.closed {
		p.servers = slices.Delete(p.servers, i, i+1)
		p.busy.Go(h.end)
	}
}
