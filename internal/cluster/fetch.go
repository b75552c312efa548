package cluster

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"time"

	"github.com/nats-io/nats.go/jetstream"

	"github.com/onlinejudge/onlinejudge/judge"
)

// fetchError is a file that the object store lacks, or has damaged.
type fetchError struct {
	hash  string
	cause error
}

func (e *fetchError) Error() string { return fmt.Sprintf("fetch the file %.12s: %v", e.hash, e.cause) }

// linkError is a transfer that broke off, and may work the next time.
type linkError struct{ error }

// polled makes a read of an object look at its context every second. The library
// blocks until the deadline, and then reads on if the context has not ended.
type polled struct{ context.Context }

func (polled) Deadline() (time.Time, bool) { return time.Now().Add(time.Second), true }

// fetch writes an object to w. It gives up on a transfer that stalls, but not on a long one.
func fetch(ctx context.Context, js jetstream.JetStream, bucket, hash string, w io.Writer) error {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	stall := time.AfterFunc(2*lease, cancel)
	defer stall.Stop()
	store, err := js.ObjectStore(ctx, bucket)
	if err != nil {
		return blameTransfer(hash, err)
	}
	object, err := store.Get(polled{ctx}, hash)
	if err != nil {
		return blameTransfer(hash, err)
	}
	defer object.Close()
	for buffer := make([]byte, maxInline); ; {
		n, err := object.Read(buffer)
		if n > 0 {
			stall.Reset(2 * lease)
		}
		if _, err := w.Write(buffer[:n]); err != nil {
			return err
		}
		if errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			return blameTransfer(hash, err)
		}
	}
}

func blameTransfer(hash string, err error) error {
	if errors.Is(err, jetstream.ErrObjectNotFound) || errors.Is(err, jetstream.ErrDigestMismatch) {
		return &fetchError{hash, err}
	}
	return linkError{err}
}

// read returns the data of a blob, or else of the object of that name, having checked it.
func read(ctx context.Context, js jetstream.JetStream, bucket, name string, blob judge.Blob) ([]byte, error) {
	if blob.Data == nil {
		var b bytes.Buffer
		if err := fetch(ctx, js, bucket, name, &b); err != nil {
			return nil, err
		}
		blob.Data = b.Bytes()
	}
	if judge.NewBlob(blob.Data).Hash != blob.Hash {
		return nil, &fetchError{blob.Hash, errors.New("its content has another hash")}
	}
	return blob.Data, nil
}
