package language

import (
	"bytes"
	"fmt"
	"slices"

	"github.com/onlinejudge/onlinejudge/internal/text/lazyregexp"
	"github.com/onlinejudge/onlinejudge/internal/text/textenc"
)

// falseContinuation matches a // comment that ends in a backslash straight after a character outside
// ASCII. That byte is the second half of a character, as in Shift-JIS, if the encoding was guessed
// wrongly. Left in place, it would make the next line a part of the comment.
var falseContinuation = lazyregexp.New(`(?m)(//.*[^\x00-\x7f])\\([ \t\r]*)$`)

// dosEndOfFile is the character Ctrl-Z, with which old editors and Windows' copy command end a file.
const dosEndOfFile = "\x1a"

// transcode converts the sources and headers to UTF-8.
func (l *Language) transcode(layout *Layout, encoding string) error {
	for i, file := range layout.Files {
		if inspect(file.Data) != nil || !l.IsCode(file.Name) {
			continue
		}
		source, err := textenc.DecodeSource(file.Data, encoding)
		if err != nil {
			return err
		}
		if source.Guessed {
			source.Text = falseContinuation.ReplaceAll(source.Text, []byte("${1}${2}"))
		}
		if source.From != "" {
			layout.replace(i, source, encoding != "")
		}
		if text, found := bytes.CutSuffix(bytes.TrimRight(layout.Files[i].Data, "\r\n"), []byte(dosEndOfFile)); found {
			layout.Files[i].Data = text
			layout.Notes = append(layout.Notes, layout.submittedName(i)+" ends in Ctrl-Z, which was removed from a copy")
		}
	}
	return nil
}

// replace puts a converted source in the place of its file, with a note. named tells that the user gave the encoding.
func (l *Layout) replace(index int, source textenc.Source, named bool) {
	l.Files[index].Data = textenc.CodingLine.ReplaceAll(source.Text, []byte("${1}utf-8"))
	note := fmt.Sprintf("%s was saved as %s; a copy was converted to plain UTF-8", l.submittedName(index), source.From)
	switch {
	case textenc.IsUnicode(source.From):
	case source.Guessed:
		note += " (a guess: --encoding overrides it)"
	case named:
		note += " (as --encoding says)"
	default:
		note += " (as its coding line says: --encoding overrides it)"
	}
	l.Notes = append(l.Notes, note)
	if !textenc.IsUnicode(source.From) && !slices.Contains(l.Encodings, source.From) {
		l.Encodings = append(l.Encodings, source.From)
	}
}
