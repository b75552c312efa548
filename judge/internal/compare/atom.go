package compare

// This file splits text into numbers, words and marks, for the checkers that look inside sentences.

import (
	"bytes"
	"strings"
	"unicode"
	"unicode/utf8"
)

type atomKind uint8

const (
	noAtom atomKind = iota // the end of the text
	numberAtom
	wordAtom // in a script without spaces, one character
	markAtom // any other character
)

// atom is a number, a word or a mark. One longer than maxNumber is read as several.
type atom struct {
	kind       atomKind
	start, end int64
	// text is a number without its grouping commas and plus sign, and anything else as it is written.
	text string
}

// atomScanner reads the atoms of a text in order.
type atomScanner struct {
	text *text
	at   int64
	// grouping reads 1,234 as one number.
	grouping bool
}

func (s *atomScanner) next() atom {
	s.at = s.text.skip(s.at, spaces)
	before, after := s.text.around(s.at)
	a := firstAtom(before, after[:min(len(after), maxNumber)], s.grouping)
	a.start = s.at
	a.end += s.at
	s.at = a.end
	return a
}

func (s *atomScanner) nextNumber() atom {
	for {
		if a := s.next(); a.kind == numberAtom || a.kind == noAtom {
			return a
		}
	}
}

// splitAtoms returns all the atoms of a text in memory.
func splitAtoms(b []byte, grouping bool) (atoms []atom) {
	for at := 0; at < len(b); {
		if spaces[b[at]] {
			at++
			continue
		}
		a := firstAtom(b[:at], b[at:min(len(b), at+maxNumber)], grouping)
		a.start = int64(at)
		a.end += a.start
		at = int(a.end)
		atoms = append(atoms, a)
	}
	return atoms
}

var plainNumber = strings.NewReplacer(",", "", "−", "-")

// firstAtom reads the atom with which b starts. before is the text that precedes it.
func firstAtom(before, b []byte, grouping bool) atom {
	if len(b) == 0 {
		return atom{}
	}
	if size := numberSize(before, b, grouping); size > 0 {
		text := plainNumber.Replace(strings.TrimPrefix(string(b[:size]), "+"))
		return atom{kind: numberAtom, end: int64(size), text: text}
	}
	r, size := utf8.DecodeRune(b)
	kind := markAtom
	if unicode.IsLetter(r) {
		kind = wordAtom
	}
	if joinsWord(r) {
		size = wordSize(b)
	}
	return atom{kind: kind, end: int64(size), text: string(b[:size])}
}

// wordSize includes a hyphen, an apostrophe or an underscore between letters.
func wordSize(b []byte) (size int) {
	for size < len(b) {
		r, n := utf8.DecodeRune(b[size:])
		if strings.ContainsRune("-'’_", r) {
			r, _ = utf8.DecodeRune(b[size+n:])
		}
		if !joinsWord(r) {
			break
		}
		size += n
	}
	return size
}

func joinsWord(r rune) bool {
	if r < utf8.RuneSelf {
		return 'a' <= r|0x20 && r|0x20 <= 'z'
	}
	return unicode.In(r, unicode.L, unicode.M) &&
		!unicode.In(r, unicode.Han, unicode.Hiragana, unicode.Katakana, unicode.Thai, unicode.Lao, unicode.Khmer)
}

// numberSize returns 0 unless b starts with a number. The dash in 3-4 or ---4 is no sign, and the point in
// "5." or "No.5" is no part of the number.
func numberSize(before, b []byte, grouping bool) int {
	last := byte(' ')
	if len(before) > 0 {
		last = before[len(before)-1]
	}
	rest := b
	if !isDigit(last) && last != ')' && !bytes.HasSuffix(before, []byte("--")) {
		if rest = cutSign(b); len(rest) == len(b) {
			rest = bytes.TrimPrefix(b, []byte("−"))
		}
	}
	mayStartWithPoint := len(rest) < len(b) || !isDigit(last) && last != '.' && !joinsWord(rune(last))
	rest, digits := cutDigits(rest)
	if grouping && 1 <= digits && digits <= 3 && b[len(b)-len(rest)-digits] != '0' {
		rest = cutGroups(rest)
	}
	if len(rest) > 1 && rest[0] == '.' && isDigit(rest[1]) && (digits > 0 || mayStartWithPoint) {
		rest, digits = cutDigits(rest[1:])
	}
	if digits == 0 {
		return 0
	}
	if len(rest) > 0 && lower(rest[0]) == 'e' {
		if after, n := cutDigits(cutSign(rest[1:])); n > 0 {
			rest = after
		}
	}
	return len(b) - len(rest)
}

// cutGroups removes each comma that exactly three digits follow, with those digits.
func cutGroups(b []byte) []byte {
	for len(b) > 0 && b[0] == ',' {
		rest, digits := cutDigits(b[1:])
		if digits != 3 {
			break
		}
		b = rest
	}
	return b
}

func isDigit(b byte) bool { return '0' <= b && b <= '9' }
