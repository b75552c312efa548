package statement

import (
	"strconv"
	"strings"
)

// maxSpan bounds the columns of a table that have an alignment, and the cells that one cell may cover.
const maxSpan = 100

// cell is a cell of a LaTeX table.
type cell struct {
	text, align     string
	color, rowColor string
	columns, rows   int
}

func (w *textWriter) table(s scanner) {
	s.option()
	aligns := columnAlignments(s.argument(), 0)
	covered := map[int]int{} // by column, how many more rows a cell above covers
	w.outsideParagraph("<table><tbody>")
	for _, row := range s.cells() {
		w.outsideParagraph("<tr>")
		column, rowColor := 0, ""
		for _, source := range row {
			c := w.readCell(source)
			if c.align == "" && column < len(aligns) {
				c.align = aligns[column]
			}
			if c.rowColor != "" {
				rowColor = c.rowColor
			}
			if c.color == "" {
				c.color = rowColor
			}
			if covered[column] > 0 && strings.TrimSpace(c.text) == "" {
				covered[column]--
			} else {
				covered[column] = c.rows - 1
				w.block(c.tag(), c.text)
			}
			column += c.columns
		}
		w.outsideParagraph("</tr>")
	}
	w.outsideParagraph("</tbody></table>")
}

func (c cell) tag() string {
	tag := "td"
	if c.align != "left" {
		tag += attribute("align", c.align)
	}
	if c.columns > 1 {
		tag += attribute("colspan", strconv.Itoa(c.columns))
	}
	if c.rows > 1 {
		tag += attribute("rowspan", strconv.Itoa(c.rows))
	}
	return tag + attribute("bgcolor", c.color)
}

// readCell reads the commands at the start of a cell, which are about the cell and its row.
func (d *document) readCell(source string) cell {
	c := cell{columns: 1, rows: 1}
	s := scanner{source}
	span := func() int {
		n, _ := strconv.Atoi(strings.TrimSpace(s.argument()))
		return min(max(n, 1), maxSpan)
	}
	unwrap := func() {
		text := s.argument()
		s.rest = text + s.rest
	}
	for range maxDepth {
		c.text = s.rest
		s.skipSpace()
		switch name := s.next(); {
		case has(tableRules, name):
			s.skipRule(name)
		case name == `\rowcolor`:
			c.rowColor = d.readColor(&s)
		case name == `\cellcolor`:
			c.color = d.readColor(&s)
		case name == `\multicolumn` || name == `\multicol`:
			c.columns = span()
			c.align = append(columnAlignments(s.argument(), 0), "")[0]
			unwrap()
		case name == `\multirow`:
			s.option()
			c.rows = span()
			s.skip(1)
			unwrap()
		default:
			return c
		}
	}
	return c
}

// skipRule passes over the arguments of one of tableRules.
func (s *scanner) skipRule(name string) {
	if name == `\cmidrule` && s.take("(") {
		s.until(")")
	}
	if name == `\addlinespace` {
		s.option()
	}
	n, _ := strconv.Atoi(tableRules()[name])
	s.skip(n)
}

// isOnlyRules reports whether a row has nothing but lines.
func isOnlyRules(row string) bool {
	s := scanner{row}
	for s.skipSpace(); has(tableRules, s.peek()); s.skipSpace() {
		s.skipRule(s.next())
	}
	return s.rest == ""
}

// columnAlignments reads a table's columns, such as |l|*{3}{c}|p{2cm}|.
func columnAlignments(columns string, depth int) (aligns []string) {
	for s := (scanner{columns}); s.rest != "" && len(aligns) < maxSpan; {
		switch token := s.next(); {
		case token == "{":
			s.until("}")
		case token == "*" && depth < 2:
			n, _ := strconv.Atoi(s.argument())
			repeated := columnAlignments(s.argument(), depth+1)
			for range min(n, maxSpan) {
				aligns = append(aligns, repeated...)
			}
		case token == "c":
			aligns = append(aligns, "center")
		case token == "r":
			aligns = append(aligns, "right")
		case isLetter(token[0]):
			aligns = append(aligns, "left")
		}
	}
	return aligns
}
