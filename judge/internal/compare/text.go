package compare

import (
	"bytes"
	"io"
	"unicode/utf8"
)

const (
	windowSize = 64 << 10
	// margin is how far around an offset the window is sure to reach.
	margin = maxNumber + 1
	// outside is the byte before the start of a text and after its end.
	outside = -1
)

// byteSet is a set of bytes.
type byteSet [256]bool

var (
	spaces = &byteSet{' ': true, '\t': true, '\r': true, '\v': true, '\f': true, '\n': true}
	blanks = &byteSet{' ': true, '\t': true, '\r': true, '\v': true, '\f': true}
)

// text gives random access to a section through a sliding window. Once a read
// has failed the text reads as zeros, and close reports the error.
type text struct {
	source     *io.SectionReader
	size       int64
	start, end int64 // the part of the source that window holds
	err        error
	window     [windowSize]byte
}

func (t *text) open(source *io.SectionReader) {
	t.source = source
	t.size = source.Size()
	t.start = 0
	t.end = 0
	t.err = nil
}

func (t *text) close() error {
	t.source = nil
	return t.err
}

// around returns the bytes on either side of off: at least margin of each,
// where the text has that many. They are valid until the next use of t.
func (t *text) around(off int64) (before, after []byte) {
	if max(off-margin, 0) < t.start || min(off+margin, t.size) > t.end {
		t.load(max(off-margin, 0))
	}
	return t.window[:off-t.start], t.window[off-t.start : t.end-t.start]
}

func (t *text) load(start int64) {
	t.start = start
	t.end = min(start+windowSize, t.size)
	window := t.window[:t.end-t.start]
	if t.err == nil {
		n, err := t.source.ReadAt(window, start)
		if n == len(window) {
			return
		}
		t.err = err
	}
	clear(window)
}

func (t *text) from(off int64) []byte {
	_, after := t.around(off)
	return after
}

func (t *text) byteAt(off int64) int {
	if off < 0 || off >= t.size {
		return outside
	}
	if off < t.start || off >= t.end {
		t.load(max(off-margin, 0))
	}
	return int(t.window[off-t.start])
}

// gapAt reports whether off is in no token.
func (t *text) gapAt(off int64) bool {
	b := t.byteAt(off)
	return b == outside || spaces[b]
}

// skip returns the first offset from off on whose byte is not in set.
func (t *text) skip(off int64, set *byteSet) int64 {
	for off < t.size {
		chunk := t.from(off)
		for i, b := range chunk {
			if !set[b] {
				return off + int64(i)
			}
		}
		off += int64(len(chunk))
	}
	return off
}

func (t *text) sizeWithoutLastNewline() int64 {
	if t.byteAt(t.size-1) == '\n' {
		return t.size - 1
	}
	return t.size
}

// token is a run of bytes without white space.
type token struct {
	start int64
	bytes []byte
}

func (t token) end() int64 { return t.start + int64(len(t.bytes)) }

// tokenAt returns the token that touches off, cut to margin bytes on either side.
func (t *text) tokenAt(off int64) token {
	before, after := t.around(off)
	left, right := 0, 0
	for left < min(len(before), margin) && !spaces[before[len(before)-1-left]] {
		left++
	}
	for right < min(len(after), margin) && !spaces[after[right]] {
		right++
	}
	return token{off - int64(left), t.window[len(before)-left : len(before)+right]}
}

// position returns the line that holds off and the number on that line of the
// token at or after off, both from 1.
func (t *text) position(off int64, inToken bool) (line, number int) {
	var lineStart int64
	for at := int64(0); at < off; {
		chunk := t.between(at, off)
		if n := bytes.Count(chunk, []byte{'\n'}); n > 0 {
			line += n
			lineStart = at + int64(bytes.LastIndexByte(chunk, '\n')) + 1
		}
		at += int64(len(chunk))
	}
	inGap := true
	for at := lineStart; at < off; {
		chunk := t.between(at, off)
		for _, b := range chunk {
			if inGap && !spaces[b] {
				number++
			}
			inGap = spaces[b]
		}
		at += int64(len(chunk))
	}
	if inGap || !inToken {
		number++
	}
	return line + 1, number
}

// between returns as much of the range as the window holds.
func (t *text) between(start, end int64) []byte {
	chunk := t.from(start)
	return chunk[:min(int64(len(chunk)), end-start)]
}

// lineRunes reads a text rune by rune, with CRLF as LF.
type lineRunes struct {
	text *text
	at   int64
}

// ReadRune implements [io.RuneReader].
func (l *lineRunes) ReadRune() (rune, int, error) {
	rest := l.text.from(l.at)
	if len(rest) == 0 {
		return 0, 0, io.EOF
	}
	r, size := utf8.DecodeRune(rest)
	if bytes.HasPrefix(rest, []byte("\r\n")) {
		r, size = '\n', 2
	}
	l.at += int64(size)
	return r, size, nil
}
