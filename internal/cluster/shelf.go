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

// shelf is the server's side of the object store.
type shelf struct {
	fetcher
	engine *judge.Engine
	// storing has each problem stored once, however many jobs wait for it.
	storing singleflight.Group

	// writing is held while the bucket of files is changed, and guards entries and files.
	writing sync.Mutex
	// entries counts the jobs that use each large entry.
	entries map[string]int
	// files lists what was stored for each edition, by its key.
	files map[string][]judge.Blob

	mu sync.Mutex
	// problems are the stored ones, by the hash of their outline.
	problems map[string]judge.Blob
	// editions are the problems that are stored or being stored, by the same hash.
	editions editions
	// doubted are the hashes of the files that a worker could not read.
	doubted map[string]bool
}

func newShelf(js jetstream.JetStream, engine *judge.Engine) *shelf {
	return &shelf{
		fetcher: fetcher{js: js}, engine: engine, entries: map[string]int{}, files: map[string][]judge.Blob{},
		problems: map[string]judge.Blob{}, doubted: map[string]bool{},
	}
}

// pack stores what a worker needs for the job. Unless it fails, the caller must call done afterwards.
func (s *shelf) pack(ctx context.Context, job judge.Job) (o order, done func(), err error) {
	own := entryOf(job.Submission)
	job.Submission, job.Tests = problems.Program{}, slices.Clone(job.Tests)
	for i := range job.Tests {
		if known := job.Tests[i].Known; known != nil {
			own.Known[i], job.Tests[i].Known = known, nil
		}
	}
	problem, err := s.use(job)
	if err != nil {
		return o, nil, err
	}
	if o.Problem, err = s.problem(ctx, problem); err == nil {
		o.Entry, err = s.storeEntry(own)
	}
	if err != nil {
		s.leave(problem)
		return o, nil, err
	}
	return o, func() {
		s.discard(o.Entry)
		s.leave(problem)
	}, nil
}

// storeEntry returns a small entry with its data, and stores a large one.
func (s *shelf) storeEntry(own entry) (judge.Blob, error) {
	blob, err := blobOf(own)
	if err != nil || blob.Size <= maxInline {
		return blob, err
	}
	s.writing.Lock()
	defer s.writing.Unlock()
	if err := s.keep(blob); err != nil {
		return blob, err
	}
	s.entries[blob.Hash]++
	blob.Data = nil
	return blob, nil
}

func (s *shelf) discard(entry judge.Blob) {
	if entry.Data != nil {
		return
	}
	s.writing.Lock()
	defer s.writing.Unlock()
	if s.entries[entry.Hash]--; s.entries[entry.Hash] == 0 {
		delete(s.entries, entry.Hash)
		s.remove(fileBucket, entry.Hash, entry.Size)
	}
}

// remove starts with the last piece. It may fail, which costs only room until the server stops.
func (s *shelf) remove(bucket, name string, size int64) {
	ctx, cancel := context.WithTimeout(context.Background(), replyTimeout)
	defer cancel()
	store, err := s.js.ObjectStore(ctx, bucket)
	if err != nil {
		return
	}
	stream, err := s.js.Stream(ctx, streamOf(bucket))
	for i := piecesOf(size) - 1; err == nil && i >= 0; i-- {
		piece := pieceName(name, i)
		if err = store.Delete(ctx, piece); err == nil {
			// Delete leaves a marker for good, which also keeps its block of the stream on disk.
			marker := "$O." + bucket + ".M." + base64.URLEncoding.EncodeToString([]byte(piece))
			err = stream.Purge(ctx, jetstream.WithPurgeSubject(marker))
		}
	}
}

// streamOf names the stream that holds a bucket's objects.
func streamOf(bucket string) string { return "OBJ_" + bucket }

// keep stores the files that are missing or doubted. It goes on when the job that
// asked for it is cancelled, as others may be waiting. The caller holds writing.
func (s *shelf) keep(blobs ...judge.Blob) error {
	ctx := context.Background()
	bucket, err := s.js.ObjectStore(ctx, fileBucket)
	for i := 0; err == nil && i < len(blobs); i++ {
		blob := blobs[i]
		s.mu.Lock()
		doubted := s.doubted[blob.Hash]
		delete(s.doubted, blob.Hash)
		s.mu.Unlock()
		if _, err := bucket.GetInfo(ctx, pieceName(blob.Hash, piecesOf(blob.Size)-1)); err == nil && !doubted {
			continue
		}
		data, missing := s.engine.Open(blob)
		if missing != nil {
			return missing
		}
		err = put(ctx, s.js, fileBucket, blob.Hash, data, blob.Size)
	}
	if err != nil {
		s.empty(ctx)
	}
	return err
}

// empty makes the bucket anew, as one whose disk has been full refuses all writes from then on.
func (s *shelf) empty(ctx context.Context) {
	_ = s.js.DeleteObjectStore(ctx, fileBucket)
	_, _ = s.js.CreateObjectStore(ctx, jetstream.ObjectStoreConfig{Bucket: fileBucket}) // Else the next write fails, and comes here.
	s.mu.Lock()
	defer s.mu.Unlock()
	clear(s.problems)
}

func blobOf[T entry | judge.Job | judge.Report](value T) (judge.Blob, error) {
	data, err := json.Marshal(value)
	return judge.NewBlob(data), err
}

// use returns the edition of a job that has no submission. The caller must leave it.
func (s *shelf) use(job judge.Job) (*edition, error) {
	outline := job
	outline.Tests = slices.Clone(job.Tests)
	for i := range outline.Tests {
		outline.Tests[i].Input, outline.Tests[i].Answer = outlineOf(job.Tests[i].Input), outlineOf(job.Tests[i].Answer)
	}
	key, err := blobOf(outline)
	if err != nil {
		return nil, err
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	if known := s.editions.use(key.Hash); known != nil {
		return known, nil
	}
	return s.editions.add(key.Hash, job), nil
}

// leave ends a job's use of an edition, and removes the files that no edition needs any more.
func (s *shelf) leave(problem *edition) {
	s.mu.Lock()
	unneeded := s.editions.leave(problem)
	for _, old := range unneeded {
		delete(s.problems, old.key)
	}
	s.mu.Unlock()
	if len(unneeded) > 0 {
		s.removeUnneeded()
	}
}

// removeUnneeded deletes the files that only editions which are gone have stored.
func (s *shelf) removeUnneeded() {
	s.writing.Lock()
	defer s.writing.Unlock()
	sizes := map[string]int64{} // of the files to delete, by hash
	var needed []judge.Blob
	s.mu.Lock()
	for key, files := range s.files {
		if slices.ContainsFunc(s.editions, func(e *edition) bool { return e.key == key }) {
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

// problem stores an edition's job and tests, unless they are stored.
func (s *shelf) problem(ctx context.Context, problem *edition) (judge.Blob, error) {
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

// outlineOf leaves out data that its hash stands for.
func outlineOf(blob judge.Blob) judge.Blob {
	if blob.Hash != "" {
		blob.Data = nil
	}
	return blob
}

func (s *shelf) store(key string, job judge.Job) (judge.Blob, error) {
	whole, err := blobOf(job)
	if err != nil {
		return whole, err
	}
	s.writing.Lock()
	defer s.writing.Unlock()
	s.files[key] = append(largeBlobs(job), outlineOf(whole))
	if err := s.keep(append(largeBlobs(job), whole)...); err != nil {
		return whole, err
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
	s.doubted[hash] = true
	clear(s.problems)
}

// collect reads a report, and takes a large one out of the store.
func (s *shelf) collect(ctx context.Context, r result) ([]byte, error) {
	if r.Object == "" {
		return r.Report.Data, nil
	}
	defer s.remove(reportBucket, r.Object, r.Report.Size)
	return s.read(ctx, reportBucket, r.Object, r.Report)
}
