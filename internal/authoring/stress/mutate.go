package stress

import (
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
)

// mutator edits a copy of a test, knowing nothing of its layout. The caller checks that the result is valid.
type mutator struct {
	text   text
	random *rand.Rand
	// others are the tests from which values are borrowed.
	others []text
}

// mutate returns one of the tests after a few edits. With onlyExchange, every value stays one that the tests have
// in such a place.
func mutate(random *rand.Rand, tests []text, onlyExchange bool) []byte {
	// The lower of two draws favours the short tests, which come first.
	base := tests[min(random.IntN(len(tests)), random.IntN(len(tests)))]
	m := mutator{text: base.clone(), random: random, others: tests}
	edits := []func(line, token int){m.borrow, m.swapLines, m.swapTokens}
	if !onlyExchange {
		edits = append(edits, m.changeValue, m.changeValue, m.changeValue, m.copyToken, m.resizeLine, m.resizeText)
	}
	for range 1 + random.IntN(1<<random.IntN(4)) {
		if line := random.IntN(len(m.text)); len(m.text[line]) > 0 {
			pick(random, edits)(line, random.IntN(len(m.text[line])))
		}
	}
	return m.text.bytes()
}

func pick[T any](random *rand.Rand, from []T) T { return from[random.IntN(len(from))] }

// borrow takes the value that another test has in the same place.
func (m *mutator) borrow(line, token int) {
	if other := pick(m.random, m.others); line < len(other) && len(other[line]) == len(m.text[line]) {
		m.text[line][token] = other[line][token]
	}
}

// swapLines swaps two neighbouring lines of the same length, but not the first line, which often holds counts.
func (m *mutator) swapLines(line, _ int) {
	if line > 1 && len(m.text[line]) == len(m.text[line-1]) {
		m.text[line], m.text[line-1] = m.text[line-1], m.text[line]
	}
}

func (m *mutator) swapTokens(line, token int) {
	if words := m.text[line]; line > 0 || len(m.text) == 1 {
		other := m.random.IntN(len(words))
		words[token], words[other] = words[other], words[token]
	}
}

// copyToken makes two values equal.
func (m *mutator) copyToken(line, token int) {
	from := m.text[line]
	if other := pick(m.random, m.text); token < len(other) && m.random.IntN(2) == 0 {
		from = other[token : token+1]
	}
	m.text[line][token] = pick(m.random, from)
}

func (m *mutator) changeValue(line, token int) {
	word := m.text[line][token]
	value, err := strconv.ParseInt(word, 10, 60)
	if err != nil || strconv.FormatInt(value, 10) != word || m.random.IntN(8) == 0 {
		m.text[line][token] = m.changeCharacters(word)
		return
	}
	near := value + m.random.Int64N(21) - 10
	choices := []int64{value - 1, value + 1, near, 0, 1, -value, value / 2, value * 2, value * 10}
	m.text[line][token] = strconv.FormatInt(pick(m.random, choices), 10)
}

// changeCharacters replaces, inserts or drops a character.
func (m *mutator) changeCharacters(word string) string {
	letters := []rune(word)
	at := m.random.IntN(len(letters))
	letter := pick(m.random, []rune(word+strings.Join(pick(m.random, m.text), "")))
	switch choice := m.random.IntN(4); {
	case choice == 0:
		letters = slices.Insert(letters, at, letter)
	case choice == 1 && len(letters) > 1:
		letters = slices.Delete(letters, at, at+1)
	default:
		letters[at] = letter
	}
	return string(letters)
}

// resizeLine repeats or drops a token.
func (m *mutator) resizeLine(line, token int) {
	words := m.text[line]
	if len(words) > 1 && m.random.IntN(2) == 0 {
		m.text[line] = slices.Delete(words, token, token+1)
		m.changeCount(line, -1)
		return
	}
	m.text[line] = slices.Insert(words, token, words[token])
	m.changeCount(line, 1)
}

// resizeText repeats or drops a line.
func (m *mutator) resizeText(line, _ int) {
	if line > 0 && m.random.IntN(2) == 0 {
		m.text = slices.Delete(m.text, line, line+1)
		m.changeCount(line-1, -1)
		return
	}
	m.text = slices.Insert(m.text, line, slices.Clone(m.text[line]))
	m.changeCount(line, 1)
}

// changeCount adds to a number that may be the count of what changed on a line: one on the first line, or on
// another up to this.
func (m *mutator) changeCount(line, by int) {
	words := m.text[m.random.IntN(2)*m.random.IntN(line+1)]
	if len(words) == 0 {
		return
	}
	at := m.random.IntN(min(len(words), maxCounters))
	if count, err := strconv.Atoi(words[at]); err == nil {
		words[at] = strconv.Itoa(count + by)
	}
}
