package textenc

import (
	"bufio"
	"bytes"
	"errors"
	"io"
	"slices"
	"unicode/utf8"

	"github.com/wlynxg/chardet"
	"github.com/wlynxg/chardet/consts"
)

// sampleSize bounds how much text the detector is given.
const sampleSize = 16 << 10

// detectable maps chardet's names to the encodings in common use. Its other results are ignored.
// So is Windows-1252, which it rates highly for any text that is mostly ASCII.
var detectable = map[string]charset{
	consts.UTF8:        brokenUTF8,
	consts.EucKr:       cp949,
	consts.CP949:       cp949,
	consts.GB2312:      gbk,
	consts.Big5:        big5,
	consts.ShiftJis:    shiftJIS,
	consts.CP932:       shiftJIS,
	consts.Windows1251: windows1251,
	consts.MacCyrillic: windows1251, // the two have nearly the same small letters
	consts.IBM866:      cp866,
	consts.Koi8R:       koi8R,
}

// wide maps chardet's names to the forms of Unicode in which ASCII has NUL bytes.
var wide = map[string]charset{
	consts.UTF16Le: utf16,
	consts.UTF16Be: utf16BE,
	consts.UTF32Le: utf32LE,
	consts.UTF32Be: utf32BE,
}

// detect returns chardet's best result for data, or Windows-1252 if it has none.
func detect(data []byte) charset {
	sample, _ := nonASCIILines(bytes.NewReader(data)) // reading memory cannot fail
	// chardet ignores a language of which it sees under four common characters. With three copies, two are enough.
	for _, result := range chardet.DetectAll(bytes.Repeat(sample, 3)) {
		if set, found := detectable[result.Encoding]; found {
			return set
		}
	}
	return windows1252
}

// detectWide returns the form of UTF-32, or of UTF-16 with no byte-order mark, that data is in.
// The result has no codec if there is none. named is the encoding that the user gave.
func detectWide(data []byte, named charset) charset {
	head := data[:min(len(data), headSize)]
	switch {
	case !slices.Contains(head, 0):
		return charset{}
	case named.name == utf16.name:
		return named
	}
	return wide[chardet.Detect(head).Encoding]
}

// nonASCIILines returns the first lines that are not plain ASCII, up to about sampleSize bytes.
func nonASCIILines(r io.Reader) ([]byte, error) {
	var sample []byte
	lines := bufio.NewReader(r)
	for len(sample) < sampleSize {
		line, err := lines.ReadSlice('\n') // a long line comes in several parts
		if slices.ContainsFunc(line, func(b byte) bool { return b >= utf8.RuneSelf }) {
			sample = append(sample, line...)
		}
		if errors.Is(err, io.EOF) {
			break
		}
		if err != nil && !errors.Is(err, bufio.ErrBufferFull) {
			return nil, err
		}
	}
	return sample, nil
}
