package judge

import (
	"bytes"
	"context"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"sync"

	"github.com/onlinejudge/onlinejudge/judge/internal/cache"
	"github.com/onlinejudge/onlinejudge/problems"
)

const (
	// maxInline is the size of the largest blob that carries its own data.
	maxInline = 16 << 10
	// dataFile is the one file of a blob's cache entry.
	dataFile = "data"
)

// blobStore keeps the large blobs of prepared jobs in the cache, and holds them
// there until it is closed. A job is thus safe from later edits to its problem.
type blobStore struct {
	cache *cache.Cache
	mu    sync.Mutex
	held  map[string]heldBlob // by hash
}

type heldBlob struct {
	entry *cache.Entry
	file  *os.File
}

func newBlobStore(c *cache.Cache) *blobStore {
	return &blobStore{cache: c, held: map[string]heldBlob{}}
}

// NewBlob makes a blob that carries its data, of any size.
func NewBlob(data []byte) Blob {
	sum := sha256.Sum256(data)
	return Blob{Hash: hex.EncodeToString(sum[:]), Size: int64(len(data)), Data: data}
}

// Open reads a blob of a job that this engine prepared, or that it has imported.
func (e *Engine) Open(blob Blob) (*io.SectionReader, error) {
	if int64(len(blob.Data)) == blob.Size {
		return io.NewSectionReader(bytes.NewReader(blob.Data), 0, blob.Size), nil
	}
	e.blobs.mu.Lock()
	defer e.blobs.mu.Unlock()
	held, ok := e.blobs.held[blob.Hash]
	if !ok {
		return nil, fmt.Errorf("the test data %s is not on this machine", blob.Hash)
	}
	return io.NewSectionReader(held.file, 0, blob.Size), nil
}

// Import lets this engine judge a job that another prepared. Unless the cache has
// the blob, it calls fetch to write the data, and checks that against the hash.
func (e *Engine) Import(ctx context.Context, blob Blob, fetch func(io.Writer) error) error {
	if _, err := e.Open(blob); err == nil {
		return nil
	}
	entry, err := e.cache.Get(ctx, cache.KeyOf("blob", blob.Hash), func(dir string) error {
		if err := createData(dir, fetch); err != nil {
			return err
		}
		got, err := digest(storedFile(filepath.Join(dir, dataFile)), io.Discard)
		if err == nil && (got.Hash != blob.Hash || got.Size != blob.Size) {
			return fmt.Errorf("the data that came for %.12s has another hash", blob.Hash)
		}
		return err
	})
	if err != nil {
		return err
	}
	return e.blobs.hold(blob, entry)
}

// put stores data under its own hash.
func (s *blobStore) put(ctx context.Context, data problems.Data) (Blob, error) {
	blob, err := digest(data, io.Discard)
	if err != nil || blob.Size <= maxInline {
		return blob, err
	}
	entry, err := s.cache.Get(ctx, cache.KeyOf("blob", blob.Hash), func(dir string) error {
		return createData(dir, func(file io.Writer) error {
			again, err := digest(data, file)
			if err == nil && again.Hash != blob.Hash {
				return errors.New("the file changed while it was being read; try again")
			}
			return err
		})
	})
	if err != nil {
		return Blob{}, err
	}
	return blob, s.hold(blob, entry)
}

// derive returns the data stored under key, for which it calls write at most once.
func (s *blobStore) derive(ctx context.Context, key cache.Key, write func(io.Writer) error) (Blob, error) {
	entry, err := s.cache.Get(ctx, key, func(dir string) error { return createData(dir, write) })
	if err != nil {
		return Blob{}, err
	}
	blob, err := digest(storedFile(filepath.Join(entry.Dir, dataFile)), io.Discard)
	if err != nil || blob.Size <= maxInline {
		entry.Release()
		return blob, err
	}
	return blob, s.hold(blob, entry)
}

func (s *blobStore) hold(blob Blob, entry *cache.Entry) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	if _, already := s.held[blob.Hash]; already {
		entry.Release()
		return nil
	}
	file, err := os.Open(filepath.Join(entry.Dir, dataFile))
	if err != nil {
		entry.Release()
		return err
	}
	s.held[blob.Hash] = heldBlob{entry, file}
	return nil
}

func (s *blobStore) close() {
	for _, held := range s.held {
		held.file.Close()
		held.entry.Release()
	}
}

type storedFile string

func (f storedFile) Open() (io.ReadCloser, error) { return os.Open(string(f)) }

// digest copies data to w and names it.
func digest(data problems.Data, w io.Writer) (Blob, error) {
	source, err := data.Open()
	if err != nil {
		return Blob{}, err
	}
	defer source.Close()
	head, err := io.ReadAll(io.LimitReader(source, maxInline+1))
	if err != nil {
		return Blob{}, err
	}
	hash := sha256.New()
	both := io.MultiWriter(hash, w)
	blob := Blob{Size: int64(len(head)), Data: bytes.Clone(head)}
	if _, err = both.Write(head); err == nil && len(head) > maxInline {
		var rest int64
		rest, err = io.Copy(both, source)
		blob = Blob{Size: blob.Size + rest}
	}
	blob.Hash = hex.EncodeToString(hash.Sum(nil))
	return blob, err
}

func createData(dir string, write func(io.Writer) error) error {
	file, err := os.Create(filepath.Join(dir, dataFile))
	if err != nil {
		return err
	}
	return errors.Join(write(file), file.Close())
}
