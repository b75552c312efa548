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

func (s *shift) judge(ctx context.Context, cl claim, o order) (report judge.Report, err error) {
	defer func() {
		switch {
		case ctx.Err() != nil || !s.remote:
		case err != nil:
			s.Log.Warn("cannot judge a job", "error", err)
		default:
			s.Log.Info("judged", "problem", report.Problem, "language", report.Language, "verdict", report.Verdict)
		}
	}()
	problem, err := s.problem(ctx, o.Problem)
	if err != nil {
		return judge.Report{Tests: []judge.TestResult{}}, err
	}
	defer s.leave(problem)
	job, err := s.unpack(ctx, problem.job, o)
	if err != nil {
		return judge.Report{Tests: []judge.TestResult{}}, err
	}
	var onEvent func(judge.Event)
	if o.Events {
		onEvent = func(event judge.Event) {
			data, _ := json.Marshal(progress{cl, event})
			_ = s.conn.Publish(eventSubject, data) // The report has all that an event tells.
		}
	}
	report, err = s.Engine.Judge(ctx, job, onEvent)
	if _, damaged := errors.AsType[needsImport](err); !damaged {
		return report, err
	}
	s.Log.Warn("a test is damaged in the cache, and is fetched again", "problem", job.Problem)
	if err := s.obtainTests(ctx, job); err != nil {
		return report, err
	}
	defer s.Engine.Release(job)
	return s.Engine.Judge(ctx, job, onEvent)
}

func (s *shift) unpack(ctx context.Context, job judge.Job, o order) (judge.Job, error) {
	data, err := s.files.read(ctx, fileBucket, o.Entry.Hash, o.Entry)
	if err != nil {
		return job, err
	}
	own, err := decode[entry](bytes.NewReader(data))
	job.Submission, job.Tests = own.program(), slices.Clone(job.Tests)
	for i := range job.Tests {
		job.Tests[i].Known = own.Known[i]
	}
	return job, err
}

// problem returns once every test of it is on this machine. The caller must leave the edition.
func (s *shift) problem(ctx context.Context, blob judge.Blob) (*edition, error) {
	s.mu.Lock()
	known := s.problems.use(blob.Hash)
	s.mu.Unlock()
	if known != nil {
		return known, nil
	}
	if err := s.obtain(ctx, blob); err != nil {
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
	if err := s.obtainTests(ctx, job); err != nil {
		return nil, err
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	// If another slot has added the same edition, the older of the two is released like any other.
	return s.problems.add(blob.Hash, job), nil
}

// leave ends a job's use of an edition, and releases the tests of those that are no longer needed.
func (s *shift) leave(problem *edition) {
	s.mu.Lock()
	unneeded := s.problems.leave(problem)
	s.mu.Unlock()
	for _, old := range unneeded {
		s.Engine.Release(old.job)
	}
}

// obtainTests imports all of the job's tests, for the caller to release, or else none.
func (s *shift) obtainTests(ctx context.Context, job judge.Job) error {
	blobs := largeBlobs(job)
	for i, blob := range blobs {
		if err := s.obtain(ctx, blob); err != nil {
			s.releaseBlobs(blobs[:i]...)
			return err
		}
	}
	return nil
}

// releaseBlobs undoes one import of each blob.
func (s *shift) releaseBlobs(blobs ...judge.Blob) {
	for _, blob := range blobs {
		s.Engine.Release(judge.Job{Tests: []judge.Test{{Input: blob}}})
	}
}

// obtain blames the object store for data that came whole and was refused.
func (s *shift) obtain(ctx context.Context, blob judge.Blob) error {
	came := false
	err := s.Engine.Import(ctx, blob, func(w io.Writer) error {
		err := s.files.fetch(ctx, fileBucket, blob.Hash, blob.Size, w)
		came = err == nil
		return err
	})
	if _, local := errors.AsType[syscall.Errno](err); err != nil && came && !local {
		return &fetchError{blob.Hash, err}
	}
	return err
}

// decode refuses a field that it does not know, as ignoring that could change the verdict.
func decode[T entry | judge.Job](data io.Reader) (value T, err error) {
	decoder := json.NewDecoder(data)
	decoder.DisallowUnknownFields()
	if err := decoder.Decode(&value); err != nil {
		return value, fmt.Errorf("the job cannot be read: %w; install the server's version of judge on the worker", err)
	}
	return value, nil
}

// post reports whether the job is over. It sends nothing of a judging that was cut short.
func (s *shift) post(ctx context.Context, cl claim, report judge.Report, failed error) (over bool, err error) {
	if ctx.Err() != nil {
		return false, ctx.Err()
	}
	r := result{Claim: cl, Failure: failureOf(failed)}
	if r.Report, err = blobOf(report); err == nil && r.Report.Size > maxInline {
		r.Object = string(cl.ID) + "-" + newID[string]()
		err = put(ctx, s.js, reportBucket, r.Object, bytes.NewReader(r.Report.Data), r.Report.Size)
		r.Report.Data = nil
	}
	if err != nil && !s.conn.IsConnected() {
		return false, err
	}
	if err != nil {
		r = result{Claim: cl, Failure: failureOf(fmt.Errorf("send the report: %w", err))}
	}
	return ask[bool](ctx, s.conn, resultSubject, r)
}
