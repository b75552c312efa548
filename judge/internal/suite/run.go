package suite

import (
	"cmp"
	"context"
	"crypto/rand"
	"math"
	"slices"
	"strings"
	"time"

	"github.com/onlinejudge/onlinejudge/judge/internal/build"
	"github.com/onlinejudge/onlinejudge/judge/internal/fault"
	"github.com/onlinejudge/onlinejudge/judge/internal/runner"
	"github.com/onlinejudge/onlinejudge/problems"
	"github.com/onlinejudge/onlinejudge/sandbox"
)

// A run may use this much more than a case, to start the framework and to hold it in memory.
const (
	startUpTime     = 5 * time.Second
	frameworkMemory = 32 << 20
)

const (
	skippedMessage    = "the case was skipped, and so has not passed"
	unreportedMessage = "the case did not report, and so has not passed"
)

// Result is what became of one case.
type Result struct {
	// Verdict is empty if the process ended or was stopped in this case. Outcome then says how, and Message
	// has words to add to that.
	Verdict problems.Verdict
	Message string
	Stderr  string
	Outcome sandbox.Outcome
}

// Results are those of a whole suite.
type Results struct {
	Cases map[string]Result
	// CompileError, if set, says why no case could be run.
	CompileError string
	Notes        []string
	// Built is the program that ran, which the caller must release. It is nil if none was built.
	Built *build.Built
}

// batch is what one process has reported.
type batch struct {
	finished map[string]Result
	// running is the case in which the process ended, if any, and end is how it ended.
	running string
	end     Result
	// syntaxError is set if the submission does not compile.
	syntaxError string
	notes       []string
}

// Run runs all the suite's cases in order, so that a result never depends on which others are wanted. They
// share a process until one of them ends it. That case is blamed only if it was the process's first. Otherwise
// it starts the next process, as an earlier case may have left the cause behind.
func (r *Runner) Run(ctx context.Context, program problems.Program) (results Results, err error) {
	r, program = r.withSecretReport(program)
	f, err := r.framework()
	if err != nil {
		return results, err
	}
	var log string
	if results.Built, log, err = r.build(ctx, program); results.Built == nil {
		results.CompileError = withoutTestCode(log, r.Suite.Files)
		return results, err
	}
	results.Notes = slices.Clone(results.Built.Notes)
	results.Cases = map[string]Result{}
	for left := slices.Clone(r.Suite.Cases); len(left) > 0; {
		b, err := r.runTimed(ctx, f, results.Built, left)
		if err != nil || b.syntaxError != "" {
			results.CompileError = b.syntaxError
			return results, err
		}
		results.Notes = append(results.Notes, b.notes...)
		progressed := slices.ContainsFunc(left, func(id string) bool { return b.finished[id].Verdict != "" })
		blamed := left
		if slices.Contains(left, b.running) {
			blamed = []string{b.running}
		}
		left = slices.DeleteFunc(slices.Clone(left), func(id string) bool {
			result, decided := b.finished[id]
			if !progressed && slices.Contains(blamed, id) {
				result, decided = b.end, true
			}
			if decided {
				results.Cases[id] = result
			}
			return decided
		})
	}
	return results, nil
}

// runTimed runs one process, and fails each case that finished after its time was up.
func (r *Runner) runTimed(ctx context.Context, f framework, built *build.Built, cases []string) (b batch, err error) {
	var slowest sandbox.Outcome
	err = r.Timed(ctx, r.Limits, &slowest, func(limits sandbox.Limits) (err error) {
		b, err = f.run(ctx, built, cases, limits)
		slowest = sandbox.Outcome{}
		for _, result := range b.finished {
			slowest.CPU = max(slowest.CPU, result.Outcome.CPU)
		}
		return err
	})
	for id, result := range b.finished {
		if result.Outcome.CPU > r.Limits.CPU {
			result.Outcome.Exceeded = sandbox.CPULimit
			result.Verdict, result.Message = problems.TLE, runner.Describe(result.Outcome, r.Limits)
			b.finished[id] = result
		}
	}
	return b, err
}

// harnessRun is one finished run of a harness.
type harnessRun struct {
	sandbox.Outcome
	events []event
	// rest is what it wrote to standard error after its last event.
	rest  string
	ended time.Time
}

// start runs a harness with the arguments that follow the token. It may take as many steps, each under the
// limits. The caller must hold a slot.
func (r *Runner) start(
	ctx context.Context, built *build.Built, limits sandbox.Limits, steps int, args ...string,
) (run harnessRun, err error) {
	whole := limits
	whole.CPU += startUpTime
	whole.Wall += 2 * startUpTime
	whole.Memory += frameworkMemory
	whole.Output = math.MaxInt64 // What it prints is thrown away.
	err = runner.Retry(ctx, func() (err error) {
		log := newEventLog(rand.Text(), steps == 0)
		spec := built.Spec(whole, append([]string{log.token}, args...)...)
		spec.Env = append(spec.Env, "PYTHONNOUSERSITE=1") // That folder would be the submission's.
		spec.Stdin = strings.NewReader(strings.Repeat("\n", steps))
		spec.Stderr = log
		spec.Step = &sandbox.Step{CPU: limits.CPU, Wall: limits.Wall}
		run.Outcome, err = r.Builder.Runner.Pool.Run(ctx, spec)
		run.events, run.rest, run.ended = log.events, log.rest(), time.Now()
		return err
	})
	return run, err
}

func (run harnessRun) startsWith(kind eventKind) bool {
	return len(run.events) > 0 && run.events[0].kind == kind
}

func (run harnessRun) count(kind eventKind) (n int) {
	for _, e := range run.events {
		if e.kind == kind {
			n++
		}
	}
	return n
}

// checkReady returns an error unless the framework has started.
func (run harnessRun) checkReady(name string, limits sandbox.Limits) error {
	if run.startsWith(readyEvent) {
		return nil
	}
	return fault.NoToolchainf("%s does not start in the sandbox: it %s; check the memory limit, or install it again\n%s",
		name, runner.Describe(run.Outcome, limits), run.rest)
}

var verdicts = map[eventKind]problems.Verdict{passEvent: problems.AC, failEvent: problems.WA, errorEvent: problems.RTE}

// read turns a run's events into results.
func (run harnessRun) read(built *build.Built) batch {
	b := batch{finished: map[string]Result{}, end: Result{Outcome: run.Outcome}}
	var start event
	for _, e := range run.events {
		switch e.kind {
		case startEvent:
			start, b.running = e, e.id
		case passEvent, failEvent, errorEvent:
			result := Result{Verdict: verdicts[e.kind], Message: e.text, Stderr: built.RestoreNames(e.before)}
			result.Outcome.Memory = run.Memory
			if b.running == e.id {
				result.Outcome.CPU, result.Outcome.Wall = max(e.cpu-start.cpu, 0), e.at.Sub(start.at)
			}
			b.finished[e.id], b.running = result, ""
		case memoryEvent:
			b.end.Outcome.Exceeded = sandbox.MemoryLimit
		case abortEvent:
			b.end.Verdict, b.end.Message = problems.RTE, e.text
		case doneEvent:
			b.end.Verdict, b.end.Message = problems.WA, unreportedMessage
		}
	}
	b.end.Stderr = built.RestoreNames(run.rest)
	switch {
	case b.running != "":
		b.end.Outcome.CPU, b.end.Outcome.Wall = max(run.CPU-start.cpu, 0), run.ended.Sub(start.at)
		if b.end.Outcome.Exceeded == "" {
			b.end.Message = cmp.Or(b.end.Message, " before the case had finished")
		}
	case b.end.Verdict == "":
		b.end.Message = " before the case had started"
	default:
		b.end.Outcome.CPU, b.end.Outcome.Wall = 0, 0
	}
	return b
}
