package read

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"slices"
	"strconv"

	"github.com/onlinejudge/onlinejudge/internal/inputformat/model"
)

const (
	// eof is what peek gives when nothing is left.
	eof = -1
	// lookahead is more than the longest number, word or closing line.
	lookahead = 2 * model.MaxWord
)

// place is a line and a column, counted from 1.
type place struct{ line, column int }

func (p place) violation(format string, args ...any) error {
	return &Violation{p.line, p.column, fmt.Sprintf(format, args...)}
}

// scanner reads an input through a window of bounded size.
type scanner struct {
	// source is nil once it has ended. ioErr is set if it ended with an error.
	source io.Reader
	ioErr  error
	buffer []byte
	next   int
	// passed is the offset of the buffer in the input.
	passed    int64
	line      int
	lineStart int64
	// midLine is set when the next value needs a space before it.
	midLine bool
	// held is the offset from which the buffer must keep the text, or -1.
	held int64
}

func (s *scanner) offset() int64 { return s.passed + int64(s.next) }

func (s *scanner) place() place { return place{s.line, int(s.offset()-s.lineStart) + 1} }

// window is what comes next: at least lookahead bytes, unless the input ends sooner.
func (s *scanner) window() []byte { return s.ahead(lookahead) }

// ahead is what comes next: at least n bytes, unless the input ends sooner.
func (s *scanner) ahead(n int) []byte {
	if len(s.buffer)-s.next < n && s.source != nil {
		s.fill(n)
	}
	return s.buffer[s.next:]
}

func (s *scanner) fill(n int) {
	drop := s.next
	if s.held >= 0 {
		drop = int(s.held - s.passed)
	}
	kept := s.buffer[drop:]
	// The buffer starts small, for the sake of tiny inputs.
	if size := cap(s.buffer); size < 64<<10 || len(kept) > size/2 || n > size/2 {
		s.buffer = make([]byte, 0, max(2*size, len(kept)+3*n))
	}
	s.buffer = append(s.buffer[:0], kept...)
	s.next -= drop
	s.passed += int64(drop)
	for len(s.buffer)-s.next < n && s.source != nil {
		count, err := s.source.Read(s.buffer[len(s.buffer):cap(s.buffer)])
		s.buffer = s.buffer[:len(s.buffer)+count]
		if err != nil {
			s.source = nil
			if !errors.Is(err, io.EOF) {
				s.ioErr = err
			}
		}
	}
}

func (s *scanner) peek() int {
	if w := s.window(); len(w) > 0 {
		return int(w[0])
	}
	return eof
}

// token is the text up to the next white space.
func (s *scanner) token() []byte {
	w := s.window()
	w = w[:min(len(w), lookahead)]
	for i, c := range w {
		if c <= ' ' {
			return w[:i]
		}
	}
	return w
}

// listContinues reports whether a list that ends within its line has another element.
func (s *scanner) listContinues(end *model.ListEnd) bool {
	w := s.window()
	if len(w) == 0 || w[0] == '\n' || s.midLine && w[0] != ' ' {
		return false
	}
	if end.Words == nil {
		return s.hasMoreValues(end.Leave)
	}
	w = bytes.TrimPrefix(w, []byte{' '})
	return !slices.ContainsFunc(end.Words, func(word string) bool {
		return bytes.HasPrefix(w, []byte(word)) && (len(w) == len(word) || w[len(word)] <= ' ')
	})
}

// hasMoreValues reports whether the rest of the line holds more than the given number of values.
func (s *scanner) hasMoreValues(than int) bool {
	w := s.window()
	for i := 1; than > 0; i++ {
		if i == len(w) {
			w = s.ahead(2 * i)
		}
		if i == len(w) || w[i] == '\n' {
			return false
		}
		if w[i] == ' ' {
			than--
		}
	}
	return true
}

// found describes what comes next.
func (s *scanner) found() string {
	switch c := s.peek(); {
	case c == eof:
		return "the end of the input"
	case c == '\n':
		return "the end of the line"
	case c == '\r':
		return "a carriage return"
	case c == ' ':
		return "a space"
	case c < ' ':
		return strconv.QuoteRune(rune(c))
	}
	return fmt.Sprintf("%+.24q", s.token())
}

func (s *scanner) expected(what string) error {
	return s.place().violation("expected %s, but found %s", what, s.found())
}

// separate reads the space before a value, unless that is the first of its line.
func (s *scanner) separate() bool {
	if s.midLine {
		if s.peek() != ' ' {
			return false
		}
		s.next++
	}
	s.midLine = true
	return true
}

func (s *scanner) endLine() error {
	if s.peek() != '\n' {
		return s.expected("the end of the line")
	}
	s.next++
	s.line, s.lineStart, s.midLine = s.line+1, s.offset(), false
	return nil
}

func between(lo, hi int64) string {
	if lo == hi {
		return fmt.Sprint(lo)
	}
	return fmt.Sprintf("%d to %d", lo, hi)
}
