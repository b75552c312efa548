package terminal

import (
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/jedib0t/go-pretty/v6/table"
	"github.com/jedib0t/go-pretty/v6/text"

	"github.com/onlinejudge/onlinejudge/internal/text/escape"
)

// gutter is the width of the rule between two columns, with its padding.
const gutter = 3

func widthOf(s string) int { return text.StringWidthWithoutEscSequences(s) }

// shorten fits s into width columns. It keeps the end, where names that share
// a folder or a prefix differ.
func shorten(s string, width int) string {
	if widthOf(s) <= width {
		return s
	}
	s = strings.ToValidUTF8(s[max(0, len(s)-width*utf8.UTFMax):], "")
	for s != "" && widthOf("…"+s) > width {
		_, size := utf8.DecodeRuneInString(s)
		s = s[size:]
	}
	return "…" + s
}

// distinctLabels returns the lines that stand for each name in a column of that width. A name takes more than one
// only if it would otherwise look like another. The names must differ, and are escaped here.
func distinctLabels(names []string, width int) map[string]string {
	const maxLines = 8
	labels := map[string]string{}
	for lines := 1; len(names) > 0 && lines <= maxLines; lines++ {
		uses := map[string]int{}
		for _, name := range names {
			labels[name] = text.WrapText(shorten(escape.Line(name), lines*width), width)
			uses[labels[name]]++
		}
		names = slices.DeleteFunc(slices.Clone(names), func(name string) bool { return uses[labels[name]] == 1 })
	}
	return labels
}

// renderTable lays out cells that are already escaped and painted. The footer may be nil.
func renderTable(header []string, body, footer [][]string) string {
	style := table.StyleLight
	style.Options.DrawBorder = false
	style.Format.Header = text.FormatDefault
	style.Format.Footer = text.FormatDefault
	t := table.NewWriter()
	t.SetStyle(style)
	t.SuppressTrailingSpaces()
	t.AppendHeader(tableRow(header))
	for _, cells := range body {
		t.AppendRow(tableRow(cells))
	}
	for _, cells := range footer {
		t.AppendFooter(tableRow(cells))
	}
	return t.Render() + "\n"
}

func tableRow(cells []string) table.Row {
	row := make(table.Row, len(cells))
	for i, cell := range cells {
		row[i] = cell
	}
	return row
}

// indent puts margin before each line of escaped text. If there are more than maxLines, it leaves out the
// middle.
func (s Style) indent(escaped, margin string, maxLines int) string {
	const maxLineBytes = 400
	lines := strings.Split(strings.TrimRight(escaped, "\n"), "\n")
	if len(lines) > maxLines+1 {
		tail := maxLines / 3
		note := s.paint(faint, fmt.Sprintf("… %d lines left out", len(lines)-maxLines))
		lines = append(append(lines[:maxLines-tail], note), lines[len(lines)-tail:]...)
	}
	var b strings.Builder
	for _, line := range lines {
		if len(line) > maxLineBytes {
			line = strings.ToValidUTF8(line[:maxLineBytes], "") + "…"
		}
		b.WriteString(strings.TrimRight(margin+line, " ") + "\n")
	}
	return b.String()
}

func plural(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", n, noun)
}
