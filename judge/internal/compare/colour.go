package compare

// This file removes colours from an output under ignore_prompts.

import (
	"cmp"
	"regexp"
)

var (
	// colourCode matches the ANSI codes that set a colour or a style, or clear the screen.
	colourCode = regexp.MustCompile(`\x1b\[[0-9;]*[mHJK]`)
	// escapeCharacter matches the start of such a code, also as a pattern spells it.
	escapeCharacter = regexp.MustCompile(`(?i)\x1b|\\(?:x\{?1b|033)`)
)

// removeColours replaces the output with one that has no colour codes, unless the answer has some.
func (p *pair) removeColours() error {
	if max(p.answer.size, p.output.size) > maxDialogue {
		return nil
	}
	output, errOutput := readStart(p.output.source)
	if !colourCode.Match(output) {
		return errOutput
	}
	answer, errAnswer := readStart(p.answer.source)
	if !escapeCharacter.Match(answer) {
		p.replaceOutput(colourCode.ReplaceAll(output, nil))
	}
	return cmp.Or(errOutput, errAnswer)
}
