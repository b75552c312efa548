package checked

import (
	"bytes"
	"errors"
	"math/rand/v2"
	"slices"
	"testing"
)

func TestAReadGivesTheOriginalBytesOrAnError(t *testing.T) {
	source := rand.NewChaCha8([32]byte{})
	random := rand.New(source)
	for range 500 {
		data := make([]byte, (1+random.IntN(4))*blockSize+random.IntN(3)-1)
		_, _ = source.Read(data)
		var sums Sums
		for chunk := range slices.Chunk(data, 1+random.IntN(2*blockSize)) {
			_, _ = sums.Write(chunk)
		}
		offset := random.IntN(len(data))
		if random.IntN(2) == 0 {
			offset -= offset % blockSize
		}
		got := make([]byte, 1+random.IntN(len(data)))
		want := make([]byte, len(got))
		wantN, wantErr := bytes.NewReader(data).ReadAt(want, int64(offset))
		n, err := sums.ReadAt(bytes.NewReader(data), got, int64(offset))
		if n != wantN || !errors.Is(err, wantErr) || !bytes.Equal(got, want) {
			t.Fatalf("%d bytes at %d of %d: got %d and %v", len(got), offset, len(data), n, err)
		}
		at := offset + random.IntN(n)
		data[at]++
		for _, damaged := range [][]byte{data, data[:at]} {
			n, err := sums.ReadAt(bytes.NewReader(damaged), got, int64(offset))
			if !errors.Is(err, ErrChanged) || offset+n > at {
				t.Fatalf("damage at %d, read at %d: got %d and %v", at, offset, n, err)
			}
		}
	}
}
