package tool

import (
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"sync"

	"github.com/onlinejudge/onlinejudge/judge/internal/spool"
)

// The files on a desk.
const (
	inputFile  = "test.in"
	answerFile = "test.ans"
	outputFile = "test.out"
	// feedbackCopy receives what the tool left in its working folder.
	feedbackCopy = "feedback"
)

// Desks hands out the folders in which tools find a test's files. They are used
// again, so that the sandbox can keep them mounted.
type Desks struct {
	parent string
	mu     sync.Mutex
	free   []*Desk
}

// Desk holds one test's files. No submission can read it.
type Desk struct {
	owner *Desks
	dir   string
}

// NewDesks keeps its folders in parent, which the caller removes.
func NewDesks(parent string) *Desks { return &Desks{parent: parent} }

// Take returns a desk with the test on it, for the caller to release.
func (d *Desks) Take(input, answer io.Reader) (desk *Desk, err error) {
	d.mu.Lock()
	if last := len(d.free) - 1; last >= 0 {
		desk, d.free = d.free[last], d.free[:last]
	}
	d.mu.Unlock()
	if desk == nil {
		desk = &Desk{owner: d}
		if err = os.MkdirAll(d.parent, 0o700); err == nil {
			desk.dir, err = os.MkdirTemp(d.parent, "desk-")
		}
		if err != nil {
			return nil, err
		}
	}
	err = errors.Join(os.MkdirAll(desk.dir, 0o755), os.Chmod(desk.dir, 0o755), desk.write(inputFile, input), desk.write(answerFile, answer))
	if err != nil {
		desk.Release()
		return nil, err
	}
	return desk, nil
}

// Release clears the desk.
func (d *Desk) Release() {
	for _, name := range []string{inputFile, answerFile, outputFile, feedbackCopy} {
		if os.RemoveAll(d.path(name)) != nil {
			return
		}
	}
	d.owner.mu.Lock()
	defer d.owner.mu.Unlock()
	d.owner.free = append(d.owner.free, d)
}

func (d *Desk) path(name string) string { return filepath.Join(d.dir, name) }

func (d *Desk) write(name string, data io.Reader) error {
	file, err := os.Create(d.path(name))
	if err != nil {
		return err
	}
	_, err = io.Copy(file, data)
	return errors.Join(err, file.Chmod(0o644), file.Close())
}

func (d *Desk) emptyFeedback() (string, error) {
	dir := d.path(feedbackCopy)
	return dir, errors.Join(os.RemoveAll(dir), os.Mkdir(dir, 0o755))
}

// feedback returns the ends of a file that the tool wrote.
func (d *Desk) feedback(name string) (text string, exists bool) {
	file, err := os.Open(filepath.Join(d.dir, feedbackCopy, name))
	if err != nil {
		return "", false
	}
	defer file.Close()
	ends := &spool.Ends{Size: messageEnds}
	_, _ = io.Copy(ends, file)
	return strings.TrimSpace(ends.String()), true
}

// InteractorOutput opens the file that a testlib interactor wrote for the checker.
func (d *Desk) InteractorOutput() (output *io.SectionReader, done func(), err error) {
	file, err := os.Open(filepath.Join(d.dir, feedbackCopy, outputFile))
	if errors.Is(err, fs.ErrNotExist) {
		return io.NewSectionReader(strings.NewReader(""), 0, 0), func() {}, nil
	}
	if err != nil {
		return nil, nil, err
	}
	size, err := file.Seek(0, io.SeekEnd)
	return io.NewSectionReader(file, 0, size), func() { file.Close() }, err
}
