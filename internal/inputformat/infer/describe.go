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
			ranges = append(ranges, q.describe())
		}
	}
	for group := range slices.Chunk(slices.Compact(ranges), 4) {
		sentences = append(sentences, strings.Join(group, ", "))
	}
	for _, f := range d.fields {
		if f.isString() {
			sentences = append(sentences, f.name+" has only the characters "+writeAlphabet(f.alphabet))
		}
	}
	for _, it := range d.items {
		for _, arm := range it.arms {
			if line := arm.items[0]; len(line.fields) > 0 {
				sentences = append(sentences, fmt.Sprintf("%q is followed by %s", arm.key, fieldNames(line)))
			}
		}
	}
	return slices.Concat(sentences, d.describeRules(), d.notes)
}

func (q *quantity) describe() string {
	if it := q.owner.structure(); it != nil && it.isPolygon() {
		return "a coordinate is " + it.outline.span()
	}
	if f := q.owner; f != nil && f.mayBeEmpty() {
		return q.label + " is " + f.lengthFromZero()
	}
	return q.label + " is " + q.span(nil, nil)
}

// structure returns the line or the repeat that may make the field part of a graph or a polygon. f may be nil.
func (f *field) structure() *item {
	switch {
	case f == nil:
		return nil
	case f.list != nil:
		return f.line
	}
	return f.in.owner
}

// isWritten reports whether the format states the quantity's range.
func (q *quantity) isWritten() bool {
	f := q.owner
	if f == nil {
		return true
	}
	if it := f.structure(); it != nil && it.isGraph() && slices.Index(f.line.fields, f) < 2 {
		return false
	}
	return (f.kind == number || f.isString()) && !f.isParents()
}

// describeRules joins the claims about each subject. It leaves out bounds, which the ranges show, and rules that the
// text does not depend on.
func (d *draft) describeRules() (sentences []string) {
	isBound := map[*rule]bool{}
	for _, q := range d.quantities {
		for _, b := range q.bounds {
			isBound[b.rule] = true
			isBound[b.strict] = true
		}
	}
	text := d.text()
	at := map[string]int{}
	var groups [][]string
	for _, r := range d.rules {
		if !r.on || isBound[r] || !d.dependsOn(r, text) {
			continue
		}
		if i, ok := at[r.subject]; ok && r.subject != "" {
			groups[i] = append(groups[i], r.claim)
			continue
		}
		at[r.subject] = len(groups)
		groups = append(groups, []string{r.sentence()})
	}
	for _, claims := range groups {
		sentence := claims[len(claims)-1]
		if len(claims) > 1 {
			sentence = strings.Join(claims[:len(claims)-1], ", ") + " and " + sentence
		}
		sentences = append(sentences, sentence)
	}
	return sentences
}

// dependsOn reports whether the draft's text changes without a rule that is on.
func (d *draft) dependsOn(r *rule, text string) bool {
	r.on = false
	defer func() { r.on = true }()
	return d.text() != text
}
