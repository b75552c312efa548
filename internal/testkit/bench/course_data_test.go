package bench

// This file writes the course of [BenchmarkCourseDeadline].

import (
	"errors"
	"fmt"
	"path/filepath"
	"strings"
	"time"

	"github.com/onlinejudge/onlinejudge/internal/server/folder"
	"github.com/onlinejudge/onlinejudge/internal/server/store"
	"github.com/onlinejudge/onlinejudge/problems"
)

const (
	classSize = 1000
	// Each student has made pastAttempts on each of pastAssignments before the one that is due.
	pastAssignments, pastAttempts = 5, 4
	// Each test is worth a point.
	homeworkTests = 10
)

func studentName(i int) string { return fmt.Sprint("student", i+1) }

// homeworkOf returns a program that no other student has, and its points. Every fourth fails three tests.
func homeworkOf(student int) (files []problems.File, points float64) {
	const source = `#include <stdio.h>

const char *author = %q;

int main(void) {
	int a, b;
	if (scanf("%%d %%d", &a, &b) != 2) return 1;
	printf("%%d\n", a < %d ? a + b : 0);
}
`
	passed := homeworkTests
	if student%4 == 3 {
		passed -= 3
	}
	text := fmt.Appendf(nil, source, studentName(student), passed)
	return []problems.File{{Name: "sum.c", Data: text}}, float64(passed)
}

// writeCourse writes a course whose assignment "due" has no deadline yet.
func (w workshop) writeCourse() {
	catalogue := "version: 1\nproblems:\n  - id: sum\n    tests:\n"
	for i := range homeworkTests {
		catalogue += fmt.Sprintf("      - {name: t%[1]d, sample: %[2]t, input: %[1]d 1, answer: %[3]d}\n",
			i, i < 2, i+1)
	}
	w.write("problems.yaml", catalogue)
	config := "id: load\ntime_zone: UTC\nlanguages: [c]\nassignments:\n"
	for i := range pastAssignments {
		config += fmt.Sprintf("  - past%d.yaml\n", i)
		w.writeAssignment(fmt.Sprint("past", i), time.Now().Add(-time.Hour))
	}
	w.write(folder.CourseFile, config+"  - due.yaml\n")
	w.writeAssignment("due", time.Time{})
	var accounts strings.Builder
	fmt.Fprintf(&accounts, "- {username: teacher, password: %s, type: admin}\n", loadPassword)
	for i := range classSize {
		fmt.Fprintf(&accounts, "- {username: %s, password: %s, type: team}\n", studentName(i), loadPassword)
	}
	w.write(folder.AccountsFile, accounts.String())
}

func (w workshop) writeAssignment(id string, deadline time.Time) {
	text := fmt.Sprintf("problems: [{id: sum, points: %d}]\n", homeworkTests)
	if !deadline.IsZero() {
		text += "deadline: " + deadline.UTC().Format(time.DateTime) + "\nlate_penalty: {percent: 50, per: 24h}\n"
	}
	w.write(id+".yaml", text)
}

// withDatabase opens the database of a server that has stopped.
func (w workshop) withDatabase(use func(*store.DB, store.Records) error) {
	db, err := store.Open(w.Context(), filepath.Join(w.dir, folder.DataDir))
	if err != nil {
		w.Fatal(err)
	}
	records, err := db.Load(w.Context())
	if err == nil {
		err = use(db, records)
	}
	if err := errors.Join(err, db.Close()); err != nil {
		w.Fatal(err)
	}
}

// storePastWork fills the past assignments with copies of the database's only hand-in, which has been judged.
func storePastWork(w workshop, db *store.DB, records store.Records) error {
	model := records.Books["past0"].Entries[studentName(0)].HandIns[0]
	judgement := *records.Submissions[0].Current()
	report, err := db.Report(w.Context(), 1, judgement.Attempt)
	if err != nil {
		return err
	}
	files, _ := homeworkOf(0)
	return db.Write(func(tx *store.Tx) error {
		for i := range pastAssignments * classSize * pastAttempts {
			handIn := *model
			handIn.ID = fmt.Sprint("past-", i)
			handIn.Assignment = fmt.Sprint("past", i%pastAssignments)
			handIn.Student = studentName(i / pastAssignments % classSize)
			handIn.At = model.At.Add(-24*time.Hour + time.Duration(i)*time.Second)
			handIn.Programs = []store.Program{model.Programs[0]}
			handIn.Programs[0].Submission = i + 2
			tx.AddSubmission(&store.Submission{
				ID: i + 2, Team: handIn.Student, Problem: handIn.Assignment + "/sum", Language: "c", At: handIn.At,
				CurrentAttempt: 1, JudgedAttempt: 1,
			}, files)
			tx.AddJudgement(i+2, judgement, report)
			tx.AddHandIn(&handIn, files)
		}
		return nil
	})
}
