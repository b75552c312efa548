package compare

// This file tells a second result in words, such as "prime" after "not prime", from a title or a closing line.

import (
	"slices"
	"strings"
	"unicode"
)

// These bound the work for each line of an output.
const (
	maxPhrases     = 32
	maxPhraseWords = 32
)

// hasSecondResult reports whether text beside the answer reads as another result. What comes before the first
// prompt is a title, since the program has read nothing yet.
func (d *dialogue) hasSecondResult() bool {
	from := slices.IndexFunc(d.atoms, func(a outputAtom) bool { return a.start >= d.promptsStart })
	if from < 0 || from > d.spans[0].start {
		from = 0
	}
	return d.hasRivalWord(from) || d.repeatsAnswerWords(from) || d.hasRivalSentence(from)
}

// wordStyle tells YES, Yes, yes and "Yes!" apart.
type wordStyle struct{ hasUpper, hasLower, hasStop bool }

func (d *dialogue) styleOf(i int) wordStyle {
	word := d.atoms[i].text
	return wordStyle{
		hasUpper: strings.ContainsFunc(word, unicode.IsUpper),
		hasLower: strings.ContainsFunc(word, unicode.IsLower),
		hasStop:  d.stopFollows(i),
	}
}

// hasRivalWord reports whether a lone word is written like a lone word of the answer, or is one that the program
// chose to add to the answer. A word such as "Done!" differs by its stop, unless a condition chose it.
func (d *dialogue) hasRivalWord(from int) bool {
	styles := map[wordStyle]bool{}
	for _, s := range d.spans {
		for i := s.start; i < s.end; i++ {
			if d.atoms[i].kind == wordAtom && (s.end-s.start == 1 || d.fillsLine(i)) {
				styles[d.styleOf(i)] = true
			}
		}
	}
	end := d.spans[len(d.spans)-1].end
	for i := from; i < len(d.atoms); i++ {
		a := d.atoms[i]
		if a.matched || a.kind != wordAtom || !d.standsAlone(i) {
			continue
		}
		style := d.styleOf(i)
		otherStop := wordStyle{style.hasUpper, style.hasLower, !style.hasStop}
		isChosen := a.literal != nil && a.literal.inBranch
		isClosing := style.hasStop && i >= end && !isChosen && !isNegation(a.key())
		isAdded := isChosen && !style.hasStop && i == end && d.fillsLine(i) && d.promptsEnd <= d.atoms[end-1].start
		if styles[style] || styles[otherStop] && !isClosing || isAdded {
			return true
		}
	}
	return false
}

func (d *dialogue) fillsLine(i int) bool { return !d.sameLine(i-1, i) && d.endsLine(i) }

// standsAlone reports whether a word is a line or a string of its own.
func (d *dialogue) standsAlone(i int) bool {
	a := d.atoms[i]
	if a.literal != nil && a.literal.isPrompt {
		return false
	}
	if d.sameLine(i-1, i) && d.atoms[i-1].kind == numberAtom && !d.endsLine(i) { // the verb of "7 is odd"
		return false
	}
	return d.fillsLine(i) || a.literal != nil && strings.TrimRight(a.literal.text, ".!") == a.text
}

// repeatsAnswerWords reports whether some other text has only words of the answer, with or without a "not".
func (d *dialogue) repeatsAnswerWords(from int) bool {
	inAnswer := map[string]bool{}
	for _, word := range strings.Fields(letters(string(d.answer))) {
		inAnswer[word] = true
	}
	return slices.ContainsFunc(d.remarks(from), func(s span) bool {
		words := slices.DeleteFunc(d.wordsIn(s), isNegation)
		return len(words) > 0 && !slices.ContainsFunc(words, func(word string) bool { return !inAnswer[word] })
	})
}

// hasRivalSentence reports whether another line states a phrase of the answer again, denies it, or changes one of
// its words. A line such as "Thanks for using the prime checker" only mentions the phrase, which shows in that the
// program has a further string with it, for the other outcome.
func (d *dialogue) hasRivalSentence(from int) bool {
	var lines, unprinted [][]string
	for _, s := range d.remarks(from) {
		words := d.wordsIn(s)
		isLine := !d.sameLine(s.start-1, s.start) && !d.sameLine(s.end-1, s.end)
		if isLine && !slices.ContainsFunc(words, isAlternative) { // "prime or not" states nothing.
			lines = append(lines, words)
		}
	}
	for _, f := range d.unprinted() {
		unprinted = append(unprinted, strings.Fields(letters(f.text)))
	}
	for _, phrase := range d.phrases() {
		subject := slices.DeleteFunc(slices.Clone(phrase), isNegation)
		hasOtherOutcome := slices.ContainsFunc(unprinted, func(words []string) bool { return includes(words, subject) })
		if slices.ContainsFunc(lines, func(line []string) bool {
			return differInOneWord(line, phrase) ||
				includes(line, subject) && (!hasOtherOutcome || slices.ContainsFunc(line, isNegation))
		}) {
			return true
		}
	}
	return false
}

// phrases returns the words of each different part of the answer that has no number.
func (d *dialogue) phrases() (phrases [][]string) {
	for _, s := range d.spans {
		words := d.wordsIn(s)
		hasNumber := slices.ContainsFunc(d.atoms[s.start:s.end], func(a outputAtom) bool { return a.kind == numberAtom })
		isKnown := slices.ContainsFunc(phrases, func(p []string) bool { return slices.Equal(p, words) })
		if !hasNumber && !isKnown && len(words) <= maxPhraseWords && len(phrases) < maxPhrases {
			phrases = append(phrases, words)
		}
	}
	return phrases
}

// remarks returns the runs of atoms that are on one line and no part of the answer, but for labels such as "Sum:".
func (d *dialogue) remarks(from int) (runs []span) {
	for start := from; start < len(d.atoms); {
		end := start
		for d.sameLine(start, end) && !d.atoms[end].matched {
			end++
		}
		if end > start && !strings.Contains(endings, d.atoms[end-1].text) {
			runs = append(runs, span{start, end})
		}
		start = max(end, start+1)
	}
	return runs
}

// wordsIn returns the keys of the words in a span. It leaves out echoes of the input and prompts.
func (d *dialogue) wordsIn(s span) (words []string) {
	for _, a := range d.atoms[s.start:s.end] {
		isEcho := a.literal == nil && d.inInput[a.key()]
		isPrompt := a.literal != nil && a.literal.isPrompt
		if a.kind == wordAtom && !isEcho && (a.matched || !isPrompt) {
			words = append(words, a.key())
		}
	}
	return words
}

// includes reports whether there are wanted words, and all of them are among the words.
func includes(words, wanted []string) bool {
	return len(wanted) > 0 && !slices.ContainsFunc(wanted, func(word string) bool { return !slices.Contains(words, word) })
}

// differInOneWord is true for "too high" and "too low", and false for two single words.
func differInOneWord(a, b []string) bool {
	if len(a) != len(b) || len(a) < 2 {
		return false
	}
	differences := 0
	for i := range a {
		if a[i] != b[i] {
			differences++
		}
	}
	return differences == 1
}
