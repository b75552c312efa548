package sheet

import (
	"bytes"
	"encoding/binary"
	"errors"
	"io"
	"maps"
	"slices"
	"strings"
	"unicode/utf16"
	"unicode/utf8"

	"github.com/onlinejudge/onlinejudge/internal/text/textenc"
)

// ctrlZ is the mark that DOS tools put at the end of a file.
const ctrlZ = "\x1a"

var errEncoding = errors.New("its encoding cannot be kept: save it as CSV in UTF-8")

// savedText is a CSV file as it was saved. Edits are spliced into these bytes,
// so the rest survives even a wrong guess at the encoding.
type savedText struct {
	data []byte
	// encoding is the one that it was read in, as [textenc.Decode] names it.
	encoding string
	// order is set for UTF-16.
	order   binary.ByteOrder
	unicode bool
}

func newSavedText(data, text []byte, from string) *savedText {
	saved := &savedText{data: data, encoding: from, unicode: utf8.Valid(data)}
	if from == "UTF-16" && len(text) > 0 {
		saved.order, saved.unicode = binary.LittleEndian, true
		first, _ := utf8.DecodeRune(text)
		if !bytes.HasPrefix(data, []byte("\xff\xfe")) && !bytes.HasPrefix(data, saved.encode(string(first))) {
			saved.order = binary.BigEndian
		}
	}
	return saved
}

func (s *savedText) encode(text string) []byte {
	if s.order == nil {
		return []byte(text)
	}
	data, _ := binary.Append(nil, s.order, utf16.Encode([]rune(text))) // the type has a fixed size
	return data
}

// outline has a byte for each code unit after the byte-order marks, and keeps
// all that is ASCII. offset gives the place in the file of a place in it.
func (s *savedText) outline() (text string, offset func(int) int) {
	body, mark, width := s.data, s.encode("\ufeff"), len(s.encode(" "))
	for bytes.HasPrefix(body, mark) {
		body = body[len(mark):]
	}
	start := len(s.data) - len(body)
	if s.order != nil {
		narrow := make([]byte, len(body)/width)
		for i := range narrow {
			narrow[i] = byte(min(s.order.Uint16(body[i*width:]), utf8.RuneSelf))
		}
		body = narrow
	}
	return strings.TrimRight(string(body), ctrlZ), func(at int) int { return start + at*width }
}

// Edits holds new text by index in [Table.Rows], then by column.
type Edits map[int]map[int]string

// Unicode reports whether [Table.Rewrite] can write more than ASCII.
func (t *Table) Unicode() bool { return t.saved != nil && t.saved.unicode }

// Rewrite writes a CSV file again, the same byte for byte but for the edited
// cells. A cell that had quotes keeps them. The text is written as given.
func (t *Table) Rewrite(w io.Writer, edits Edits) error {
	if t.saved == nil {
		return errors.New("it is a workbook: use the CSV file that the course site exports")
	}
	text, offset := t.saved.outline()
	s := newScanner(text, t.Delimiter)
	var out bytes.Buffer
	copied, next := 0, 0
	for index := 0; !s.done() && next < len(t.Rows); index++ {
		fields, err := s.row()
		if err != nil {
			return errEncoding
		}
		if index != t.Rows[next].index {
			continue
		}
		for _, change := range t.splices(fields, edits[next]) {
			if !t.Unicode() && strings.ContainsFunc(change.text, func(r rune) bool { return r >= utf8.RuneSelf }) {
				return errEncoding
			}
			out.Write(t.saved.data[copied:offset(change.start)])
			out.Write(t.saved.encode(change.text))
			copied = offset(change.end)
		}
		next++
	}
	out.Write(t.saved.data[copied:])
	if !t.readsAsEdited(out.Bytes(), edits) {
		return errEncoding
	}
	_, err := out.WriteTo(w)
	return err
}

type splice struct {
	field
	text string
}

// splices returns the replacements that make a row's edits, in order. It adds delimiters to a row that has too few
// cells.
func (t *Table) splices(fields []field, edits map[int]string) (changes []splice) {
	last := len(fields) - 1
	end := fields[last].end
	for _, column := range slices.Sorted(maps.Keys(edits)) {
		change := splice{field: field{start: end, end: end}}
		if column < len(fields) {
			change.field = fields[column]
		} else {
			change.text = strings.Repeat(string(t.Delimiter), column-last)
			last = column
		}
		change.text += quote(edits[column], t.Delimiter, change.quoted)
		changes = append(changes, change)
	}
	return changes
}

// readsAsEdited guards against an encoding in which part of a character looks
// like a delimiter, which would put a mark in the wrong cell.
func (t *Table) readsAsEdited(data []byte, edits Edits) bool {
	decoded, _, _ := textenc.Decode(data, "") // only a named encoding can be unknown
	wanted := map[int]map[int]string{}
	for row, cells := range edits {
		wanted[t.Rows[row].index] = cells
	}
	s := newScanner(strings.TrimRight(string(decoded), ctrlZ), t.Delimiter)
	for index := 0; !s.done(); index++ {
		fields, err := s.row()
		if err != nil {
			return false
		}
		for column, text := range wanted[index] {
			if column >= len(fields) || s.value(fields[column]) != text {
				return false
			}
		}
		delete(wanted, index)
	}
	return len(wanted) == 0
}

func quote(text string, delimiter byte, always bool) string {
	if !always && !strings.ContainsAny(text, "\"\r\n"+string(delimiter)) {
		return text
	}
	return `"` + strings.ReplaceAll(text, `"`, `""`) + `"`
}
