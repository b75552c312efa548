// Package compare decides whether an output matches an answer, and explains
// the first difference when it does not.
//
// The checkers of whole outputs run the same loop: skip the bytes that agree, then ask whether
// the disagreement is one that it forgives. Both texts are read through a
// window of fixed size, so memory does not depend on the length of a token, a
// line or the output. Only a short output is read whole, to find the answer among its prompts. White
// space means ASCII white space throughout.
package compare

import (
	"cmp"
	"fmt"
	"io"
	"sync"

	"github.com/onlinejudge/onlinejudge/problems"
)

// Difference is where an output first departs from the answer. Its text is
// short and already escaped.
type Difference struct {
	// Line and Token count from 1: the line of the output, and the token on that line.
	Line, Token int
	Message     string
	// Hint names a likely cause, when there is one.
	Hint string
	// Answer and Output are a few lines around the place.
	Answer, Output string
}

// Origin is what is known of the run that wrote an output. It tells prompts and echoes from results.
// Either field may be nil.
type Origin struct {
	Input *io.SectionReader
	// Literals is called only if the output has more than the answer.
	Literals func() *Literals
}

// pair is the two texts of one comparison.
type pair struct{ answer, output text }

// offsets is a position in each text of a pair.
type offsets struct{ answer, output int64 }

var pairs = sync.Pool{New: func() any { return new(pair) }}

// Compare returns nil when the checker accepts the output. The answer must have LF line
// ends and no byte-order mark; the output is taken as it comes. An error means
// that one of the two could not be read, or that the checker has a bad flag.
func Compare(checker problems.Checker, answer, output *io.SectionReader) (*Difference, error) {
	return Origin{}.Compare(checker, answer, output)
}

// Compare is the function [Compare] for an output of this origin.
func (o Origin) Compare(checker problems.Checker, answer, output *io.SectionReader) (*Difference, error) {
	c, err := rulesOf(checker)
	if err != nil {
		return nil, err
	}
	p := pairs.Get().(*pair)
	defer pairs.Put(p)
	p.answer.open(answer)
	p.output.open(output)
	d, err := p.compare(c, o)
	if err := cmp.Or(p.answer.close(), p.output.close(), err); err != nil {
		return nil, fmt.Errorf("comparing the output with the answer: %w", err)
	}
	return d, nil
}

func (p *pair) compare(c rules, origin Origin) (*Difference, error) {
	if c.IgnorePrompts {
		if err := p.removeColours(); err != nil {
			return nil, err
		}
	}
	if c.IgnorePrompts && (c.Kind == problems.Contains || c.Kind == problems.Matches) {
		if err := p.removePrompts(c, origin); err != nil {
			return nil, err
		}
	}
	switch c.Kind {
	case problems.Contains:
		return p.compareContains(c)
	case problems.Matches:
		return p.compareMatches(c)
	case problems.Numbers:
		return p.compareNumbersPastPrompts(c, origin)
	}
	at, ok := p.match(c, offsets{})
	switch {
	case ok:
		return nil, nil
	case c.IgnorePrompts:
		return p.comparePastPrompts(c, origin, at)
	}
	return p.explain(c, at), nil
}

// match compares the texts from the given offsets on. If they differ, it returns where.
func (p *pair) match(c rules, at offsets) (offsets, bool) {
	switch c.Kind {
	case problems.Exact:
		return p.matchExact(c, at)
	case problems.Lines:
		return p.matchLines(c, at)
	default:
		return p.matchTokens(c, at)
	}
}

func (p *pair) matchExact(c rules, at offsets) (offsets, bool) {
	at = p.skipEqual(c, at)
	if c.sameEnd {
		return at, p.atEnd(at)
	}
	return at, at.answer >= p.answer.sizeWithoutLastNewline() && at.output >= p.output.sizeWithoutLastNewline() &&
		(p.atEnd(at) || p.answer.byteAt(at.answer-1) != '\n')
}

func (p *pair) matchLines(c rules, at offsets) (offsets, bool) {
	for {
		at = p.skipEqual(c, at)
		answer, output := p.answer.skip(at.answer, blanks), p.output.skip(at.output, blanks)
		if answer == p.answer.size || output == p.output.size {
			return at, p.atEnd(p.skipSpace(at))
		}
		if p.answer.byteAt(answer) != '\n' || p.output.byteAt(output) != '\n' {
			return at, false
		}
		at = offsets{answer + 1, output + 1}
	}
}

func (p *pair) matchTokens(c rules, at offsets) (offsets, bool) {
	for {
		at = p.skipEqual(c, at)
		if p.betweenTokens(at) {
			if c.sameSpace {
				return at, p.atEnd(at)
			}
			at = p.skipSpace(at)
			if at.answer == p.answer.size || at.output == p.output.size {
				return at, p.atEnd(at)
			}
			continue
		}
		if c.Kind != problems.Floats {
			return at, false
		}
		want, got := p.answer.tokenAt(at.answer), p.output.tokenAt(at.output)
		if !closeEnough(c, want.bytes, got.bytes) {
			return at, false
		}
		at = offsets{want.end(), got.end()}
	}
}

// betweenTokens reports whether the difference at the offsets is in white space or the end of a text, and
// not inside a token.
func (p *pair) betweenTokens(at offsets) bool {
	answer, output := p.answer.gapAt(at.answer), p.output.gapAt(at.output)
	if answer == output {
		return answer
	}
	return p.answer.gapAt(at.answer-1) || p.output.gapAt(at.output-1)
}

func (p *pair) skipSpace(at offsets) offsets {
	return offsets{p.answer.skip(at.answer, spaces), p.output.skip(at.output, spaces)}
}

func (p *pair) atEnd(at offsets) bool {
	return at == offsets{p.answer.size, p.output.size}
}
