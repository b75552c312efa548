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

	"github.com/onlinejudge/onlinejudge/judge/internal/cache"
	"github.com/onlinejudge/onlinejudge/judge/internal/checked"
	"github.com/onlinejudge/onlinejudge/problems"
)

// maxInline is the size of the largest blob that is kept in [Blob.Data] and not in the cache.
const maxInline = 16 << 10

// NewBlob makes a blob that carries its data, of any size.
func NewBlob(data []byte) Blob {
	sum := sha256.Sum256(data)
	return Blob{Hash: hex.EncodeToString(sum[:]), Size: int64(len(data)), Data: data}
}

func (b Blob) isInline() bool { return int64(len(b.Data)) == b.Size }

// Open reads a blob of a job that this engine prepared, or that it has imported.
// A read never returns damaged data: it rebuilds the blob, or else fails.
func (e *Engine) Open(blob Blob) (*io.SectionReader, error) {
	data, err := e.blobs.open(blob)
	if err != nil || blob.isInline() {
		return data, err
	}
	return io.NewSectionReader(rebuildingReader{e.blobs, data}, 0, blob.Size), nil
}

// open is [Engine.Open] for callers that hold a runner slot. A rebuild needs a slot of its own, so here a
// read only reports damage.
func (s *blobStore) open(blob Blob) (*io.SectionReader, error) {
	if blob.isInline() {
		return io.NewSectionReader(bytes.NewReader(blob.Data), 0, blob.Size), nil
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	file := s.held[blob.Hash]
	if file == nil {
		return nil, errNotHeld(blob)
	}
	return io.NewSectionReader(file, 0, blob.Size), nil
}

func errNotHeld(blob Blob) error {
	return fmt.Errorf("the test data %s is not on this machine", blob.Hash)
}

// rebuildingReader rebuilds the blob when a read finds damage, and then repeats the read.
type rebuildingReader struct {
	store *blobStore
	data  io.ReaderAt
}

func (r rebuildingReader) ReadAt(p []byte, offset int64) (n int, err error) {
	err = r.store.withRebuild(context.Background(), func() error {
		n, err = r.data.ReadAt(p, offset)
		return err
	})
	return n, err
}

// Import lets this engine judge a job that another prepared. Unless it has an undamaged
// copy of the blob, it calls fetch to write the data, and checks that against the hash.
func (e *Engine) Import(ctx context.Context, blob Blob, fetch func(io.Writer) error) error {
	if blob.isInline() || e.blobs.retainIfIntact(blob) {
		return nil
	}
	var sums *checked.Sums
	verify := func(data storedFile) error {
		sums = new(checked.Sums)
		got, err := digest(data, sums)
		if err == nil && (got.Hash != blob.Hash || got.Size != blob.Size) {
			return fmt.Errorf("the data that came for %.12s has another hash", blob.Hash)
		}
		return err
	}
	entry, err := e.cache.Get(ctx, cache.KeyOf("blob", blob.Hash), func(dir string) error {
		path := filepath.Join(dir, dataFile)
		if err := createFile(path, fetch); err != nil {
			return err
		}
		return verify(storedFile(path))
	})
	if err != nil {
		return err
	}
	defer entry.Release()
	if sums == nil { // The cache had it.
		if err := verify(dataOf(entry)); err != nil {
			return err
		}
	}
	_, err = e.blobs.retain(blob, sums, entry)
	return err
}

// Release undoes one [Engine.Prepare] of the job, or one [Engine.Import] of each input and
// answer in it. Data that another job shares stays readable. No judging of the job may be
// in progress. Only a caller that keeps replacing its jobs needs to release them.
func (e *Engine) Release(job Job) {
	for _, test := range job.Tests {
		e.blobs.release(test.Input)
		e.blobs.release(test.Answer)
	}
}

// storedFile is the path of a file, usable as [problems.Data].
type storedFile string

func (f storedFile) Open() (io.ReadCloser, error) { return os.Open(string(f)) }

// digest copies data to w and returns its Blob: the hash, the size and, if it is small, the bytes.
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
	_, err = both.Write(head)
	if err == nil && len(head) > maxInline {
		var rest int64
		rest, err = io.Copy(both, source)
		blob = Blob{Size: blob.Size + rest}
	}
	blob.Hash = hex.EncodeToString(hash.Sum(nil))
	return blob, err
}

func createFile(path string, write func(io.Writer) error) error {
	file, err := os.Create(path)
	if err != nil {
		return err
	}
	return errors.Join(write(file), file.Close())
}
