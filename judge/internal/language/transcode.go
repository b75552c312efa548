package language

import (
	"fmt"
	"slices"

	"github.com/onlinejudge/onlinejudge/internal/text/textenc"
)

// transcode converts the sources and headers among Files[start:end], which have one author, to UTF-8.
func (l *Language) transcode(layout *Layout, start, end int, encoding string) error {
	var indexes []int
	var saved [][]byte
	for i := start; i < end; i++ {
		if file := layout.Files[i]; inspect(file.Data) == nil && (l.compiles(file.Name) || isHeader(file.Name)) {
			indexes = append(indexes, i)
			saved = append(saved, file.Data)
		}
	}
	sources, err := textenc.DecodeSources(saved, encoding)
	for i, source := range sources {
		if source.From != "" {
			layout.replace(indexes[i], source, encoding != "")
		}
	}
	return err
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
