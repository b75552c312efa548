package compare

import (
	"bytes"
	"unicode/utf8"
)

// skipEqual advances until the texts disagree or one of them ends.
func (p *pair) skipEqual(c rules, at offsets) offsets {
	for {
		start := at
		at = p.skipEqualBytes(at, c.IgnoreCase)
		if !c.IgnoreCase || c.icpc {
			return at
		}
		next, ok := p.skipFoldedRune(at, at.answer-start.answer)
		if !ok {
			return at
		}
		at = next
	}
}

func (p *pair) skipEqualBytes(at offsets, foldASCII bool) offsets {
	for {
		answer, output := p.answer.from(at.answer), p.output.from(at.output)
		size := min(len(answer), len(output))
		n := commonPrefix(answer[:size], output[:size])
		for foldASCII && n < size && lower(answer[n]) == lower(output[n]) {
			n++
		}
		at = offsets{at.answer + int64(n), at.output + int64(n)}
		if n < size || size == 0 {
			return at
		}
	}
}

// skipFoldedRune steps over the rune that holds the disagreeing byte, if it is
// one letter in two cases. The rune may start among the agreed bytes before it.
func (p *pair) skipFoldedRune(at offsets, agreed int64) (offsets, bool) {
	if at.answer == p.answer.size || at.output == p.output.size {
		return at, false
	}
	for n := min(agreed, utf8.UTFMax-1); n > 0 && !utf8.RuneStart(byte(p.answer.byteAt(at.answer))); n-- {
		at = offsets{at.answer - 1, at.output - 1}
	}
	want, got := firstRune(p.answer.from(at.answer)), firstRune(p.output.from(at.output))
	if want == nil || !bytes.EqualFold(want, got) {
		return at, false
	}
	return offsets{at.answer + int64(len(want)), at.output + int64(len(got))}, true
}

// firstRune returns nil for an invalid byte, as EqualFold takes all of those to be equal.
func firstRune(b []byte) []byte {
	r, size := utf8.DecodeRune(b)
	if r == utf8.RuneError && size <= 1 {
		return nil
	}
	return b[:size]
}

// commonPrefix counts the leading bytes that two slices of one length share.
func commonPrefix(a, b []byte) int {
	const block = 256
	n := 0
	for n+block <= len(a) && string(a[n:n+block]) == string(b[n:n+block]) {
		n += block
	}
	for n < len(a) && a[n] == b[n] {
		n++
	}
	return n
}

func lower(b byte) byte {
	if 'A' <= b && b <= 'Z' {
		return b + 'a' - 'A'
	}
	return b
}
