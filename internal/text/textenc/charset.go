package textenc

import (
	"cmp"
	"fmt"
	"strings"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/htmlindex"
	"golang.org/x/text/encoding/japanese"
	"golang.org/x/text/encoding/korean"
	"golang.org/x/text/encoding/simplifiedchinese"
	"golang.org/x/text/encoding/traditionalchinese"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/encoding/unicode/utf32"
)

// charset is an encoding under the name that reports give it.
type charset struct {
	name  string
	codec encoding.Encoding
}

var (
	utf16       = charset{"UTF-16", unicode.UTF16(unicode.LittleEndian, unicode.UseBOM)}
	utf16BE     = charset{"UTF-16", unicode.UTF16(unicode.BigEndian, unicode.UseBOM)}
	utf32LE     = charset{"UTF-32", utf32.UTF32(utf32.LittleEndian, utf32.UseBOM)}
	utf32BE     = charset{"UTF-32", utf32.UTF32(utf32.BigEndian, utf32.UseBOM)}
	markedUTF8  = charset{"UTF-8 with a byte-order mark", unicode.UTF8}
	brokenUTF8  = charset{"UTF-8 with invalid bytes", unicode.UTF8}
	cp949       = charset{"CP949", korean.EUCKR}
	gbk         = charset{"GBK", simplifiedchinese.GBK}
	big5        = charset{"Big5", traditionalchinese.Big5}
	shiftJIS    = charset{"Shift-JIS", japanese.ShiftJIS}
	windows1252 = charset{"Windows-1252", charmap.Windows1252}
	windows1251 = charset{"Windows-1251", charmap.Windows1251}
	cp866       = charset{"CP866", charmap.CodePage866}
	koi8R       = charset{"KOI8-R", charmap.KOI8R}
	cp437       = charset{"CP437", charmap.CodePage437}
)

func (c charset) decode(data []byte) []byte {
	text, _ := c.codec.NewDecoder().Bytes(data) // decoders replace invalid bytes and do not fail
	return text
}

// orDetect returns c, or the encoding detected in data if c has no codec.
func (c charset) orDetect(data []byte) charset {
	if c.codec == nil {
		return detect(data)
	}
	return c
}

// Canonical returns one name for the spellings of an encoding, and "" for none or an unknown one.
func Canonical(encodingName string) string {
	set, _ := lookup(encodingName)
	return set.name
}

// chosen returns the named encoding, else that of the [Setting]. With neither, the result has no codec.
func chosen(encodingName string) (charset, error) {
	return lookup(cmp.Or(encodingName, currentSetting().Encoding))
}

// Check returns an error unless [Decode] accepts encodingName.
func Check(encodingName string) error {
	_, err := lookup(encodingName)
	return err
}

// lookup accepts the names that browsers do, Windows code pages, and the names that [Decode] returns.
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
	case "utf16", "utf16le":
		return utf16, nil
	case "utf16be":
		return utf16BE, nil
	case "utf8withinvalidbytes":
		return brokenUTF8, nil
	case "cp437", "ibm437":
		return cp437, nil
	case "cp950":
		return big5, nil
	}
	codec, err := htmlindex.Get(label)
	if err != nil || codec == encoding.Replacement {
		return charset{}, fmt.Errorf("unknown encoding %.40q: use a name such as "+
			"utf-8, cp949, gbk, big5, shift-jis, windows-1251 or windows-1252", name)
	}
	for _, known := range []charset{brokenUTF8, cp949, gbk, big5, shiftJIS, windows1252, windows1251, cp866, koi8R} {
		if known.codec == codec {
			return known, nil
		}
	}
	return charset{strings.ToUpper(label), codec}, nil
}
