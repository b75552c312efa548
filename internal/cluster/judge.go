package cluster

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/onlinejudge/onlinejudge/judge"
	"github.com/onlinejudge/onlinejudge/problems"
)

// pending is a job that has no result yet. The cluster's lock guards what can change.
type pending struct {
	order order
	// needs are the languages of its programs.
	needs []string
	// changed has a value when there are events or an end.
	changed chan struct{}

	ticket ticket
	queue  string
	// holder is the latest claim. It is lost once its worker has fallen silent, but may yet answer.
	holder *claim
	lost   bool
	losses int
	// renewed is when the holder last said that it has the job.
	renewed time.Time
	// failures are by the worker that had them.
	failures map[workerID]*failure
	// stranded is since when there have been workers, but none for this job.
	stranded time.Time
	events   []judge.Event
	end      *ending
}

// ending has a worker's result, or else the cluster's own failure.
type ending struct {
	result
	worker string
	err    error
}

func (p *pending) isHeld() bool { return p.holder != nil && !p.lost }

func (p *pending) signal() { nudge(p.changed) }

// killerError is the failure of a job that is not worth another worker.
type killerError struct{}

func (killerError) Error() string {
	return fmt.Sprintf("%d workers vanished while they judged this, so it may be what kills them; see their logs", maxLosses)
}

// Permanent tells the caller not to try again.
func (killerError) Permanent() {}

// Judge implements [judge.Judger]. It waits for as long as there is no worker.
func (c *Cluster) Judge(ctx context.Context, job judge.Job, onEvent func(judge.Event)) (judge.Report, error) {
	report := judge.Report{Problem: job.Problem, Submission: job.Submission.Name, Limits: job.Limits, Tests: []judge.TestResult{}}
	err := c.judge(ctx, job, onEvent, &report)
	if f, failed := errors.AsType[*failure](err); failed && f.Unreadable != "" { // The files are now stored anew.
		err = c.judge(ctx, job, onEvent, &report)
	}
	// Names that are not UTF-8 do not survive JSON, and a worker that could not fetch the job has none.
	report.Problem, report.Submission, report.Limits = job.Problem, job.Submission.Name, job.Limits
	if err != nil {
		report.Verdict, report.Message = problems.JE, strings.ToValidUTF8(err.Error(), "\uFFFD")
	}
	return report, err
}

func (c *Cluster) judge(ctx context.Context, job judge.Job, onEvent func(judge.Event), report *judge.Report) (err error) {
	p := &pending{ticket: ticket{ID: newID[ticketID]()}, changed: make(chan struct{}, 1), failures: map[workerID]*failure{}}
	if p.needs, err = c.needsOf(job); err != nil {
		return err
	}
	report.Language = p.needs[0]
	var done func()
	if p.order, done, err = c.files.pack(ctx, job); err != nil {
		return fmt.Errorf("store the job's files for the workers: %w; see the log, and whether the NATS server's disk is full", err)
	}
	defer done()
	p.order.Events = onEvent != nil
	end, err := c.await(ctx, p, onEvent)
	if err != nil {
		return err
	}
	data, err := c.files.collect(ctx, end.result)
	if err == nil {
		err = json.Unmarshal(data, report)
	}
	switch f := end.Failure; {
	case f != nil && f.Invalid:
		return f
	case f != nil:
		c.files.doubt(f.Unreadable)
		return fmt.Errorf("on the worker %s: %w", end.worker, f)
	case err != nil:
		return fmt.Errorf("read the report of the worker %s: %w", end.worker, err)
	}
	return nil
}

// needsOf lists the submission's language first.
func (c *Cluster) needsOf(job judge.Job) ([]string, error) {
	job.Submission.Include = job.Include
	language, err := c.Engine.Identify(job.Submission)
	if err != nil {
		return nil, err
	}
	needs := []string{language}
	add := func(program problems.Program) {
		// A worker says what is wrong with a program that is in no language.
		if language, err := c.Engine.Identify(program); err == nil && !slices.Contains(needs, language) {
			needs = append(needs, language)
		}
	}
	for _, checker := range job.Checker.Tools {
		add(checker.Program)
	}
	if job.Interactor != nil {
		add(job.Interactor.Program)
	}
	for _, group := range job.Groups {
		if group.Grader != nil {
			add(group.Grader.Program)
		}
	}
	return needs, nil
}

func (c *Cluster) await(ctx context.Context, p *pending, onEvent func(judge.Event)) (*ending, error) {
	c.mu.Lock()
	c.jobs[p.ticket.ID], c.order = p, append(c.order, p)
	c.mu.Unlock()
	c.signal()
	for {
		select {
		case <-p.changed:
		case <-ctx.Done():
		}
		c.mu.Lock()
		if ctx.Err() != nil {
			c.finish(p, &ending{err: ctx.Err()})
		}
		events, end := p.events, p.end
		p.events = nil
		c.mu.Unlock()
		for _, event := range events {
			onEvent(event)
		}
		if end != nil {
			return end, end.err
		}
	}
}

// finish ends a job, which voids its tickets and claims. The caller holds the lock.
func (c *Cluster) finish(p *pending, end *ending) {
	if p.end != nil {
		return
	}
	p.end = end
	delete(c.jobs, p.ticket.ID)
	c.order = slices.DeleteFunc(c.order, func(other *pending) bool { return other == p })
	p.signal()
	c.signal()
}

// lose counts against a job that its holder has vanished. The caller holds the lock.
func (c *Cluster) lose(p *pending) {
	if !p.isHeld() {
		return
	}
	if p.lost, p.losses = true, p.losses+1; p.losses >= maxLosses {
		c.finish(p, &ending{err: killerError{}})
	}
}

// reissue has a job given a new ticket, unless or until a worker holds it. The caller holds the lock.
func (c *Cluster) reissue(p *pending) {
	p.queue = ""
	c.signal()
}

// Capacity is how many jobs in the language keep the workers busy; for "", in any language.
// It allows for the jobs that no worker can take, so that those hold up no others.
func (c *Cluster) Capacity(language string) (jobs int) {
	c.mu.Lock()
	defer c.mu.Unlock()
	for _, m := range c.members {
		if !m.isResting() && (language == "" || slices.Contains(m.Languages, language)) {
			jobs += m.Slots
		}
	}
	for _, p := range c.order {
		if jobs > 0 && !p.stranded.IsZero() && (language == "" || language == p.needs[0]) {
			jobs++
		}
	}
	return jobs
}
