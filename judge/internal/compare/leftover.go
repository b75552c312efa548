package compare

// This file decides whether the text around the answer competes with it.

import (
	"bytes"
	"slices"
	"strings"
	"unicode"
)

// restIsHarmless reports whether all that is not the answer is prose, an echo of the input or a prompt.
func (d *dialogue) restIsHarmless() bool {
	return !d.hasStrayValue() && !d.repeatsLabel() && !d.isOnlyEcho() && !d.hasLaterResult() && !d.hasLooseValue() &&
		!d.hasExtraMarks() && d.wordsAreAsserted()
}

func (d *dialogue) hasStrayValue() bool { return d.firstStrayValue() >= 0 }

// firstStrayValue returns the index of the first extra value that is no echo, or else -1.
func (d *dialogue) firstStrayValue() int {
	for i, a := range d.atoms {
		if d.isExtraValue(i) && !d.inInput[a.key()] {
			return i
		}
	}
	return -1
}

// isExtraValue reports whether the atom is computed, and neither the answer nor a part of a prompt.
// Without the source, any word may be prose.
func (d *dialogue) isExtraValue(i int) bool {
	a := d.atoms[i]
	return !a.matched && !a.inPrompt && a.literal == nil &&
		(a.kind == numberAtom || a.kind == wordAtom && d.literals != nil && !d.isOrdinalSuffix(i))
}

func (d *dialogue) isOrdinalSuffix(i int) bool {
	return i > 0 && d.atoms[i-1].inPrompt && d.atoms[i-1].end == d.atoms[i].start
}

// label returns the last few words before the atom, back to a number or the start of the line.
func (d *dialogue) label(at int) string {
	var label string
	if d.sameLine(at-1, at) && d.atoms[at-1].text == "=" {
		label = "="
	}
	for i := at - 1; i >= at-8 && d.sameLine(i, at) && d.atoms[i].kind != numberAtom; i-- {
		if d.atoms[i].kind == wordAtom {
			label = d.atoms[i].key() + " " + label
		}
	}
	return label
}

// repeatsLabel reports whether another value has the label of a result, as in "Sum: 2" and "Sum: 5".
func (d *dialogue) repeatsLabel() bool {
	kinds := map[string]atomKind{}
	for _, s := range d.spans {
		for i := s.start; i < s.end; i++ {
			if i == s.start || d.atoms[i].kind == numberAtom {
				kinds[d.label(i)] = d.atoms[i].kind
			}
		}
	}
	delete(kinds, "")
	for i, a := range d.atoms {
		isRival := a.kind == numberAtom && (a.literal == nil || d.endsLine(i)) || a.kind == wordAtom && d.endsLine(i)
		if isRival && !a.matched && !a.inPrompt && kinds[d.label(i)] == a.kind {
			return true
		}
	}
	return false
}

// isOnlyEcho reports whether the values in the output just repeat the input, the answer among them.
func (d *dialogue) isOnlyEcho() bool {
	var values []string
	extra := false
	for i, a := range d.atoms {
		if d.isExtraValue(i) || a.matched && a.kind != markAtom {
			values = append(values, a.key())
			extra = extra || !a.matched
		}
	}
	startsWithValues := func(input []string) bool {
		return len(values) <= len(input) && slices.Equal(values, input[:len(values)])
	}
	// An input often starts with a count, which an echo leaves out.
	return extra && len(d.input) > 0 && (startsWithValues(d.input) || len(values) > 2 && startsWithValues(d.input[1:]))
}

// hasLaterResult reports whether what was taken for the answer is followed by the program's real result. An echo
// may end the sentence, as in "5 is the sum of 2 and 3", unless the answer could be an echo too.
func (d *dialogue) hasLaterResult() bool {
	last := d.spans[len(d.spans)-1].end - 1
	result := d.atoms[last]
	isFixed := result.kind == numberAtom && result.literal != nil
	isDoubtful := isFixed || d.inInput[result.key()]
	for i, a := range d.atoms {
		switch {
		case d.isExtraValue(i) && !d.sameLine(i, last) && (i > last || isFixed && a.start >= d.promptsEnd):
			return true
		case i <= last || !isDoubtful:
		case d.isExtraValue(i), a.kind == numberAtom && !a.inPrompt && d.endsLine(i):
			return true
		}
	}
	return false
}

// hasLooseValue reports whether a value stands beside the answer with nothing that makes it an echo: no word
// or equals sign between them, or only an "or".
func (d *dialogue) hasLooseValue() bool {
	for _, s := range d.spans {
		if d.meetsValue(s.start, -1) || d.meetsValue(s.end-1, 1) {
			return true
		}
	}
	return false
}

func (d *dialogue) meetsValue(from, step int) bool {
	for i := from + step; 0 <= i && i < len(d.atoms) && !d.atoms[i].matched; i += step {
		a := d.atoms[i]
		switch {
		case step < 0 && a.start < d.promptsEnd && d.promptsEnd <= d.atoms[from].start:
			return false
		case d.isExtraValue(i):
			return d.sameLine(i, from) || !d.followsWord(i)
		case a.kind == wordAtom && !slices.Contains(alternatives, a.key()), strings.ContainsAny(a.text, endings+"→"):
			return false
		}
	}
	return false
}

// followsWord reports whether a word is among the last few atoms on the line, as in "You entered 2 3".
func (d *dialogue) followsWord(at int) bool {
	for i := at - 1; i >= at-64 && d.sameLine(i, at); i-- {
		if d.atoms[i].kind == wordAtom {
			return true
		}
	}
	return false
}

// hasExtraMarks reports whether marks change the answer: commas between its numbers, or more of a drawing.
func (d *dialogue) hasExtraMarks() bool {
	isWord := func(a outputAtom) bool { return a.kind == wordAtom || strings.Contains(endings, a.text) }
	for i, s := range d.spans[1:] {
		from := d.spans[i].end
		if from < s.start && d.sameLine(from-1, s.start) && !slices.ContainsFunc(d.atoms[from:s.start], isWord) &&
			!d.onlyNumbers() {
			return true
		}
	}
	drawn := map[string]bool{} // the marks with which a part of the answer starts or ends
	for _, s := range d.spans {
		for _, edge := range []outputAtom{d.atoms[s.start], d.atoms[s.end-1]} {
			if edge.kind == markAtom && !strings.ContainsAny(edge.text, ".!") {
				drawn[edge.text] = true
			}
		}
	}
	return slices.ContainsFunc(d.atoms, func(a outputAtom) bool { return !a.matched && drawn[a.text] })
}

// These words change what a sentence says of the answer. The lists are a second check: in a language that they
// lack, [dialogue.isOwnSentence] refuses an answer that two of the program's sentences contain.
var (
	alternatives = strings.Fields("or o ou oder oppure lub veya atau hoặc или або 或 또는 / |")
	negations    = strings.Fields(`not no non never neither nor cannot isn't isnt aren't doesn't não nao pas nicht kein keine
		niet geen nie inte ikke değil tidak bukan không не ні δεν לא ليس غير नहीं 不 非 没 否 아님 아니다 아닙니다 않습니다`)
)

// wordsAreAsserted reports whether each part of the answer that has words is the program's own verdict, and
// is not denied, hedged or merely mentioned.
func (d *dialogue) wordsAreAsserted() bool {
	shapes := map[letterCase]bool{}
	checked := map[*fragment]bool{}
	for _, s := range d.spans {
		first, last := d.atoms[s.start], d.atoms[s.end-1]
		if first.kind != wordAtom && last.kind != wordAtom {
			continue
		}
		if s.end-s.start == 1 {
			shapes[caseOf(first.text)] = true
		}
		around := slices.Concat(d.restOfLine(s.start, -1), d.restOfLine(s.end-1, 1))
		if slices.ContainsFunc(around, func(word string) bool {
			return slices.Contains(negations, word) || slices.Contains(alternatives, word) || word == "?"
		}) {
			return false
		}
		hasProse := slices.ContainsFunc(around, func(word string) bool { return letters(word) != "" })
		if hasProse && d.literals == nil {
			return false
		}
		if f := first.literal; f != nil && hasProse && !checked[f] {
			checked[f] = true
			if !d.isOwnSentence(f, letters(string(d.output[first.start:last.end]))) {
				return false
			}
		}
	}
	for i, a := range d.atoms {
		if !a.matched && a.kind == wordAtom && shapes[caseOf(a.text)] && d.standsAlone(i) {
			return false
		}
	}
	return true
}

// restOfLine returns the keys of the atoms on one side of an atom, as far as its line or a label's end.
func (d *dialogue) restOfLine(from, step int) (keys []string) {
	for i := from + step; d.sameLine(i, from) && !d.atoms[i].matched; i += step {
		if step < 0 && strings.Contains(endings, d.atoms[i].text) {
			break
		}
		keys = append(keys, d.atoms[i].key())
	}
	return keys
}

// standsAlone reports whether a word is a line or a string of its own, as a second verdict would be.
func (d *dialogue) standsAlone(i int) bool {
	a := d.atoms[i]
	if a.literal != nil && a.literal.isPrompt {
		return false
	}
	if d.sameLine(i-1, i) && d.atoms[i-1].kind == numberAtom && !d.endsLine(i) { // the verb of "7 is odd"
		return false
	}
	return !d.sameLine(i-1, i) && d.endsLine(i) || a.literal != nil && strings.TrimRight(a.literal.text, ".!") == a.text
}

// isOwnSentence reports whether the printed string is how the program states the answer: it has another thing
// that it could have said, and no other string that states the answer.
func (d *dialogue) isOwnSentence(printed *fragment, answer string) bool {
	sentence := letters(printed.text)
	if len(sentence) <= len(answer) {
		return true
	}
	used := map[*fragment]bool{}
	for _, a := range d.atoms {
		used[a.literal] = true
	}
	hasOtherOutcome := false
	for _, f := range d.literals.fragments {
		other := letters(f.text)
		if used[f] || f.isPrompt || other == "" || other == sentence {
			continue
		}
		hasOtherOutcome = true
		isDenial := slices.ContainsFunc(splitAtoms([]byte(f.text), false), func(a atom) bool {
			return slices.Contains(negations, a.key())
		})
		if strings.Contains(other, answer) && !isDenial {
			return false
		}
	}
	return hasOtherOutcome
}

// letters returns the words of a text in lower case, with a space on either side of each.
func letters(text string) string {
	var words bytes.Buffer
	for _, a := range splitAtoms([]byte(text), false) {
		if a.kind == wordAtom {
			words.WriteString(" " + a.key() + " ")
		}
	}
	return words.String()
}

// letterCase tells YES, Yes and yes apart.
type letterCase struct{ hasUpper, hasLower bool }

func caseOf(word string) letterCase {
	return letterCase{strings.ContainsFunc(word, unicode.IsUpper), strings.ContainsFunc(word, unicode.IsLower)}
}
