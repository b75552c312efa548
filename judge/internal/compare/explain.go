package compare

import (
	"bytes"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/onlinejudge/onlinejudge/internal/text/escape"
)

// How much is quoted. Widths are in bytes.
const (
	contextLines = 2
	lineWidth    = 64
	tokenWidth   = 32
	ellipsis     = "…"
)

// explain describes the difference at the offsets.
func (p *pair) explain(c rules, at offsets) *Difference {
	showCR := c.showsCR()
	between := p.betweenTokens(at)
	if next := p.skipSpace(at); between && !p.atEnd(next) && next.answer == p.answer.size {
		at.output = next.output
	}
	d := &Difference{
		Hint:   p.hint(c, at),
		Answer: p.answer.excerpt(at.answer, showCR),
		Output: p.output.excerpt(at.output, showCR),
	}
	d.Line, d.Token = p.output.position(at.output, !between)
	d.Message = p.message(at, between, showCR, fmt.Sprintf("line %d, token %d", d.Line, d.Token))
	if !c.sameEnd {
		return d
	}
	if message := p.lastNewlineMessage(at); message != "" {
		d.Message = fmt.Sprintf("line %d: %s", d.Line, message)
	}
	return d
}

// lastNewlineMessage returns "" unless all that remains at the offsets is the newline that ends one text's last line.
func (p *pair) lastNewlineMessage(at offsets) string {
	switch {
	case at.answer == 0 || p.answer.byteAt(at.answer-1) == '\n':
		return ""
	case p.answer.byteAt(at.answer) == '\n' && p.atEnd(offsets{at.answer + 1, at.output}):
		return `the newline (\n) at the end of the output is missing`
	case p.output.byteAt(at.output) == '\n' && p.atEnd(offsets{at.answer, at.output + 1}):
		return `the output ends with a newline (\n), and the answer does not`
	}
	return ""
}

func (p *pair) message(at offsets, between, showCR bool, where string) string {
	if !between {
		return fmt.Sprintf("%s: expected %s, got %s", where, p.answer.quote(at.answer), p.output.quote(at.output))
	}
	next := p.skipSpace(at)
	answerEnds, outputEnds := next.answer == p.answer.size, next.output == p.output.size
	switch {
	case outputEnds && !answerEnds && p.output.skip(0, spaces) == p.output.size:
		return "the output is empty: expected " + p.answer.quote(next.answer)
	case outputEnds && !answerEnds:
		return fmt.Sprintf("%s: the output ends early: expected %s", where, p.answer.quote(next.answer))
	case answerEnds && !outputEnds:
		return fmt.Sprintf("%s: the output goes on after the answer ends: got %s", where, p.output.quote(next.output))
	}
	return fmt.Sprintf("%s: expected %s, got %s", where, p.answer.name(at.answer, showCR),
		p.output.name(at.output, showCR))
}

// name describes, for a message, the token or white space that starts at off.
func (t *text) name(off int64, showCR bool) string {
	switch t.byteAt(off) {
	case outside:
		return "the end of the output"
	case '\n':
		return "the end of the line"
	case '\r':
		if !showCR && t.byteAt(off+1) == '\n' {
			return "the end of the line"
		}
		return "a carriage return"
	case ' ':
		return "a space"
	case '\t':
		return "a tab"
	case '\v':
		return "a vertical tab"
	case '\f':
		return "a form feed"
	}
	return t.quote(off)
}

// quote shows the token that touches off.
func (t *text) quote(off int64) string {
	token := t.tokenAt(off)
	return `"` + escape.Line(clip(token.bytes, int(off-token.start), tokenWidth)) + `"`
}

// excerpt shows the line that holds off, and its neighbours.
func (t *text) excerpt(off int64, showCR bool) string {
	before, after := t.around(off)
	start := bytes.LastIndexByte(before, '\n') + 1
	column := len(before) - start
	window := t.window[:len(before)+len(after)]

	var lines []string
	for end := start; end > 0 && len(lines) < contextLines; {
		begin := bytes.LastIndexByte(window[:end-1], '\n') + 1
		if begin == 0 && t.start > 0 || off-t.start-int64(begin) >= margin {
			break // This line starts outside the window.
		}
		lines = append(lines, showLine(window[begin:end], 0, showCR))
		end = begin
	}
	slices.Reverse(lines)

	wanted := len(lines) + 1 + contextLines
	for line := range bytes.Lines(window[start : len(before)+min(len(after), margin)]) {
		lines = append(lines, showLine(line, column, showCR))
		if len(lines) == wanted {
			break
		}
		column = 0
	}
	return escape.Text(strings.Join(lines, ""))
}

func showLine(line []byte, column int, showCR bool) string {
	line, ended := bytes.CutSuffix(line, []byte{'\n'})
	if !ended {
		return clip(line, column, lineWidth)
	}
	if !showCR {
		line = bytes.TrimSuffix(line, []byte{'\r'})
	}
	return clip(line, min(column, len(line)), lineWidth) + "\n"
}

// clip keeps about width bytes of b around focus, and cuts no rune in two.
// Where it starts depends on focus alone, so that both texts are cut alike.
func clip(b []byte, focus, width int) string {
	start := 0
	if focus > width*3/4 {
		start = runeStart(b, focus-width/2)
	}
	end := len(b)
	if start+width < end {
		end = runeStart(b, start+width)
	}
	s := string(b[start:end])
	if start > 0 {
		s = ellipsis + s
	}
	if end < len(b) {
		s += ellipsis
	}
	return s
}

func runeStart(b []byte, i int) int {
	for back := range min(i+1, utf8.UTFMax) {
		if utf8.RuneStart(b[i-back]) {
			return i - back
		}
	}
	return i
}
