package store

import (
	"context"
	"database/sql"
	"sync"
)

// Topic is a list that an account reads in order.
type Topic string

// ClarificationsTopic is the list of clarifications.
const ClarificationsTopic Topic = "clarifications"

// VerdictsTopic is the list of changes to the results of a team's submissions.
const VerdictsTopic Topic = "verdicts"

// ProblemTopic is the list of a problem's versions.
func ProblemTopic(id string) Topic { return Topic("problem " + id) }

// ReadMarks hold the last id that each account has read in each topic. They are safe for concurrent use.
type ReadMarks struct {
	mu      sync.RWMutex
	last    map[string]map[Topic]int // by username
	unsaved []readMark
}

type readMark struct {
	username string
	topic    Topic
	last     int
}

// Last is 0 if the account has read nothing in the topic.
func (m *ReadMarks) Last(username string, topic Topic) int {
	m.mu.RLock()
	defer m.mu.RUnlock()
	return m.last[username][topic]
}

// Revision grows whenever one of the account's marks advances.
func (m *ReadMarks) Revision(username string) (sum int) {
	m.mu.RLock()
	defer m.mu.RUnlock()
	for _, last := range m.last[username] {
		sum += last
	}
	return sum
}

// Advance moves a mark forward, and reports whether it did. The caller must then call [Tx.SaveReadMarks].
func (m *ReadMarks) Advance(username string, topic Topic, last int) bool {
	m.mu.Lock()
	defer m.mu.Unlock()
	if last <= m.last[username][topic] {
		return false
	}
	mark := readMark{username, topic, last}
	m.set(mark)
	m.unsaved = append(m.unsaved, mark)
	return true
}

func (m *ReadMarks) set(mark readMark) {
	if m.last == nil {
		m.last = map[string]map[Topic]int{}
	}
	if m.last[mark.username] == nil {
		m.last[mark.username] = map[Topic]int{}
	}
	m.last[mark.username][mark.topic] = mark.last
}

func (db *DB) loadReadMarks(ctx context.Context, m *ReadMarks) error {
	return each(ctx, db, `SELECT username, topic, last FROM read_marks`, func(rows *sql.Rows) error {
		var mark readMark
		if err := rows.Scan(&mark.username, &mark.topic, &mark.last); err != nil {
			return err
		}
		m.set(mark)
		return nil
	})
}

// SaveReadMarks stores all marks that have advanced since the last call. Thus many teams that open one
// announcement together share a write to the disk.
func (t *Tx) SaveReadMarks(m *ReadMarks) {
	m.mu.Lock()
	unsaved := m.unsaved
	m.unsaved = nil
	m.mu.Unlock()
	for _, mark := range unsaved {
		t.exec(`REPLACE INTO read_marks (username, topic, last) VALUES (?, ?, ?)`, mark.username, mark.topic, mark.last)
	}
}
