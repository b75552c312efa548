package judge

import (
	"errors"
	"fmt"
	"io"
	"os"
	"sync"

	"github.com/onlinejudge/onlinejudge/judge/internal/cache"
	"github.com/onlinejudge/onlinejudge/judge/internal/checked"
)

// maxOpenBlobs is how many blobs keep their file open. Those stay readable if the user deletes the cache.
// The others are opened for each read.
const maxOpenBlobs = 256

// blobFile is the data of a large blob, which is pinned in the cache.
type blobFile struct {
	store *blobStore
	blob  Blob
	sums  *checked.Sums

	// refs and origin are guarded by store.mu. An imported blob has no origin.
	refs   int
	origin *origin

	mu      sync.RWMutex
	path    string
	handle  *os.File // nil beyond maxOpenBlobs
	removed bool
}

// damageError means that a blob's file no longer holds its data.
type damageError struct {
	file  *blobFile
	cause error
}

func (e *damageError) Error() string {
	return fmt.Sprintf("the cached test data %.12s is damaged: %v; "+
		`press "Reload from disk" on a server, or else run the command again`, e.file.blob.Hash, e.cause)
}

// NeedsImport tells a worker that calling [Engine.Import] again repairs the blob.
func (*damageError) NeedsImport() {}

// ReadAt verifies what it reads, and returns a [damageError] instead of changed bytes.
func (f *blobFile) ReadAt(p []byte, offset int64) (int, error) {
	f.mu.RLock()
	defer f.mu.RUnlock()
	if f.removed {
		return 0, errNotHeld(f.blob)
	}
	handle := f.handle
	if handle == nil {
		var err error
		if handle, err = os.Open(f.path); err != nil {
			return 0, &damageError{f, err}
		}
		defer handle.Close()
	}
	n, err := f.sums.ReadAt(handle, p, offset)
	if err != nil && !errors.Is(err, io.EOF) {
		return n, &damageError{f, err}
	}
	return n, err
}

// isIntact reads the whole file and reports whether it matches its checksums.
func (f *blobFile) isIntact() bool {
	_, err := io.Copy(io.Discard, io.NewSectionReader(f, 0, f.blob.Size))
	return err == nil
}

// attach pins the entry's data file and reads from it from now on.
func (f *blobFile) attach(entry *cache.Entry) error {
	path, err := f.store.cache.Pin(entry, dataFile)
	if err != nil {
		return err
	}
	f.mu.Lock()
	defer f.mu.Unlock()
	if f.removed {
		return os.Remove(path)
	}
	f.detach()
	f.path = path
	if f.store.descriptors.TryAcquire(1) {
		if f.handle, err = os.Open(path); err != nil {
			f.store.descriptors.Release(1)
			return err
		}
	}
	return nil
}

// detach closes and deletes the pin. f.mu must be held.
func (f *blobFile) detach() {
	if f.handle != nil {
		f.handle.Close()
		f.handle = nil
		f.store.descriptors.Release(1)
	}
	_ = os.Remove(f.path) // If this fails, closing the cache removes the file.
}

// remove deletes the pin, and makes every later read fail.
func (f *blobFile) remove() {
	f.mu.Lock()
	defer f.mu.Unlock()
	f.detach()
	f.removed = true
}
