package compare

// This file decides whether the text around the answer competes with it.

import (
	"slices"
	"strings"
)

// restIsHarmless reports whether all that is not the answer is prose, an echo of the input or a prompt.
func (d *dialogue) restIsHarmless() bool {
	return !d.hasStrayValue() && !d.repeatsLabel() && !d.isOnlyEcho() && !d.hasLaterResult() && !d.hasLooseValue() &&
		!d.hasExtraMarks() && d.wordsAreAsserted() && !d.hasSecondResult()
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
		case step > 0 && d.sameLine(i, from) && d.startsAside(i):
			return false
		case d.isExtraValue(i):
			return d.sameLine(i, from) || !d.followsWord(i)
		case a.kind == wordAtom && !isAlternative(a.key()), strings.ContainsAny(a.text, endings+"→"):
			return false
		}
	}
	return false
}

// startsAside reports whether the atom opens brackets that explain a result in words, as in "7.50 (15% of 50)".
func (d *dialogue) startsAside(at int) bool {
	if !strings.ContainsAny(d.atoms[at].text, "(（") {
		return false
	}
	hasWord := false
	for i := at + 1; i <= at+64 && d.sameLine(i, at); i++ {
		a := d.atoms[i]
		if isAlternative(a.key()) {
			return false
		}
		if strings.ContainsAny(a.text, ")）") {
			return hasWord
		}
		hasWord = hasWord || a.kind == wordAtom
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
