package textenc

import (
	"slices"
	"strings"
	"unicode/utf8"
)

// DecodeZipNames returns the names in UTF-8, and in from what those that were not are read as.
// Without a setting, Western names share one guess, and the others another.
func DecodeZipNames(names []string) (decoded []string, from string) {
	var western, others []int
	for i, name := range names {
		switch {
		case utf8.ValidString(name):
		case looksWestern(foreignWords([]byte(name))):
			western = append(western, i)
		default:
			others = append(others, i)
		}
	}
	decoded = slices.Clone(names)
	var used []string
	for _, group := range [][]int{western, others} {
		if len(group) == 0 {
			continue
		}
		var text []byte
		for _, i := range group {
			text = append(append(text, names[i]...), '\n')
		}
		set := zipCharset(text)
		for _, i := range group {
			decoded[i] = string(set.decode([]byte(names[i])))
		}
		used = append(used, set.name)
	}
	return decoded, strings.Join(slices.Compact(used), " or ")
}

func zipCharset(names []byte) charset {
	if set, _ := chosen(""); set.codec != nil { // Configure has checked the setting
		return set
	}
	set := guess(names)
	// The format's own code page is CP437, for which chardet has no probe.
	if set == windows1252 && countAccented(cp437.decode(names)) >= countAccented(set.decode(names)) {
		return cp437
	}
	return set
}

func countAccented(text []byte) (n int) {
	for _, r := range string(text) {
		if r >= 'À' && r <= 'ÿ' {
			n++
		}
	}
	return n
}
