package sheet

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"iter"

	"github.com/xuri/excelize/v2"

	"github.com/onlinejudge/onlinejudge/internal/files/archive"
)

// parseXLSX returns the visible sheets, with cells as they are shown: a number's
// format may be what holds an id's leading zeros.
func parseXLSX(data []byte) (tables []*Table, err error) {
	limits := archive.Limits{Entries: 10_000, Size: maxUnpacked}
	if _, err := archive.Read(bytes.NewReader(data), int64(len(data)), limits); err != nil {
		return nil, err
	}
	options := excelize.Options{UnzipSizeLimit: maxUnpacked, UnzipXMLSizeLimit: maxUnpacked}
	book, err := excelize.OpenReader(bytes.NewReader(data), options)
	if err != nil {
		return nil, fmt.Errorf("it is not an xlsx workbook (%w): save it as CSV or xlsx", err)
	}
	defer book.Close()
	cells := 0
	for _, name := range book.GetSheetList() {
		if visible, err := book.GetSheetVisible(name); err == nil && !visible {
			continue
		}
		table := &Table{name: name}
		if err := table.readSheet(book, &cells); err != nil {
			return nil, fmt.Errorf("sheet %q: %w", name, err)
		}
		tables = append(tables, table)
	}
	if len(tables) == 0 {
		return nil, errors.New("it is not an xlsx workbook: save it as CSV or xlsx")
	}
	return tables, nil
}

func (t *Table) readSheet(book *excelize.File, cells *int) error {
	rows, err := book.Rows(t.name)
	if err != nil {
		return err
	}
	defer rows.Close()
	for line := 1; rows.Next(); line++ {
		row, err := rows.Columns()
		if err != nil {
			return fmt.Errorf("row %d is damaged (%w): save the workbook again", line, err)
		}
		*cells += max(len(row), 1)
		if *cells > maxCells {
			return errTooManyCells
		}
		t.add(Row{Line: line, Cells: row})
	}
	return rows.Error()
}

// WriteXLSX writes a workbook of one sheet, whose first row stays in view as
// the header. widths are those of the first columns, in characters.
func WriteXLSX(w io.Writer, name string, widths []float64, rows iter.Seq[[]Cell]) error {
	const textFormat = 49
	book := excelize.NewFile()
	defer book.Close()
	plain, plainErr := book.NewStyle(&excelize.Style{NumFmt: textFormat})
	style, boldErr := book.NewStyle(&excelize.Style{NumFmt: textFormat, Font: &excelize.Font{Bold: true}})
	if err := errors.Join(plainErr, boldErr, book.SetSheetName(book.GetSheetName(0), name)); err != nil {
		return err
	}
	stream, err := book.NewStreamWriter(name)
	if err != nil {
		return err
	}
	for i, width := range widths {
		err = errors.Join(err, stream.SetColWidth(i+1, i+1, width))
	}
	frozenHeader := &excelize.Panes{Freeze: true, YSplit: 1, TopLeftCell: "A2", ActivePane: "bottomLeft"}
	if err := errors.Join(err, stream.SetPanes(frozenHeader)); err != nil {
		return err
	}
	line := 0
	for row := range rows {
		values := make([]any, len(row))
		for i, cell := range row {
			if cell.number != nil {
				values[i] = *cell.number
			} else if cell.text != "" {
				values[i] = excelize.Cell{StyleID: style, Value: cell.text}
			}
		}
		line++
		style = plain // only the header is bold
		if err := stream.SetRow(fmt.Sprintf("A%d", line), values); err != nil {
			return err
		}
	}
	if err := stream.Flush(); err != nil {
		return err
	}
	return book.Write(w)
}
