package tool

import (
	"bytes"
	"errors"
	"os"
	"slices"
	"sync"
	"time"
)

const (
	// A recorder keeps the first and the last lines of a dialogue, and the start of each.
	firstLinesKept = 20
	lastLinesKept  = 30
	lineBytesKept  = 200
	// relayGrace bounds the wait for the end of a pipe, which a process that escaped the sandbox may hold open.
	relayGrace = time.Second
)

// Line is what one side wrote up to a line end, or until the other side wrote.
type Line struct {
	// Number counts from 1, over both sides.
	Number     int64
	Interactor bool
	// Text is the start of the line, and Size the length of all of it. Both include the line end.
	Text []byte
	Size int64
}

// Recorder records a dialogue in bounded memory. It relays the data between the two sides, which slows them and
// doubles what a pipe holds, so a recorded run must not decide a verdict. A nil Recorder records nothing.
type Recorder struct {
	relays sync.WaitGroup
	files  []*os.File // the relays' own ends

	mu    sync.Mutex
	first []Line
	// last holds the latest of the other lines. It is a ring, indexed by their number.
	last [lastLinesKept]Line
	// open is the line that has not ended yet, if any.
	open  *Line
	count int64
}

// pipe is [os.Pipe] for what one side writes.
func (r *Recorder) pipe(interactor bool) (readEnd, writeEnd *os.File, err error) {
	if r == nil {
		return os.Pipe()
	}
	source, writeEnd, err1 := os.Pipe()
	readEnd, sink, err2 := os.Pipe()
	if err := errors.Join(err1, err2); err != nil {
		closeAll(source, writeEnd, readEnd, sink)
		return nil, nil, err
	}
	r.files = append(r.files, source, sink)
	r.relays.Go(func() { r.relay(interactor, source, sink) })
	return readEnd, writeEnd, nil
}

// relay records data before it passes it on, so a reply is never recorded before its question. Closing both
// files passes on an end of file or a broken pipe.
func (r *Recorder) relay(interactor bool, source, sink *os.File) {
	defer closeAll(source, sink)
	buffer := make([]byte, 64<<10)
	for {
		n, err := source.Read(buffer)
		if err != nil {
			return
		}
		r.record(interactor, buffer[:n])
		if _, err := sink.Write(buffer[:n]); err != nil {
			return
		}
	}
}

// wait returns when the relays have ended. The caller must first close the ends that pipe returned.
func (r *Recorder) wait() {
	if r == nil {
		return
	}
	defer time.AfterFunc(relayGrace, func() { closeAll(r.files...) }).Stop()
	r.relays.Wait()
}

func (r *Recorder) record(interactor bool, data []byte) {
	r.mu.Lock()
	defer r.mu.Unlock()
	for part := range bytes.Lines(data) {
		if r.open == nil || r.open.Interactor != interactor {
			r.startLine(interactor)
		}
		room := lineBytesKept - len(r.open.Text)
		r.open.Text = append(r.open.Text, part[:min(room, len(part))]...)
		r.open.Size += int64(len(part))
		if part[len(part)-1] == '\n' {
			r.open = nil
		}
	}
}

func (r *Recorder) startLine(interactor bool) {
	r.count++
	if r.count <= firstLinesKept {
		r.first = append(r.first, Line{})
		r.open = &r.first[r.count-1]
	} else {
		r.open = &r.last[r.count%lastLinesKept]
	}
	*r.open = Line{Number: r.count, Interactor: interactor, Text: r.open.Text[:0]}
}

// Lines returns the lines that were kept, in order.
func (r *Recorder) Lines() []Line {
	r.mu.Lock()
	defer r.mu.Unlock()
	lines := slices.Clone(r.first)
	for n := max(firstLinesKept, r.count-lastLinesKept) + 1; n <= r.count; n++ {
		lines = append(lines, r.last[n%lastLinesKept])
	}
	return lines
}
