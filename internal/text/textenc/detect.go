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
var detectable = map[string]charset{
	consts.UTF8:        brokenUTF8,
	consts.ISO88591:    windows1252,
	consts.Windows1252: windows1252,
	consts.EucKr:       cp949,
	consts.CP949:       cp949,
	consts.GB2312:      gbk,
	consts.ShiftJis:    shiftJIS,
	consts.CP932:       shiftJIS,
	consts.Windows1251: windows1251,
	consts.MacCyrillic: windows1251, // the two have nearly the same small letters
	consts.IBM866:      cp866,
	consts.Koi8R:       koi8R,
}

// detect returns chardet's best result for data, or Windows-1252 if it has none.
func detect(data []byte) charset {
	sample, _ := nonASCIILines(bytes.NewReader(data)) // reading memory cannot fail
	for _, result := range chardet.DetectAll(sample) {
		if set, found := detectable[result.Encoding]; found {
			return set
		}
	}
	return windows1252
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
