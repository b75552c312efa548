package cluster

import (
	"bytes"
	"context"
	"encoding/json"
	"io"
	"slices"
	"sync"
	"time"

	"github.com/nats-io/nats.go/jetstream"
	"golang.org/x/sync/singleflight"

	"github.com/onlinejudge/onlinejudge/judge"
	"github.com/onlinejudge/onlinejudge/problems"
)

// storeTimeout bounds putting one problem in the object store.
const storeTimeout = 30 * time.Minute

// shelf is the server's side of the object store.
type shelf struct {
	js     jetstream.JetStream
	engine *judge.Engine
	// storing has each problem stored once, however many jobs wait for it.
	storing singleflight.Group

	mu sync.Mutex
	// problems are the stored ones, by the hash of their outline.
	problems map[string]judge.Blob
	// entries counts the jobs that use each large entry.
	entries map[string]int
}

func newShelf(js jetstream.JetStream, engine *judge.Engine) *shelf {
	return &shelf{js: js, engine: engine, problems: map[string]judge.Blob{}, entries: map[string]int{}}
}

// pack stores what a worker needs for the job. The caller discards the order's entry afterwards.
func (s *shelf) pack(ctx context.Context, job judge.Job) (o order, err error) {
	own := entry{Submission: job.Submission, Known: map[int]*judge.TestResult{}}
	job.Submission, job.Tests = problems.Program{}, slices.Clone(job.Tests)
	for i := range job.Tests {
		if known := job.Tests[i].Known; known != nil {
			own.Known[i], job.Tests[i].Known = known, nil
		}
	}
	if o.Problem, err = s.problem(ctx, job); err != nil {
		return o, err
	}
	if o.Entry, err = blobOf(own); err != nil || o.Entry.Size <= maxInline {
		return o, err
	}
	// The lock keeps one job from deleting the entry while another stores it.
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.entries[o.Entry.Hash] == 0 {
		if err := put(ctx, s.js, fileBucket, o.Entry.Hash, bytes.NewReader(o.Entry.Data)); err != nil {
			return o, err
		}
	}
	s.entries[o.Entry.Hash]++
	o.Entry.Data = nil
	return o, nil
}

func (s *shelf) discard(entry judge.Blob) {
	if entry.Data != nil {
		return
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.entries[entry.Hash]--; s.entries[entry.Hash] == 0 {
		delete(s.entries, entry.Hash)
		s.remove(fileBucket, entry.Hash)
	}
}

// remove may fail, which costs only room until the server stops.
func (s *shelf) remove(bucket, name string) {
	ctx, cancel := context.WithTimeout(context.Background(), replyTimeout)
	defer cancel()
	if store, err := s.js.ObjectStore(ctx, bucket); err == nil {
		_ = store.Delete(ctx, name)
	}
}

func blobOf[T entry | judge.Job | judge.Report](value T) (judge.Blob, error) {
	data, err := json.Marshal(value)
	return judge.NewBlob(data), err
}

// problem stores a job that has no submission, and its tests.
func (s *shelf) problem(ctx context.Context, job judge.Job) (judge.Blob, error) {
	outline := job
	outline.Tests = slices.Clone(job.Tests)
	for i := range outline.Tests {
		outline.Tests[i].Input, outline.Tests[i].Answer = outlineOf(job.Tests[i].Input), outlineOf(job.Tests[i].Answer)
	}
	key, err := blobOf(outline)
	s.mu.Lock()
	stored, found := s.problems[key.Hash]
	s.mu.Unlock()
	if found || err != nil {
		return stored, err
	}
	select {
	case <-ctx.Done():
		return judge.Blob{}, ctx.Err()
	case outcome := <-s.storing.DoChan(key.Hash, func() (any, error) { return s.store(key.Hash, job) }):
		return outcome.Val.(judge.Blob), outcome.Err
	}
}

// outlineOf leaves out data that its hash stands for.
func outlineOf(blob judge.Blob) judge.Blob {
	if blob.Hash != "" {
		blob.Data = nil
	}
	return blob
}

// store goes on when the job that asked for it is cancelled, as others may be waiting.
func (s *shelf) store(key string, job judge.Job) (judge.Blob, error) {
	ctx, cancel := context.WithTimeout(context.Background(), storeTimeout)
	defer cancel()
	whole, err := blobOf(job)
	if err != nil {
		return whole, err
	}
	bucket, err := s.js.ObjectStore(ctx, fileBucket)
	if err != nil {
		return whole, err
	}
	for _, blob := range append(largeBlobs(job), whole) {
		if _, err := bucket.GetInfo(ctx, blob.Hash); err == nil {
			continue
		}
		data, err := s.engine.Open(blob)
		if err == nil {
			err = put(ctx, s.js, fileBucket, blob.Hash, data)
		}
		if err != nil {
			return whole, err
		}
	}
	whole.Data = nil
	s.mu.Lock()
	defer s.mu.Unlock()
	s.problems[key] = whole
	return whole, nil
}

// largeBlobs are those that do not carry their data.
func largeBlobs(job judge.Job) (blobs []judge.Blob) {
	for _, test := range job.Tests {
		for _, blob := range []judge.Blob{test.Input, test.Answer} {
			if int64(len(blob.Data)) != blob.Size {
				blobs = append(blobs, blob)
			}
		}
	}
	return blobs
}

// doubt has a file that a worker could not read stored anew for the next job.
func (s *shelf) doubt(hash string) {
	if hash == "" {
		return
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	s.remove(fileBucket, hash)
	clear(s.problems)
}

// collect reads a report, and takes a large one out of the store.
func (s *shelf) collect(ctx context.Context, r result) ([]byte, error) {
	if r.Object == "" {
		return r.Report.Data, nil
	}
	defer s.remove(reportBucket, r.Object)
	return read(ctx, s.js, reportBucket, r.Object, r.Report)
}

func put(ctx context.Context, js jetstream.JetStream, bucket, name string, data io.Reader) error {
	store, err := js.ObjectStore(ctx, bucket)
	if err == nil {
		_, err = store.Put(ctx, jetstream.ObjectMeta{Name: name}, data)
	}
	return err
}
