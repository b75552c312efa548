package parse

import (
	"slices"
	"strconv"
	"strings"

	"github.com/onlinejudge/onlinejudge/internal/inputformat/model"
)

// endLists works out where each list of unstated length ends, given the steps of one line or part.
func (p *parser) endLists(steps []model.Step, endsLine bool) error {
	for i, step := range steps {
		count, element := unstatedList(step)
		rest := steps[i+1:]
		if count == nil {
			continue
		}
		if !p.isOneToken(element) && element.Chars != nil {
			return element.Pos.Errorf("the strings of %s cannot be counted if they may be empty or hold spaces: "+
				"start their length at 1, or name a number from an earlier line as their count", element.Var.Name)
		}
		isOneToken := func(s model.Step) bool { f, ok := s.(*model.Field); return ok && p.isOneToken(f) }
		switch words := p.closingWords(element, rest); {
		case words != nil:
			count.End = &model.ListEnd{Words: words}
		case endsLine && !slices.ContainsFunc(rest, func(s model.Step) bool { return !isOneToken(s) }):
			count.End = &model.ListEnd{Leave: len(rest)}
		default:
			return element.Pos.Errorf("the input does not show where %s ends: follow it with a word that it cannot "+
				"hold, or with only single values to the end of the line", element.Var.Name)
		}
	}
	return nil
}

// unstatedList returns the count of a step that is a list of unstated length, and the field of its elements.
func unstatedList(step model.Step) (*model.Extent, *model.Field) {
	switch s := step.(type) {
	case *model.Field:
		if s.Chars == nil && s.Depth == 1 && s.Cols.Free != nil {
			return s.Cols, s
		}
	case *model.Repeat:
		if s.Count.Free != nil {
			return &s.Count, s.Body.Steps[0].(*model.Field)
		}
	}
	return nil, nil
}

// isOneToken reports whether the field is always one run of visible characters.
func (p *parser) isOneToken(f *model.Field) bool {
	if f.Chars == nil {
		return f.Depth == 0
	}
	shortest, known := p.lowest(f.Cols.Lo)
	return f.Chars[' '] == 0 && known && shortest >= 1
}

// lowest is a number that x is never below. It is known for a constant, and for the name of an integer that has one.
func (p *parser) lowest(x *model.Expr) (n int64, known bool) {
	if x.Op == "max" && len(x.Args) == 2 {
		return p.lowest(x.Args[0])
	}
	if v := x.Var; v != nil && v.Field != nil && x.Kind == model.Integer {
		return p.lowest(v.Field.Stated.Lo)
	}
	if len(x.Vars) > 0 || x.Kind != model.Integer {
		return 0, false
	}
	return x.Int(p.resetEstimate(&p.least)), true
}

// closingWords returns all the spellings of the first of the steps, if they are few and element can take none of them.
func (p *parser) closingWords(element *model.Field, steps []model.Step) []string {
	if len(steps) == 0 {
		return nil
	}
	next, ok := steps[0].(*model.Field)
	if !ok || next.Depth > 0 {
		return nil
	}
	words := next.Symbols
	if words == nil && next.MaxPlaces == 0 && len(next.Stated.Vars()) == 0 && next.Stated.Lo == next.Stated.Hi {
		n, _ := p.lowest(next.Stated.Lo)
		words = []string{strconv.FormatInt(n, 10)}
	}
	if slices.ContainsFunc(words, func(word string) bool { return p.maySpell(element, word) }) {
		return nil
	}
	return words
}

// maySpell reports whether a value of the field might be written as the word.
func (p *parser) maySpell(f *model.Field, word string) bool {
	switch {
	case f.Chars != nil:
		return !slices.ContainsFunc([]byte(word), func(c byte) bool { return f.Chars[c] == 0 })
	case f.Symbols != nil:
		return slices.Contains(f.Symbols, word)
	}
	if n, err := strconv.ParseInt(word, 10, 64); err == nil {
		lowest, known := p.lowest(f.Stated.Lo)
		return !known || n >= lowest
	}
	return strings.Trim(word, "-.0123456789") == "" && strings.ContainsAny(word, "0123456789")
}
