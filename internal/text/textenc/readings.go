package textenc

import (
	"bufio"
	"errors"
	"io"
	"slices"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/transform"
)

// Reading is one way to turn an answer into the UTF-8 that a correct program prints.
type Reading struct {
	// Fallback marks a reading that is right only if a guess was wrong.
	Fallback bool
	// restore is the encoding that the answer's text is first written back in, or nil.
	restore encoding.Encoding
	set     charset
}

// Readings lists the ways to read an answer other than as its own bytes. sources are the
// encodings that the program's files were converted from.
//
// A program prints its literals as they were converted, rightly or not, so the answer is read
// as each source was. An answer that is not UTF-8 is also read in the named encoding, the
// process's or a guess. Where encodings are guessed, fallbacks keep a wrong guess from
// deciding a verdict.
func Readings(answer *io.SectionReader, sources []string, encodingName string) ([]Reading, error) {
	named, err := chosen(encodingName)
	if err != nil {
		return nil, err
	}
	isASCII, invalid, err := scan(io.NewSectionReader(answer, 0, answer.Size()))
	if isASCII || err != nil {
		return nil, err
	}
	var readings []Reading
	add := func(r Reading) {
		if !slices.ContainsFunc(readings, func(old Reading) bool { return old.restore == r.restore && old.set == r.set }) {
			readings = append(readings, r)
		}
	}
	isUTF8 := invalid < 0
	for _, name := range sources {
		set, err := lookup(name)
		if err != nil {
			continue // damaged UTF-8, whose literals were not converted
		}
		// A short answer in an older encoding can be valid UTF-8 by chance.
		add(Reading{Fallback: isUTF8, set: set})
		for _, actual := range guessable() {
			if isUTF8 && named.codec == nil && actual != set {
				add(Reading{Fallback: true, restore: actual.codec, set: set})
			}
		}
	}
	switch {
	case isUTF8:
	case named.codec != nil:
		add(Reading{set: named})
	default:
		sample, err := io.ReadAll(io.NewSectionReader(answer, invalid, sampleSize))
		if err != nil {
			return nil, err
		}
		add(Reading{set: guess(sample)})
		for _, set := range guessable() {
			add(Reading{Fallback: true, set: set})
		}
	}
	return readings, nil
}

// scan finds the first word that is not UTF-8, and returns its offset, or -1.
func scan(r io.Reader) (isASCII bool, invalid int64, err error) {
	src := bufio.NewReader(r)
	isASCII = true
	for start, offset := int64(0), int64(0); ; {
		char, size, err := src.ReadRune()
		switch {
		case errors.Is(err, io.EOF):
			return isASCII, -1, nil
		case err != nil:
			return false, 0, err
		case char < '@' || char < utf8.RuneSelf && offset-start > sampleSize/2:
			start = offset
		case char < utf8.RuneSelf:
		case size == 1:
			return false, start, nil
		default:
			isASCII = false
		}
		offset += int64(size)
	}
}

// Write writes the answer to w as UTF-8, in constant memory. It reports false if the answer
// is binary or is not text in this reading. What it has written by then means nothing.
func (r Reading) Write(w io.Writer, answer *io.SectionReader) (bool, error) {
	var steps transform.Transformer = r.set.codec.NewDecoder()
	if r.restore != nil {
		steps = transform.Chain(r.restore.NewEncoder(), steps)
	}
	src := bufio.NewReader(transform.NewReader(io.NewSectionReader(answer, 0, answer.Size()), steps))
	dst := bufio.NewWriter(w)
	for {
		char, _, err := src.ReadRune()
		var unsupported interface{ Replacement() byte } // an encoder's error for a character that it lacks
		switch {
		case errors.Is(err, io.EOF):
			return true, dst.Flush()
		case errors.As(err, &unsupported):
			return false, nil
		case err != nil || char == 0 || char == utf8.RuneError:
			return false, err
		}
		_, _ = dst.WriteRune(char) // Flush reports a failure
	}
}
