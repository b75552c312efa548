// Package checked reads a file against checksums that are kept in memory, so that
// a reader gets either the original bytes or an error.
package checked

import (
	"errors"
	"hash/crc32"
	"io"
	"sync"
)

// blockSize is how many bytes one checksum covers.
const blockSize = 4 << 10

// pageSums is how many checksums are allocated at once. Pages are never copied as the data grows.
const pageSums = 256

// ErrChanged means that the file no longer holds the data that was summed.
var ErrChanged = errors.New("its content has changed")

var (
	table  = sync.OnceValue(func() *crc32.Table { return crc32.MakeTable(crc32.Castagnoli) })
	blocks = sync.Pool{New: func() any { return new([blockSize]byte) }}
)

// Sums holds a checksum for each block of the data that was written to it.
type Sums struct {
	pages []*[pageSums]uint32
	size  int64
}

// at returns the checksum of the block that holds the byte at offset.
func (s *Sums) at(offset int64) *uint32 {
	block := offset / blockSize
	return &s.pages[block/pageSums][block%pageSums]
}

// Write appends data to the checksummed stream.
func (s *Sums) Write(data []byte) (int, error) {
	for rest := data; len(rest) > 0; {
		if s.size%(pageSums*blockSize) == 0 {
			s.pages = append(s.pages, new([pageSums]uint32))
		}
		n := min(len(rest), blockSize-int(s.size%blockSize))
		last := s.at(s.size)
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
	for ; len(p) > 0; offset += blockSize {
		n := min(len(p), blockSize)
		if crc32.Checksum(p[:n], table()) != *s.at(offset) {
			return ErrChanged
		}
		p = p[n:]
	}
	return nil
}
