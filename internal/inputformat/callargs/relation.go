package callargs

// This file lists the properties that tie one argument to another.

import (
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/onlinejudge/onlinejudge/internal/text/pyvalue"
)

// relation reports whether a call's arguments have some property.
type relation func(args []pyvalue.Value) bool

// relationsAmong returns every relation that may hold among so many arguments.
func relationsAmong(count int) (all []relation) {
	const maxRelated = 12
	for i := range min(count, maxRelated) {
		for j := range min(count, maxRelated) {
			for _, holds := range pairRelations {
				if i != j {
					all = append(all, func(args []pyvalue.Value) bool { return holds(args[i], args[j]) })
				}
			}
		}
	}
	return all
}

var pairRelations = []func(a, b pyvalue.Value) bool{
	func(a, b pyvalue.Value) bool { return areComparable(a, b) && measure(a) <= measure(b) },
	func(a, b pyvalue.Value) bool { return areComparable(a, b) && measure(a) < measure(b) },
	func(a, b pyvalue.Value) bool { return a.Key() != b.Key() },
	occursIn,
}

// areComparable leaves out a string beside a container: that one is the shorter is chance.
func areComparable(a, b pyvalue.Value) bool {
	return a.IsNumber() || b.IsNumber() || (a.Kind == pyvalue.Str) == (b.Kind == pyvalue.Str)
}

// measure is the value of a number, and the length of anything else.
func measure(v pyvalue.Value) float64 {
	switch {
	case v.Kind == pyvalue.Float:
		return v.Float
	case v.IsNumber():
		f, _ := v.Int.Float64()
		return f
	}
	return float64(len(v.Items) + utf8.RuneCountInString(v.Text))
}

// occursIn reports whether a is a substring of b, or lies in b at any depth.
func occursIn(a, b pyvalue.Value) bool {
	if a.Kind == pyvalue.Str && b.Kind == pyvalue.Str {
		return strings.Contains(b.Text, a.Text)
	}
	key := a.Key()
	return slices.ContainsFunc(partsOf(b, nil), func(part pyvalue.Value) bool {
		return len(part.Items) == len(a.Items) && part.Key() == key
	})
}

// partsOf appends the items of v, at every depth.
func partsOf(v pyvalue.Value, parts []pyvalue.Value) []pyvalue.Value {
	for _, item := range v.Items {
		parts = partsOf(item, append(parts, item))
	}
	return parts
}
