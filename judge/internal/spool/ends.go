package spool

import (
	"fmt"
	"strings"
)

// Ends keeps the first and the last Size bytes written to it.
type Ends struct {
	Size       int
	head, tail []byte
	dropped    int64
}

func (e *Ends) Write(data []byte) (int, error) {
	n := min(len(data), e.Size-len(e.head))
	e.head = append(e.head, data[:n]...)
	e.tail = append(e.tail, data[n:]...)
	if extra := len(e.tail) - e.Size; extra > 0 {
		e.tail = e.tail[:copy(e.tail, e.tail[extra:])]
		e.dropped += int64(extra)
	}
	return len(data), nil
}

// String is valid UTF-8, and says how much is missing from its middle.
func (e *Ends) String() string {
	gap := ""
	if e.dropped > 0 {
		gap = fmt.Sprintf("\n[... %d bytes left out ...]\n", e.dropped)
	}
	return strings.ToValidUTF8(string(e.head)+gap+string(e.tail), "\uFFFD")
}
