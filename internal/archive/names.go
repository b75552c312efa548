package archive

import (
	"archive/zip"
	"encoding/binary"
	"fmt"
	"hash/crc32"
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/encoding/charmap"

	"github.com/onlinejudge/onlinejudge/internal/textenc"
)

var absoluteName = regexp.MustCompile(`^(/|[A-Za-z]:)`)

// entryName is the name in UTF-8, with slashes. Backslashes go last, as that
// byte can be the second half of a character.
func entryName(header *zip.FileHeader) string {
	name, found := unicodePath(header)
	if !found {
		name = decodeName(header.Name)
	}
	return strings.ReplaceAll(name, `\`, "/")
}

// unicodePath reads Info-ZIP's field, which counts only if it was made for this name.
func unicodePath(header *zip.FileHeader) (name string, found bool) {
	const id, version, prefix = 0x7075, 1, 5
	for extra := header.Extra; len(extra) >= 4; {
		end := min(4+int(binary.LittleEndian.Uint16(extra[2:])), len(extra))
		if field := extra[4:end]; binary.LittleEndian.Uint16(extra) == id && len(field) > prefix && field[0] == version &&
			binary.LittleEndian.Uint32(field[1:]) == crc32.ChecksumIEEE([]byte(header.Name)) && utf8.Valid(field[prefix:]) {
			return string(field[prefix:]), true
		}
		extra = extra[end:]
	}
	return "", false
}

func decodeName(raw string) string {
	if utf8.ValidString(raw) {
		return raw
	}
	dos, _ := charmap.CodePage437.NewDecoder().String(raw) // every byte has a character
	guess, from, _ := textenc.Decode([]byte(raw), "")      // only a named encoding can be unknown
	if readsAsWestern(dos) || from == "Windows-1252" && !readsAsWestern(string(guess)) || strings.ContainsRune(string(guess), utf8.RuneError) {
		return dos
	}
	return string(guess)
}

// readsAsWestern reports whether all that is not ASCII is Latin letters, in runs
// of one or two that touch an ASCII letter.
func readsAsWestern(name string) bool {
	for word := range strings.FieldsFuncSeq(name, func(r rune) bool { return r < utf8.RuneSelf && !unicode.IsLetter(r) }) {
		run := 0
		for _, r := range word {
			if run++; r < utf8.RuneSelf {
				run = 0
			} else if run > 2 || r < 'À' || r > 'ÿ' {
				return false
			}
		}
		if run == utf8.RuneCountInString(word) {
			return false
		}
	}
	return true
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
		return nil, fmt.Errorf("the entry %.200q leads outside the zip: make it again from within its folder", name)
	case strings.ContainsRune(name, 0):
		return nil, fmt.Errorf("the name %.200q holds a NUL: make the zip again", name)
	}
	return parts, nil
}
