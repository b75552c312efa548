package textenc

import (
	"bytes"
	"fmt"
	"io/fs"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"
)

const byteOrderMark = "\ufeff"

// Decode returns data as UTF-8 with no byte-order mark and its line ends
// untouched. from names what it was saved as, and is "" when nothing changed.
//
// Valid UTF-8, and data with a byte-order mark or that the detector finds to be UTF-16, are Unicode whatever
// encodingName says. For other data encodingName decides, else the process's [Setting], else
// the detector. Bytes that fit no character become U+FFFD.
// The only error is an unknown encodingName.
func Decode(data []byte, encodingName string) (text []byte, from string, err error) {
	set, err := chosen(encodingName)
	if err != nil {
		return nil, "", err
	}
	marked := bytes.HasPrefix(data, []byte(byteOrderMark))
	switch wide := detectWide(data, set); {
	case isUTF16(data):
		set = utf16
	case wide.codec != nil:
		set = wide
	case marked && utf8.Valid(data):
		set = markedUTF8
	case marked:
		set = brokenUTF8
	case utf8.Valid(data):
		return data, "", nil
	default:
		set = set.orDetect(data)
	}
	return bytes.TrimLeft(set.decode(data), byteOrderMark), set.name, nil
}

// isUTF16 reports whether data has a UTF-16 byte-order mark, and is not binary data that starts like one.
func isUTF16(data []byte) bool {
	marked := bytes.HasPrefix(data, []byte("\xff\xfe")) || bytes.HasPrefix(data, []byte("\xfe\xff"))
	return marked && !slices.Contains(utf16.decode(data[:min(len(data), headSize)]), 0)
}

// IsUnicode reports whether a from that [Decode] returned stands for valid Unicode.
func IsUnicode(from string) bool {
	return from == "" || from == markedUTF8.name || from == utf16.name || from == utf32LE.name
}

// CodingLine is how a Python source declares its encoding, on one of its first two lines.
// The second group is the name, and the first is all that comes before it.
var CodingLine = regexp.MustCompile(`\A((?:[^\n]*\n)?[ \t]*#[^\n]*?coding[:=][ \t]*)([-\w.]+)`)

// Source is a file of a program, decoded.
type Source struct {
	// Text and From are as [Decode] returns them.
	Text []byte
	From string
	// Guessed reports that the detector chose the encoding.
	Guessed bool
}

// DecodeSource is [Decode] for a source file, whose [CodingLine] counts if the user named no encoding.
func DecodeSource(data []byte, encodingName string) (Source, error) {
	if encodingName == "" {
		encodingName = currentSetting().Encoding
	}
	if line := CodingLine.FindSubmatch(data); encodingName == "" && line != nil {
		encodingName = Canonical(string(line[2]))
	}
	text, from, err := Decode(data, encodingName)
	return Source{Text: text, From: from, Guessed: encodingName == "" && !IsUnicode(from)}, err
}

// DecodeZipNames returns the names of one zip in UTF-8. Those that are not UTF-8 already are
// all read in one encoding, which from names.
func DecodeZipNames(names []string) (decoded []string, from string) {
	return decodeNames(names, cp437) // the zip format's code page for Western names
}

// DecodeFolderNames is [DecodeZipNames] for the entries of one folder, with a warning if a name is not UTF-8.
func DecodeFolderNames(entries []fs.DirEntry) []string {
	names := make([]string, len(entries))
	for i, entry := range entries {
		names[i] = entry.Name()
	}
	decoded, from := decodeNames(names, windows1252)
	if at := slices.IndexFunc(names, func(name string) bool { return !utf8.ValidString(name) }); at >= 0 {
		Warn(fmt.Sprintf("the name %q", names[at]), from)
	}
	return decoded
}

// decodeNames reads as western the names that the detector takes for Windows-1252.
func decodeNames(names []string, western charset) (decoded []string, from string) {
	legacy := slices.DeleteFunc(slices.Clone(names), utf8.ValidString)
	if len(legacy) == 0 {
		return names, ""
	}
	named, _ := chosen("") // Configure has checked the setting
	set := named.orDetect([]byte(strings.Join(legacy, "\n")))
	if named.codec == nil && set == windows1252 {
		set = western
	}
	for _, name := range names {
		if !utf8.ValidString(name) {
			name = string(set.decode([]byte(name)))
		}
		decoded = append(decoded, name)
	}
	return decoded, set.name
}
