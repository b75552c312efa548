// Package callargs makes new calls of Python functions from given ones, and shrinks them. A new call has every
// property that the given calls of its pattern share, as the function may rely on any of them.
package callargs

import (
	"math/rand/v2"
	"slices"

	"github.com/onlinejudge/onlinejudge/internal/text/pyvalue"
)

// maxCall is the length of the longest call that is learnt from. A longer one would slow every check.
const maxCall = 16 << 10

// Model describes the calls that are like the given ones. It is safe for concurrent use.
type Model struct {
	families []*family
}

// family is the given calls that differ only in their literal arguments.
type family struct {
	calls     []pyvalue.Call
	shapes    []*shape
	relations []relation
}

// Learn returns the model of the calls. It passes over those that [pyvalue.ParseCall] cannot read or that have no
// literal argument, and returns nil if that leaves none.
func Learn(codes []string) *Model {
	m := &Model{}
	seen := map[string]bool{}
	for _, code := range codes {
		call, ok := pyvalue.ParseCall(code)
		if !ok || len(call.Args) == 0 || len(code) > maxCall || seen[call.String()] {
			continue
		}
		seen[call.String()] = true
		f := m.familyOf(call)
		if f == nil {
			f = &family{}
			m.families = append(m.families, f)
		}
		f.calls = append(f.calls, call)
	}
	for _, f := range m.families {
		f.learn()
	}
	if len(m.families) == 0 {
		return nil
	}
	return m
}

func (m *Model) familyOf(call pyvalue.Call) *family {
	for _, f := range m.families {
		if f.calls[0].Pattern == call.Pattern {
			return f
		}
	}
	return nil
}

func (f *family) learn() {
	for i := range f.calls[0].Args {
		var values []pyvalue.Value
		for _, call := range f.calls {
			values = append(values, call.Args[i])
		}
		f.shapes = append(f.shapes, shapeOf(values, false))
	}
	f.relations = slices.DeleteFunc(relationsAmong(len(f.shapes)), func(holds relation) bool {
		return slices.ContainsFunc(f.calls, func(call pyvalue.Call) bool { return !holds(call.Args) })
	})
}

func (f *family) allows(args []pyvalue.Value) bool {
	for i, s := range f.shapes {
		if !s.allows(args[i]) {
			return false
		}
	}
	return !slices.ContainsFunc(f.relations, func(holds relation) bool { return !holds(args) })
}

// Generate returns any given call after some random changes. It may be unchanged.
func (m *Model) Generate(random *rand.Rand) string {
	const mostChanges = 12
	f := pick(random, m.families)
	return f.change(random, pick(random, f.calls), 1+random.IntN(mostChanges))
}

// GenerateNear returns the given call after one or two random changes, or else what Generate would.
func (m *Model) GenerateNear(random *rand.Rand, code string) string {
	call, ok := pyvalue.ParseCall(code)
	f := m.familyOf(call)
	if !ok || f == nil || len(code) > maxCall || !f.allows(call.Args) {
		return m.Generate(random)
	}
	return f.change(random, call, 1+random.IntN(2))
}

func (f *family) change(random *rand.Rand, call pyvalue.Call, changes int) string {
	const triesPerChange = 8
	for try := changes * triesPerChange; try > 0 && changes > 0; try-- {
		if args := f.vary(random, call.Args); f.allows(args) {
			call.Args = args
			changes--
		}
	}
	return call.String()
}

func pick[T any](random *rand.Rand, from []T) T { return from[random.IntN(len(from))] }

// with returns a copy of the values in which one is replaced.
func with(values []pyvalue.Value, index int, v pyvalue.Value) []pyvalue.Value {
	values = slices.Clone(values)
	values[index] = v
	return values
}
