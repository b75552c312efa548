package infer

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
)

func mapping(entries []string) string { return "{" + strings.Join(entries, ", ") + "}" }

func writeFields(fields []*field) string {
	var entries []string
	for _, f := range fields {
		switch {
		case f.mayBeEmpty():
			length := flowScalar(f.lengthFromZero())
			entries = append(entries, fmt.Sprintf("%s: {chars: %s, length: %s}", f.name, writeAlphabet(f.alphabet), length))
		case f.list != nil:
			entries = append(entries, f.name+": "+f.writeList(f.line))
		default:
			entries = append(entries, f.name+": "+f.writeSingle())
		}
	}
	return mapping(entries)
}

// mayBeEmpty reports whether f ends its line with one string or none. It is then written as a string, not a list.
func (f *field) mayBeEmpty() bool {
	it := f.line
	return f.list != nil && f.isString() && it.count.kind == unstated && it.tail == 0 && it.length.hi == 1
}

func (f *field) lengthFromZero() string { return "0.." + combine("min", f.limits(true)) }

func (f *field) writeSingle() string {
	keys := f.writeDomain(f.orderBounds())
	if len(keys) == 1 {
		return strings.TrimPrefix(keys[0], "values: ")
	}
	return mapping(keys)
}

// isLongColumn reports whether a sorted column must have its order in its bounds. A condition is easier to edit,
// but too slow for the generator to meet in many rows.
func (f *field) isLongColumn() bool { return f.in.owner.length.hi > maxCompared }

// orderBounds returns the bounds that a sorted column of a repeat needs. Where its values must differ too, they
// leave room for the passes that remain.
func (f *field) orderBounds() (lows, highs []string) {
	if !f.ascending.holds() && !f.descending.holds() {
		return nil, nil
	}
	repeat := f.in.owner
	near, far, step, back := f.number(f.least()), combine("min", f.outerLimits(true)), "+", "-"
	if f.descending.holds() {
		near, far, step, back = f.number(f.most()), combine("max", f.outerLimits(false)), "-", "+"
	}
	previous := fmt.Sprintf("%s[%s-1]", f.name, repeat.index)
	if f.isStrictlySorted() {
		previous += step + "1"
		if repeat.isCounted() {
			highs = []string{fmt.Sprintf("%s%s(%s-1-%s)", far, back, repeat.countText(), repeat.index)}
		}
	}
	if f.isLongColumn() {
		lows = []string{fmt.Sprintf("if(%s > 0, %s, %s)", repeat.index, previous, near)}
	}
	if f.descending.holds() {
		return highs, lows
	}
	return lows, highs
}

// orderCondition keeps a short column of a repeat sorted.
func (f *field) orderCondition() string {
	operator := ">"
	if f.descending.holds() {
		operator = "<"
	}
	if !f.isStrictlySorted() {
		operator += "="
	}
	return fmt.Sprintf("%[1]s == 0 or %[2]s %[3]s %[2]s[%[1]s-1]", f.in.owner.index, f.name, operator)
}

func (f *field) hasStringConditions() bool {
	return f.noLeadingZero.holds() || f.isString() && slices.ContainsFunc(f.requires, requirement.holds)
}

// outerLimits is like limits, but leaves out the bounds that change from pass to pass.
func (f *field) outerLimits(upper bool) []string {
	outer := f.quantity
	outer.bounds = slices.DeleteFunc(slices.Clone(f.bounds), func(b *bound) bool { return b.by.in == f.in })
	return outer.limits(upper)
}

func (f *field) isStrictlySorted() bool {
	return f.distinct.holds() && f.places == 0 && (f.ascending.holds() || f.descending.holds())
}

// conditions are those that follow the line of a single value.
func (f *field) conditions() (conditions []string) {
	if f.list != nil {
		return nil
	}
	if f.noLeadingZero.holds() && f.isString() {
		conditions = append(conditions, fmt.Sprintf(`len(%[1]s) == 1 or %[1]s[0] != "0"`, f.name))
	}
	for _, r := range f.requires {
		if r.on && f.isString() {
			conditions = append(conditions, r.condition)
		}
	}
	if (f.ascending.holds() || f.descending.holds()) && !f.isLongColumn() {
		conditions = append(conditions, f.orderCondition())
	}
	if f.distinct.holds() && !f.isStrictlySorted() && !f.isString() {
		conditions = append(conditions, f.in.owner.amongPasses(fmt.Sprintf("%[1]s[h] != %[1]s", f.name)))
	}
	return conditions
}

// writeDomain returns the keys that say what one value may be.
func (f *field) writeDomain(lows, highs []string) []string {
	switch {
	case f.isString():
		keys := []string{"chars: " + writeAlphabet(f.alphabet), "length: " + flowScalar(f.span(nil, nil))}
		return append(keys, f.writeQuotas()...)
	case f.kind != number:
		var words []string
		for _, w := range f.words {
			words = append(words, quote(w))
		}
		return []string{"values: [" + strings.Join(words, ", ") + "]"}
	}
	keys := []string{"values: " + flowScalar(f.span(lows, highs))}
	switch {
	case f.places == 0:
		return keys
	case f.minPlaces == f.places:
		return append(keys, fmt.Sprintf("places: %d", f.places))
	}
	return append(keys, fmt.Sprintf("places: %d..%d", f.minPlaces, f.places))
}

// writeList writes f as a list. it is the line or the repeat that gives its length.
func (f *field) writeList(it *item) string {
	switch {
	case f.isParents():
		return f.parents.write(it.countArgs[0].name)
	case it.isPolygon():
		return it.outline.write(it.countArgs[0].name)
	}
	count := "count: " + flowScalar(it.countText())
	var keys []string
	if f.isPermutation(it) {
		keys = []string{"permutation: " + f.span(nil, nil)}
	} else {
		keys = append(f.writeDomain(nil, nil), count)
		if f.distinct.holds() {
			keys = append(keys, "distinct: true")
		}
	}
	switch {
	case f.ascending.holds():
		keys = append(keys, "sorted: ascending")
	case f.descending.holds():
		keys = append(keys, "sorted: descending")
	}
	return mapping(keys)
}

func (f *field) isPermutation(it *item) bool {
	if !f.distinct.holds() || !f.isInteger() || !it.isCounted() {
		return false
	}
	span := f.span(nil, nil)
	return span == "1.."+it.countText() || span == "0.."+it.countText()+"-1"
}

// writeAlphabet shortens runs of letters and digits. A "-" goes first, where it cannot be read as a run.
func writeAlphabet(alphabet string) string {
	const runs = digits + " " + lower + " " + upper
	written := ""
	if strings.Contains(alphabet, "-") {
		written = "-"
		alphabet = strings.ReplaceAll(alphabet, "-", "")
	}
	for alphabet != "" {
		n := 1
		for n < len(alphabet) && strings.Contains(runs, alphabet[:n+1]) {
			n++
		}
		if n > 3 {
			written += alphabet[:1] + "-" + alphabet[n-1:n]
		} else {
			written += alphabet[:n]
		}
		alphabet = alphabet[n:]
	}
	return quote(written)
}

// quote writes printable text as a YAML string, whose escapes for it are those of Go.
func quote(text string) string { return strconv.Quote(text) }

// textLiteral writes text for an expression, which has no escapes.
func textLiteral(text string) string {
	if strings.Contains(text, `"`) {
		return "'" + text + "'"
	}
	return `"` + text + `"`
}

// flowScalar writes an expression inside {...}.
func flowScalar(expression string) string {
	if strings.ContainsAny(expression, ",[") {
		return quote(expression)
	}
	return expression
}

// blockScalar writes an expression that ends its line.
func blockScalar(expression string) string {
	if strings.Contains(expression, " #") || strings.Contains(expression, ": ") {
		return quote(expression)
	}
	return expression
}
