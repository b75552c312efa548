package sandbox

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"math"
	"os"
	"strings"
	"sync"

	"golang.org/x/sys/unix"
)

// bufferSize is the capacity of a pipe.
const bufferSize = 64 << 10

var buffers = sync.Pool{New: func() any { return new([bufferSize]byte) }}

// streams are the standard streams of a run.
//
// The pool keeps the run's ends open until the run is over. The helper's reply
// marks the end, so an end of file would only wake the pool once more.
type streams struct {
	childFDs [3]int
	outputs  [2]output
	opened   []int
	// outputLeft is what remains of the output limit.
	outputLeft int64
	// piped says that some stream is the caller's own pipe.
	piped bool
}

// output is a pipe that the pool copies to a writer.
type output struct {
	fd         int // -1 when the run writes straight to the caller's pipe
	to         io.Writer
	remaining  *int64 // shared by the two outputs if one limit bounds both
	overflowed bool
	err        error
}

func openStreams(spec Spec) (*streams, error) {
	s := &streams{outputLeft: spec.Limits.Output}
	stderrLeft := new(int64(math.MaxInt64))
	if spec.Limits.TotalOutput {
		stderrLeft = &s.outputLeft
	}
	err := errors.Join(
		s.openInput(spec.Stdin),
		s.openOutput(0, spec.Stdout, &s.outputLeft),
		s.openOutput(1, spec.Stderr, stderrLeft),
	)
	if err != nil {
		s.close()
		return nil, err
	}
	return s, nil
}

// openInput gives the run a private copy. It can then seek and map its input,
// learns no path from it, cannot change it, and is not charged for its pages.
func (s *streams) openInput(from io.Reader) (err error) {
	if file, ok := from.(*os.File); ok && isPipe(file) {
		s.childFDs[0] = int(file.Fd())
		s.piped = true
		return nil
	}
	if from == nil {
		from = strings.NewReader("")
	}
	if s.childFDs[0], err = newInputFile(); err != nil {
		return fmt.Errorf("create the input file: %w", err)
	}
	s.opened = append(s.opened, s.childFDs[0])
	buffer := buffers.Get().(*[bufferSize]byte)
	defer buffers.Put(buffer)
	if _, err := io.CopyBuffer(&positionedWriter{fd: s.childFDs[0]}, struct{ io.Reader }{from}, buffer[:]); err != nil {
		return fmt.Errorf("copy the input: %w", err)
	}
	return sealInputFile(s.childFDs[0])
}

func (s *streams) openOutput(index int, to io.Writer, remaining *int64) error {
	if file, ok := to.(*os.File); ok && isPipe(file) {
		s.childFDs[index+1], s.outputs[index].fd = int(file.Fd()), -1
		s.piped = true
		return nil
	}
	if to == nil {
		to = io.Discard
	}
	ends, err := newPipe()
	if err != nil {
		return os.NewSyscallError("pipe", err)
	}
	s.opened = append(s.opened, ends[:]...)
	s.childFDs[index+1], s.outputs[index] = ends[1], output{fd: ends[0], to: to, remaining: remaining}
	_, err = unix.FcntlInt(uintptr(ends[0]), unix.F_SETFL, unix.O_NONBLOCK)
	return os.NewSyscallError("fcntl", err)
}

// isPipe reports whether file is a pipe. It also makes an unnamed pipe accessible to all, so that a run
// under another user can open it again as /dev/stdin.
func isPipe(file *os.File) bool {
	info, err := file.Stat()
	if err != nil || info.Mode()&fs.ModeNamedPipe == 0 {
		return false
	}
	if _, err := os.Lstat(file.Name()); err != nil {
		_ = file.Chmod(0o666)
	}
	return true
}

// drained says which of the two outputs the pool empties.
func (s *streams) drained() [2]bool { return [2]bool{s.outputs[0].fd >= 0, s.outputs[1].fd >= 0} }

// drain copies what is left in the pipes after the run.
func (s *streams) drain() (err error) {
	for i := range s.outputs {
		output := &s.outputs[i]
		for output.fd >= 0 {
			if copied := output.copySome(); !copied || output.overflowed {
				break
			}
		}
		err = errors.Join(err, output.err)
	}
	return err
}

func (s *streams) close() {
	for _, fd := range s.opened {
		unix.Close(fd)
	}
}

func (o *output) event() unix.PollFd { return unix.PollFd{Fd: int32(o.fd), Events: unix.POLLIN} }

// copySome copies one buffer from the pipe, up to the limit, and reports whether there was anything to
// read.
func (o *output) copySome() bool {
	buffer := buffers.Get().(*[bufferSize]byte)
	defer buffers.Put(buffer)
	n, _ := unix.Read(o.fd, buffer[:])
	if n <= 0 {
		return false
	}
	kept := min(int64(n), *o.remaining)
	*o.remaining -= kept
	o.overflowed = o.overflowed || kept < int64(n)
	if o.err == nil && kept > 0 {
		_, o.err = o.to.Write(buffer[:kept])
	}
	return true
}

// positionedWriter writes with pwrite(2), so that the descriptor's own offset stays at the start.
type positionedWriter struct {
	fd     int
	offset int64
}

func (w *positionedWriter) Write(data []byte) (written int, err error) {
	for written < len(data) {
		n, err := unix.Pwrite(w.fd, data[written:], w.offset)
		if errors.Is(err, unix.EINTR) {
			continue
		}
		if err != nil {
			return written, err
		}
		written += n
		w.offset += int64(n)
	}
	return written, nil
}
