package upload

import (
	"maps"
	"path"
	"slices"
	"strings"
	"unicode"

	"github.com/onlinejudge/onlinejudge/internal/files/sheet"
)

// affixes are words that may be joined to a problem's id with no separator, as in myflood.c.
var affixes = []string{
	"my", "new", "old", "final", "fixed", "sol", "solution", "solve", "main",
	"problem", "prob", "task", "hw", "lab",
}

// problemNames maps each problem's id, and each of its aliases, to the id. It finds them in file names.
type problemNames map[string]string

func newProblemNames(request Request) problemNames {
	ids := problemNames{}
	for _, id := range request.Problems {
		ids[id] = id
		for _, alias := range request.Aliases[id] {
			ids[Stem(alias)] = id
		}
	}
	return ids
}

// AliasKey is equal for two aliases, or an alias and an id, that match the same files.
func AliasKey(alias string) string { return strings.Join(words(Stem(alias)), "") }

// words splits at separators, capitals and numbers: hw01FloodFinal is hw, 1, flood, final.
func words(name string) (found []string) {
	runes := []rune(name)
	start := 0
	for i := 1; i <= len(runes); i++ {
		if i < len(runes) && !startsWord(runes[i-1], runes[i]) {
			continue
		}
		if word := sheet.Fold(string(runes[start:i])); word != "" {
			found = append(found, strings.TrimLeft(word[:len(word)-1], "0")+word[len(word)-1:])
		}
		start = i
	}
	return found
}

func startsWord(before, r rune) bool {
	return unicode.IsDigit(before) != unicode.IsDigit(r) || unicode.IsLetter(before) != unicode.IsLetter(r) ||
		unicode.IsLower(before) && unicode.IsUpper(r)
}

// inName returns the one problem that a name mentions, or "". An id must be whole
// words of the name, and does not count within a longer id.
func (ids problemNames) inName(name string) string {
	const maxWords = 40
	type hit struct {
		id         string
		start, end int
	}
	var hits []hit
	parts := words(name)
	parts = parts[:min(len(parts), maxWords)]
	for known, id := range ids {
		key := strings.Join(words(known), "")
		for start := range parts {
			run := ""
			for end := start; end < len(parts); end++ {
				run += parts[end]
				if run == key || start == end && ids.hasAffix(run, key) {
					hits = append(hits, hit{id, start, end})
				}
			}
		}
	}
	var named []string
	for _, h := range hits {
		inLonger := slices.ContainsFunc(hits, func(o hit) bool {
			return o.start <= h.start && h.end <= o.end && o.end-o.start > h.end-h.start
		})
		if !inLonger && !slices.Contains(named, h.id) {
			named = append(named, h.id)
		}
	}
	if len(named) != 1 {
		return ""
	}
	return named[0]
}

// hasAffix reports whether the word is the key with affixes, and is not itself an id.
func (ids problemNames) hasAffix(word, key string) bool {
	before, after, found := strings.Cut(word, key)
	// A short id is found by chance: "task" and "s" make "tasks".
	isUnmistakable := len(key) > 2 || after == "" && slices.Contains([]string{"problem", "task"}, before)
	isAffix := func(text string) bool { return text == "" || slices.Contains(affixes, text) }
	return found && isUnmistakable && isAffix(before) && isAffix(after) &&
		!slices.ContainsFunc(slices.Collect(maps.Keys(ids)), func(id string) bool { return sheet.Fold(id) == word })
}

// inPath returns the problems that a path mentions, from the file's name outwards.
func (ids problemNames) inPath(name string) (named []string) {
	parts := strings.Split(strings.TrimSuffix(name, path.Ext(name)), "/")
	for _, part := range slices.Backward(parts) {
		if id := ids.inName(part); id != "" {
			named = append(named, id)
		}
	}
	return named
}
