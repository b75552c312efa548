package inputformat

import (
	"errors"
	"math"
	"slices"
	"strings"
	"unicode"

	"github.com/onlinejudge/onlinejudge/internal/text/strictyaml"
)

const (
	// maxWord is in bytes.
	maxWord   = 200
	maxWords  = 1000
	maxPlaces = 18
)

func (p *parser) domain(f *field, spec fieldSpec) (err error) {
	switch {
	case given(spec.Chars) == given(spec.Values):
		return errors.New("say what it holds with either values or chars: write values: 1..N, values: [yes, no] or chars: a-z")
	case given(spec.Places) && (given(spec.Chars) || spec.Values.IsList()):
		return spec.Places.Pos().Errorf("places is for a range of numbers: remove it")
	case given(spec.Chars):
		return spec.Chars.Pos().Wrap(f.parseChars(spec.Chars))
	case spec.Values.IsList():
		return spec.Values.Pos().Wrap(f.parseWords(spec.Values))
	}
	want := integer
	if given(spec.Places) {
		if err := p.places(&f.domain, spec.Places); err != nil {
			return err
		}
		want = decimal
	}
	if f.values, err = p.span(spec.Values, want); err != nil {
		return err
	}
	return p.checkConstant(f.values, &f.domain, math.MinInt64)
}

// checkConstant refuses bounds that are wrong whatever the input holds.
func (p *parser) checkConstant(s span, d *domain, floor int64) error {
	if len(s.vars()) > 0 {
		return nil
	}
	e := p.scratch(&p.least)
	lo, hi := d.bounds(e)
	switch trouble := e.takeTrouble(); {
	case trouble != "" && d.maxPlaces > 0:
		return s.lo.pos.Errorf("%s has no value with %d places, as %s: use fewer places or smaller bounds", s, d.maxPlaces, trouble)
	case trouble != "":
		return s.lo.pos.Errorf("%s has no value, as %s: mend the bounds", s, trouble)
	case lo > hi:
		return s.lo.pos.Errorf("the range %s is empty: put the lower bound first", s)
	case lo < floor:
		return s.lo.pos.Errorf("%s is a number of things, but is negative: start it at 0", s)
	}
	return nil
}

func (p *parser) places(d *domain, node strictyaml.Node) error {
	s, err := p.span(node, integer)
	if err != nil {
		return err
	}
	e := p.scratch(&p.least)
	lo, hi := s.lo.num(e), s.hi.num(e)
	if len(s.vars()) > 0 || e.trouble != "" || lo < 0 || lo > hi || hi > maxPlaces {
		return node.Pos().Errorf("places must be fixed, and at most %d: write a number such as 2, or a range such as 0..6", maxPlaces)
	}
	d.minPlaces, d.maxPlaces, d.unit = int(lo), int(hi), power(e, 10, hi)
	return nil
}

func (d *domain) parseChars(node strictyaml.Node) error {
	written, err := node.Verbatim()
	if err != nil {
		return err
	}
	if written == "" || strings.ContainsFunc(written, func(r rune) bool { return r < ' ' || r > '~' }) {
		return errors.New(`chars must list printable ASCII characters: write them like "#." or a-z`)
	}
	var all []byte
	for i := 0; i < len(written); i++ {
		from, to := written[i], written[i]
		if i+2 < len(written) && written[i+1] == '-' && isRun(from, written[i+2]) {
			to, i = written[i+2], i+2
		}
		for c := from; c <= to; c++ {
			if !slices.Contains(all, c) {
				all = append(all, c)
			}
		}
	}
	// A dot is open ground by custom, and so is the simplest character.
	if dot := slices.Index(all, '.'); dot > 0 {
		all = slices.Insert(slices.Delete(all, dot, dot+1), 0, '.')
	}
	d.chars = new([256]uint8)
	for i, c := range all {
		d.symbols, d.chars[c] = append(d.symbols, string(rune(c))), uint8(i+1)
	}
	return nil
}

// isRun reports whether from-to is a run of digits or of letters, and not three characters.
func isRun(from, to byte) bool {
	return slices.ContainsFunc([]string{"09", "az", "AZ"}, func(run string) bool { return run[0] <= from && from < to && to <= run[1] })
}

func (d *domain) parseWords(node strictyaml.Node) error {
	if err := strictyaml.Decode(node, &d.symbols); err != nil {
		return err
	}
	if len(d.symbols) == 0 || len(d.symbols) > maxWords {
		return node.Pos().Errorf("the list must hold 1 to %d words: write one like [yes, no]", maxWords)
	}
	for i, word := range d.symbols {
		switch {
		case word == "" || len(word) > maxWord || strings.ContainsFunc(word, func(r rune) bool { return r == ' ' || !unicode.IsPrint(r) }):
			return node.Pos().Errorf("%.40q is not a word: write 1 to %d visible characters with no space", word, maxWord)
		case slices.Contains(d.symbols[:i], word):
			return node.Pos().Errorf("%.40q is listed twice: remove one", word)
		}
	}
	return nil
}
