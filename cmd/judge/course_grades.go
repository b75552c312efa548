package main

import (
	"errors"
	"io"
	"path/filepath"
	"strings"

	"github.com/urfave/cli/v2"

	"github.com/onlinejudge/onlinejudge/internal/course/gradebook"
	"github.com/onlinejudge/onlinejudge/internal/course/marks"
	"github.com/onlinejudge/onlinejudge/internal/files/atomicfile"
	"github.com/onlinejudge/onlinejudge/internal/server/course"
	"github.com/onlinejudge/onlinejudge/internal/text/escape"
)

func courseGradesCommand() *cli.Command {
	return &cli.Command{
		Name:      "grades",
		Usage:     "print the term's gradebook as CSV, even while the course is served",
		ArgsUsage: "[DIR]",
		Description: `It has every assignment, released or not. A cell is empty if nothing was handed
in, or if the mark is not settled, which a warning then says.`,
		Action: printGrades,
		Flags: []cli.Flag{
			&cli.StringFlag{Name: "out", Usage: "write the gradebook to `FILE`, which ends in .csv or .xlsx"},
			encodingFlag(),
			jsonFlag(),
		},
	}
}

// gradesDocument is the JSON of "judge course grades".
type gradesDocument struct {
	Version     int                `json:"version"`
	Assignments []gradedAssignment `json:"assignments"`
	Students    []gradedStudent    `json:"students"`
	Warnings    []string           `json:"warnings,omitempty"`
}

type gradedAssignment struct {
	ID       string  `json:"id"`
	Title    string  `json:"title"`
	MaxTotal float64 `json:"max_total"`
}

type gradedStudent struct {
	ID   string `json:"student_id"`
	Name string `json:"name"`
	// Marks are by the assignment's id.
	Marks map[string]gradedMark `json:"marks"`
	// Total and Points are null where the CSV has an empty cell.
	Total *float64 `json:"total"`
}

type gradedMark struct {
	Status marks.Status `json:"status"`
	Points *float64     `json:"points"`
}

// termWriters are by the extension of --out.
var termWriters = map[string]func(*gradebook.Term, io.Writer) error{
	".csv":  (*gradebook.Term).WriteCSV,
	".xlsx": (*gradebook.Term).WriteXLSX,
}

func printGrades(c *cli.Context) error {
	out := c.String("out")
	write, isKnown := termWriters[strings.ToLower(filepath.Ext(out))]
	if c.IsSet("out") && !isKnown {
		return invalidf("--out: %s is of no known kind; give a name that ends in .csv or .xlsx", out)
	}
	term, warnings, err := readTerm(c)
	if err != nil {
		return err
	}
	warn(warnings...)
	if c.IsSet("out") {
		file := atomicfile.File{Path: out, Mode: 0o600, KeepMode: true}
		if err := file.Write(func(w io.Writer) error { return write(term, w) }); err != nil {
			return invalidf("--out: cannot write %s: %w", out, err)
		}
	}
	switch {
	case c.Bool("json"):
		return printJSON(gradesDocumentOf(term, warnings))
	case c.IsSet("out"):
		return printText("Wrote " + escape.Line(out) + ".\n")
	}
	var text strings.Builder
	if err := term.WriteCSV(&text); err != nil {
		return err
	}
	// The byte-order mark is for Excel. A script would take it for part of the first heading.
	return printText(strings.TrimPrefix(text.String(), "\ufeff"))
}

// readTerm reads the course's files in the encoding in which it was last served, unless --encoding names another.
func readTerm(c *cli.Context) (term *gradebook.Term, warnings []string, err error) {
	dir := dirFrom(c)
	served, err := readServedFlags(dir)
	if err == nil && !c.IsSet("encoding") {
		err = errors.Join(c.Set("encoding", served.Encoding), applyEncoding(c))
	}
	if err != nil {
		return nil, nil, err
	}
	snapshot, err := course.OpenCopy(c.Context, dir, courseLoader)
	if err != nil {
		return nil, nil, err
	}
	term, warnings, err = snapshot.Gradebook(c.Context)
	return term, warnings, errors.Join(err, snapshot.Close())
}

func gradesDocumentOf(term *gradebook.Term, warnings []string) gradesDocument {
	document := gradesDocument{jsonVersion, []gradedAssignment{}, []gradedStudent{}, warnings}
	for _, column := range term.Columns {
		document.Assignments = append(document.Assignments,
			gradedAssignment{column.ID, column.Class.Title, column.Class.MaxTotal})
	}
	for _, row := range term.Rows {
		student := gradedStudent{row.ID, row.Name, map[string]gradedMark{}, row.Total}
		for i, mark := range row.Marks {
			student.Marks[term.Columns[i].ID] = gradedMark{mark.Status, mark.Points}
		}
		document.Students = append(document.Students, student)
	}
	return document
}
