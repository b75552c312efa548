package store

// This file has the records of a course.

import (
	"context"
	"database/sql"
	"errors"
	"slices"
	"time"

	"github.com/onlinejudge/onlinejudge/internal/course/assignment"
	"github.com/onlinejudge/onlinejudge/problems"
)

// Book is a course's records of one assignment.
type Book struct {
	// Released is when students were given their marks. It is zero until then.
	Released time.Time
	// Entries are by the student's username.
	Entries map[string]*Entry
	// Remarks are the texts of the comments. Their ids count from 1 without gaps.
	Remarks []Remark
	// Editions are those that the problems had when they were last prepared, by id.
	Editions map[string]string
}

// Entry is all that is recorded of one student's assignment.
type Entry struct {
	// HandIns are in the order of their times.
	HandIns  []*HandIn
	Marking  Marking
	Messages []Message
}

// HandIn is the files that a student sent at one time.
type HandIn struct {
	// ID is random, as a count would tell a student of the others.
	ID                  string
	Assignment, Student string
	At                  time.Time
	// Uploader is the teacher who sent it for the student, or "".
	Uploader string
	Files    []SentFile
	// Programs has an item for each problem that has a program.
	Programs []Program
	// Ignored names the files that are in no program.
	Ignored []string
}

// SentFile describes one file of a [HandIn].
type SentFile struct {
	Name   string `json:"name"`
	Size   int64  `json:"size"`
	SHA256 string `json:"sha256"`
}

// Program is what a [HandIn] has for one problem.
type Program struct {
	Problem string `json:"problem"`
	// Submission holds its files and judgements. Hand-ins with the same program share one.
	Submission int      `json:"submission"`
	Files      []string `json:"files"`
	// Digest is a hash of the files.
	Digest string `json:"digest"`
	// Kept says that nothing was sent for the problem, so that this is the program of the hand-in before.
	Kept bool `json:"kept,omitempty"`
	// Notes say which files were left out or converted.
	Notes []string `json:"notes,omitempty"`
}

// Program returns the zero Program if there is none for the problem.
func (h *HandIn) Program(problem string) Program {
	if i := slices.IndexFunc(h.Programs, func(p Program) bool { return p.Problem == problem }); i >= 0 {
		return h.Programs[i]
	}
	return Program{}
}

// Marking is what the staff have decided on one student's assignment.
type Marking struct {
	// Rubric has the hand marks by item id, and Comment is the one on the whole work.
	Rubric  map[string]float64 `json:"rubric,omitempty"`
	Comment string             `json:"comment,omitempty"`
	// MarkedOn is the hand-in that the marker had before them when those were last saved, and Marker their username.
	MarkedOn string    `json:"marked_on,omitempty"`
	Marker   string    `json:"marker,omitempty"`
	Comments []Comment `json:"comments,omitempty"`
	// Extension, unless zero, is the student's own deadline on the wall clock.
	Extension   time.Time               `json:"extension,omitzero"`
	Adjustments []assignment.Adjustment `json:"adjustments,omitempty"`
	// ExtraAttempts are added to the assignment's cap.
	ExtraAttempts int `json:"extra_attempts,omitempty"`
	// SetOn is the hand-in that counted when a teacher last gave or confirmed the adjustments that set a mark.
	SetOn string `json:"set_on,omitempty"`
	// Chosen, unless empty, is the hand-in that counts in place of the last or the best.
	Chosen string `json:"chosen,omitempty"`
}

// Remark is the text of a comment, which many students may be given.
type Remark struct {
	ID   int
	Text string
}

// Comment is a [Remark] at a place in a student's program.
type Comment struct {
	Remark  int    `json:"remark"`
	Problem string `json:"problem"`
	// Submission is the program. File is empty, and Line 0, for a comment on all of it.
	Submission int    `json:"submission"`
	File       string `json:"file,omitempty"`
	Line       int    `json:"line,omitempty"`
	Author     string `json:"author"`
	// AtOnce shows it to the student before the marks are released.
	AtOnce bool `json:"at_once,omitempty"`
}

// Message is a part of the conversation between a student and the staff on one assignment.
type Message struct {
	At time.Time
	// Author is a username.
	Author string
	Kind   MessageKind
	Text   string
}

// MessageKind says who wrote a message, and why.
type MessageKind string

// The kinds of message.
const (
	Question       MessageKind = "question"
	RegradeRequest MessageKind = "regrade"
	Answer         MessageKind = "answer"
	// NoAnswerNeeded has no text. It takes the conversation off the staff's list.
	NoAnswerNeeded MessageKind = "closed"
)

// IsFromStudent reports whether a message of this kind waits for the staff.
func (k MessageKind) IsFromStudent() bool { return k == Question || k == RegradeRequest }

func (db *DB) loadBooks(ctx context.Context, r *Records) error {
	r.Books = map[string]*Book{}
	book := func(id string) *Book {
		if r.Books[id] == nil {
			r.Books[id] = &Book{Entries: map[string]*Entry{}, Editions: map[string]string{}}
		}
		return r.Books[id]
	}
	var id, student string // Each row is scanned into these.
	entry := func() *Entry {
		entries := book(id).Entries
		if entries[student] == nil {
			entries[student] = &Entry{}
		}
		return entries[student]
	}
	return errors.Join(
		each(ctx, db, selectHandIns, func(rows *sql.Rows) error {
			h := &HandIn{}
			err := rows.Scan(&h.ID, &id, &student, (*unixMillis)(&h.At), &h.Uploader, asJSON(&h.Files),
				asJSON(&h.Programs), asJSON(&h.Ignored))
			h.Assignment = id
			h.Student = student
			entry().HandIns = append(entry().HandIns, h)
			return err
		}),
		each(ctx, db, `SELECT assignment, student, json FROM markings`, func(rows *sql.Rows) error {
			var marking Marking
			err := rows.Scan(&id, &student, asJSON(&marking))
			entry().Marking = marking
			return err
		}),
		each(ctx, db, `SELECT `+messageColumns+` FROM course_messages ORDER BY id`, func(rows *sql.Rows) error {
			var m Message
			err := rows.Scan(&id, &student, (*unixMillis)(&m.At), &m.Author, &m.Kind, &m.Text)
			entry().Messages = append(entry().Messages, m)
			return err
		}),
		each(ctx, db, `SELECT assignment, id, text FROM remarks ORDER BY id`, func(rows *sql.Rows) error {
			var remark Remark
			err := rows.Scan(&id, &remark.ID, &remark.Text)
			book(id).Remarks = append(book(id).Remarks, remark)
			return err
		}),
		each(ctx, db, `SELECT assignment, problem, edition FROM editions`, func(rows *sql.Rows) error {
			var problem, edition string
			err := rows.Scan(&id, &problem, &edition)
			book(id).Editions[problem] = edition
			return err
		}),
		each(ctx, db, `SELECT assignment, at FROM releases`, func(rows *sql.Rows) error {
			var at time.Time
			err := rows.Scan(&id, (*unixMillis)(&at))
			book(id).Released = at
			return err
		}),
	)
}

const (
	handInColumns  = "id, assignment, student, at, uploader, files, programs, ignored"
	messageColumns = "assignment, student, at, author, kind, text"
	selectHandIns  = `SELECT ` + handInColumns + ` FROM hand_ins WHERE NOT withdrawn ORDER BY at, rowid`
)

// AddHandIn stores a hand-in with its files as they were sent.
func (t *Tx) AddHandIn(h *HandIn, files []problems.File) {
	t.exec(`INSERT INTO hand_ins (`+handInColumns+`) VALUES (?, ?, ?, ?, ?, ?, ?, ?)`, h.ID, h.Assignment, h.Student,
		unixMillis(h.At), h.Uploader, asJSON(&h.Files), asJSON(&h.Programs), asJSON(&h.Ignored))
	for _, file := range files {
		t.exec(`INSERT INTO hand_in_files (hand_in, name, data) VALUES (?, ?, coalesce(?, x''))`,
			h.ID, file.Name, file.Data)
	}
}

// UpdatePrograms stores the programs of a hand-in again.
func (t *Tx) UpdatePrograms(h *HandIn) {
	t.exec(`UPDATE hand_ins SET programs = ? WHERE id = ?`, asJSON(&h.Programs), h.ID)
}

// WithdrawHandIn takes a hand-in out of the records that are loaded.
func (t *Tx) WithdrawHandIn(id string) {
	t.exec(`UPDATE hand_ins SET withdrawn = 1 WHERE id = ?`, id)
}

// HandInFiles reads the files of a hand-in, by name.
func (db *DB) HandInFiles(ctx context.Context, id string) (files []problems.File, err error) {
	err = list(ctx, db, &files, `SELECT name, data FROM hand_in_files WHERE hand_in = ? ORDER BY name`, scanFile, id)
	return files, err
}

// PutMarking replaces the marking of a student's assignment.
func (t *Tx) PutMarking(assignmentID, student string, m Marking) {
	t.exec(`REPLACE INTO markings (assignment, student, json) VALUES (?, ?, ?)`, assignmentID, student, asJSON(&m))
}

// PutRemark adds or changes a remark.
func (t *Tx) PutRemark(assignmentID string, r Remark) {
	t.exec(`REPLACE INTO remarks (assignment, id, text) VALUES (?, ?, ?)`, assignmentID, r.ID, r.Text)
}

// PutRelease stores when an assignment's marks were released. The zero time takes that back.
func (t *Tx) PutRelease(assignmentID string, at time.Time) {
	t.exec(`REPLACE INTO releases (assignment, at) VALUES (?, ?)`, assignmentID, unixMillis(at))
}

// PutEdition stores the present edition of an assignment's problem.
func (t *Tx) PutEdition(assignmentID, problem, edition string) {
	t.exec(`REPLACE INTO editions (assignment, problem, edition) VALUES (?, ?, ?)`, assignmentID, problem, edition)
}

// AddMessage stores a message.
func (t *Tx) AddMessage(assignmentID, student string, m Message) {
	t.exec(`INSERT INTO course_messages (`+messageColumns+`) VALUES (?, ?, ?, ?, ?, ?)`,
		assignmentID, student, unixMillis(m.At), m.Author, m.Kind, m.Text)
}
