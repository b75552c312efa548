package infer

import (
	"fmt"
	"slices"
	"strings"
)

func (r *rule) sentence() string { return strings.TrimSpace(r.subject + " " + r.claim) }

// assumptions returns sentences on the ranges, then on the properties, then on how the draft departs from the tests.
func (d *draft) assumptions() (sentences []string) {
	var ranges []string
	for _, q := range d.quantities {
		if q.isWritten() {
			ranges = append(ranges, q.label+" is "+q.span(nil, nil))
		}
	}
	for group := range slices.Chunk(ranges, 4) {
		sentences = append(sentences, strings.Join(group, ", "))
	}
	for _, f := range d.fields {
		if f.isString() {
			sentences = append(sentences, f.name+" holds only "+writeAlphabet(f.alphabet))
		}
	}
	return slices.Concat(sentences, d.describeRules(), d.notes)
}

// isWritten reports whether the format states the quantity's range.
func (q *quantity) isWritten() bool {
	f := q.owner
	if f == nil {
		return true
	}
	if repeat := f.in.owner; repeat != nil && repeat.isGraph() && slices.Index(f.line.fields, f) < 2 {
		return false
	}
	return (f.kind == number || f.isString()) && !f.byIndex.holds()
}

// describeRules joins the claims about each subject. It leaves out bounds, which the ranges show.
func (d *draft) describeRules() (sentences []string) {
	shown := map[*rule]bool{}
	for _, q := range d.quantities {
		for _, b := range q.bounds {
			shown[b.rule] = true
			shown[b.strict] = true
		}
	}
	for _, it := range d.items {
		if g := it.graph; g != nil {
			shown[g.unrepeated] = g.simple.holds() || it.isTree() || g.forest.holds()
			shown[g.acyclic] = g.forest.holds() || g.ordered.holds()
			shown[g.simple] = it.isTree() || g.forest.holds()
			shown[g.noLoops] = it.isTree() || g.forest.holds()
		}
	}
	at := map[string]int{}
	for _, r := range d.rules {
		if !r.on || shown[r] {
			continue
		}
		if i, ok := at[r.subject]; ok && r.subject != "" {
			sentences[i] = fmt.Sprintf("%s and %s", sentences[i], r.claim)
			continue
		}
		at[r.subject] = len(sentences)
		sentences = append(sentences, r.sentence())
	}
	return sentences
}
