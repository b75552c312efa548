package callargs

// This file learns the properties of one argument.

import (
	"cmp"
	"math/big"
	"slices"
	"strings"
	"unicode"

	"github.com/onlinejudge/onlinejudge/internal/text/pyvalue"
)

// smallLength is the length to which anything may shrink, however long the given values are.
const smallLength = 2

// shape is what the values seen at one place in the given calls have in common.
type shape struct {
	seen  []pyvalue.Value
	kinds []pyvalue.Kind
	// least and most are the extremes of the numbers. Their Kind is "" if there are none.
	least, most pyvalue.Value
	// words, unless nil, are the only strings allowed. Otherwise a string may be any text of the alphabet.
	words    map[string]bool
	alphabet []rune
	// shortest and longest bound the length of a string or a container.
	shortest, longest float64
	// fields are the shapes of a record's items, by position. Any other container has one shape, item, for all.
	// With neither, as when dicts and lists are mixed, only the containers that were seen are allowed.
	fields []*shape
	item   *shape
	// properties are those of the list below that every value has.
	properties []property
	// order is 1 if every sequence is sorted, -1 if every one is sorted in reverse, and otherwise 0.
	order int
}

type property func(pyvalue.Value) bool

var properties = []property{
	func(v pyvalue.Value) bool { return isOrdered(v, 1) },
	func(v pyvalue.Value) bool { return isOrdered(v, -1) },
	hasDistinctItems,
	func(v pyvalue.Value) bool { return !v.IsNumber() || measure(v) != 0 },
	func(v pyvalue.Value) bool { return strings.Join(strings.Fields(v.Text), " ") == v.Text },
	func(v pyvalue.Value) bool { return len(v.Items) == 0 || rowsHaveLength(v, len(v.Items[0].Items)) },
	func(v pyvalue.Value) bool { return rowsHaveLength(v, len(v.Items)) },
}

func shapeOf(values []pyvalue.Value, nested bool) *shape {
	s := &shape{seen: values, shortest: smallLength}
	var containers []pyvalue.Value
	for _, v := range values {
		if !slices.Contains(s.kinds, v.Kind) {
			s.kinds = append(s.kinds, v.Kind)
		}
		switch {
		case v.IsNumber():
			s.widen(v)
		case v.Kind != pyvalue.None:
			s.shortest, s.longest = min(s.shortest, measure(v)), max(s.longest, measure(v))
		}
		if isContainer(v) {
			containers = append(containers, v)
		}
	}
	for _, has := range properties {
		if all(values, has) {
			s.properties = append(s.properties, has)
		}
	}
	for _, order := range []int{-1, 1} {
		if all(values, func(v pyvalue.Value) bool { return isOrdered(v, order) }) {
			s.order = order
		}
	}
	s.learnStrings()
	s.learnItems(containers, nested)
	return s
}

func all(values []pyvalue.Value, has property) bool {
	return !slices.ContainsFunc(values, func(v pyvalue.Value) bool { return !has(v) })
}

func isContainer(v pyvalue.Value) bool {
	return isSequence(v) || v.Kind == pyvalue.Set || v.Kind == pyvalue.Dict
}

func isSequence(v pyvalue.Value) bool { return v.Kind == pyvalue.List || v.Kind == pyvalue.Tuple }

func (s *shape) widen(number pyvalue.Value) {
	if s.least.Kind == "" || compare(number, s.least) < 0 {
		s.least = number
	}
	if s.most.Kind == "" || compare(number, s.most) > 0 {
		s.most = number
	}
}

// learnStrings takes the strings for free text only if they look like it: of several lengths, none repeated, and
// no more than letters, spaces and a sentence's punctuation. Names of months, dates and formulas stay as they are.
func (s *shape) learnStrings() {
	words, lengths, isText := map[string]bool{}, map[int]bool{}, true
	for _, v := range s.seen {
		if v.Kind != pyvalue.Str && v.Kind != pyvalue.Bytes {
			continue
		}
		isText = isText && v.Kind == pyvalue.Str && !words[v.Text] && !strings.ContainsFunc(v.Text, func(r rune) bool {
			return !unicode.IsLetter(r) && !strings.ContainsRune(" ,.!?':", r)
		})
		words[v.Text], lengths[len(v.Text)] = true, true
		s.alphabet = append(s.alphabet, []rune(v.Text)...)
	}
	slices.Sort(s.alphabet)
	s.alphabet = slices.Compact(s.alphabet)
	if !isText || len(lengths) < 2 {
		s.words = words
	}
}

// learnItems takes sequences of one length for records if they are tuples, are nested or mix types.
func (s *shape) learnItems(containers []pyvalue.Value, nested bool) {
	var items []pyvalue.Value
	for _, v := range containers {
		items = append(items, v.Items...)
	}
	isDict := func(v pyvalue.Value) bool { return v.Kind == pyvalue.Dict }
	if len(items) == 0 || slices.ContainsFunc(containers, isDict) && !all(containers, isDict) {
		return
	}
	length := len(containers[0].Items)
	isUniform := all(containers, func(v pyvalue.Value) bool { return isSequence(v) && len(v.Items) == length })
	isMixed := !all(items, func(v pyvalue.Value) bool { return v.Kind == items[0].Kind })
	isTuple := containers[0].Kind == pyvalue.Tuple && !isContainer(items[0])
	if !isUniform || !nested && !isMixed && !isTuple {
		s.item = shapeOf(items, true)
		return
	}
	for i := range length {
		var column []pyvalue.Value
		for _, v := range containers {
			column = append(column, v.Items[i])
		}
		s.fields = append(s.fields, shapeOf(column, true))
	}
}

// at returns the shape of a container's item.
func (s *shape) at(index int) *shape {
	if s.fields != nil {
		return s.fields[index]
	}
	return s.item
}

func (s *shape) allows(v pyvalue.Value) bool {
	switch {
	case !slices.Contains(s.kinds, v.Kind) || slices.ContainsFunc(s.properties, func(has property) bool { return !has(v) }):
		return false
	case v.Kind == pyvalue.None:
		return true
	case v.IsNumber():
		return compare(s.least, v) <= 0 && compare(v, s.most) <= 0
	case measure(v) < s.shortest || measure(v) > s.longest:
		return false
	case !isContainer(v) && s.words != nil:
		return s.words[v.Text]
	case !isContainer(v):
		return !strings.ContainsFunc(v.Text, func(r rune) bool { return !slices.Contains(s.alphabet, r) })
	case s.fields == nil && s.item == nil:
		return slices.ContainsFunc(s.seen, func(seen pyvalue.Value) bool { return seen.Key() == v.Key() })
	case s.fields != nil && len(v.Items) != len(s.fields), !isSequence(v) && !hasDistinctItems(v):
		return false
	}
	for i, item := range v.Items {
		if !s.at(i).allows(item) {
			return false
		}
	}
	return true
}

// compare orders values as Python does, where it does.
func compare(a, b pyvalue.Value) int {
	switch {
	case a.Int != nil && b.Int != nil:
		return a.Int.Cmp(b.Int)
	case a.IsNumber() && b.IsNumber():
		return cmp.Compare(measure(a), measure(b))
	}
	return cmp.Or(strings.Compare(a.Text, b.Text), slices.CompareFunc(a.Items, b.Items, compare))
}

func isOrdered(v pyvalue.Value, order int) bool {
	return !isSequence(v) || slices.IsSortedFunc(v.Items, func(a, b pyvalue.Value) int { return order * compare(a, b) })
}

// hasDistinctItems looks at the keys of a dict.
func hasDistinctItems(v pyvalue.Value) bool {
	keys := map[string]bool{}
	for _, item := range v.Items {
		if v.Kind == pyvalue.Dict {
			item = item.Items[0]
		}
		keys[item.Key()] = true
	}
	return len(keys) == len(v.Items)
}

func rowsHaveLength(v pyvalue.Value, length int) bool {
	return all(v.Items, func(row pyvalue.Value) bool { return !isSequence(row) || len(row.Items) == length })
}

func integer(n *big.Int) pyvalue.Value { return pyvalue.Value{Kind: pyvalue.Int, Int: n} }
