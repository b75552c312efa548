package strengthen

import "slices"

// unusableInput is the topic of the note on generated inputs that have no answer.
const unusableInput = "\x00unusable"

// note says what was left out, and why.
type note struct{ topic, text string }

func unusable(refusal string) note {
	return note{unusableInput, "generated inputs were left out; " + refusal}
}

// notes keeps the first note on each topic.
type notes []note

func (n notes) index(topic string) int {
	return slices.IndexFunc(n, func(known note) bool { return known.topic == topic })
}

func (n *notes) add(more ...note) {
	for _, one := range more {
		if n.index(one.topic) < 0 {
			*n = append(*n, one)
		}
	}
}

func (n *notes) skip(name, reason string) { n.add(note{name, "skipped " + name + ": " + reason}) }

func (n notes) list() []string {
	texts := []string{}
	for _, one := range n {
		texts = append(texts, one.text)
	}
	return texts
}
