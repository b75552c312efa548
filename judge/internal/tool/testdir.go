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

// The files in a [TestDir].
const (
	inputFile  = "test.in"
	answerFile = "test.ans"
	outputFile = "test.out"
	// feedbackCopy receives what the tool left in its working folder.
	feedbackCopy = "feedback"
	// earlierFeedback holds what it left there in the pass before.
	earlierFeedback = "earlier-feedback"
)

// TestDirPool provides the directories in which tools find a test's files. It reuses them, so that the
// sandbox can keep them mounted.
type TestDirPool struct {
	parent string
	mu     sync.Mutex
	free   []*TestDir
}

// TestDir is a directory that holds one test's files. No submission can read it.
type TestDir struct {
	owner *TestDirPool
	dir   string
	// isLaterPass says that the test is past its first pass.
	isLaterPass bool
}

// NewTestDirPool keeps its folders in parent, which the caller removes.
func NewTestDirPool(parent string) *TestDirPool { return &TestDirPool{parent: parent} }

// Get returns a directory containing test.in and test.ans. The caller must call Release.
func (d *TestDirPool) Get(input, answer io.Reader) (testDir *TestDir, err error) {
	d.mu.Lock()
	if last := len(d.free) - 1; last >= 0 {
		testDir = d.free[last]
		d.free = d.free[:last]
	}
	d.mu.Unlock()
	if testDir == nil {
		testDir = &TestDir{owner: d}
		if err = os.MkdirAll(d.parent, 0o700); err == nil {
			testDir.dir, err = os.MkdirTemp(d.parent, "test-")
		}
		if err != nil {
			return nil, err
		}
	}
	err = errors.Join(
		os.MkdirAll(testDir.dir, 0o755), // The user may have cleared the cache.
		os.Chmod(testDir.dir, 0o755),
		testDir.write(inputFile, input),
		testDir.write(answerFile, answer),
	)
	if err != nil {
		testDir.Release()
		return nil, err
	}
	return testDir, nil
}

// Release deletes the test's files and returns the directory to the pool. If a file cannot be deleted, the
// directory is not used again.
func (d *TestDir) Release() {
	d.isLaterPass = false
	for _, name := range []string{inputFile, answerFile, outputFile, feedbackCopy, earlierFeedback} {
		if os.RemoveAll(d.path(name)) != nil {
			return
		}
	}
	d.owner.mu.Lock()
	defer d.owner.mu.Unlock()
	d.owner.free = append(d.owner.free, d)
}

func (d *TestDir) path(name string) string { return filepath.Join(d.dir, name) }

func (d *TestDir) write(name string, data io.Reader) error {
	file, err := os.Create(d.path(name))
	if err != nil {
		return err
	}
	_, err = io.Copy(file, data)
	return errors.Join(err, file.Chmod(0o644), file.Close())
}

func (d *TestDir) resetFeedbackDir() (string, error) {
	dir := d.path(feedbackCopy)
	return dir, errors.Join(os.RemoveAll(dir), os.Mkdir(dir, 0o755))
}

// readFeedback returns the text of a file that the tool wrote. A long text loses its middle.
func (d *TestDir) readFeedback(name string) (text string, exists bool) {
	file, err := os.Open(filepath.Join(d.dir, feedbackCopy, name))
	if err != nil {
		return "", false
	}
	defer file.Close()
	ends := &spool.Ends{Size: messageKept}
	_, _ = io.Copy(ends, file)
	return strings.TrimSpace(ends.String()), true
}

// InteractorOutput opens the file that a testlib interactor wrote for the checker.
func (d *TestDir) InteractorOutput() (output *io.SectionReader, done func(), err error) {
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
