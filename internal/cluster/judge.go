package cluster

import (
	"cmp"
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

// pendingJob is a job that has no result yet. Cluster.mu guards its mutable fields.
type pendingJob struct {
	payload jobPayload
	// languages are the languages of its programs.
	languages []string
	// changed is signalled when there are new events or an outcome.
	changed chan struct{}

	ticket ticket
	queue  string
	// holder is the latest claim. lost is set when its lease expires, though its worker may still answer.
	holder *claim
	lost   bool
	losses int
	// renewed is when the holder last said that it has the job.
	renewed time.Time
	// failures are by the worker that had them.
	failures map[workerID]*failure
	// unservedSince is when the cluster was first seen to have workers, but none with this job's languages.
	unservedSince time.Time
	events        []judge.Event
	outcome       *jobOutcome
}

// jobOutcome holds a worker's result, or else the cluster's own error.
type jobOutcome struct {
	result
	worker string
	err    error
}

func (p *pendingJob) isHeld() bool { return p.holder != nil && !p.lost }

func (p *pendingJob) signal() { notify(p.changed) }

// workersLostError ends a job after maxLosses workers were lost while judging it.
type workersLostError struct{}

func (workersLostError) Error() string {
	return fmt.Sprintf("%d workers vanished while they judged this, so it may be what kills them; see their logs",
		maxLosses)
}

// Permanent tells the caller not to try again.
func (workersLostError) Permanent() {}

// Judge implements [judge.Judger]. It waits for as long as there is no worker.
func (c *Cluster) Judge(ctx context.Context, job judge.Job, onEvent func(judge.Event)) (judge.Report, error) {
	report, err := c.report(ctx, job, onEvent, false)
	return report.Report, err
}

// report has a worker judge or inspect the job, and turns an error into a report with the verdict JE.
func (c *Cluster) report(
	ctx context.Context, job judge.Job, onEvent func(judge.Event), inspect bool,
) (report jobReport, err error) {
	report.Report = judge.Report{
		Problem:    job.Problem,
		Submission: job.Submission.Name,
		Limits:     job.Limits,
		Tests:      []judge.TestResult{},
	}
	err = c.judge(ctx, job, onEvent, inspect, &report)
	if f, failed := errors.AsType[*failure](err); failed && f.Unreadable != "" {
		// The first attempt marked the file as unreadable, so the second stores it again.
		err = c.judge(ctx, job, onEvent, inspect, &report)
	}
	// Names that are not UTF-8 do not survive JSON, and a worker that could not fetch the job has none.
	report.Problem = job.Problem
	report.Submission = job.Submission.Name
	report.Limits = cmp.Or(report.Limits, job.Limits)
	if err != nil {
		report.Verdict = problems.JE
		report.Message = strings.ToValidUTF8(err.Error(), "\uFFFD")
	}
	return report, err
}

func (c *Cluster) judge(
	ctx context.Context, job judge.Job, onEvent func(judge.Event), inspect bool, report *jobReport,
) (err error) {
	p := &pendingJob{
		ticket:   ticket{ID: newID[ticketID]()},
		changed:  make(chan struct{}, 1),
		failures: map[workerID]*failure{},
	}
	if p.languages, err = c.requiredLanguages(job); err != nil {
		return err
	}
	report.Language = p.languages[0]
	var release func()
	if p.payload, release, err = c.files.pack(ctx, job); err != nil {
		return fmt.Errorf("store the job's files for the workers: %w; see the log, "+
			"and whether the NATS server's disk is full",
			err)
	}
	defer release()
	p.payload.Events = onEvent != nil
	p.payload.Inspect = inspect
	end, err := c.await(ctx, p, onEvent)
	if err != nil {
		return err
	}
	data, err := c.files.takeReport(ctx, end.result)
	if err == nil {
		err = json.Unmarshal(data, report)
	}
	switch f := end.Failure; {
	case f != nil && f.Invalid:
		return f
	case f != nil:
		c.files.markUnreadable(f.Unreadable)
		return fmt.Errorf("on the worker %s: %w", end.worker, f)
	case err != nil:
		return fmt.Errorf("read the report of the worker %s: %w", end.worker, err)
	}
	return nil
}

// requiredLanguages lists the languages of the job's programs, the submission's first.
func (c *Cluster) requiredLanguages(job judge.Job) ([]string, error) {
	job.Submission = job.Program(job.Submission)
	language, err := c.Engine.Identify(job.Submission)
	if err != nil {
		return nil, err
	}
	needs := []string{language}
	add := func(program problems.Program) {
		// A program in no known language is skipped here. The worker reports the error.
		if language, err := c.Engine.Identify(program); err == nil && !slices.Contains(needs, language) {
			needs = append(needs, language)
		}
	}
	for _, checker := range job.Checker.Tools {
		add(checker.Program)
	}
	for _, test := range job.Tests {
		for _, checker := range test.Procedure.CheckerOr(problems.Checker{}).Tools {
			add(checker.Program)
		}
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

// await queues the job, and forwards its events until it has an outcome.
func (c *Cluster) await(ctx context.Context, p *pendingJob, onEvent func(judge.Event)) (*jobOutcome, error) {
	c.mu.Lock()
	c.jobs[p.ticket.ID] = p
	c.jobsByAge = append(c.jobsByAge, p)
	c.mu.Unlock()
	c.signal()
	for {
		select {
		case <-p.changed:
		case <-ctx.Done():
		}
		c.mu.Lock()
		if ctx.Err() != nil {
			c.finish(p, &jobOutcome{err: ctx.Err()})
		}
		events := p.events
		end := p.outcome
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

// finish ends a job, which invalidates its tickets and claims. c.mu must be held.
func (c *Cluster) finish(p *pendingJob, end *jobOutcome) {
	if p.outcome != nil {
		return
	}
	p.outcome = end
	delete(c.jobs, p.ticket.ID)
	c.jobsByAge = slices.DeleteFunc(c.jobsByAge, func(other *pendingJob) bool { return other == p })
	p.signal()
	c.signal()
}

// recordLoss records that the job's holder was lost, and fails the job at maxLosses. c.mu must be held.
func (c *Cluster) recordLoss(p *pendingJob) {
	if !p.isHeld() {
		return
	}
	p.lost = true
	p.losses++
	if p.losses >= maxLosses {
		c.finish(p, &jobOutcome{err: workersLostError{}})
	}
}

// requeue makes route issue a new ticket for the job as soon as no worker holds it. c.mu must be held.
func (c *Cluster) requeue(p *pendingJob) {
	p.queue = ""
	c.signal()
}

// Capacity is how many jobs in the language keep the workers busy; for "", in any language.
// It allows for the jobs that no worker can take, so that those hold up no others.
func (c *Cluster) Capacity(language string) (jobs int) {
	c.mu.Lock()
	defer c.mu.Unlock()
	for _, m := range c.members {
		if !m.isSuspended() && (language == "" || slices.Contains(m.Languages, language)) {
			jobs += m.Slots
		}
	}
	for _, p := range c.jobsByAge {
		if jobs > 0 && !p.unservedSince.IsZero() && (language == "" || language == p.languages[0]) {
			jobs++
		}
	}
	return jobs
}
