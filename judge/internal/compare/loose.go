package compare

// This file has the checkers numbers, contains and matches.

import (
	"bufio"
	"bytes"
	"fmt"
	"io"
	"strings"

	"github.com/onlinejudge/onlinejudge/internal/text/escape"
	"github.com/onlinejudge/onlinejudge/internal/text/pattern"
)

// maxPhrase is the size of the longest line that contains looks for.
const maxPhrase = 256 << 10

// differenceAt is a Difference with its place and excerpts, but no message yet.
func (p *pair) differenceAt(at offsets) *Difference {
	d := &Difference{Answer: p.answer.excerpt(at.answer, false), Output: p.output.excerpt(at.output, false)}
	d.Line, d.Token = p.output.position(at.output, !p.output.gapAt(at.output))
	return d
}

func quoted(text string, width int) string {
	return `"` + escape.Line(clip([]byte(text), 0, width)) + `"`
}

// compareNumbers accepts 1,234 as one number or as two, whichever makes the texts agree.
func (p *pair) compareNumbers(c rules) *Difference {
	want, got, count := p.firstOtherNumber(c, true)
	if want.kind == noAtom && got.kind == noAtom {
		return nil
	}
	if w, g, n := p.firstOtherNumber(c, false); w.kind == noAtom && g.kind == noAtom {
		return nil
	} else if g.start > got.end {
		want, got, count = w, g, n
	}
	d := p.differenceAt(offsets{want.start, got.start})
	expected, printed := quoted(want.text, tokenWidth), quoted(got.text, tokenWidth)
	switch {
	case got.kind == noAtom && count == 0:
		d.Message = "the output has no number: expected " + expected
	case got.kind == noAtom:
		d.Message = fmt.Sprintf("the output has too few numbers: expected %s as number %d", expected, count+1)
	case want.kind == noAtom:
		d.Message = fmt.Sprintf("line %d: the output has too many numbers: %s is extra", d.Line, printed)
	default:
		d.Message = fmt.Sprintf("line %d: number %d of the output should be %s, but is %s",
			d.Line, count+1, expected, printed)
	}
	if got.kind != noAtom && p.output.countNumbers() > p.answer.countNumbers() {
		d.Hint = "every number that the program prints counts, also one in a prompt or a label"
	}
	return d
}

// firstOtherNumber returns the first numbers that differ, and how many agreed before them.
func (p *pair) firstOtherNumber(c rules, grouping bool) (want, got atom, count int) {
	answer, output := atomScanner{text: &p.answer, grouping: grouping}, atomScanner{text: &p.output, grouping: grouping}
	for ; ; count++ {
		want, got = answer.nextNumber(), output.nextNumber()
		if want.kind == noAtom || got.kind == noAtom || !sameValue(c, want.text, got.text) {
			return want, got, count
		}
	}
}

func sameValue(c rules, want, got string) bool {
	return want == got || closeEnough(c, []byte(want), []byte(got))
}

func (t *text) countNumbers() (count int) {
	for s := (atomScanner{text: t, grouping: true}); s.nextNumber().kind != noAtom; {
		count++
	}
	return count
}

// compareContains looks for each line of the answer in the output, in order.
func (p *pair) compareContains(c rules) (*Difference, error) {
	lines := bufio.NewScanner(io.NewSectionReader(p.answer.source, 0, p.answer.size))
	lines.Buffer(nil, maxPhrase)
	output := atomScanner{text: &p.output, grouping: true}
	var at offsets
	previous := ""
	for ; lines.Scan(); at.answer = min(at.answer+int64(len(lines.Bytes()))+1, p.answer.size) {
		phrase := splitAtoms(lines.Bytes(), true)
		if len(phrase) == 0 {
			continue
		}
		at.output = output.at
		line := quoted(strings.TrimSpace(lines.Text()), lineWidth)
		if output.find(phrase, c.IgnoreCase) {
			previous = " after " + line
			continue
		}
		d := p.differenceAt(at)
		d.Message = "the output should contain " + line + previous + ", but does not"
		output.at = at.output
		if !c.IgnoreCase && output.find(phrase, true) {
			d.Hint = hintCase
		} else if bytes.Contains(p.output.from(at.output), bytes.TrimSpace(lines.Bytes())) {
			d.Hint = "it is there only as a part of another word or number, which does not count"
		}
		return d, nil
	}
	if err := lines.Err(); err != nil {
		return nil, fmt.Errorf("reading the answer, whose lines may have %d KiB for contains: %w", maxPhrase>>10, err)
	}
	return nil, nil
}

// find reads to the end of the phrase's next occurrence, by the Knuth-Morris-Pratt algorithm.
func (s *atomScanner) find(phrase []atom, anyCase bool) bool {
	border := make([]int, len(phrase)) // border[i] atoms both start the phrase and end phrase[:i+1]
	advance := func(matched int, a atom) int {
		for ; ; matched = border[matched-1] {
			if want := phrase[matched].text; want == a.text || anyCase && sameButForCase(want, a.text) {
				return matched + 1
			}
			if matched == 0 {
				return 0
			}
		}
	}
	for i := 1; i < len(phrase); i++ {
		border[i] = advance(border[i-1], phrase[i])
	}
	for matched := 0; matched < len(phrase); {
		a := s.next()
		if a.kind == noAtom {
			return false
		}
		matched = advance(matched, a)
	}
	return true
}

// sameButForCase is false for invalid bytes, all of which EqualFold takes to be equal.
func sameButForCase(a, b string) bool {
	return strings.EqualFold(a, b) && strings.ToValidUTF8(a, "") == a
}

// compareMatches searches the output for the regular expression that the answer holds.
func (p *pair) compareMatches(c rules) (*Difference, error) {
	expression, written, err := pattern.Read(io.NewSectionReader(p.answer.source, 0, p.answer.size), c.IgnoreCase)
	if err != nil {
		return nil, err
	}
	if expression.MatchReader(&lineRunes{text: &p.output}) {
		return nil, nil
	}
	d := p.differenceAt(offsets{})
	d.Message = "no part of the output matches the pattern (a regular expression) " + quoted(written, 2*lineWidth)
	return d, nil
}
