package helper

import (
	"testing"
	"time"

	"github.com/onlinejudge/onlinejudge/sandbox/internal/wire"
)

func TestWhatTheWallClockCounts(t *testing.T) {
	const s = time.Second
	queued := func(delay time.Duration, threads int) (list []thread) {
		for id := range threads {
			list = append(list, thread{id: id, delay: delay})
		}
		return list
	}
	for name, tt := range map[string]struct {
		readings []reading
		want     time.Duration
	}{
		"asleep":                {[]reading{{elapsed: 4 * s, threads: queued(0, 1)}}, 4 * s},
		"on a core":             {[]reading{{elapsed: 4 * s, cpu: 4 * s, threads: []thread{{runnable: true}}}}, 4 * s},
		"queued, by its delay":  {[]reading{{elapsed: 4 * s, cpu: s, threads: queued(3*s, 1)}}, s},
		"queued, by its state":  {[]reading{{elapsed: 4 * s, cpu: s, threads: []thread{{runnable: true}}}}, s},
		"queued, by both":       {[]reading{{elapsed: 4 * s, cpu: s, threads: []thread{{runnable: true, delay: 3 * s}}}}, s},
		"queued, many at once":  {[]reading{{elapsed: 4 * s, threads: queued(s, 50)}}, 3 * s},
		"its output unread":     {[]reading{{elapsed: 4 * s, cpu: s, outputFull: true}}, s},
		"its peer busy":         {[]reading{{elapsed: 4 * s, peer: wire.Progress{CPU: s, Wait: 2 * s}}}, s},
		"queued, then asleep":   {[]reading{{elapsed: s, threads: queued(s, 50)}, {elapsed: 4 * s, threads: queued(s, 50)}}, 3 * s},
		"word of its peer late": {[]reading{{elapsed: s}, {elapsed: 4 * s, peer: wire.Progress{Wait: 4 * s}}}, 0},
	} {
		var clock wallClock
		for _, now := range tt.readings {
			clock.advance(now)
		}
		if got := clock.counted(); got != tt.want {
			t.Errorf("%s: the clock counts %v, want %v", name, got, tt.want)
		}
	}
}
