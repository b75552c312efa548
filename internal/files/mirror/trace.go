package mirror

import (
	"sync"
	"sync/atomic"
)

// Trace lists the paths on the disk that the loaders of problems used. It is safe for concurrent use while it is
// being recorded.
type Trace struct {
	// Read are the files whose contents were used. Probed are the paths whose presence mattered.
	Read, Probed []string
	// HasAbsolute is true if a file named another by an absolute path that no mirror holds.
	HasAbsolute bool

	mu sync.Mutex
}

// recording is the trace of the running [Record], or nil. It is global because the loaders' public functions take
// only a path.
var (
	recording   atomic.Pointer[Trace]
	recordingMu sync.Mutex
)

// Record returns what the loaders of this whole process used while load ran.
func Record(load func()) *Trace {
	recordingMu.Lock()
	defer recordingMu.Unlock()
	trace := new(Trace)
	recording.Store(trace)
	defer recording.Store(nil)
	load()
	return trace
}

// NoteRead tells [Record] that a loader has opened the file at path.
func NoteRead(path string) { note(func(t *Trace) { t.Read = append(t.Read, path) }) }

// NoteProbe tells [Record] that a loader has looked whether there is anything at path.
func NoteProbe(path string) { note(func(t *Trace) { t.Probed = append(t.Probed, path) }) }

func note(add func(*Trace)) {
	if trace := recording.Load(); trace != nil {
		trace.mu.Lock()
		defer trace.mu.Unlock()
		add(trace)
	}
}
