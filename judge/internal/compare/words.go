package compare

// This file decides whether a word in a sentence is the program's answer.

import (
	"bytes"
	"slices"
	"strings"
)

// These words change what a sentence says of the answer. The lists are a second check: in a language that they
// lack, [dialogue.isOwnSentence] refuses an answer that two of the program's sentences contain.
var (
	alternatives = strings.Fields("or o ou oder oppure lub veya atau hoặc или або 或 또는 / |")
	negations    = strings.Fields(`not no non never neither nor cannot isn't isnt aren't doesn't não nao pas nicht kein keine
		niet geen nie inte ikke değil tidak bukan không не ні δεν לא ليس غير नहीं 不 非 没 否 아님 아니다 아닙니다 않습니다`)
)

func isAlternative(word string) bool { return slices.Contains(alternatives, word) }

func isNegation(word string) bool { return slices.Contains(negations, word) }

// wordsAreAsserted reports whether each part of the answer that has words is the program's own verdict, and
// is not denied, hedged or merely mentioned.
func (d *dialogue) wordsAreAsserted() bool {
	checked := map[*fragment]bool{}
	for _, s := range d.spans {
		first, last := d.atoms[s.start], d.atoms[s.end-1]
		if first.kind != wordAtom && last.kind != wordAtom {
			continue
		}
		around := slices.Concat(d.restOfLine(s.start, -1), d.restOfLine(s.end-1, 1))
		if slices.ContainsFunc(around, func(word string) bool {
			return isNegation(word) || isAlternative(word) || word == "?"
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

// isOwnSentence reports whether the printed string is how the program states the answer: it has another thing
// that it could have said, and no other string that states the answer.
func (d *dialogue) isOwnSentence(printed *fragment, answer string) bool {
	sentence := letters(printed.text)
	if len(sentence) <= len(answer) {
		return true
	}
	hasOtherOutcome := false
	for _, f := range d.unprinted() {
		other := letters(f.text)
		if other == "" || other == sentence {
			continue
		}
		hasOtherOutcome = true
		isDenial := slices.ContainsFunc(strings.Fields(other), isNegation)
		if strings.Contains(other, answer) && !isDenial {
			return false
		}
	}
	return hasOtherOutcome
}

// unprinted returns the program's strings that are neither prompts nor in the output.
func (d *dialogue) unprinted() []*fragment {
	if d.literals == nil {
		return nil
	}
	printed := map[*fragment]bool{}
	for _, a := range d.atoms {
		printed[a.literal] = true
	}
	return slices.DeleteFunc(slices.Clone(d.literals.fragments), func(f *fragment) bool { return printed[f] || f.isPrompt })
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
