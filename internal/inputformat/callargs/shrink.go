package callargs

import (
	"cmp"
	"math"
	"math/big"
	"slices"

	"github.com/onlinejudge/onlinejudge/internal/text/pyvalue"
)

// Shrink offers calls that are simpler than the last for which fails was true, until it has no more or there is
// an error. The first call must be one that [Model.Generate] returned.
func (m *Model) Shrink(code string, fails func(code string) (bool, error)) error {
	call, _ := pyvalue.ParseCall(code)
	f := m.familyOf(call)
	tried := map[string]bool{}
	for shrunk := f != nil; shrunk; {
		shrunk = false
		for _, args := range f.simpler(call.Args) {
			candidate := pyvalue.Call{Pattern: call.Pattern, Args: args}
			if !isSimpler(candidate, call) || tried[candidate.String()] || !f.allows(args) {
				continue
			}
			tried[candidate.String()] = true
			var err error
			if shrunk, err = fails(candidate.String()); err != nil {
				return err
			}
			if shrunk {
				call = candidate
				break
			}
		}
	}
	return nil
}

// isSimpler orders calls by length, and then alphabetically, so that shrinking ends.
func isSimpler(a, b pyvalue.Call) bool {
	x, y := a.String(), b.String()
	return cmp.Or(cmp.Compare(len(x), len(y)), cmp.Compare(x, y)) < 0
}

// simpler lists changes to the arguments: first those that remove something, and then smaller numbers.
func (f *family) simpler(args []pyvalue.Value) (changes [][]pyvalue.Value) {
	longest := 0
	for i, arg := range args {
		longest = max(longest, len(arg.Items))
		for _, v := range shorter(arg) {
			changes = append(changes, with(args, i, v))
		}
	}
	for i := range min(longest, maxChanges) {
		changes = append(changes, withoutItem(args, i))
	}
	whole := pyvalue.Value{Items: args}
	parts := partsOf(whole, nil)
	for _, part := range parts[:min(len(parts), maxChanges)] {
		for _, small := range smaller(part) {
			changes = append(changes, replaceAll(whole, part, small).Items) // Equal values stay equal.
		}
	}
	for i, arg := range args {
		for _, small := range smaller(arg) {
			changes = append(changes, with(args, i, small))
		}
	}
	return changes
}

// maxChanges bounds the places in a long value at which one round of shrinking tries a change.
const maxChanges = 32

// shorter lists v with a run of items or characters removed, at any depth, the longest runs first.
func shorter(v pyvalue.Value) (values []pyvalue.Value) {
	for _, text := range removals([]rune(v.Text)) {
		values = append(values, pyvalue.Value{Kind: v.Kind, Text: string(text)})
	}
	for _, items := range removals(v.Items) {
		values = append(values, pyvalue.Value{Kind: v.Kind, Items: items})
	}
	for i, item := range v.Items[:min(len(v.Items), maxChanges)] {
		for _, short := range shorter(item) {
			if v.Kind != pyvalue.Dict || len(short.Items) == 2 {
				values = append(values, pyvalue.Value{Kind: v.Kind, Items: with(v.Items, i, short)})
			}
		}
	}
	return values
}

func removals[T any](items []T) (rests [][]T) {
	for run := len(items); run > 0 && len(items)/run <= maxChanges; run /= 2 {
		for start := 0; start < len(items); start += run {
			rests = append(rests, slices.Concat(items[:start], items[min(start+run, len(items)):]))
		}
	}
	return rests
}

// withoutItem removes the item at the index from every argument, which keeps parallel lists in step. From a
// square it also removes the column.
func withoutItem(args []pyvalue.Value, index int) []pyvalue.Value {
	args = slices.Clone(args)
	for i, arg := range args {
		if index >= len(arg.Items) {
			continue
		}
		items := slices.Concat(arg.Items[:index], arg.Items[index+1:])
		if isSequence(arg) && isSequence(arg.Items[0]) && rowsHaveLength(arg, len(arg.Items)) {
			items = withoutItem(items, index)
		}
		args[i] = pyvalue.Value{Kind: arg.Kind, Items: items}
	}
	return args
}

// smaller lists numbers that are nearer to zero, or rounder.
func smaller(v pyvalue.Value) (values []pyvalue.Value) {
	switch v.Kind {
	case pyvalue.Int:
		half := new(big.Int).Quo(v.Int, big.NewInt(2))
		next := new(big.Int).Sub(v.Int, big.NewInt(int64(v.Int.Sign())))
		for _, n := range []*big.Int{big.NewInt(0), big.NewInt(1), big.NewInt(2), half, next} {
			values = append(values, integer(n))
		}
	case pyvalue.Float:
		for _, f := range []float64{0, 1, math.Trunc(v.Float / 2), math.Trunc(v.Float)} {
			values = append(values, pyvalue.Value{Kind: pyvalue.Float, Float: f})
		}
	}
	return values
}

// replaceAll replaces a number wherever it occurs in v.
func replaceAll(v, number, by pyvalue.Value) pyvalue.Value {
	if v.Kind == number.Kind && compare(v, number) == 0 {
		return by
	}
	if len(v.Items) == 0 {
		return v
	}
	replaced := pyvalue.Value{Kind: v.Kind}
	for _, item := range v.Items {
		replaced.Items = append(replaced.Items, replaceAll(item, number, by))
	}
	return replaced
}
