package intake

import (
	"path"
	"slices"
	"strings"
	"unicode"

	"github.com/onlinejudge/onlinejudge/internal/files/sheet"
)

// affixes are forgiven even when run together with a problem's id.
var affixes = []string{"my", "new", "old", "final", "fixed", "sol", "solution", "solve", "main", "problem", "prob", "task", "hw", "lab"}

// problemNames finds the problems that a name speaks of.
type problemNames []string

// words splits at separators, capitals and numbers: hw01FloodFinal is hw, 1, flood, final.
func words(name string) (found []string) {
	runes, start := []rune(name), 0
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

// in returns the one problem that a name speaks of, or "". An id must be whole
// words of the name, and does not count within a longer id.
func (ids problemNames) in(name string) string {
	const maxWords = 40
	type hit struct {
		id         string
		start, end int
	}
	var hits []hit
	parts := words(name)
	parts = parts[:min(len(parts), maxWords)]
	for _, id := range ids {
		key := strings.Join(words(id), "")
		for start := range parts {
			run := ""
			for end := start; end < len(parts); end++ {
				if run += parts[end]; run == key || start == end && ids.hasAffix(run, key) {
					hits = append(hits, hit{id, start, end})
				}
			}
		}
	}
	var named []string
	for _, h := range hits {
		inLonger := slices.ContainsFunc(hits, func(o hit) bool { return o.start <= h.start && h.end <= o.end && o.end-o.start > h.end-h.start })
		if !inLonger && !slices.Contains(named, h.id) {
			named = append(named, h.id)
		}
	}
	if len(named) != 1 {
		return ""
	}
	return named[0]
}

func (ids problemNames) hasAffix(word, key string) bool {
	before, after, found := strings.Cut(word, key)
	// A short id is found by chance: "task" and "s" make "tasks".
	isPlain := len(key) > 2 || after == "" && slices.Contains([]string{"problem", "task"}, before)
	return found && isPlain && (before == "" || slices.Contains(affixes, before)) && (after == "" || slices.Contains(affixes, after)) &&
		!slices.ContainsFunc(ids, func(id string) bool { return sheet.Fold(id) == word })
}

// along returns the problems that a path speaks of, from the file's name outwards.
func (ids problemNames) along(name string) (named []string) {
	parts := strings.Split(strings.TrimSuffix(name, path.Ext(name)), "/")
	for _, part := range slices.Backward(parts) {
		if id := ids.in(part); id != "" {
			named = append(named, id)
		}
	}
	return named
}

// restoreSuffixes gives back a number that was taken for Canvas's resubmission
// suffix but names a problem, and the attachments that it seemed to replace.
func (ids problemNames) restoreSuffixes(files []File) (restored []File) {
	attachment := func(name string) string {
		first, _, _ := strings.Cut(name, "/")
		return ids.in(stem(first))
	}
	for _, file := range files {
		if id := attachment(file.suffixed); file.suffixed != "" && id != "" && id != attachment(file.Name) {
			file.Name = file.suffixed
		}
		restored = append(restored, file)
		for _, earlier := range file.earlier {
			if id := attachment(earlier.Name); id != "" && id != attachment(file.Name) {
				restored = append(restored, earlier)
			}
		}
	}
	return restored
}
