// Package textenc reads text however it was saved: [Clean] streams test data,
// and [Decode] turns any other file into UTF-8.
package textenc

import (
	"bufio"
	"bytes"
	"errors"
	"io"
)

// headSize is how much of the data decides whether it is UTF-16 or binary.
const headSize = 4096

// ctrlZ is the mark that DOS tools put at the end of a file.
const ctrlZ = 0x1a

// Clean yields r as a cleanly saved file would hold it: no byte-order mark,
// UTF-8 in place of UTF-16, LF for CRLF and lone CR, no closing Ctrl-Z, and a
// last newline unless it is empty. Data with a NUL in its first 4 KiB that is
// not UTF-16 is binary, and passes unchanged. Memory use is constant.
func Clean(r io.Reader) io.Reader { return clean(r, false) }

// CleanKeepingEnd is [Clean], but adds no last newline.
func CleanKeepingEnd(r io.Reader) io.Reader { return clean(r, true) }

func clean(r io.Reader, keepEnd bool) io.Reader {
	src := bufio.NewReaderSize(r, headSize)
	head, err := src.Peek(headSize)
	if err != nil && !errors.Is(err, io.EOF) {
		return &cleaner{err: err}
	}
	if isUTF16(head) {
		src = bufio.NewReaderSize(utf16.codec.NewDecoder().Reader(src), 16)
	} else if bytes.IndexByte(head, 0) >= 0 {
		return src
	}
	return &cleaner{src: src, last: '\n', keepEnd: keepEnd, err: skipMarks(src)}
}

// CleanBytes is [Clean] for data in memory.
func CleanBytes(data []byte) []byte {
	cleaned, _ := io.ReadAll(Clean(bytes.NewReader(data))) // reading memory cannot fail
	return cleaned
}

// skipMarks drops the byte-order marks that open src. Tools that each add one
// can leave several.
func skipMarks(src *bufio.Reader) error {
	for {
		next, err := src.Peek(len(byteOrderMark))
		if err != nil && !errors.Is(err, io.EOF) {
			return err
		}
		if string(next) != byteOrderMark {
			return nil
		}
		_, _ = src.Discard(len(next)) // these bytes are buffered
	}
}

// cleaner rewrites line ends within the caller's buffer, which it can because the
// text only shrinks.
type cleaner struct {
	src     *bufio.Reader
	afterCR bool // the last byte read was a CR, so an LF is the same line end
	last    byte // the last byte yielded
	keepEnd bool // no last newline is added
	err     error
}

func (c *cleaner) Read(p []byte) (int, error) {
	if len(p) == 0 {
		return 0, nil
	}
	for c.err == nil {
		read := c.fill(p)
		n := c.normalizeLineEnds(p[:read])
		if n > 0 {
			c.last = p[n-1]
			return n, nil
		}
	}
	if errors.Is(c.err, io.EOF) && c.last != '\n' && !c.keepEnd {
		p[0] = '\n'
		c.last = '\n'
		return 1, nil
	}
	return 0, c.err
}

// fill reads into p, leaving out a Ctrl-Z that ends the data.
func (c *cleaner) fill(p []byte) (n int) {
	n, c.err = c.src.Read(p)
	if n == 0 || p[n-1] != ctrlZ {
		return n
	}
	if c.err == nil {
		_, c.err = c.src.Peek(1)
	}
	if errors.Is(c.err, io.EOF) {
		return n - 1
	}
	return n
}

// normalizeLineEnds rewrites CRLF and CR as LF, and returns the new length of p.
func (c *cleaner) normalizeLineEnds(p []byte) int {
	if !c.afterCR && bytes.IndexByte(p, '\r') < 0 {
		return len(p)
	}
	n := 0
	afterCR := c.afterCR
	for _, b := range p {
		switch {
		case b == '\r':
			p[n] = '\n'
			n++
		case b != '\n' || !afterCR:
			p[n] = b
			n++
		}
		afterCR = b == '\r'
	}
	c.afterCR = afterCR
	return n
}
