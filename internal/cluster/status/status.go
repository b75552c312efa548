// Package status describes the workers of a cluster, for those who only show them.
package status

import (
	"time"

	"github.com/onlinejudge/onlinejudge/sandbox"
)

// Cluster is the workers at one moment.
type Cluster struct {
	// Workers are those that can judge now, by name.
	Workers []Worker
	// Absent are those that have gone and not returned, the latest first.
	Absent []Absent
	// Warnings name what the jury should mend.
	Warnings []string
}

// Absent is a worker that was lost or has left.
type Absent struct {
	Worker
	// Since is when it was last heard from.
	Since time.Time
	// Left is true if it was stopped on purpose.
	Left bool
}

// Worker is a machine that judges.
type Worker struct {
	Name      string        `json:"name"`
	Version   string        `json:"version"`
	Isolation sandbox.Level `json:"isolation"`
	Languages []string      `json:"languages"`
	// Slots is how many jobs it takes at once.
	Slots int `json:"slots"`
	// Calibration is the CPU time that it needs for a fixed piece of work.
	Calibration time.Duration `json:"calibration_ns"`
	// Busy counts the jobs that it has, and Done those that it has finished.
	Busy int `json:"-"`
	Done int `json:"-"`
}
