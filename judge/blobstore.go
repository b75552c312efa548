package judge

import (
	"context"
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"sync"

	"golang.org/x/sync/semaphore"

	"github.com/onlinejudge/onlinejudge/judge/internal/cache"
	"github.com/onlinejudge/onlinejudge/judge/internal/checked"
	"github.com/onlinejudge/onlinejudge/problems"
)

const (
	// dataFile is the one file of a blob's cache entry.
	dataFile = "data"
	// maxRebuilds allows for both files of a test, and for one to be damaged twice.
	maxRebuilds = 3
)

// blobStore keeps copies of the large blobs of jobs until they are released, so that later edits to a
// problem do not affect a job. Every read is verified against checksums.
type blobStore struct {
	cache       *cache.Cache
	descriptors *semaphore.Weighted

	mu   sync.Mutex
	held map[string]*blobFile // by hash
}

// origin tells how to make a blob's cache entry.
type origin struct {
	key   cache.Key
	write func(context.Context, io.Writer) error
}

func newBlobStore(c *cache.Cache) *blobStore {
	return &blobStore{cache: c, descriptors: semaphore.NewWeighted(maxOpenBlobs), held: map[string]*blobFile{}}
}

// put stores data under its own hash.
func (s *blobStore) put(ctx context.Context, data problems.Data) (Blob, error) {
	var sums checked.Sums
	blob, err := digest(data, &sums)
	if err != nil {
		return Blob{}, err
	}
	if blob.isInline() {
		return blob, nil
	}
	from := &origin{cache.KeyOf("blob", blob.Hash), func(_ context.Context, to io.Writer) error {
		again, err := digest(data, to)
		if err == nil && again.Hash != blob.Hash {
			return errors.New("the file has changed since it was first read")
		}
		return err
	}}
	entry, err := s.entry(ctx, from)
	if err != nil {
		return Blob{}, err
	}
	defer entry.Release()
	file, err := s.retain(blob, &sums, entry)
	if err != nil {
		return Blob{}, err
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	file.origin = from
	return blob, nil
}

// derive returns the data stored under key, which write makes if it is missing.
// It keeps write, to make the data again if it is damaged later.
func (s *blobStore) derive(
	ctx context.Context, key cache.Key, write func(context.Context, io.Writer) error,
) (Blob, error) {
	s.cache.DiscardIfRenewing(ctx, key)
	from := &origin{key, write}
	entry, err := s.entry(ctx, from)
	if err != nil {
		return Blob{}, err
	}
	defer entry.Release()
	var sums checked.Sums
	blob, err := digest(dataOf(entry), &sums)
	if err != nil {
		return Blob{}, err
	}
	if blob.isInline() {
		return blob, nil
	}
	file, err := s.retain(blob, &sums, entry)
	if err != nil {
		return Blob{}, err
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	if file.origin == nil { // An answer that equals its input cannot be made from that input.
		file.origin = from
	}
	return blob, nil
}

// entry returns the origin's cache entry, which the caller must release.
func (s *blobStore) entry(ctx context.Context, from *origin) (*cache.Entry, error) {
	// making marks the context of a write. A nested request for the same key would deadlock.
	type making cache.Key
	if ctx.Value(making(from.key)) != nil {
		return nil, errors.New("it is needed to make itself")
	}
	return s.cache.Get(ctx, from.key, func(dir string) error {
		return createFile(filepath.Join(dir, dataFile), func(to io.Writer) error {
			return from.write(context.WithValue(ctx, making(from.key), true), to)
		})
	})
}

// retain adds a reference to a blob whose data is in entry. That data replaces any damaged copy. The
// caller must call release.
func (s *blobStore) retain(blob Blob, sums *checked.Sums, entry *cache.Entry) (*blobFile, error) {
	s.mu.Lock()
	file := s.held[blob.Hash]
	if file == nil {
		file = &blobFile{store: s, blob: blob, sums: sums}
		s.held[blob.Hash] = file
	}
	file.refs++
	s.mu.Unlock()
	if err := file.attach(entry); err != nil {
		s.release(blob)
		return nil, err
	}
	return file, nil
}

// retainIfIntact adds a reference to a blob if the store has an undamaged copy, and reports whether it
// did.
func (s *blobStore) retainIfIntact(blob Blob) bool {
	s.mu.Lock()
	file := s.held[blob.Hash]
	if file != nil {
		file.refs++
	}
	s.mu.Unlock()
	if file == nil {
		return false
	}
	if !file.isIntact() {
		s.release(blob)
		return false
	}
	return true
}

// release drops a reference to a blob, and deletes the blob's pin with the last one.
func (s *blobStore) release(blob Blob) {
	s.mu.Lock()
	defer s.mu.Unlock()
	file := s.held[blob.Hash]
	if file == nil || blob.isInline() {
		return
	}
	file.refs--
	if file.refs == 0 {
		delete(s.held, blob.Hash)
		file.remove()
	}
}

// withRebuild calls use, and calls it again after it has rebuilt a blob that use found
// damaged. The caller must hold no slot, as a rebuild may run a generator or a reference.
func (s *blobStore) withRebuild(ctx context.Context, use func() error) error {
	for rebuilds := 0; ; rebuilds++ {
		err := use()
		damage, found := errors.AsType[*damageError](err)
		if !found || rebuilds == maxRebuilds {
			return err
		}
		if err := s.rebuild(ctx, damage.file); err != nil {
			if ctx.Err() != nil {
				return ctx.Err()
			}
			return &damageError{damage.file, fmt.Errorf("it cannot be rebuilt, as %w", err)}
		}
	}
}

// rebuild makes the blob's data again from its origin, and checks that the hash is the same.
func (s *blobStore) rebuild(ctx context.Context, file *blobFile) error {
	s.mu.Lock()
	from := file.origin
	s.mu.Unlock()
	if from == nil {
		return errors.New("it came from another machine")
	}
	entry, err := s.entry(ctx, from)
	if err != nil {
		return err
	}
	defer entry.Release()
	rebuilt, err := digest(dataOf(entry), io.Discard)
	if err != nil {
		return err
	}
	if rebuilt.Hash != file.blob.Hash {
		return errors.New("the program that made it now writes something else")
	}
	return file.attach(entry)
}

func (s *blobStore) close() {
	for _, file := range s.held {
		file.remove()
	}
}

func dataOf(entry *cache.Entry) storedFile { return storedFile(filepath.Join(entry.Dir, dataFile)) }
