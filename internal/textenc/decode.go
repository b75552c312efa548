package textenc

import (
	"bytes"
	"fmt"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/htmlindex"
	"golang.org/x/text/encoding/japanese"
	"golang.org/x/text/encoding/korean"
	"golang.org/x/text/encoding/simplifiedchinese"
	"golang.org/x/text/encoding/unicode"
)

var (
	brokenUTF8  = charset{"UTF-8 with invalid bytes", unicode.UTF8}
	cp949       = charset{"CP949", korean.EUCKR}
	gbk         = charset{"GBK", simplifiedchinese.GBK}
	shiftJIS    = charset{"Shift-JIS", japanese.ShiftJIS}
	windows1252 = charset{"Windows-1252", charmap.Windows1252}
)

// Decode returns data as UTF-8 with no byte-order mark and its line ends
// untouched. from names what it was saved as, and is "" when nothing changed.
//
// UTF-16 and valid UTF-8 are taken as such whatever encodingName says. For
// other data encodingName decides; when it is "", Decode guesses among CP949,
// GBK, Shift-JIS and Windows-1252. Bytes that fit no character become U+FFFD.
// The only error is an unknown encodingName.
func Decode(data []byte, encodingName string) (text []byte, from string, err error) {
	set, err := lookup(encodingName)
	if err != nil {
		return nil, "", err
	}
	wide, isWide := sniffWide(data[:min(len(data), sniffSize)])
	marked := bytes.HasPrefix(data, []byte(byteOrderMark))
	switch {
	case isWide:
		set = wide
	case marked && utf8.Valid(data):
		set = charset{"UTF-8 with a byte-order mark", encoding.Nop}
	case utf8.Valid(data):
		return data, "", nil
	case marked:
		set = brokenUTF8
	case encodingName == "":
		set = guess(data)
	}
	return bytes.TrimLeft(set.decode(data), byteOrderMark), set.name, nil
}

// Check returns an error unless [Decode] accepts encodingName.
func Check(encodingName string) error {
	_, err := lookup(encodingName)
	return err
}

// lookup knows the names that browsers do, and Windows code pages.
func lookup(name string) (charset, error) {
	label := strings.ToLower(strings.TrimSpace(name))
	switch strings.NewReplacer("-", "", "_", "", " ", "").Replace(label) {
	case "":
		if name == "" {
			return charset{}, nil
		}
	case "cp949", "ms949", "uhc", "euckr":
		return cp949, nil
	case "cp936", "ms936":
		return gbk, nil
	case "cp932", "shiftjis":
		return shiftJIS, nil
	case "latin1":
		return windows1252, nil
	case "utf16":
		return utf16LE, nil
	case "cp950":
		label = "big5"
	}
	codec, err := htmlindex.Get(label)
	if err != nil || codec == encoding.Replacement {
		return charset{}, fmt.Errorf("unknown encoding %.40q: use a name such as "+
			"utf-8, cp949, gbk, big5, shift-jis, windows-1251 or windows-1252", name)
	}
	for _, known := range []charset{brokenUTF8, cp949, gbk, shiftJIS, windows1252} {
		if known.codec == codec {
			return known, nil
		}
	}
	return charset{strings.ToUpper(label), codec}, nil
}
