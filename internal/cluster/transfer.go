package cluster

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"strconv"
	"sync"
	"time"

	"github.com/nats-io/nats.go/jetstream"

	"github.com/onlinejudge/onlinejudge/judge"
)

const (
	// pieceSize is that of the objects that a file is stored as. The server sends an object
	// as fast as it can, so on a slow link a large one would hold up replies until the link broke.
	pieceSize = 1 << 20
	// pieceTimeout allows for a link of about 1 Mbit/s.
	pieceTimeout = lease + heartbeatPeriod
	// maxFetches bounds the tries at one piece, not counting those while the link is down.
	maxFetches = 10
)

func pieceCount(size int64) int64 { return (size + pieceSize - 1) / pieceSize }

func pieceName(name string, index int64) string { return name + "." + strconv.FormatInt(index, 10) }

// putFile stores a file's pieces in order, so a file is complete if its last piece exists.
func putFile(ctx context.Context, js jetstream.JetStream, bucket, name string, data io.ReaderAt, size int64) error {
	store, err := js.ObjectStore(ctx, bucket)
	for i := int64(0); err == nil && i < pieceCount(size); i++ {
		storing, cancel := context.WithTimeout(ctx, pieceTimeout)
		_, err = store.Put(storing, jetstream.ObjectMeta{Name: pieceName(name, i)},
			io.NewSectionReader(data, i*pieceSize, pieceSize))
		cancel()
	}
	return err
}

// fetchError is a file that the object store lacks, or has damaged.
type fetchError struct {
	hash  string
	cause error
}

func (e *fetchError) Error() string { return fmt.Sprintf("fetch the file %.12s: %v", e.hash, e.cause) }

// fetcher reads from the object store.
type fetcher struct {
	js jetstream.JetStream
	// mu lets only one piece be downloaded at a time.
	mu sync.Mutex
}

// fetch writes a file to w. If the link goes down, it waits and resumes at the same piece.
func (f *fetcher) fetch(ctx context.Context, bucket, name string, size int64, w io.Writer) error {
	var piece bytes.Buffer
	failures := 0
	for i := int64(0); i < pieceCount(size); {
		piece.Reset()
		err := f.fetchPiece(ctx, bucket, pieceName(name, i), &piece)
		switch {
		case err == nil:
			if _, err := piece.WriteTo(w); err != nil {
				return err
			}
			i++
			failures = 0
		case errors.Is(err, jetstream.ErrObjectNotFound), errors.Is(err, jetstream.ErrDigestMismatch):
			return &fetchError{name, err}
		default:
			if !sleep(ctx, retryPause) {
				return ctx.Err()
			}
			if !f.js.Conn().IsConnected() {
				continue
			}
			failures++
			if failures == maxFetches {
				return fmt.Errorf("fetch the file %.12s: %w; check the speed of the link, "+
					"and the rights of the NATS login",
					name, err)
			}
		}
	}
	return nil
}

// pollingContext always has a deadline one second away. The library blocks a read until the deadline, so this
// makes it notice cancellation.
type pollingContext struct{ context.Context }

func (pollingContext) Deadline() (time.Time, bool) { return time.Now().Add(time.Second), true }

func (f *fetcher) fetchPiece(ctx context.Context, bucket, name string, piece *bytes.Buffer) error {
	f.mu.Lock()
	defer f.mu.Unlock()
	ctx, cancel := context.WithTimeout(ctx, pieceTimeout)
	defer cancel()
	store, err := f.js.ObjectStore(ctx, bucket)
	if err != nil {
		return err
	}
	object, err := store.Get(pollingContext{ctx}, name)
	if err != nil {
		return err
	}
	defer object.Close()
	for {
		if _, err := piece.ReadFrom(object); !errors.Is(err, os.ErrDeadlineExceeded) {
			return err
		}
	}
}

// read returns the data of a blob, or else of the file of that name, having checked it.
func (f *fetcher) read(ctx context.Context, bucket, name string, blob judge.Blob) ([]byte, error) {
	if blob.Data == nil {
		var b bytes.Buffer
		if err := f.fetch(ctx, bucket, name, blob.Size, &b); err != nil {
			return nil, err
		}
		blob.Data = b.Bytes()
	}
	if judge.NewBlob(blob.Data).Hash != blob.Hash {
		return nil, &fetchError{blob.Hash, errors.New("its content has another hash")}
	}
	return blob.Data, nil
}
