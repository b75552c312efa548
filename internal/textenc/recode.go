package textenc

import (
	"bufio"
	"errors"
	"io"
	"unicode/utf8"
)

// Recode writes data to w as UTF-8, in constant memory. It reads data in the
// named encoding, or for "" in the one that [Decode] would guess.
//
// It reports false for data that is UTF-8 already, is binary, or is not text in
// that encoding. What it has written by then means nothing.
func Recode(w io.Writer, data *io.SectionReader, encodingName string) (bool, error) {
	set, err := lookup(encodingName)
	if err != nil {
		return false, err
	}
	from := func(offset int64) io.Reader { return io.NewSectionReader(data, offset, data.Size()-offset) }
	start, found, err := firstInvalid(from(0))
	if !found {
		return false, err
	}
	if encodingName == "" {
		sample, err := io.ReadAll(io.LimitReader(from(start), sampleSize))
		if err != nil {
			return false, err
		}
		set = guess(sample)
	}
	return copyText(w, set.codec.NewDecoder().Reader(from(0)))
}

// firstInvalid finds the first run of bytes outside ASCII that is not UTF-8,
// and returns the offset of the ASCII byte before it, or 0.
func firstInvalid(r io.Reader) (start int64, found bool, err error) {
	src := bufio.NewReader(r)
	for offset := int64(0); ; {
		char, size, err := src.ReadRune()
		switch {
		case errors.Is(err, io.EOF):
			return 0, false, nil
		case err != nil:
			return 0, false, err
		case char < utf8.RuneSelf:
			start = offset
		case size == 1:
			return start, true, nil
		}
		offset += int64(size)
	}
}

// copyText reports false at the first character that no text would hold.
func copyText(w io.Writer, r io.Reader) (bool, error) {
	src, dst := bufio.NewReader(r), bufio.NewWriter(w)
	for {
		char, _, err := src.ReadRune()
		if errors.Is(err, io.EOF) {
			return true, dst.Flush()
		}
		if err != nil || !isTextRune(char) {
			return false, err
		}
		_, _ = dst.WriteRune(char) // Flush reports a failure
	}
}
