package archive

import (
	"archive/zip"
	"encoding/binary"
	"fmt"
	"hash/crc32"
	"regexp"
	"strings"
	"unicode/utf8"

	"github.com/onlinejudge/onlinejudge/internal/text/textenc"
)

var absoluteName = regexp.MustCompile(`^(/|[A-Za-z]:)`)

// decodeNames gives the entries names in UTF-8, with slashes, and returns the encoding of those that had another.
// Backslashes go last, as that byte can be the second half of a character.
func decodeNames(entries []entry) (encoding string) {
	names := make([]string, len(entries))
	for i, e := range entries {
		names[i] = e.name
	}
	names, encoding = textenc.DecodeZipNames(names)
	for i, name := range names {
		entries[i].name = strings.ReplaceAll(name, `\`, "/")
	}
	return encoding
}

// WarnOfNames warns if the archive, which the user knows by this name, has names that are not Unicode.
func (a *Archive) WarnOfNames(name string) { textenc.Warn("a name in "+name, a.encoding) }

// unicodePath reads Info-ZIP's field, which counts only if it was made for this name.
func unicodePath(header *zip.FileHeader) (name string, found bool) {
	const id, version, prefix = 0x7075, 1, 5
	for extra := header.Extra; len(extra) >= 4; {
		end := min(4+int(binary.LittleEndian.Uint16(extra[2:])), len(extra))
		field := extra[4:end]
		if binary.LittleEndian.Uint16(extra) == id && len(field) > prefix && field[0] == version &&
			binary.LittleEndian.Uint32(field[1:]) == crc32.ChecksumIEEE([]byte(header.Name)) &&
			utf8.Valid(field[prefix:]) {
			return string(field[prefix:]), true
		}
		extra = extra[end:]
	}
	return "", false
}

func splitName(name string) (parts []string, err error) {
	escapes := absoluteName.MatchString(name)
	for part := range strings.SplitSeq(name, "/") {
		if escapes = escapes || part == ".."; part != "" && part != "." {
			parts = append(parts, part)
		}
	}
	switch {
	case escapes:
		return nil, fmt.Errorf("the entry %.200q leads outside the archive: make it again from within its folder",
			name)
	case strings.ContainsRune(name, 0):
		return nil, fmt.Errorf("the name %.200q holds a NUL: make the archive again", name)
	}
	return parts, nil
}
