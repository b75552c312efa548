package compare

import (
	"bytes"
	"strings"
	"unicode"
	"unicode/utf8"
)

// A prompt starts with a letter, stays on one line, and ends in one of endings.
const (
	maxPrompt = 256
	endings   = ":?>=：？"
)

// tokenStarts returns the starts of the tokens that contain the offsets, or else of the next tokens.
func (p *pair) tokenStarts(at offsets) offsets {
	return p.skipSpace(offsets{p.answer.tokenAt(at.answer).start, p.output.tokenAt(at.output).start})
}

// matchPastPrompts continues a comparison from a difference, skipping each difference that is a prompt.
func (p *pair) matchPastPrompts(c rules, at offsets) (offsets, bool) {
	for resumed := int64(0); ; {
		start := p.tokenStarts(at)
		start.output = max(start.output, resumed) // A prompt may touch the token after it.
		end, found := p.promptEnd(c, start)
		if !found {
			return at, false
		}
		resumed = end
		var ok bool
		if at, ok = p.matchFirstToken(c, offsets{start.answer, end}); ok {
			at, ok = p.match(c, at)
		}
		if ok {
			return at, true
		}
	}
}

// promptEnd finds the first ending that the expected token follows, or else
// one that ends the line, and returns where the next word starts.
func (p *pair) promptEnd(c rules, at offsets) (end int64, found bool) {
	want := bytes.Clone(p.answer.tokenAt(at.answer).bytes)
	line, _, _ := strings.Cut(string(p.output.between(at.output, at.output+maxPrompt)), "\n")
	if first, _ := utf8.DecodeRuneInString(line); !unicode.IsLetter(first) {
		return 0, false
	}
	for i, r := range line {
		if !strings.ContainsRune(endings, r) {
			continue
		}
		after := i + utf8.RuneLen(r)
		end = p.output.skip(at.output+int64(after), spaces)
		if strings.TrimSpace(line[after:]) == "" || len(want) > 0 && p.output.startsWith(c, end, want) {
			return end, true
		}
		// A number after an ending is an answer, and a wrong one. ">= 1" is not.
		isBound := r == '>' || strings.HasSuffix(line[:i], ">") || strings.HasSuffix(line[:i], "<")
		next, _ := utf8.DecodeRuneInString(strings.TrimLeft(line[after:], " \t-"))
		if unicode.IsDigit(next) && !isBound {
			break
		}
	}
	return 0, false
}

// matchFirstToken compares a token that may touch the prompt before it, and so
// does not start where the other comparisons would look.
func (p *pair) matchFirstToken(c rules, at offsets) (offsets, bool) {
	if at.answer == p.answer.size || at.output == p.output.size {
		return at, p.atEnd(at)
	}
	want := p.answer.tokenAt(at.answer)
	if !p.output.startsWith(c, at.output, bytes.Clone(want.bytes)) {
		return at, false
	}
	return offsets{want.end(), p.output.tokenAt(at.output).end()}, true
}
