package compare

// This file finds the numbers that belong to prompts, such as the 2 in "Enter number 2: ".

import (
	"bytes"
	"regexp"
	"strconv"
	"strings"
	"unicode"
)

// restOfPrompt matches what follows a counter in a prompt: a few words or a range, and the sign that asks.
var restOfPrompt = regexp.MustCompile(`^(?:[^\n:?>=：？,.!\d]|\([^\n()]*\)|(?:of|de|/) ?\d+|\]\[\d+|\.[^\d\n])*?` +
	`[:?>：？]|^\] ?=`)

// markValuesInPrompts marks the numbers with which a prompt goes on, such as the 6 in "Enter 6 numbers: ".
func (d *dialogue) markValuesInPrompts(output []byte, covers []*fragment) {
	asked := map[*fragment]bool{}
	for i := range d.atoms {
		a := &d.atoms[i]
		if a.kind != numberAtom {
			continue
		}
		next := len(output) - len(bytes.TrimLeft(output[a.end:], " "))
		if next == len(output) {
			continue
		}
		rest := output[next:min(next+maxPrompt, len(output))]
		if f := covers[next]; f != nil && f.isPrompt && f.afterValue && d.output[next] == ' ' {
			before := bytes.TrimRight(output[:a.start], " ")
			if followsLabel(before) && before[len(before)-1] != f.text[len(f.text)-1] {
				continue // It follows a label, and not the same prompt.
			}
			// A whole line that is printed once may be a result, after which the program reads on.
			isLine := bytes.HasPrefix(rest, []byte(f.text+"\n")) && !followsLabel([]byte(f.text))
			a.inPrompt = a.inPrompt || !isLine || asked[f]
			asked[f] = !isLine
		}
	}
}

// markCounters marks the numbers that count up from 0 or 1 within prompts. output still has its prompts.
func (d *dialogue) markCounters(output []byte) {
	type counter struct{ value, at int }
	counters := map[string]counter{} // by the word before
	for i := range d.atoms {
		a := &d.atoms[i]
		value, err := strconv.Atoi(a.text)
		if a.kind != numberAtom || err != nil || value < 0 {
			continue
		}
		before := bytes.TrimRight(output[max(a.start-maxPrompt, 0):a.start], " ")
		after := output[a.end:min(a.end+maxPrompt, int64(len(output)))]
		label := lastWord(before)
		last, seen := counters[label]
		continues := seen && value == last.value+1
		if value > 1 && !continues || followsLabel(before) && !startsWithLetter(after) {
			continue
		}
		counters[label] = counter{value, i}
		a.inPrompt = restOfPrompt.Match(after)
		// Without a sign that asks, only a series after the same word is a counter.
		if continues && endsWithLetter(before) && !bytes.Contains(d.answer, []byte("\n"+a.text)) &&
			!bytes.Contains(d.answer, []byte(" "+a.text)) {
			a.inPrompt = true
			d.atoms[last.at].inPrompt = true
		}
	}
}

// lastWord returns the word that ends the text, but for brackets and the like.
func lastWord(text []byte) string {
	text = bytes.TrimRight(text, "#[(. ")
	return string(text[len(bytes.TrimRightFunc(text, unicode.IsLetter)):])
}

// followsLabel reports whether the text ends as "Sum:" does, so that a result comes next.
func followsLabel(text []byte) bool {
	return len(bytes.TrimRight(text, endings)) < len(text)
}

func startsWithLetter(text []byte) bool {
	return strings.IndexFunc(strings.TrimLeft(string(text), " .)"), unicode.IsLetter) == 0
}

func endsWithLetter(text []byte) bool { return lastWord(text) != "" }
