package pyvalue

// This file reads the literals of strings and bytes.

import (
	"errors"
	"fmt"
	"strconv"
	"strings"
	"unicode/utf16"
	"unicode/utf8"

	"github.com/onlinejudge/onlinejudge/internal/text/lazyregexp"
)

var (
	stringStart = lazyregexp.New(`^((?i:br|rb|[bru])?)('''|"""|'|")`)
	octalEscape = lazyregexp.New(`^[0-7]{1,3}`)
	hexDigits   = map[byte]int{'x': 2, 'u': 4, 'U': 8}
	errUnclosed = errors.New(`a string lacks its closing quote on the same line; ` +
		`within YAML's double quotes, write \\n for a line break`)
)

func (p *parser) atString() bool { return !p.atEnd() && stringStart.MatchString(p.rest) }

// text reads a literal, and joins to it any that follow.
func (p *parser) text() (v Value, err error) {
	var b strings.Builder
	for err == nil && p.atString() {
		start := stringStart.FindStringSubmatch(p.rest)
		p.rest = p.rest[len(start[0]):]
		kind := Str
		if strings.ContainsAny(start[1], "bB") {
			kind = Bytes
		}
		if v.Kind != "" && v.Kind != kind {
			return v, errors.New("a string cannot be joined to bytes")
		}
		v.Kind = kind
		err = p.quoted(&b, kind, start[2], strings.ContainsAny(start[1], "rR"))
	}
	v.Text = b.String()
	return v, err
}

// quoted reads up to the closing quote, and writes the content to b.
func (p *parser) quoted(b *strings.Builder, kind Kind, closer string, raw bool) error {
	for !strings.HasPrefix(p.rest, closer) {
		size := 1
		switch {
		case p.rest == "" || p.rest == `\` || p.rest[0] == '\n' && len(closer) == 1:
			return errUnclosed
		case p.rest[0] == '\\' && raw:
			size = 2
		case p.rest[0] == '\\':
			if err := p.escape(b, kind); err != nil {
				return err
			}
			continue
		}
		b.WriteString(p.rest[:size])
		p.rest = p.rest[size:]
	}
	p.rest = p.rest[len(closer):]
	return nil
}

// escape reads a backslash and what it applies to.
func (p *parser) escape(b *strings.Builder, kind Kind) error {
	const letters, meanings = `\'"abfnrtv`, "\\'\"\a\b\f\n\r\t\v"
	start, letter := p.rest, p.rest[1]
	digits, base := octalEscape.FindString(p.rest[1:]), 8
	switch at := strings.IndexByte(letters, letter); {
	case at >= 0:
		b.WriteByte(meanings[at])
		fallthrough
	case letter == '\n':
		p.rest = p.rest[2:]
		return nil
	case digits != "":
		p.rest = p.rest[1+len(digits):]
	case letter == 'x' || kind == Str && (letter == 'u' || letter == 'U' || letter == 'N'):
		if end := 2 + hexDigits[letter]; end <= len(p.rest) {
			digits, base, p.rest = p.rest[2:end], 16, p.rest[end:]
		}
	default: // Python keeps the backslash of an unknown escape.
		b.WriteByte('\\')
		p.rest = p.rest[1:]
		return nil
	}
	code, err := strconv.ParseUint(digits, base, 31)
	switch r := rune(code); {
	case err != nil || r > utf8.MaxRune:
		return fmt.Errorf(`the escape at %.10q cannot be read; write the character itself, or \\ for a backslash`, start)
	case kind == Bytes:
		b.WriteByte(byte(r))
	case utf16.IsSurrogate(r):
		b.Write([]byte{0xED, 0x80 | byte(r>>6)&0x3F, 0x80 | byte(r)&0x3F})
	default:
		b.WriteRune(r)
	}
	return nil
}
