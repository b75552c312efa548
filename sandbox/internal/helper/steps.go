package helper

import (
	"io"
	"time"

	"golang.org/x/sys/unix"
)

// renewLimitsOnStep gives the run the times of a step, counted from now, if it has read more of its input.
// The helper shares the input's offset with the run. Only a new highest offset counts, so the size of the
// input bounds the number of steps.
func (r *activeRun) renewLimitsOnStep(used usage) {
	step := r.spec.Step
	if step == nil {
		return
	}
	var input unix.Stat_t
	offset, err := unix.Seek(r.input, 0, io.SeekCurrent)
	if err != nil || offset <= r.inputRead || unix.Fstat(r.input, &input) != nil || offset > input.Size {
		return
	}
	r.inputRead = offset
	r.limits.CPU = used.cpu + step.CPU
	r.limits.Wall = time.Since(r.started) - r.clock.excluded + step.Wall
}
