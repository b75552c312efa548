// Package spool holds what programs write, in bounded memory.
package spool

import (
	"bytes"
	"fmt"
	"io"
	"os"
)

const inMemory = 256 << 10

// Spool keeps all that is written to it: in memory while it is small, and then in an unlinked temporary
// file, which a crash cannot leave behind.
type Spool struct {
	dir   string
	small bytes.Buffer
	file  *os.File
	size  int64
}

// New returns an empty spool that overflows into dir.
func New(dir string) *Spool { return &Spool{dir: dir} }

func (s *Spool) Write(data []byte) (int, error) {
	if s.file == nil && s.small.Len()+len(data) <= inMemory {
		return s.small.Write(data)
	}
	if s.file == nil {
		if err := s.overflow(); err != nil {
			return 0, fmt.Errorf("store a program's output: %w", err)
		}
	}
	n, err := s.file.Write(data)
	s.size += int64(n)
	return n, err
}

func (s *Spool) overflow() (err error) {
	if s.file, err = os.CreateTemp(s.dir, "output-"); err != nil {
		return err
	}
	if err := os.Remove(s.file.Name()); err != nil {
		return err
	}
	_, err = s.Write(s.small.Bytes())
	return err
}

// Reader reads what has been written, until [Spool.Close].
func (s *Spool) Reader() *io.SectionReader {
	if s.file != nil {
		return io.NewSectionReader(s.file, 0, s.size)
	}
	return io.NewSectionReader(bytes.NewReader(s.small.Bytes()), 0, int64(s.small.Len()))
}

// Close frees the file, if there is one.
func (s *Spool) Close() {
	if s.file != nil {
		s.file.Close()
	}
}
