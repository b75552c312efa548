package textenc

import (
	"bytes"
	"cmp"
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
	markedUTF8  = charset{"UTF-8 with a byte-order mark", encoding.Nop}
	brokenUTF8  = charset{"UTF-8 with invalid bytes", unicode.UTF8}
	cp949       = charset{"CP949", korean.EUCKR}
	gbk         = charset{"GBK", simplifiedchinese.GBK}
	shiftJIS    = charset{"Shift-JIS", japanese.ShiftJIS}
	windows1252 = charset{"Windows-1252", charmap.Windows1252}
	windows1251 = charset{"Windows-1251", charmap.Windows1251}
	cp866       = charset{"CP866", charmap.CodePage866}
	koi8R       = charset{"KOI8-R", charmap.KOI8R}
	cp437       = charset{"CP437", charmap.CodePage437}
)

// Decode returns data as UTF-8 with no byte-order mark and its line ends
// untouched. from names what it was saved as, and is "" when nothing changed.
//
// UTF-16, valid UTF-8 and data with a byte-order mark are Unicode whatever
// encodingName says. For other data encodingName decides, else the process's
// [Setting], else a guess. Bytes that fit no character become U+FFFD.
// The only error is an unknown encodingName.
func Decode(data []byte, encodingName string) (text []byte, from string, err error) {
	set, err := chosen(encodingName)
	if err != nil {
		return nil, "", err
	}
	text, from = decode(data, func() charset {
		if set.codec == nil {
			return guess(data)
		}
		return set
	})
	return text, from, nil
}

// decode calls legacy for the encoding only if data is not Unicode.
func decode(data []byte, legacy func() charset) (text []byte, from string) {
	set, isWide := sniffWide(data[:min(len(data), sniffSize)])
	marked := bytes.HasPrefix(data, []byte(byteOrderMark))
	switch {
	case isWide:
	case marked && utf8.Valid(data):
		set = markedUTF8
	case utf8.Valid(data):
		return data, ""
	case marked:
		set = brokenUTF8
	default:
		set = legacy()
	}
	return bytes.TrimLeft(set.decode(data), byteOrderMark), set.name
}

// IsUnicode reports whether a from that [Decode] returned stands for sound Unicode.
func IsUnicode(from string) bool {
	return from == "" || from == markedUTF8.name || from == utf16LE.name || from == utf32LE.name
}

// Canonical returns one name for the spellings of an encoding, and "" for none or an unknown one.
func Canonical(encodingName string) string {
	set, _ := lookup(encodingName)
	return set.name
}

// chosen returns the named encoding, else the process's, else one with no codec.
func chosen(encodingName string) (charset, error) {
	return lookup(cmp.Or(encodingName, currentSetting().Encoding))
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
	case "cp437", "ibm437":
		return cp437, nil
	case "cp950":
		label = "big5"
	}
	codec, err := htmlindex.Get(label)
	if err != nil || codec == encoding.Replacement {
		return charset{}, fmt.Errorf("unknown encoding %.40q: use a name such as "+
			"utf-8, cp949, gbk, big5, shift-jis, windows-1251 or windows-1252", name)
	}
	for _, known := range append(guessable(), brokenUTF8, cp437) {
		if known.codec == codec {
			return known, nil
		}
	}
	return charset{strings.ToUpper(label), codec}, nil
}
