package statement

import (
	"bytes"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
)

// tableTransformer finds tables as goldmark does, but keeps a bar in maths or code, as in $|S|$, from ending a cell.
// It does so only in a row that would have too many cells otherwise.
type tableTransformer struct {
	document *document
	parser.ParagraphTransformer
}

func (t tableTransformer) Transform(paragraph *ast.Paragraph, reader text.Reader, context parser.Context) {
	source := reader.Source()
	lines := paragraph.Lines().Sliced(0, paragraph.Lines().Len())
	var masked []*byte
	columns := 0
	for i, segment := range lines {
		line := source[segment.Start:segment.Stop]
		isDelimiter := columns == 0 && i > 0 && bytes.Contains(line, []byte("|")) && bytes.Contains(line, []byte("-")) &&
			len(bytes.Trim(line, "|-:"+blanks)) == 0
		if isDelimiter {
			columns = countCells(line)
			line = source[lines[i-1].Start:lines[i-1].Stop]
		}
		if columns == 0 || countCells(line) <= columns {
			continue
		}
		written := string(bytes.TrimSpace(line))
		masked = append(masked, maskBars(line)...)
		if n := countCells(line); n > columns {
			t.document.warn(written, `a row of the table has %d cells, and the table %d columns, so it is not shown `+
				`whole: write a bar in text as \|`, n, columns)
		}
	}
	t.ParagraphTransformer.Transform(paragraph, reader, context)
	for _, bar := range masked {
		*bar = '|'
	}
}

func countCells(row []byte) int {
	row = bytes.ReplaceAll(bytes.TrimSpace(row), []byte(`\|`), []byte("x"))
	return 1 + bytes.Count(bytes.TrimSuffix(bytes.TrimPrefix(row, []byte("|")), []byte("|")), []byte("|"))
}

// maskBars overwrites the bars within the maths and the code of a row, and returns their places.
func maskBars(row []byte) (masked []*byte) {
	unclosed := map[string]bool{}
	for i := 0; i < len(row); i++ {
		marks, found := spanAt(row[i:])
		if !found {
			if row[i] == '\\' {
				i++
			}
			continue
		}
		start, length := i+len(marks.start), -1
		if !unclosed[marks.end] {
			length = bytes.Index(row[start:], []byte(marks.end))
		}
		if length < 0 {
			unclosed[marks.end] = true
			continue
		}
		end := start + length + len(marks.end)
		after := byte(' ')
		if end < len(row) {
			after = row[end]
		}
		if marks.start == "$" && !isMaths(string(row[start:start+length]), after) {
			continue
		}
		for j := start; j < start+length; j++ {
			if row[j] == '|' && row[j-1] != '\\' {
				row[j] = 'x'
				masked = append(masked, &row[j])
			}
		}
		i = end - 1
	}
	return masked
}

// spanAt returns the delimiters of the maths or the code that text starts with.
func spanAt(text []byte) (delimiters, bool) {
	for _, marks := range mathDelimiters {
		if bytes.HasPrefix(text, []byte(marks.start)) {
			return marks, true
		}
	}
	return delimiters{start: "`", end: "`"}, text[0] == '`'
}
