package textenc

import (
	"bytes"
	"regexp"
	"sync"
	"unicode/utf8"
)

// CodingLine is how a Python source declares its encoding, on one of its first two lines.
// The second group is the name, and the first is all that comes before it.
var CodingLine = regexp.MustCompile(`\A((?:[^\n]*\n)?[ \t]*#[^\n]*?coding[:=][ \t]*)([-\w.]+)`)

// Source is a file of a program, decoded.
type Source struct {
	// Text and From are as [Decode] returns them.
	Text []byte
	From string
	// Guessed reports that nothing named the encoding.
	Guessed bool
}

// DecodeSources is [Decode] for the files of one author. Where no encoding is named or
// set, a file's coding line decides, and one guess serves all the other files but Western ones.
func DecodeSources(files [][]byte, encodingName string) ([]Source, error) {
	named, err := chosen(encodingName)
	if err != nil {
		return nil, err
	}
	shared := sync.OnceValue(func() charset { return guessTogether(files) })
	sources := make([]Source, len(files))
	for i, data := range files {
		s := &sources[i]
		s.Text, s.From = decode(data, func() charset {
			if named.codec != nil {
				return named
			}
			if line := CodingLine.FindSubmatch(data); line != nil {
				if declared, err := lookup(string(line[2])); err == nil {
					return declared
				}
			}
			s.Guessed = true
			if looksWestern(foreignWords(data)) {
				return guess(data)
			}
			if set := shared(); set != windows1252 && set != brokenUTF8 {
				return set
			}
			return guess(data) // the files may have no encoding in common
		})
	}
	return sources, nil
}

// guessTogether guesses one encoding for those of the texts that are neither Unicode nor binary.
func guessTogether(texts [][]byte) charset {
	var words []byte
	for _, data := range texts {
		if len(words) < sampleSize && !utf8.Valid(data) && bytes.IndexByte(data, 0) < 0 {
			words = append(words, foreignWords(data)...)
		}
	}
	return guess(words)
}
