package infer

import (
	"bytes"
	"cmp"
	"slices"
	"unicode/utf8"
)

const (
	// maxTotal keeps every offset within 32 bits.
	maxTotal = 1 << 30
	// maxFirstLine is the longest line that the smallest test may have.
	maxFirstLine = 1 << 20
)

// doc is a test with tidy white space: one space between tokens, and no blank line at the end.
type doc struct {
	// text is shared by all tests, so that an offset is enough to name a token.
	text  []byte
	lines []line
	// size is in bytes.
	size int
	// runs, once the search has set it, counts the lines from each one on that have its width.
	runs []int32
}

// line is the offset of a line, and the number of its tokens.
type line struct{ start, width int32 }

// clean tidies the tests, and returns them without duplicates, the smallest first.
func clean(tests [][]byte) ([]*doc, error) {
	total := 0
	for _, test := range tests {
		total += len(test) + 1
	}
	if total > maxTotal {
		return nil, noLayout("the tests are larger than 1 GiB")
	}
	// The buffer never grows, so every test can hold it from the start.
	text := make([]byte, total)
	used := 0
	var docs []*doc
	for _, test := range tests {
		d := &doc{text: text}
		if !utf8.Valid(test) || !d.fill(bytes.TrimPrefix(test, []byte("\ufeff")), used) {
			return nil, noLayout("a test is not text")
		}
		used += d.size
		docs = append(docs, d)
	}
	slices.SortFunc(docs, compareDocs)
	docs = slices.CompactFunc(docs, func(a, b *doc) bool { return compareDocs(a, b) == 0 })
	if used == 0 {
		return nil, noLayout("no test has any input")
	}
	for i := range docs[0].lines {
		if len(docs[0].line(i)) > maxFirstLine {
			return nil, noLayout("even the smallest test has a line of over 1 MiB")
		}
	}
	return docs, nil
}

func compareDocs(a, b *doc) int {
	if a.size != b.size {
		return cmp.Compare(a.size, b.size)
	}
	return bytes.Compare(a.bytes(), b.bytes())
}

// fill copies the test into d.text at the given offset. It returns false if it meets a control character.
func (d *doc) fill(test []byte, offset int) bool {
	d.lines = make([]line, 0, bytes.Count(test, []byte{'\n'})+1)
	at := offset
	for raw := range bytes.Lines(test) {
		l := line{start: int32(at)}
		inToken := false
		for _, c := range raw {
			switch {
			case c > ' ' && c != 0x7f:
				if !inToken && l.width > 0 {
					d.text[at] = ' '
					at++
				}
				if !inToken {
					l.width++
				}
				inToken = true
				d.text[at] = c
				at++
			case c == ' ' || c == '\n' || c == '\t' || c == '\r':
				inToken = false
			default:
				return false
			}
		}
		d.text[at] = '\n'
		at++
		d.lines = append(d.lines, l)
	}
	for len(d.lines) > 0 && d.lines[len(d.lines)-1].width == 0 {
		d.lines = d.lines[:len(d.lines)-1]
		at--
	}
	d.size = at - offset
	return true
}

// withoutBlankLines returns the tests without their blank lines, or nil if they have none.
func withoutBlankLines(docs []*doc) []*doc {
	isBlank := func(l line) bool { return l.width == 0 }
	if !slices.ContainsFunc(docs, func(d *doc) bool { return slices.ContainsFunc(d.lines, isBlank) }) {
		return nil
	}
	var dense []*doc
	for _, d := range docs {
		lines := slices.DeleteFunc(slices.Clone(d.lines), isBlank)
		dense = append(dense, &doc{text: d.text, lines: lines, size: d.size - len(d.lines) + len(lines)})
	}
	return dense
}

// bytes returns the text from the first line to the last.
func (d *doc) bytes() []byte {
	if len(d.lines) == 0 {
		return nil
	}
	last := len(d.lines) - 1
	return d.text[d.lines[0].start : int(d.lines[last].start)+len(d.line(last))+1]
}

// width counts a line's tokens. The lines past the end are blank.
func (d *doc) width(i int) int {
	if i >= len(d.lines) {
		return 0
	}
	return int(d.lines[i].width)
}

// line returns a line without its end.
func (d *doc) line(i int) []byte {
	if i >= len(d.lines) {
		return nil
	}
	return lineAt(d.text, d.lines[i].start)
}

// lineAt returns the text from an offset to the end of its line.
func lineAt(text []byte, start int32) []byte {
	rest := text[start:]
	return rest[:bytes.IndexByte(rest, '\n')]
}

// token returns token k of line i, which must exist.
func (d *doc) token(i, k int) []byte {
	at := d.lines[i].start
	for range k {
		at += int32(len(tokenAt(d.text, at))) + 1
	}
	return tokenAt(d.text, at)
}

func tokenAt(text []byte, start int32) []byte {
	end := start
	for text[end] > ' ' {
		end++
	}
	return text[start:end]
}

func (d *doc) countRuns() {
	d.runs = make([]int32, len(d.lines))
	for i := len(d.lines) - 1; i >= 0; i-- {
		d.runs[i] = 1
		if i+1 < len(d.lines) && d.lines[i].width == d.lines[i+1].width {
			d.runs[i] += d.runs[i+1]
		}
	}
}
