package model

import (
	"bytes"

	"github.com/onlinejudge/onlinejudge/internal/inputformat/intmath"
)

// PassSet holds the text of each pass of a distinct repeat.
type PassSet map[string]struct{}

// Add reports whether the text is new. If spaced, it starts with a separator that does not count.
func (s PassSet) Add(text []byte, spaced bool) bool {
	if spaced {
		text = bytes.TrimPrefix(text, []byte{' '})
	}
	before := len(s)
	s[string(text)] = struct{}{}
	return len(s) > before
}

// CellSet is a set of cells in lo..hi. It turns into a bit set once that is the smaller.
type CellSet struct {
	Lo, Hi int64
	few    map[int64]struct{}
	bits   []uint64
}

// Add reports whether the cell is new.
func (s *CellSet) Add(cell int64) bool {
	if words := intmath.Distance(s.Lo, s.Hi)/64 + 1; s.bits == nil && words <= uint64(16+4*len(s.few)) {
		s.bits = make([]uint64, words)
		for old := range s.few {
			s.Add(old)
		}
		s.few = nil
	}
	if s.bits != nil {
		at := intmath.Distance(cell, s.Lo)
		fresh := s.bits[at/64]>>(at%64)&1 == 0
		s.bits[at/64] |= 1 << (at % 64)
		return fresh
	}
	if s.few == nil {
		s.few = map[int64]struct{}{}
	}
	before := len(s.few)
	s.few[cell] = struct{}{}
	return len(s.few) > before
}
