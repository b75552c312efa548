package textenc

import (
	"bufio"
	"errors"
	"io"
	"unicode/utf8"
)

// EncodingOf names the encoding in which [Decode] would read a stream that has no byte-order mark.
// It returns "" for UTF-8. Only the first lines that are not ASCII count.
func EncodingOf(r io.Reader, encodingName string) (string, error) {
	set, err := chosen(encodingName)
	if err != nil {
		return "", err
	}
	sample, err := nonASCIILines(r)
	if err != nil || utf8.Valid(sample) {
		return "", err
	}
	return set.orDetect(sample).name, nil
}

// Conversion says what [Convert] found in the data.
type Conversion struct {
	// Binary reports a NUL, at which the conversion stopped.
	Binary bool
	// Lossy reports bytes that fit no character, and were written as U+FFFD.
	Lossy bool
}

// Convert copies r to w as UTF-8, in constant memory. from must name r's encoding.
func Convert(w io.Writer, r io.Reader, from string) (Conversion, error) {
	var found Conversion
	set, err := lookup(from)
	if err != nil {
		return found, err
	}
	src := bufio.NewReader(set.codec.NewDecoder().Reader(r))
	dst := bufio.NewWriter(w)
	for {
		char, _, err := src.ReadRune()
		switch {
		case errors.Is(err, io.EOF):
			return found, dst.Flush()
		case err != nil:
			return found, err
		case char == 0:
			return Conversion{Binary: true}, nil
		case char == utf8.RuneError:
			found.Lossy = true
		}
		_, _ = dst.WriteRune(char) // Flush reports a failure
	}
}
