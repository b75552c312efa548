package compare

// This file applies ignore_prompts. Prompts of the usual form are skipped in an output of any size. Any
// other text around the answer takes a [dialogue].

import (
	"bytes"
	"cmp"
	"fmt"
	"io"
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/onlinejudge/onlinejudge/problems"
)

// A prompt of the usual form starts with a letter, stays on one line, and ends in one of endings.
const (
	maxPrompt = 256
	endings   = ":?>=：？"
)

var groupedDigits = regexp.MustCompile(`\d,\d{3}`)

// comparePastPrompts goes on from the first difference.
func (p *pair) comparePastPrompts(c rules, origin Origin, at offsets) (*Difference, error) {
	at, skipped := p.matchPastPrompts(c, at)
	d, err := p.readDialogue(c, origin)
	anySpace := c.withAnySpace()
	switch {
	case err != nil:
		return nil, err
	case d != nil && d.hasOtherIndent():
		return p.explainIndent(d), nil
	case skipped && (d == nil || !d.hedges()):
		return nil, nil
	case d == nil, c.strictSpace() && p.accepts(anySpace, offsets{}):
		return p.explain(c, at), nil
	case !skipped && d.hasAnswer():
		return nil, nil
	}
	return p.explainDialogue(c, d, at), nil
}

func (p *pair) compareNumbersPastPrompts(c rules, origin Origin) (*Difference, error) {
	difference := p.compareNumbers(c)
	if !c.IgnorePrompts {
		return difference, nil
	}
	d, err := p.readDialogue(c, origin)
	switch {
	case d == nil:
		return difference, err
	case difference == nil && !d.hedges(), difference != nil && d.hasAnswer():
		return nil, nil
	}
	return p.explainDialogue(c, d, offsets{}), nil
}

// explainDialogue points at a value that is in the way, since the first difference is usually just a prompt.
func (p *pair) explainDialogue(c rules, d *dialogue, at offsets) *Difference {
	if !c.onlyNumbers() && at.output >= d.promptsEnd && !p.atEnd(at) && p.answer.skip(0, spaces) < at.answer {
		return p.explain(c, at)
	}
	expected := quoted(strings.TrimSpace(string(d.answer)), lineWidth)
	message := "apart from its prompts, the output should give " + expected
	at = offsets{output: d.promptsEnd}
	if i := d.firstStrayValue(); i >= 0 {
		at.output = d.atoms[i].start
	}
	at.output = p.output.skip(at.output, spaces)
	difference := p.differenceAt(at)
	rest, _, _ := bytes.Cut(d.output[at.output:], []byte{'\n'})
	got := quoted(strings.TrimSpace(string(rest)), lineWidth)
	switch {
	case len(d.spans) > 0:
		difference.Message = message + " as its only result"
		difference.Hint = "the answer is there, but as an echo of the input, in doubt, or beside other values"
	case len(rest) == 0:
		difference.Message = message + ", but it ends without that"
	default:
		difference.Message = message + ", but it has " + got
		if hint := p.hint(c, offsets{}); !c.onlyNumbers() && hint != hintPrompt {
			difference.Hint = hint
		}
	}
	return difference
}

func (p *pair) explainIndent(d *dialogue) *Difference {
	difference := p.differenceAt(offsets{output: d.atoms[d.spans[0].start].start})
	difference.Message = fmt.Sprintf("line %d: apart from its prompts, the line should start with %s",
		difference.Line, quoted(string(d.answerIndent())+d.atoms[d.spans[0].start].text, lineWidth))
	difference.Hint = "the indentation differs; a space that ends a prompt is a part of the prompt"
	return difference
}

// readDialogue returns nil if a text is too long.
func (p *pair) readDialogue(c rules, origin Origin) (*dialogue, error) {
	if max(p.answer.size, p.output.size) > maxDialogue {
		return nil, nil
	}
	var literals *Literals
	if origin.Literals != nil {
		literals = origin.Literals()
	}
	input, errInput := readStart(origin.Input)
	answer, errAnswer := readStart(p.answer.source)
	output, errOutput := readStart(p.output.source)
	if err := cmp.Or(errInput, errAnswer, errOutput); err != nil {
		return nil, err
	}
	if slices.ContainsFunc(byteOrderMarks, func(mark string) bool { return bytes.HasPrefix(output, []byte(mark)) }) {
		return nil, nil
	}
	// 1,234 is one number or two, whichever gives the answer.
	grouping := c.onlyNumbers()
	if groupedDigits.Match(output) && newDialogue(c, literals, input, answer, output, !grouping).hasAnswer() {
		grouping = !grouping
	}
	return newDialogue(c, literals, input, answer, output, grouping), nil
}

func readStart(source *io.SectionReader) ([]byte, error) {
	if source == nil {
		return nil, nil
	}
	data := make([]byte, min(source.Size(), maxDialogue))
	_, err := io.ReadFull(io.NewSectionReader(source, 0, source.Size()), data)
	return data, err
}

// removePrompts replaces the output with one that has no prompts. They become spaces for contains, where
// these part words, and are left out for matches, where spaces count.
func (p *pair) removePrompts(c rules, origin Origin) error {
	if p.output.size > maxDialogue || origin.Literals == nil {
		return nil
	}
	output, errOutput := readStart(p.output.source)
	answer, errAnswer := readStart(p.answer.source)
	rest := blankPrompts(output, answer, origin.Literals().cover(output))
	if c.Kind == problems.Matches {
		var kept []byte
		inPrompt := false
		for i, b := range rest {
			if inPrompt = b != output[i] || inPrompt && b == ' '; !inPrompt {
				kept = append(kept, b)
			}
		}
		rest = kept
	}
	p.replaceOutput(rest)
	return cmp.Or(errOutput, errAnswer)
}

func (p *pair) replaceOutput(output []byte) {
	p.output.open(io.NewSectionReader(bytes.NewReader(output), 0, int64(len(output))))
}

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
