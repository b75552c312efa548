// Package problems holds the model of a problem and loads it from disk.
//
// Every source format loads into the same [Problem]. A loaded Problem is valid,
// and callers treat it as immutable. Nothing here runs a program: generated
// inputs and missing answers are filled in by package judge.
package problems

import (
	"fmt"
	"io"
	"time"

	"github.com/onlinejudge/onlinejudge/internal/units"
)

// Problem is everything needed to judge a submission.
type Problem struct {
	ID    string
	Title string
	// Statement is Markdown or plain text; empty when the problem has none.
	Statement string
	// Dir is the folder on disk that holds the problem; empty for an embedded one.
	Dir     string
	Limits  Limits
	Checker Checker
	// Reference computes missing answers. It is nil when the problem has none.
	Reference *Program
	Tests     []Test
	// Solutions are programs whose verdict is known in advance.
	Solutions []Solution
	// Warnings name what was ignored while loading. None of it changes a verdict.
	Warnings []string
}

// Limits bound one run of a submission.
type Limits struct {
	// Time is CPU time, summed over all threads and processes.
	Time time.Duration `json:"time_ns"`
	// Memory is resident memory in bytes.
	Memory int64 `json:"memory_bytes"`
	// Output caps standard output in bytes. At zero the cap follows the answer's size.
	Output int64 `json:"output_bytes,omitempty"`
}

// Validate refuses limits that no run can be held to.
func (l Limits) Validate() error {
	const maxTime, minMemory, maxSize = 24 * time.Hour, 1 << 20, 1 << 40
	switch {
	case l.Time < time.Millisecond || l.Time > maxTime:
		return fmt.Errorf("the time limit is %s: give one from 1 ms to 24 h", l.Time)
	case l.Memory < minMemory || l.Memory > maxSize:
		return fmt.Errorf("the memory limit is %s: give one from 1 MiB to 1024 GiB", units.FormatSize(l.Memory))
	case l.Output < 0 || l.Output > maxSize:
		return fmt.Errorf("the output limit is %s: give one up to 1024 GiB", units.FormatSize(l.Output))
	}
	return nil
}

// Test is one input and its answer.
type Test struct {
	// Name is unique within the problem.
	Name string
	// Sample marks a test that contestants may see.
	Sample bool
	// Input is nil exactly when Generator is set.
	Input     Data
	Generator *Command
	// Answer is nil when the reference computes it.
	Answer Data
}

// Data is test data that is read on demand.
type Data interface {
	// Open yields the data as if it had been saved cleanly: no byte-order
	// mark, UTF-8 in place of UTF-16, LF line ends and a last newline.
	Open() (io.ReadCloser, error)
}

// Command is a program with its arguments.
type Command struct {
	Program Program  `json:"program"`
	Args    []string `json:"args,omitempty"`
}
