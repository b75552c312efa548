package ctd

import (
	"iter"
	"maps"
)

// index is the indexes of one element. The zero index stands for the variable without any.
type index struct {
	count int
	// first holds the first indexes that fit, and rest spells out the others.
	first [2]int64
	rest  string
}

// variable holds all the values of one name.
type variable struct {
	plain value
	// dense holds the elements 0, 1, 2... that were set in about that order, and sparse all others.
	dense  []value
	sparse map[index]value
	// size counts the values that are set, and bytes estimates their memory.
	size, bytes int
	// counts says how often each value occurs. It is nil until INARRAY asks.
	counts map[valueKey]int
}

// densePosition returns the place of an element in v.dense, which it may be just past, or else -1.
func (v *variable) densePosition(at index) int {
	if at.count != 1 || at.rest != "" || at.first[0] < 0 || at.first[0] > int64(len(v.dense))+1 {
		return -1
	}
	return int(at.first[0])
}

// get returns a value of the kind unset if there is none.
func (v *variable) get(at index) value {
	if at.count == 0 {
		return v.plain
	}
	if i := v.densePosition(at); i >= 0 && i < len(v.dense) && v.dense[i].kind != unset {
		return v.dense[i]
	}
	return v.sparse[at]
}

func (v *variable) set(at index, to value) {
	const denseBytes, sparseBytes = 48, 128
	old := v.get(at)
	if old.kind == unset {
		v.size++
		v.bytes += denseBytes
	}
	v.bytes += (to.bits() - old.bits()) / 8
	if v.counts != nil {
		v.counts[to.key()]++
		v.uncount(old)
	}
	i := v.densePosition(at)
	switch {
	case at.count == 0:
		v.plain = to
	case i >= 0:
		for len(v.dense) <= i {
			v.dense = append(v.dense, value{})
		}
		v.dense[i] = to
		delete(v.sparse, at)
	default:
		if v.sparse == nil {
			v.sparse = map[index]value{}
		}
		if old.kind == unset {
			v.bytes += sparseBytes + len(at.rest)
		}
		v.sparse[at] = to
	}
}

func (v *variable) uncount(old value) {
	if old.kind == unset {
		return
	}
	key := old.key()
	v.counts[key]--
	if v.counts[key] == 0 {
		delete(v.counts, key)
	}
}

// all yields the values that are set.
func (v *variable) all() iter.Seq2[index, value] {
	return func(yield func(index, value) bool) {
		if v.plain.kind != unset && !yield(index{}, v.plain) {
			return
		}
		for i, element := range v.dense {
			if element.kind != unset && !yield(index{count: 1, first: [2]int64{int64(i)}}, element) {
				return
			}
		}
		maps.All(v.sparse)(yield)
	}
}

func (v *variable) contains(sought value) bool {
	if v.counts == nil {
		v.counts = map[valueKey]int{}
		for _, element := range v.all() {
			v.counts[element.key()]++
		}
	}
	return v.counts[sought.key()] > 0
}
