package infer

import (
	"bytes"
	"maps"
	"slices"
	"strings"
	"unicode"

	"github.com/onlinejudge/onlinejudge/internal/inputformat/model"
)

// distinctWords returns up to limit different tokens that a format can list, and whether those are all.
func (f *field) distinctWords(limit int) (words []string, all bool) {
	seen := map[string]bool{}
	all = true
	for i := 0; i < len(f.tokens) && all; i++ {
		if token := f.token(i); !seen[string(token)] {
			if all = isWord(token) && len(seen) < limit; all {
				seen[string(token)] = true
			}
		}
	}
	return slices.Sorted(maps.Keys(seen)), all
}

// listWords sets f.words to all the words seen. Where they are too many, and no alphabet could stand in for them, it
// takes those of the smallest tests.
func (f *field) listWords() {
	const sampleSize = 100
	words, all := f.distinctWords(model.MaxWords)
	switch {
	case all:
		f.words = words
	case f.kind == word || f.pattern() != "" || f.innerStructure() != "" && !f.hasStatedLength():
		f.words, _ = f.distinctWords(sampleSize)
		f.shortfall = "has more words in the tests than a format can list"
	}
}

// isWord reports whether a format can list the token among its words.
func isWord(token []byte) bool {
	return len(token) <= model.MaxWord && !bytes.ContainsFunc(token, func(r rune) bool { return !unicode.IsPrint(r) })
}

// isSentinel reports whether a format can have the text as a closing line.
func isSentinel(text string) bool {
	return text != "" && isWord([]byte(text)) && !strings.EqualFold(text, "eof")
}

// prefersWords reports whether the tokens are better taken from those seen than made up: because a few of them
// recur, or because they have an inner structure.
func (f *field) prefersWords() bool {
	switch {
	case f.pattern() != "":
		return true
	case f.hi == 1 || f.hasStatedLength():
		return false
	case f.innerStructure() != "" || f.hasPunctuation() && strings.ContainsAny(f.alphabet, digits):
		return true
	case f.hasPunctuation() || len(f.words) > maxKinds || 2*len(f.tokens) < 3*len(f.words):
		return false
	}
	// Short random strings recur too, but use few letters.
	return len(f.tokens) >= 4*len(f.words) || int64(len(f.alphabet)) > min(f.hi, 3)
}

func (f *field) hasStatedLength() bool {
	return slices.ContainsFunc(f.scope, func(other *field) bool { return other.isInteger() && f.hasLengths(other) })
}

func (f *field) isDigits() bool { return strings.Trim(f.alphabet, digits) == "" }

func (f *field) hasPunctuation() bool { return strings.Trim(f.alphabet, digits+lower+upper) != "" }

// innerStructure names a promise about the strings that the notation cannot state, or returns "".
func (f *field) innerStructure() string {
	switch {
	case f.hi == 1:
		return ""
	case f.isBalanced():
		return "balanced brackets"
	case f.pattern() != "":
		return "words of a fixed pattern"
	case !f.hasPunctuation() || f.hasStatedLength():
		return ""
	case strings.ContainsAny(f.alphabet, digits) && !strings.ContainsAny(f.alphabet, lower+upper):
		return "numbers with signs between them"
	case f.hasSignsOnlyFirst():
		return "words that start with a sign"
	}
	return ""
}

func (f *field) hasSignsOnlyFirst() bool {
	for i := range f.tokens {
		if len(bytes.TrimLeft(f.token(i)[1:], digits+lower+upper)) > 0 {
			return false
		}
	}
	return true
}

// isProse reports whether most tokens hold a letter.
func (f *field) isProse() bool {
	lettered := 0
	for i := range f.tokens {
		if bytes.ContainsFunc(f.token(i), unicode.IsLetter) {
			lettered++
		}
	}
	return 3*lettered > 2*len(f.tokens)
}

const (
	digits = "0123456789"
	lower  = "abcdefghijklmnopqrstuvwxyz"
	upper  = "ABCDEFGHIJKLMNOPQRSTUVWXYZ"
)
