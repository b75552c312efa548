package cluster

import (
	"context"
	"encoding/base64"
	"encoding/json"
	"slices"
	"sync"

	"github.com/nats-io/nats.go/jetstream"
	"golang.org/x/sync/singleflight"

	"github.com/onlinejudge/onlinejudge/judge"
	"github.com/onlinejudge/onlinejudge/problems"
)

// fileStore puts jobs' files in the object store for workers, and removes them when no job needs them.
type fileStore struct {
	fetcher
	engine *judge.Engine
	// storing has each problem stored once, however many jobs wait for it.
	storing singleflight.Group

	// writeMu is held while the bucket of files is changed. It guards entries and files.
	writeMu sync.Mutex
	// entries counts the jobs that use each large entry.
	entries map[string]int
	// files lists what was stored for each version of a problem, by its key.
	files map[string][]judge.Blob

	mu sync.Mutex
	// problems has the blob of each stored version, by its key.
	problems map[string]judge.Blob
	// versions are the problems that are stored or being stored, with their users.
	versions problemVersions
	// unreadable are the hashes of the files that a worker could not read.
	unreadable map[string]bool
}

func newFileStore(js jetstream.JetStream, engine *judge.Engine) *fileStore {
	return &fileStore{
		fetcher: fetcher{js: js}, engine: engine, entries: map[string]int{}, files: map[string][]judge.Blob{},
		problems: map[string]judge.Blob{}, unreadable: map[string]bool{},
	}
}

// pack stores what a worker needs for the job. Unless it fails, the caller must call release afterwards.
func (s *fileStore) pack(ctx context.Context, job judge.Job) (o jobPayload, release func(), err error) {
	submission := newSubmissionPart(job.Submission)
	job.Submission = problems.Program{}
	job.Tests = slices.Clone(job.Tests)
	for i := range job.Tests {
		if known := job.Tests[i].Known; known != nil {
			submission.Known[i] = known
			job.Tests[i].Known = nil
		}
	}
	problem, err := s.acquireProblem(job)
	if err != nil {
		return o, nil, err
	}
	o.Problem, err = s.ensureStored(ctx, problem)
	if err == nil {
		o.Entry, err = s.storeEntry(submission)
	}
	if err != nil {
		s.releaseProblem(problem)
		return o, nil, err
	}
	return o, func() {
		s.releaseEntry(o.Entry)
		s.releaseProblem(problem)
	}, nil
}

// storeEntry returns a small entry with its data, and stores a large one.
func (s *fileStore) storeEntry(submission submissionPart) (judge.Blob, error) {
	blob, err := blobOf(submission)
	if err != nil || blob.Size <= maxInline {
		return blob, err
	}
	s.writeMu.Lock()
	defer s.writeMu.Unlock()
	if err := s.storeMissing(blob); err != nil {
		return blob, err
	}
	s.entries[blob.Hash]++
	blob.Data = nil
	return blob, nil
}

func (s *fileStore) releaseEntry(entry judge.Blob) {
	if entry.Data != nil {
		return
	}
	s.writeMu.Lock()
	defer s.writeMu.Unlock()
	s.entries[entry.Hash]--
	if s.entries[entry.Hash] == 0 {
		delete(s.entries, entry.Hash)
		s.remove(fileBucket, entry.Hash, entry.Size)
	}
}

// remove deletes a file, last piece first, so that a partly deleted file counts as missing. Errors are
// ignored: they only waste space until the server stops.
func (s *fileStore) remove(bucket, name string, size int64) {
	ctx, cancel := context.WithTimeout(context.Background(), replyTimeout)
	defer cancel()
	store, err := s.js.ObjectStore(ctx, bucket)
	if err != nil {
		return
	}
	stream, err := s.js.Stream(ctx, streamOf(bucket))
	for i := pieceCount(size) - 1; err == nil && i >= 0; i-- {
		piece := pieceName(name, i)
		err = store.Delete(ctx, piece)
		if err == nil {
			// Delete leaves a permanent marker, which also keeps its block of the stream on disk.
			marker := "$O." + bucket + ".M." + base64.URLEncoding.EncodeToString([]byte(piece))
			err = stream.Purge(ctx, jetstream.WithPurgeSubject(marker))
		}
	}
}

// streamOf names the stream that holds a bucket's objects.
func streamOf(bucket string) string { return "OBJ_" + bucket }

// storeMissing stores the files that are missing or were reported unreadable. It takes no context, as other
// jobs may be waiting for the same files. s.writeMu must be held.
func (s *fileStore) storeMissing(blobs ...judge.Blob) error {
	ctx := context.Background()
	bucket, err := s.js.ObjectStore(ctx, fileBucket)
	for i := 0; err == nil && i < len(blobs); i++ {
		blob := blobs[i]
		s.mu.Lock()
		damaged := s.unreadable[blob.Hash]
		delete(s.unreadable, blob.Hash)
		s.mu.Unlock()
		lastPiece := pieceName(blob.Hash, pieceCount(blob.Size)-1)
		if _, err := bucket.GetInfo(ctx, lastPiece); err == nil && !damaged {
			continue
		}
		data, openErr := s.engine.Open(blob)
		if openErr != nil {
			return openErr
		}
		err = putFile(ctx, s.js, fileBucket, blob.Hash, data, blob.Size)
	}
	if err != nil {
		s.recreateBucket(ctx)
	}
	return err
}

// recreateBucket replaces the bucket with an empty one, because a bucket whose disk was once full refuses all
// later writes.
func (s *fileStore) recreateBucket(ctx context.Context) {
	_ = s.js.DeleteObjectStore(ctx, fileBucket)
	// If this fails, so does the next write, which tries again.
	_, _ = s.js.CreateObjectStore(ctx, jetstream.ObjectStoreConfig{Bucket: fileBucket})
	s.mu.Lock()
	defer s.mu.Unlock()
	clear(s.problems)
}

func blobOf[T submissionPart | judge.Job | jobReport](value T) (judge.Blob, error) {
	data, err := json.Marshal(value)
	return judge.NewBlob(data), err
}

// acquireProblem returns the version for a job that has no submission. The caller must call releaseProblem.
func (s *fileStore) acquireProblem(job judge.Job) (*problemVersion, error) {
	outline := job
	outline.Tests = slices.Clone(job.Tests)
	for i := range outline.Tests {
		outline.Tests[i].Input = withoutData(job.Tests[i].Input)
		outline.Tests[i].Answer = withoutData(job.Tests[i].Answer)
	}
	key, err := blobOf(outline)
	if err != nil {
		return nil, err
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	if known := s.versions.acquire(key.Hash); known != nil {
		return known, nil
	}
	return s.versions.add(key.Hash, job), nil
}

// releaseProblem ends a job's use of a version, and removes the files that no version needs any more.
func (s *fileStore) releaseProblem(problem *problemVersion) {
	s.mu.Lock()
	unneeded := s.versions.release(problem)
	for _, old := range unneeded {
		delete(s.problems, old.key)
	}
	s.mu.Unlock()
	if len(unneeded) > 0 {
		s.removeUnneeded()
	}
}

// removeUnneeded deletes the files that belong only to released versions.
func (s *fileStore) removeUnneeded() {
	s.writeMu.Lock()
	defer s.writeMu.Unlock()
	sizes := map[string]int64{} // of the files to delete, by hash
	var needed []judge.Blob
	s.mu.Lock()
	for key, files := range s.files {
		if slices.ContainsFunc(s.versions, func(e *problemVersion) bool { return e.key == key }) {
			needed = append(needed, files...)
			continue
		}
		delete(s.files, key)
		delete(s.problems, key)
		for _, file := range files {
			sizes[file.Hash] = file.Size
		}
	}
	s.mu.Unlock()
	for _, file := range needed {
		delete(sizes, file.Hash)
	}
	for hash, size := range sizes {
		s.remove(fileBucket, hash, size)
	}
}

// ensureStored stores a version's job and tests if necessary, and returns the job's blob.
func (s *fileStore) ensureStored(ctx context.Context, problem *problemVersion) (judge.Blob, error) {
	s.mu.Lock()
	stored, found := s.problems[problem.key]
	s.mu.Unlock()
	if found {
		return stored, nil
	}
	select {
	case <-ctx.Done():
		return judge.Blob{}, ctx.Err()
	case outcome := <-s.storing.DoChan(problem.key, func() (any, error) { return s.store(problem.key, problem.job) }):
		return outcome.Val.(judge.Blob), outcome.Err
	}
}

// withoutData drops a blob's data if it has a hash to identify it.
func withoutData(blob judge.Blob) judge.Blob {
	if blob.Hash != "" {
		blob.Data = nil
	}
	return blob
}

func (s *fileStore) store(key string, job judge.Job) (judge.Blob, error) {
	whole, err := blobOf(job)
	if err != nil {
		return whole, err
	}
	s.writeMu.Lock()
	defer s.writeMu.Unlock()
	s.files[key] = append(largeBlobs(job), withoutData(whole))
	if err := s.storeMissing(append(largeBlobs(job), whole)...); err != nil {
		return whole, err
	}
	whole.Data = nil
	s.mu.Lock()
	defer s.mu.Unlock()
	s.problems[key] = whole
	return whole, nil
}

// largeBlobs returns the test files whose data is not inline in the job.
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

// markUnreadable makes the next job store again a file that a worker could not read.
func (s *fileStore) markUnreadable(hash string) {
	if hash == "" {
		return
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	s.unreadable[hash] = true
	clear(s.problems)
}

// takeReport reads a report, and takes a large one out of the store.
func (s *fileStore) takeReport(ctx context.Context, r result) ([]byte, error) {
	if r.Object == "" {
		return r.Report.Data, nil
	}
	defer s.remove(reportBucket, r.Object, r.Report.Size)
	return s.read(ctx, reportBucket, r.Object, r.Report)
}
