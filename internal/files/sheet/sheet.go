// Package sheet reads and writes CSV and xlsx files, as spreadsheets really save them.
package sheet

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"github.com/onlinejudge/onlinejudge/internal/text/lazyregexp"
	"github.com/onlinejudge/onlinejudge/internal/text/textenc"
	"github.com/onlinejudge/onlinejudge/internal/text/units"
)

// Limits on one file.
const (
	maxSize     = 32 << 20
	maxUnpacked = 128 << 20
	maxCells    = 2_000_000
)

var errTooManyCells = fmt.Errorf("it holds more than the limit of %d cells: keep only this class's rows and columns",
	maxCells)

// Table is a CSV file, or one sheet of a workbook.
type Table struct {
	// Rows leaves out the empty ones.
	Rows []Row
	// Delimiter is 0 in a workbook.
	Delimiter byte
	name      string
	saved     *savedText // nil in a workbook
}

// Row is a row that holds some text.
type Row struct {
	// Line counts from 1: the line of a CSV file, or the row of a sheet.
	Line int
	// Cells have no white space around them.
	Cells []string
	index int // among all rows, empty ones too
	width int // with the empty cells at its end
}

// Cell returns "" for a column that the row lacks.
func (r Row) Cell(column int) string {
	if column < 0 || column >= len(r.Cells) {
		return ""
	}
	return r.Cells[column]
}

func readTables(path string) ([]*Table, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, errors.Unwrap(err)
	}
	defer file.Close()
	return parseTables(path, file)
}

// parseTables reads a CSV or xlsx file, which the user knows by that name.
func parseTables(name string, file io.Reader) ([]*Table, error) {
	data, err := io.ReadAll(io.LimitReader(file, maxSize+1))
	switch {
	case err != nil:
		return nil, fmt.Errorf("%w: name a CSV or xlsx file", errors.Unwrap(err))
	case len(data) > maxSize:
		return nil, fmt.Errorf("it is over the limit of %s: keep only this class's rows and columns",
			units.FormatSize(maxSize))
	case bytes.HasPrefix(data, []byte("PK\x03\x04")):
		return parseXLSX(data)
	case bytes.HasPrefix(data, []byte("\xd0\xcf\x11\xe0")):
		return nil, errors.New("it is an xls workbook, or has a password: save it as CSV, or as xlsx without one")
	}
	table, err := parseCSV(data)
	if err == nil {
		textenc.Warn(name, table.saved.encoding)
	}
	return []*Table{table}, err
}

// forcedText is how exports make a spreadsheet keep an id's leading zeros.
var forcedText = lazyregexp.New(`^(?:="([^"]*)"|'(\d+))$`)

func (t *Table) add(row Row) {
	row.width = len(row.Cells)
	for i, cell := range row.Cells {
		cell = strings.TrimFunc(cell, func(r rune) bool { return unicode.IsSpace(r) || r == '\ufeff' || r == '\u200b' })
		if strings.HasPrefix(cell, "=") || strings.HasPrefix(cell, "'") {
			cell = forcedText.ReplaceAllString(cell, "$1$2")
		}
		row.Cells[i] = norm.NFC.String(cell)
	}
	for len(row.Cells) > 0 && row.Cells[len(row.Cells)-1] == "" {
		row.Cells = row.Cells[:len(row.Cells)-1]
	}
	if len(row.Cells) > 0 {
		t.Rows = append(t.Rows, row)
	}
}

// Fold keeps a text's letters and digits, in lower case and without accents,
// so that two spellings of a heading or a name compare equal.
func Fold(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) {
			return unicode.ToLower(r)
		}
		return -1
	}, norm.NFKD.String(text))
}
