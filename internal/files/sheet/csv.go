package sheet

import (
	"bytes"
	"errors"
	"fmt"
	"strings"

	"github.com/onlinejudge/onlinejudge/internal/text/lazyregexp"
	"github.com/onlinejudge/onlinejudge/internal/text/textenc"
)

// delimiterLine is Excel's way to name the delimiter.
var delimiterLine = lazyregexp.New(`(?i)^"?sep=([\t,;|:])"?[\t,;]*(?:\r\n?|\n)`)

// field is where a cell lies in the text, with its quotes.
type field struct {
	start, end int
	quoted     bool
}

// scanner splits CSV. Unlike encoding/csv it tells where each cell lies, and takes a lone CR for a line end.
type scanner struct {
	text      string
	delimiter byte
	at        int
	line      int
}

// newScanner returns a scanner of text. A first line such as "sep=;" is skipped, and overrides delimiter.
func newScanner(text string, delimiter byte) *scanner {
	s := &scanner{text: text, delimiter: delimiter, line: 1}
	if named := delimiterLine.FindStringSubmatch(text[:min(len(text), 1024)]); named != nil {
		s.delimiter = named[1][0]
		s.at = len(named[0])
		s.line = 2
	}
	return s
}

func (s *scanner) done() bool { return s.at >= len(s.text) }

func (s *scanner) row() (fields []field, err error) {
	for len(fields) <= maxCells {
		next, err := s.field()
		if err != nil {
			return nil, err
		}
		fields = append(fields, next)
		s.at++
		if next.end < len(s.text) && s.text[next.end] == s.delimiter {
			continue
		}
		if strings.HasPrefix(s.text[next.end:], "\r\n") {
			s.at++
		}
		s.line++
		return fields, nil
	}
	return nil, errTooManyCells
}

func (s *scanner) field() (field, error) {
	f := field{start: s.at}
	if rest := strings.TrimLeft(s.text[s.at:], " "); strings.HasPrefix(rest, `"`) {
		length := quotedLength(rest)
		inside := rest[:length]
		s.at = len(s.text) - len(strings.TrimLeft(rest[length:], " "))
		lines := strings.Count(inside, "\n") + strings.Count(inside, "\r") - strings.Count(inside, "\r\n")
		f.quoted = s.atBoundary()
		// Text may follow the closing quote, as in `"Bob" Smith`. If the quotes span lines too, the first is a mistake.
		if length == 0 || !f.quoted && lines > 0 {
			return f, fmt.Errorf("line %d: a quotation mark is never closed: remove it, or save the file again", s.line)
		}
		s.line += lines
	}
	for !s.atBoundary() {
		s.at++
	}
	f.end = s.at
	return f, nil
}

func (s *scanner) atBoundary() bool {
	return s.done() || s.text[s.at] == s.delimiter || s.text[s.at] == '\n' || s.text[s.at] == '\r'
}

// quotedLength returns the length of the quoted string at the start of text, or 0 if it is not closed.
func quotedLength(text string) int {
	for i := 1; i < len(text); i++ {
		if text[i] != '"' {
			continue
		}
		i++
		if i == len(text) || text[i] != '"' {
			return i
		}
	}
	return 0
}

func (s *scanner) value(f field) string {
	text := s.text[f.start:f.end]
	if !f.quoted {
		return text
	}
	text = strings.Trim(text, " ")
	return strings.ReplaceAll(text[1:len(text)-1], `""`, `"`)
}

func parseCSV(data []byte) (*Table, error) {
	decoded, from, _ := textenc.Decode(data, "") // only a named encoding can be unknown
	saved := newSavedText(data, decoded, from)
	if bytes.IndexByte(decoded, 0) >= 0 {
		return nil, errors.New("it is not text: save it as CSV or xlsx")
	}
	text := strings.TrimRight(string(decoded), ctrlZ)
	s := newScanner(text, guessDelimiter(text))
	table := &Table{Delimiter: s.delimiter, saved: saved}
	for index, cells := 0, 0; !s.done(); index++ {
		row := Row{Line: s.line, index: index}
		fields, err := s.row()
		if err != nil {
			return nil, err
		}
		cells += len(fields)
		if cells > maxCells {
			return nil, errTooManyCells
		}
		for _, f := range fields {
			row.Cells = append(row.Cells, s.value(f))
		}
		table.add(row)
	}
	return table, nil
}

// guessDelimiter picks the one that splits the first rows most evenly. The comma
// loses a tie, as it is the likeliest to be part of a name or a number.
func guessDelimiter(text string) byte {
	const sampleRows = 50
	best, bestScore := byte(','), 0.0
	for _, delimiter := range []byte("\t;|,") {
		rows, split, alike := 0, 0, 0
		widths := map[int]int{}
		for s := newScanner(text, delimiter); !s.done() && rows < sampleRows; {
			fields, err := s.row()
			if err != nil {
				rows++
				break
			}
			if last := fields[len(fields)-1]; last.end > fields[0].start {
				rows++
			}
			if len(fields) > 1 {
				widths[len(fields)]++
				split++
				alike = max(alike, widths[len(fields)])
			}
		}
		if score := float64(2*split+alike) / float64(max(rows, 1)); score > bestScore {
			best, bestScore = delimiter, score
		}
	}
	return best
}
