package parse

import (
	"errors"
	"math"
	"slices"
	"strings"
	"unicode"

	"github.com/onlinejudge/onlinejudge/internal/inputformat/model"
	"github.com/onlinejudge/onlinejudge/internal/text/strictyaml"
)

func (p *parser) domain(f *model.Field, spec fieldSpec) (err error) {
	switch {
	case hasKey(spec.Chars) == hasKey(spec.Values):
		return errors.New(
			"say what it holds with either values or chars: write values: 1..N, values: [yes, no] or chars: a-z")
	case hasKey(spec.Places) && (hasKey(spec.Chars) || spec.Values.IsList()):
		return spec.Places.Pos().Errorf("places is for a range of numbers: remove it")
	case hasKey(spec.Chars):
		return spec.Chars.Pos().Wrap(parseChars(&f.Domain, spec.Chars))
	case spec.Values.IsList():
		return spec.Values.Pos().Wrap(parseWords(&f.Domain, spec.Values))
	}
	want := model.Integer
	if hasKey(spec.Places) {
		if err := p.places(&f.Domain, spec.Places); err != nil {
			return err
		}
		want = model.Decimal
	}
	if f.Values, err = p.ParseRange(spec.Values, want); err != nil {
		return err
	}
	return p.checkConstant(f.Values, &f.Domain, math.MinInt64)
}

// checkConstant refuses bounds that are wrong whatever the input holds.
func (p *parser) checkConstant(s model.Range, d *model.Domain, floor int64) error {
	if len(s.Vars()) > 0 {
		return nil
	}
	e := p.resetEstimate(&p.least)
	lo, hi := d.Bounds(e)
	switch failure := e.TakeFailure(); {
	case failure != "" && d.MaxPlaces > 0:
		return s.Lo.Pos.Errorf("%s has no value with %d places, as %s: use fewer places or smaller bounds",
			s, d.MaxPlaces, failure)
	case failure != "":
		return s.Lo.Pos.Errorf("%s has no value, as %s: mend the bounds", s, failure)
	case lo > hi:
		return s.Lo.Pos.Errorf("the range %s is empty: put the lower bound first", s)
	case lo < floor:
		return s.Lo.Pos.Errorf("%s is a number of things, but is negative: start it at 0", s)
	}
	return nil
}

func (p *parser) places(d *model.Domain, node strictyaml.Node) error {
	s, err := p.ParseRange(node, model.Integer)
	if err != nil {
		return err
	}
	e := p.resetEstimate(&p.least)
	lo, hi := s.Lo.Int(e), s.Hi.Int(e)
	if len(s.Vars()) > 0 || e.Failure != "" || lo < 0 || lo > hi || hi > model.MaxPlaces {
		return node.Pos().Errorf(
			"places must be fixed, and at most %d: write a number such as 2, or a range such as 0..6", model.MaxPlaces)
	}
	d.MinPlaces = int(lo)
	d.MaxPlaces = int(hi)
	d.Unit = model.Power(e, 10, hi)
	return nil
}

func parseChars(d *model.Domain, node strictyaml.Node) error {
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
			to = written[i+2]
			i += 2
		}
		for c := from; c <= to; c++ {
			if !slices.Contains(all, c) {
				all = append(all, c)
			}
		}
	}
	// A dot usually means an empty cell, so it counts as the simplest character.
	if dot := slices.Index(all, '.'); dot > 0 {
		all = slices.Insert(slices.Delete(all, dot, dot+1), 0, '.')
	}
	d.Chars = new([256]uint8)
	for i, c := range all {
		d.Symbols = append(d.Symbols, string(rune(c)))
		d.Chars[c] = uint8(i + 1)
	}
	return nil
}

// isRun reports whether from-to is a run of digits or of letters, and not three characters.
func isRun(from, to byte) bool {
	return slices.ContainsFunc([]string{"09", "az", "AZ"}, func(run string) bool {
		return run[0] <= from && from < to && to <= run[1]
	})
}

func parseWords(d *model.Domain, node strictyaml.Node) error {
	if err := strictyaml.Decode(node, &d.Symbols); err != nil {
		return err
	}
	if len(d.Symbols) == 0 || len(d.Symbols) > model.MaxWords {
		return node.Pos().Errorf("the list must hold 1 to %d words: write one like [yes, no]", model.MaxWords)
	}
	for i, word := range d.Symbols {
		switch {
		case word == "" || len(word) > model.MaxWord || strings.ContainsFunc(word, func(r rune) bool {
			return r == ' ' || !unicode.IsPrint(r)
		}):
			return node.Pos().Errorf("%.40q is not a word: write 1 to %d visible characters with no space",
				word, model.MaxWord)
		case slices.Contains(d.Symbols[:i], word):
			return node.Pos().Errorf("%.40q is listed twice: remove one", word)
		}
	}
	return nil
}
