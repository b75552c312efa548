// Package checked reads a file against checksums that are kept in memory, so that
// a reader gets either the original bytes or an error.
package checked

import (
	"errors"
	"hash/crc32"
	"io"
	"slices"
	"sync"
)

// blockSize is how many bytes one checksum covers.
const blockSize = 4 << 10

// ErrChanged means that the file no longer holds the data that was summed.
var ErrChanged = errors.New("its content has changed")

var (
	table  = sync.OnceValue(func() *crc32.Table { return crc32.MakeTable(crc32.Castagnoli) })
	blocks = sync.Pool{New: func() any { return new([blockSize]byte) }}
)

// Sums holds a checksum for each block of the data that was written to it.
type Sums struct {
	sums []uint32
	size int64
}

// Write appends data to the checksummed stream.
func (s *Sums) Write(data []byte) (int, error) {
	for rest := data; len(rest) > 0; {
		filled := int(s.size % blockSize)
		if filled == 0 {
			if len(s.sums) == cap(s.sums) {
				s.sums = slices.Grow(s.sums, len(s.sums)) // Doubling leaves less garbage than append's own growth.
			}
			s.sums = append(s.sums, 0)
		}
		n := min(len(rest), blockSize-filled)
		last := &s.sums[len(s.sums)-1]
		*last = crc32.Update(*last, table(), rest[:n])
		s.size += int64(n)
		rest = rest[n:]
	}
	return len(data), nil
}

// ReadAt reads from file as [io.ReaderAt] does, and checks each block that the range touches.
func (s *Sums) ReadAt(file io.ReaderAt, p []byte, offset int64) (n int, err error) {
	wanted := int(min(int64(len(p)), max(s.size-offset, 0)))
	for n < wanted {
		read, err := s.readSome(file, p[n:wanted], offset+int64(n))
		if err != nil {
			return n, err
		}
		n += read
	}
	if n < len(p) {
		return n, io.EOF
	}
	return n, nil
}

// readSome reads whole blocks straight into p, or else a part of one block through a buffer.
func (s *Sums) readSome(file io.ReaderAt, p []byte, offset int64) (int, error) {
	skip := offset % blockSize
	if whole := len(p) - len(p)%blockSize; skip == 0 && whole > 0 {
		return whole, s.readBlocks(file, p[:whole], offset)
	}
	buffer := blocks.Get().(*[blockSize]byte)
	defer blocks.Put(buffer)
	start := offset - skip
	block := buffer[:min(blockSize, s.size-start)]
	if err := s.readBlocks(file, block, start); err != nil {
		return 0, err
	}
	return copy(p, block[skip:]), nil
}

// readBlocks fills p, which must start and end where blocks do.
func (s *Sums) readBlocks(file io.ReaderAt, p []byte, offset int64) error {
	if n, err := file.ReadAt(p, offset); n < len(p) {
		if errors.Is(err, io.EOF) {
			return ErrChanged
		}
		return err
	}
	for i := offset / blockSize; len(p) > 0; i++ {
		n := min(len(p), blockSize)
		if crc32.Checksum(p[:n], table()) != s.sums[i] {
			return ErrChanged
		}
		p = p[n:]
	}
	return nil
}
