package textenc

import (
	"bytes"
	"encoding/binary"
	"slices"
	"unicode"
	"unicode/utf16"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	textunicode "golang.org/x/text/encoding/unicode"
	"golang.org/x/text/encoding/unicode/utf32"
)

const byteOrderMark = "\ufeff"

// charset is an encoding under the name that reports give it.
type charset struct {
	name  string
	codec encoding.Encoding
}

// These pass a byte-order mark on, so that it is dropped as UTF-8's is.
var (
	utf16LE = charset{"UTF-16", textunicode.UTF16(textunicode.LittleEndian, textunicode.IgnoreBOM)}
	utf16BE = charset{"UTF-16", textunicode.UTF16(textunicode.BigEndian, textunicode.IgnoreBOM)}
	utf32LE = charset{"UTF-32", utf32.UTF32(utf32.LittleEndian, utf32.IgnoreBOM)}
	utf32BE = charset{"UTF-32", utf32.UTF32(utf32.BigEndian, utf32.IgnoreBOM)}
)

func (c charset) decode(data []byte) []byte {
	text, _ := c.codec.NewDecoder().Bytes(data) // decoders replace odd bytes and do not fail
	return text
}

// sniffWide recognises UTF-16, and UTF-32 with a mark, from the head of a file.
func sniffWide(head []byte) (charset, bool) {
	switch {
	case bytes.HasPrefix(head, []byte("\xff\xfe\x00\x00")):
		return utf32LE, isText(utf32LE.decode(head))
	case bytes.HasPrefix(head, []byte("\x00\x00\xfe\xff")):
		return utf32BE, isText(utf32BE.decode(head))
	case bytes.HasPrefix(head, []byte("\xff\xfe")):
		return utf16LE, !slices.Contains(codeUnits(head, binary.LittleEndian), 0)
	case bytes.HasPrefix(head, []byte("\xfe\xff")):
		return utf16BE, !slices.Contains(codeUnits(head, binary.BigEndian), 0)
	case bytes.IndexByte(head, 0) < 0 || len(head)%2 != 0:
		return charset{}, false
	}
	little, big := utf16Evidence(head, binary.LittleEndian), utf16Evidence(head, binary.BigEndian)
	if big > little {
		return utf16BE, true
	}
	return utf16LE, little > 0
}

func codeUnits(data []byte, order binary.ByteOrder) []uint16 {
	units := make([]uint16, len(data)/2)
	for i := range units {
		units[i] = order.Uint16(data[2*i:])
	}
	return units
}

// utf16Evidence counts the ASCII characters of head read as UTF-16. It is zero
// when that reading is implausible.
func utf16Evidence(head []byte, order binary.ByteOrder) int {
	runes := utf16.Decode(codeUnits(head, order))
	if len(head) == sniffSize {
		runes = runes[:len(runes)-1] // the cut may have split a surrogate pair
	}
	ascii := 0
	for _, r := range runes {
		if !isTextRune(r) {
			return 0
		}
		if r < utf8.RuneSelf {
			ascii++
		}
	}
	if 2*ascii > len(runes) {
		return ascii
	}
	// Text in another script still has line ends. So may plain text with a stray NUL.
	if slices.Contains(runes, '\n') && !isText(bytes.ReplaceAll(head, []byte{0}, nil)) {
		return ascii
	}
	return 0
}

func isText(data []byte) bool {
	return !bytes.ContainsFunc(data, func(r rune) bool { return !isTextRune(r) })
}

func isTextRune(r rune) bool {
	return r != utf8.RuneError &&
		(unicode.IsGraphic(r) || unicode.IsSpace(r) || unicode.Is(unicode.Cf, r) || r == ctrlZ)
}
