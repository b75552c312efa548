package cluster

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"slices"
	"syscall"

	"github.com/onlinejudge/onlinejudge/judge"
)

// needsImport marks the engine's error for a test that is damaged in this machine's cache.
type needsImport interface {
	error
	NeedsImport()
}

func (s *workerSession) judge(ctx context.Context, cl claim, o jobPayload) (report jobReport, err error) {
	defer func() {
		switch {
		case ctx.Err() != nil || !s.remote:
		case err != nil:
			s.Log.Warn("cannot judge a job", "error", err)
		default:
			s.Log.Info("judged", "problem", report.Problem, "language", report.Language, "verdict", report.Verdict)
		}
	}()
	problem, err := s.acquireProblem(ctx, o.Problem)
	if err != nil {
		return jobReport{Report: judge.Report{Tests: []judge.TestResult{}}}, err
	}
	defer s.releaseProblem(problem)
	job, err := s.unpack(ctx, problem.job, o)
	if err != nil {
		return jobReport{Report: judge.Report{Tests: []judge.TestResult{}}}, err
	}
	var onEvent func(judge.Event)
	if o.Events {
		onEvent = func(event judge.Event) {
			data, _ := json.Marshal(progress{cl, event})
			_ = s.conn.Publish(eventSubject, data) // A lost event is harmless: the report repeats it.
		}
	}
	report, err = s.runJob(ctx, job, onEvent, o.Inspect)
	if _, damaged := errors.AsType[needsImport](err); !damaged {
		return report, err
	}
	s.Log.Warn("a test is damaged in the cache, and is fetched again", "problem", job.Problem)
	if err := s.importTests(ctx, job); err != nil {
		return report, err
	}
	defer s.Engine.Release(job)
	return s.runJob(ctx, job, onEvent, o.Inspect)
}

func (s *workerSession) unpack(ctx context.Context, job judge.Job, o jobPayload) (judge.Job, error) {
	data, err := s.files.read(ctx, fileBucket, o.Entry.Hash, o.Entry)
	if err != nil {
		return job, err
	}
	submission, err := decode[submissionPart](bytes.NewReader(data))
	job.Submission = submission.program()
	job.Tests = slices.Clone(job.Tests)
	for i := range job.Tests {
		job.Tests[i].Known = submission.Known[i]
	}
	return job, err
}

// acquireProblem fetches a problem and its tests, unless this worker has them. The caller must call
// releaseProblem.
func (s *workerSession) acquireProblem(ctx context.Context, blob judge.Blob) (*problemVersion, error) {
	s.mu.Lock()
	known := s.problems.acquire(blob.Hash)
	s.mu.Unlock()
	if known != nil {
		return known, nil
	}
	if err := s.importBlob(ctx, blob); err != nil {
		return nil, err
	}
	defer s.releaseBlobs(blob)
	data, err := s.Engine.Open(blob)
	if err != nil {
		return nil, err
	}
	job, err := decode[judge.Job](data)
	if err != nil {
		return nil, err
	}
	if err := s.importTests(ctx, job); err != nil {
		return nil, err
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	// If another slot has added the same version, the older of the two is released like any other.
	return s.problems.add(blob.Hash, job), nil
}

// releaseProblem ends a job's use of a version, and releases the tests of versions that are no longer needed.
func (s *workerSession) releaseProblem(problem *problemVersion) {
	s.mu.Lock()
	unneeded := s.problems.release(problem)
	s.mu.Unlock()
	for _, old := range unneeded {
		s.Engine.Release(old.job)
	}
}

// importTests imports all of the job's tests, or on error none. The caller must release them.
func (s *workerSession) importTests(ctx context.Context, job judge.Job) error {
	blobs := largeBlobs(job)
	for i, blob := range blobs {
		if err := s.importBlob(ctx, blob); err != nil {
			s.releaseBlobs(blobs[:i]...)
			return err
		}
	}
	return nil
}

// releaseBlobs undoes one import of each blob.
func (s *workerSession) releaseBlobs(blobs ...judge.Blob) {
	for _, blob := range blobs {
		s.Engine.Release(judge.Job{Tests: []judge.Test{{Input: blob}}})
	}
}

// importBlob downloads a blob into the engine's cache. If the engine rejects a complete download, the stored
// copy is damaged and the error is a fetchError.
func (s *workerSession) importBlob(ctx context.Context, blob judge.Blob) error {
	downloaded := false
	err := s.Engine.Import(ctx, blob, func(w io.Writer) error {
		err := s.files.fetch(ctx, fileBucket, blob.Hash, blob.Size, w)
		downloaded = err == nil
		return err
	})
	if _, local := errors.AsType[syscall.Errno](err); err != nil && downloaded && !local {
		return &fetchError{blob.Hash, err}
	}
	return err
}

// decode refuses a field that it does not know, as ignoring that could change the verdict.
func decode[T submissionPart | judge.Job](data io.Reader) (value T, err error) {
	decoder := json.NewDecoder(data)
	decoder.DisallowUnknownFields()
	if err := decoder.Decode(&value); err != nil {
		return value, fmt.Errorf("the job cannot be read: %w; install the server's version of judge on the worker", err)
	}
	return value, nil
}

// sendResult sends the report, and reports whether to acknowledge the ticket. It sends nothing if ctx has
// ended, as the judging was then cut short.
func (s *workerSession) sendResult(
	ctx context.Context, cl claim, report jobReport, judgeErr error,
) (acknowledge bool, err error) {
	if ctx.Err() != nil {
		return false, ctx.Err()
	}
	r := result{Claim: cl, Failure: failureOf(judgeErr)}
	r.Report, err = blobOf(report)
	if err == nil && r.Report.Size > maxInline {
		r.Object = string(cl.ID) + "-" + newID[string]()
		err = putFile(ctx, s.js, reportBucket, r.Object, bytes.NewReader(r.Report.Data), r.Report.Size)
		r.Report.Data = nil
	}
	if err != nil && !s.conn.IsConnected() {
		return false, err
	}
	if err != nil {
		r = result{Claim: cl, Failure: failureOf(fmt.Errorf("send the report: %w", err))}
	}
	return sendRequest[bool](ctx, s.conn, resultSubject, r)
}
