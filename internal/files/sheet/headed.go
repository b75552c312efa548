package sheet

import (
	"bytes"
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"
)

// ReadHeaded reads the one table of a CSV or xlsx file that has the heading, as [Fold] compares text.
// header is the index of that row in the table's Rows.
func ReadHeaded(path, heading string) (table *Table, header int, err error) {
	tables, err := readTables(path)
	if err != nil {
		return nil, 0, err
	}
	return findHeaded(tables, heading)
}

// ParseHeaded is [ReadHeaded] for the content of a file of that name.
func ParseHeaded(name string, data []byte, heading string) (table *Table, header int, err error) {
	tables, err := parseTables(name, bytes.NewReader(data))
	if err != nil {
		return nil, 0, err
	}
	return findHeaded(tables, heading)
}

func findHeaded(tables []*Table, heading string) (table *Table, header int, err error) {
	for _, candidate := range tables {
		at := slices.IndexFunc(candidate.Rows, func(row Row) bool { return hasHeading(row, Fold(heading)) })
		switch {
		case at < 0:
		case table != nil:
			return nil, 0, fmt.Errorf("the sheets %q and %q both have the heading %q: hide or remove all but one",
				table.name, candidate.name, heading)
		default:
			table, header = candidate, at
		}
	}
	if table == nil {
		return nil, 0, fmt.Errorf("no row has the heading %q: add a first row that names the columns", heading)
	}
	return table, header, nil
}

// PlainID undoes what a spreadsheet adds to an id that it takes for a number: decimals, or marks between
// the thousands. isRounded says that the id has lost digits, as in 1.2E+11.
func PlainID(cell string) (id string, isRounded bool) {
	id = decimalID.ReplaceAllString(cell, "$1")
	if groupedID.MatchString(id) {
		return Fold(id), false
	}
	return id, roundedID.MatchString(id)
}

// Addition returns the bytes that add rows at the end of a CSV file, with its delimiter, line ends and encoding.
// Unless [Table.Unicode] holds, the cells must be ASCII.
func (t *Table) Addition(rows [][]Cell) ([]byte, error) {
	if t.saved == nil {
		return nil, errors.New("it is a workbook")
	}
	text, offset := t.saved.outline()
	end := "\n"
	if strings.Contains(text, "\r\n") {
		end = "\r\n"
	}
	var added bytes.Buffer
	if !strings.HasSuffix(text, "\n") && !strings.HasSuffix(text, "\r") {
		added.WriteString(end)
	}
	for _, row := range rows {
		added.WriteString(csvLine(row, t.Delimiter) + end)
	}
	isASCII := utf8.RuneCount(added.Bytes()) == added.Len()
	if !t.Unicode() && !isASCII || offset(len(text)) != len(t.saved.data) {
		return nil, errEncoding
	}
	return t.saved.encode(added.String()), nil
}
