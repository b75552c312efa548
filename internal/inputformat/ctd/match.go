package ctd

import (
	"maps"
	"slices"
)

// longestMatch returns the end of the longest match of p that starts at m.at, or -1.
func (m *machine) longestMatch(p *pattern) int {
	if set, least, most := p.asRun(); set != nil {
		end := m.runEnd(set, m.at, m.at+most)
		if end-m.at < least {
			return -1
		}
		return end
	}
	ends := m.ends(p, []int{m.at})
	if len(ends) == 0 {
		return -1
	}
	return ends[len(ends)-1]
}

// asRun describes a pattern that is a number of bytes of one set. For any other it returns a nil set.
func (p *pattern) asRun() (set *byteSet, least, most int) {
	if p.kind == repeat {
		return p.parts[0].bytes, p.least, p.most
	}
	return p.bytes, 1, 1
}

// runEnd returns the first offset from start on that is not in set, or limit if that comes first.
func (m *machine) runEnd(set *byteSet, start, limit int) int {
	end := start
	for limit = min(limit, len(m.input)); end < limit && set[m.input[end]]; {
		end++
	}
	m.spend(1 + end - start)
	return end
}

// ends returns each offset at which a match of p that begins at one of starts can end. Both lists are ascending,
// with no offset twice. Trying all starts at once leaves nothing to backtrack over.
func (m *machine) ends(p *pattern, starts []int) (ends []int) {
	m.spend(1 + len(starts))
	if set, least, most := p.asRun(); set != nil {
		return m.runEnds(set, least, most, starts)
	}
	switch p.kind {
	case sequence:
		for i := 0; i < len(p.parts) && len(starts) > 0; i++ {
			starts = m.ends(p.parts[i], starts)
		}
		return starts
	case choice:
		for _, part := range p.parts {
			ends = append(ends, m.ends(part, starts)...)
			slices.Sort(ends)
			ends = slices.Compact(ends)
		}
		return ends
	case repeat:
		return m.repeatEnds(p, starts)
	}
	anchor := m.at
	if p.kind == endAnchor {
		anchor = len(m.input)
	}
	if slices.Contains(starts, anchor) {
		return []int{anchor}
	}
	return nil
}

func (m *machine) runEnds(set *byteSet, least, most int, starts []int) (ends []int) {
	reach, next := 0, 0 // The input has been scanned up to reach, and the ends before next are listed.
	for _, start := range starts {
		reach = m.runEnd(set, max(start, reach), start+most)
		for end := max(start+least, next); end <= reach; end++ {
			ends = append(ends, end)
			next = end + 1
		}
	}
	return ends
}

func (m *machine) repeatEnds(p *pattern, starts []int) []int {
	for i := 0; i < p.least && len(starts) > 0; i++ {
		starts = m.ends(p.parts[0], starts)
	}
	reached := map[int]bool{}
	for count := p.least; len(starts) > 0; count++ {
		var fresh []int
		for _, start := range starts {
			if !reached[start] {
				reached[start] = true
				fresh = append(fresh, start)
			}
		}
		if count == p.most {
			break
		}
		starts = m.ends(p.parts[0], fresh)
	}
	return slices.Sorted(maps.Keys(reached))
}
