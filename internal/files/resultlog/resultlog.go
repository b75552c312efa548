// Package resultlog keeps small results on disk from one run of a command to the next, for any number of processes at
// once.
//
// A log is a file of lines, each with a checksum, a key and a value in JSON. A line is appended by one write, so a
// process that is killed loses at most the line that it was writing. A damaged line is passed over. The last line for
// a key wins.
package resultlog

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"hash/crc32"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"sync"
	"time"
)

const (
	// formatDir is the version of the layout on disk. A new layout must use another folder.
	formatDir = "results-v1"
	// blockSize is what a file is taken to cost beyond its bytes.
	blockSize = 4096
)

// Store is one process's handle on the logs in a folder. It is safe for concurrent use.
//
// No method fails, as a result that is lost costs only time. [Store.Close] returns the first failure to write.
type Store struct {
	dir   string
	limit int64

	mu       sync.Mutex
	logs     map[string]*Log
	hasAdded bool
	failure  error
}

// Open returns the store beneath parent, whose logs are kept to about limit bytes.
func Open(parent string, limit int64) *Store {
	return &Store{dir: filepath.Join(parent, formatDir), limit: limit, logs: map[string]*Log{}}
}

// Log returns the log of that name, which must be a valid file name.
func (s *Store) Log(name string) *Log {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.logs[name] == nil {
		s.logs[name] = &Log{store: s, name: name}
	}
	return s.logs[name]
}

// Close trims the store if this process has added to it, and returns the first failure to write.
func (s *Store) Close() error {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.hasAdded {
		s.trim()
	}
	return s.failure
}

// trim deletes the least recently used logs until the rest fit the limit. It ignores errors, as the next trim tries
// again.
func (s *Store) trim() {
	listing, _ := os.ReadDir(s.dir)
	var files []fs.FileInfo
	for _, item := range listing {
		if info, err := item.Info(); err == nil {
			files = append(files, info)
		}
	}
	slices.SortFunc(files, func(a, b fs.FileInfo) int { return b.ModTime().Compare(a.ModTime()) })
	var total int64
	for _, file := range files {
		total += file.Size() + blockSize
		if total > s.limit {
			_ = os.Remove(filepath.Join(s.dir, file.Name()))
		}
	}
}

func (s *Store) noteWrite(err error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.hasAdded = true
	s.failure = cmp.Or(s.failure, err)
}

// Log is a set of results. It shows those that were on disk when it was first used, and none that came later.
type Log struct {
	store *Store
	name  string

	load    sync.Once
	earlier map[string][]byte
}

func (l *Log) path() string { return filepath.Join(l.store.dir, l.name) }

// Get returns the earlier result for a key, if there is one.
func Get[Value any](l *Log, key string) (value Value, found bool) {
	l.load.Do(l.read)
	data, found := l.earlier[key]
	return value, found && json.Unmarshal(data, &value) == nil
}

// Put stores a result for later processes. The key must have no white space.
func Put[Value any](l *Log, key string, value Value) {
	l.load.Do(l.read)
	data, err := json.Marshal(value)
	if err != nil {
		return
	}
	record := fmt.Appendf(nil, "%s %s", key, data)
	// The line end comes first, to close a line that a killed process left unfinished.
	l.store.noteWrite(l.append(fmt.Appendf(nil, "\n%s %s", l.checksum(record), record)))
}

// StartEmpty deletes the log, unless this process has already used it.
func (l *Log) StartEmpty() { l.load.Do(l.Delete) }

// Delete removes all of the log's results from the disk.
func (l *Log) Delete() {
	if err := os.Remove(l.path()); !errors.Is(err, fs.ErrNotExist) {
		l.store.noteWrite(err)
	}
}

func (l *Log) read() {
	data, err := os.ReadFile(l.path())
	if err != nil {
		return
	}
	l.earlier = l.parse(data)
	now := time.Now()
	_ = os.Chtimes(l.path(), now, now) // It is only the order of trimming.
}

func (l *Log) parse(data []byte) map[string][]byte {
	values := map[string][]byte{}
	for line := range bytes.SplitSeq(data, []byte("\n")) {
		sum, record, _ := bytes.Cut(line, []byte(" "))
		key, value, _ := bytes.Cut(record, []byte(" "))
		if string(sum) == l.checksum(record) {
			values[string(key)] = value
		}
	}
	return values
}

// checksum covers the log's name too, so that a line counts in no other log.
func (l *Log) checksum(record []byte) string {
	return fmt.Sprintf("%08x", crc32.Update(crc32.ChecksumIEEE([]byte(l.name)), crc32.IEEETable, record))
}

// append opens the file for each line, as another process may have deleted it.
func (l *Log) append(line []byte) error {
	// The folder is private, as results may quote answers.
	if err := os.MkdirAll(l.store.dir, 0o700); err != nil {
		return err
	}
	file, err := os.OpenFile(l.path(), os.O_WRONLY|os.O_APPEND|os.O_CREATE, 0o600)
	if err != nil {
		return err
	}
	_, err = file.Write(line)
	return errors.Join(err, file.Close())
}
