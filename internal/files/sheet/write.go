package sheet

import (
	"bufio"
	"io"
	"iter"
	"strconv"
	"strings"
	"unicode"

	"github.com/onlinejudge/onlinejudge/internal/text/escape"
	"github.com/onlinejudge/onlinejudge/internal/text/lazyregexp"
)

// Cell is text or a number to write. The zero Cell is empty.
type Cell struct {
	text   string
	number *float64
}

// Text is a cell that no spreadsheet takes for a formula. Control characters become escapes.
func Text(text string) Cell {
	var clean strings.Builder
	for _, r := range text {
		if unicode.IsControl(r) {
			clean.WriteString(escape.Line(string(r)))
		} else {
			clean.WriteRune(r)
		}
	}
	return Cell{text: clean.String()}
}

// Lines is [Text] that keeps its line breaks, and has spaces for tabs.
func Lines(text string) Cell {
	lines := strings.Split(strings.ReplaceAll(text, "\r\n", "\n"), "\n")
	for i, line := range lines {
		lines[i] = Text(strings.ReplaceAll(line, "\t", "    ")).text
	}
	return Cell{text: strings.Join(lines, "\n")}
}

// Number is a numeric cell.
func Number(value float64) Cell { return Cell{number: &value} }

// WriteCSV writes commas and UTF-8, with the byte-order mark that Excel needs.
// Text that would start a formula gets an apostrophe before it.
func WriteCSV(w io.Writer, rows iter.Seq[[]Cell]) error {
	out := bufio.NewWriter(w)
	_, _ = out.WriteString("\ufeff") // Flush reports any error
	for row := range rows {
		_, _ = out.WriteString(csvLine(row, ',') + "\n")
	}
	return out.Flush()
}

func csvLine(row []Cell, delimiter byte) string {
	fields := make([]string, len(row))
	for i, cell := range row {
		fields[i] = cell.csv(delimiter)
	}
	return strings.Join(fields, string(delimiter))
}

var formulaGuard = lazyregexp.New(`(^|;)'([ "]*[=+@-])`)

// WithoutGuards removes the apostrophes that [WriteCSV] puts before what would start a formula.
func WithoutGuards(cell string) string { return formulaGuard.ReplaceAllString(cell, "$1$2") }

func (c Cell) csv(delimiter byte) string {
	if c.number != nil {
		return strconv.FormatFloat(*c.number, 'f', -1, 64)
	}
	// Where Excel splits at semicolons, what follows one starts a cell too.
	parts := strings.Split(c.text, ";")
	for i, part := range parts {
		if strings.IndexAny(strings.TrimLeft(part, ` "`), "=+-@") == 0 {
			parts[i] = "'" + part
		}
	}
	return quote(strings.Join(parts, ";"), delimiter, false)
}
