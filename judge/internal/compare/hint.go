package compare

import (
	"bytes"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/onlinejudge/onlinejudge/problems"
)

const (
	hintBOM    = "the output starts with a byte-order mark; write UTF-8 without one"
	hintCRLF   = `the output ends its lines with \r\n; this problem wants \n alone`
	hintSpace  = "only white space differs, and this problem is strict about it"
	hintCase   = "only letter case differs"
	hintBoth   = "only white space and letter case differ"
	hintPrompt = "a prompt or label comes before the answer; print the answer alone"
)

var byteOrderMarks = []string{"\xef\xbb\xbf", "\xff\xfe", "\xfe\xff"}

// hint names the likely cause of a difference, mostly by finding the looser
// checker that would accept the output.
func (p *pair) hint(c rules, at offsets) string {
	for _, mark := range byteOrderMarks {
		if bytes.HasPrefix(p.output.from(0), []byte(mark)) {
			return hintBOM
		}
	}
	if c.showsCR() && p.answer.byteAt(at.answer) == '\n' &&
		bytes.HasPrefix(p.output.from(at.output), []byte("\r\n")) {
		return hintCRLF
	}
	anyCase, anySpace := c, c.withAnySpace()
	anyCase.IgnoreCase = true
	anyBoth := anySpace
	anyBoth.IgnoreCase = true
	strictSpace := c.strictSpace()
	switch {
	case strictSpace && p.accepts(anySpace, offsets{}):
		return hintSpace
	case !c.IgnoreCase && p.accepts(anyCase, offsets{}):
		return hintCase
	case strictSpace && !c.IgnoreCase && p.accepts(anyBoth, offsets{}):
		return hintBoth
	case p.prompts(anySpace, at):
		return hintPrompt
	}
	return ""
}

func (p *pair) accepts(c rules, from offsets) bool {
	_, ok := p.match(c, from)
	return ok
}

// prompts reports whether the output has words at the offsets, followed by the expected token. The words
// must end as a prompt does, or be followed by all the rest of the answer.
func (p *pair) prompts(c rules, at offsets) bool {
	const maxTries = 3 // A try may read both texts to the end.
	at = p.tokenStarts(at)
	want := p.answer.tokenAt(at.answer).bytes
	if len(want) == 0 {
		return false
	}
	want = bytes.Clone(want)
	head := string(p.output.between(at.output, at.output+maxPrompt))
	tries := 0
	for i := range head {
		last, _ := utf8.DecodeLastRuneInString(head[:i])
		words := strings.TrimSpace(head[:i])
		if !unicode.IsSpace(last) && !strings.ContainsRune(endings, last) ||
			!mayPrompt(words) ||
			!p.output.startsWith(c, at.output+int64(i), want) {
			continue
		}
		if strings.TrimRight(words, endings) != words && !strings.Contains(words, "\n") ||
			p.accepts(c, offsets{at.answer, at.output + int64(i)}) {
			return true
		}
		tries++
		if tries == maxTries {
			break
		}
	}
	return false
}

// mayPrompt reports whether text could be a prompt: it has a letter, or is a bare sign such as ">>>".
func mayPrompt(text string) bool {
	return strings.ContainsFunc(text, unicode.IsLetter) || text != "" && strings.Trim(text, endings) == ""
}

// startsWith reports whether the checker accepts the bytes from off to the next white space as the token
// want.
func (t *text) startsWith(c rules, off int64, want []byte) bool {
	token := t.tokenAt(off)
	got := token.bytes[off-token.start:]
	return bytes.Equal(want, got) || c.IgnoreCase && bytes.EqualFold(want, got) ||
		c.Kind == problems.Floats && closeEnough(c, want, got)
}
