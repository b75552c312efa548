package stress

import (
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"
)

// maxCounters is how many of the numbers before a cut are tried as its count.
const maxCounters = 6

// textShrinker cuts an input of unknown layout, and relies on fails to refuse invalid ones.
type textShrinker struct {
	best     text
	fails    func([]byte) (bool, error)
	tried    inputSet
	accepted int
	err      error
}

// shrinkText drops lines and tokens, and lowers numbers. A cut seldom stays
// valid alone, so it is also tried with an earlier number lowered by as much.
func shrinkText(input []byte, fails func([]byte) (bool, error)) error {
	s := &textShrinker{best: splitText(input), fails: fails, tried: inputSet{}}
	s.tried.add(input)
	for before := -1; s.accepted > before && s.err == nil; {
		before = s.accepted
		s.dropLines()
		s.dropTokens()
		s.dropColumns()
		if s.accepted == before {
			s.lowerNumbers()
		}
	}
	return s.err
}

func (s *textShrinker) accept(candidate text) bool {
	if s.err != nil {
		return false
	}
	input := candidate.bytes()
	if s.tried.has(input) {
		return false
	}
	s.tried.add(input)
	var failed bool
	failed, s.err = s.fails(input)
	if failed {
		s.best = candidate
		s.accepted++
	}
	return failed
}

// acceptCut tries a text from which count items were removed at a line. It tries lowering each earlier number
// that may be their count (the first few and the nearest few), and last the text as it is.
func (s *textShrinker) acceptCut(cut text, line, count int) bool {
	type place struct{ line, token int }
	var counters []place
	for l := 0; l <= line && l < len(cut); l++ {
		for t, token := range cut[l][:min(len(cut[l]), maxCounters)] {
			if value, err := strconv.Atoi(token); err == nil && value >= count && (l < line || t == 0) {
				counters = append(counters, place{l, t})
			}
		}
	}
	if len(counters) > maxCounters {
		counters = slices.Concat(counters[:maxCounters/2], counters[len(counters)-maxCounters/2:])
	}
	for _, at := range counters {
		candidate := slices.Clone(cut)
		candidate[at.line] = slices.Clone(cut[at.line])
		value, _ := strconv.Atoi(cut[at.line][at.token])
		candidate[at.line][at.token] = strconv.Itoa(value - count)
		if s.accept(candidate) {
			return true
		}
	}
	return s.accept(cut)
}

// inChunks offers cuts of ever smaller runs from a list whose length may change.
func (s *textShrinker) inChunks(length func() int, cut func(from, to int) bool) {
	for size := max(length()/2, 1); size > 0; size /= 2 {
		for to := length(); to >= size && s.err == nil; to = min(to-size, length()) {
			cut(to-size, to)
		}
	}
}

func (s *textShrinker) dropLines() {
	without := func(from, to int) text { return slices.Delete(slices.Clone(s.best), from, to) }
	s.inChunks(func() int {
		return len(s.best)
	}, func(from, to int) bool { return s.acceptCut(without(from, to), from, to-from) })
	// One of several cases takes a few lines, and the first number counts the cases.
	const maxCaseLines = 12
	for from := len(s.best) - 2; from > 0 && s.err == nil; from-- {
		for to := from + 2; to <= min(from+maxCaseLines, len(s.best)); to++ {
			if len(s.best[0]) == 1 && s.acceptCut(without(from, to), 0, 1) {
				break
			}
		}
	}
}

func (s *textShrinker) dropTokens() {
	for line := 0; line < len(s.best); line++ {
		if len(s.best[line]) > 1 {
			s.inChunks(func() int { return len(s.best[line]) }, func(from, to int) bool {
				cut := slices.Clone(s.best)
				cut[line] = slices.Delete(slices.Clone(cut[line]), from, to)
				return s.acceptCut(cut, line, to-from)
			})
		}
	}
}

// dropColumns cuts the same places from each of a run of equally wide lines:
// a grid, parallel arrays, or one string.
func (s *textShrinker) dropColumns() {
	without := func(items []string, from, to int) []string {
		return slices.Delete(items, min(from, len(items)), min(to, len(items)))
	}
	width := func(line []string) int {
		if len(line) == 1 {
			return -utf8.RuneCountInString(line[0])
		}
		return len(line)
	}
	for first, end := 0, 0; first < len(s.best) && s.err == nil; first = end {
		for end = first + 1; end < len(s.best) && width(s.best[end]) == width(s.best[first]); {
			end++
		}
		s.inChunks(func() int { return max(width(s.best[first]), -width(s.best[first])) }, func(from, to int) bool {
			cut := s.best.clone()
			for i, line := range cut[first:end] {
				if len(line) == 1 {
					cut[first+i] = strings.Fields(strings.Join(without(strings.Split(line[0], ""), from, to), ""))
				} else {
					cut[first+i] = without(line, from, to)
				}
			}
			return len(cut[first]) > 0 && s.acceptCut(cut, first, to-from)
		})
	}
}

func (s *textShrinker) lowerNumbers() {
	for line := range s.best {
		for token := range s.best[line] {
			value, err := strconv.ParseInt(s.best[line][token], 10, 64)
			for step := value; err == nil && step != 0 && s.err == nil; step /= 2 {
				candidate := slices.Clone(s.best)
				candidate[line] = slices.Clone(candidate[line])
				candidate[line][token] = strconv.FormatInt(value-step, 10)
				if value != 0 && s.accept(candidate) {
					value -= step
				}
			}
		}
	}
}
