package callargs

// This file makes random changes. The caller discards those that break a property.

import (
	"math"
	"math/big"
	"math/rand/v2"
	"slices"

	"github.com/onlinejudge/onlinejudge/internal/text/pyvalue"
)

// vary changes one argument, or removes the same item from every container.
func (f *family) vary(random *rand.Rand, args []pyvalue.Value) []pyvalue.Value {
	i := random.IntN(len(args))
	v := varier{random, partsOf(pyvalue.Value{Items: args}, nil)}
	if length := len(args[i].Items); length > 0 && random.IntN(10) == 0 {
		return withoutItem(args, random.IntN(length))
	}
	return with(args, i, v.value(f.shapes[i], args[i]))
}

type varier struct {
	*rand.Rand
	// parts are the values within the call. Reusing them makes the ties and matches on which programs go wrong.
	parts []pyvalue.Value
}

func (r varier) value(s *shape, v pyvalue.Value) pyvalue.Value {
	switch choice := r.IntN(10); {
	case choice == 0:
		return pick(r.Rand, s.seen)
	case choice <= 2 && !isContainer(v):
		if part := pick(r.Rand, r.parts); s.allows(part) {
			return part
		}
	}
	switch {
	case v.Kind == pyvalue.Int || v.Kind == pyvalue.Float:
		return r.number(s, v)
	case v.Kind == pyvalue.Str && s.words == nil:
		text := edit(r.Rand, []rune(v.Text), func() rune { return pick(r.Rand, s.alphabet) })
		return pyvalue.Value{Kind: pyvalue.Str, Text: string(text)}
	case isContainer(v) && (s.item != nil || s.fields != nil):
		return r.container(s, v)
	}
	return pick(r.Rand, s.seen)
}

func (r varier) number(s *shape, v pyvalue.Value) pyvalue.Value {
	share := r.Float64()
	anywhere := measure(s.least)*(1-share) + measure(s.most)*share
	switch {
	case math.IsNaN(anywhere) || math.IsInf(anywhere, 0):
		return pick(r.Rand, s.seen)
	case v.Kind == pyvalue.Float:
		return pyvalue.Value{Kind: pyvalue.Float, Float: math.Round(anywhere*4) / 4} // Quarters are exact in binary.
	case r.IntN(2) == 0:
		return integer(new(big.Int).Add(v.Int, big.NewInt(r.Int64N(5)-2)))
	}
	whole, _ := big.NewFloat(math.Round(anywhere)).Int(nil)
	return integer(whole)
}

func (r varier) container(s *shape, v pyvalue.Value) pyvalue.Value {
	changed := pyvalue.Value{Kind: v.Kind}
	if s.fields != nil || len(v.Items) > 0 && r.IntN(2) == 0 {
		i := r.IntN(len(v.Items))
		changed.Items = with(v.Items, i, r.value(s.at(i), v.Items[i]))
	} else {
		changed.Items = edit(r.Rand, slices.Clone(v.Items), func() pyvalue.Value {
			return r.value(s.item, pick(r.Rand, s.item.seen))
		})
	}
	if s.order != 0 && s.fields == nil {
		slices.SortStableFunc(changed.Items, func(a, b pyvalue.Value) int { return s.order * compare(a, b) })
	}
	return changed
}

// edit inserts, repeats, swaps or removes items, in place.
func edit[T any](random *rand.Rand, items []T, fresh func() T) []T {
	choice := random.IntN(5)
	if choice == 0 || len(items) == 0 {
		return slices.Insert(items, random.IntN(len(items)+1), fresh())
	}
	i, j := random.IntN(len(items)), random.IntN(len(items))
	switch choice {
	case 1:
		return slices.Insert(items, i, items[j])
	case 2:
		items[i], items[j] = items[j], items[i]
		return items
	case 3:
		return slices.Delete(items, min(i, j), max(i, j)+1)
	}
	return slices.Delete(items, i, i+1)
}
