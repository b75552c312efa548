package similar

import (
	"slices"
	"strings"

	"github.com/onlinejudge/onlinejudge/internal/text/lexer"
	"github.com/onlinejudge/onlinejudge/problems"
)

const (
	// runLength is the number of tokens in a fingerprint.
	runLength = 10
	// window is the number of consecutive runs of which one is kept. Two programs
	// with runLength+window-1 tokens in common are sure to share a fingerprint.
	window = 4
	// maxSource is how much of a submission is compared.
	maxSource = 64 << 10

	hashStart, hashPrime = 14695981039346656037, 1099511628211 // of 64-bit FNV
)

type fingerprint uint32

// run is runLength consecutive tokens of a file, on the lines from to to.
type run struct {
	hash           fingerprint
	file, from, to int32
}

// symbol is a token without what a copier can easily change, such as the spelling of a name.
type symbol struct {
	hash uint64
	line int32
	// back is, for a name, how many symbols ago it was last used. It takes the
	// place of the spelling, so i < i and i < n differ, but a < b and i < n do not.
	back int32
}

func runsOf(files []problems.File) []run {
	var runs []run
	bytesLeft := maxSource
	for i, file := range files {
		data := file.Data[:min(len(file.Data), bytesLeft)]
		bytesLeft -= len(data)
		symbols := symbolsOf(lexer.ForFile(file.Name), string(data))
		runs = slices.Grow(runs, len(symbols))
		for ; len(symbols) >= runLength; symbols = symbols[1:] {
			from, to := symbols[0].line, symbols[runLength-1].line
			runs = append(runs, run{hashRun(symbols[:runLength]), int32(i), from, to})
		}
	}
	return runs
}

func hashRun(symbols []symbol) fingerprint {
	h := uint64(hashStart)
	for i, s := range symbols {
		if int(s.back) <= i {
			h += uint64(s.back)
		}
		h = (h ^ s.hash) * 0x9e3779b97f4a7c15
		h ^= h >> 32
	}
	return fingerprint(h)
}

func symbolsOf(language *lexer.Language, source string) []symbol {
	symbols := make([]symbol, 0, len(source)/3)
	lastUse := map[string]int{}
	line := int32(1)
	counted := 0 // Line breaks are counted up to this offset.
	importLine := int32(0)
	previous := lexer.Operator
	for token := range language.Tokens(source) {
		line += int32(strings.Count(source[counted:token.Start], "\n"))
		counted = token.Start
		text := source[token.Start:token.End]
		if token.Kind == lexer.Keyword && startsImport(text) {
			importLine = line
		} else if text == ";" {
			importLine = 0
		}
		if line == importLine || isNoise(token, source) || token.Kind == lexer.Type && previous == lexer.Type {
			continue
		}
		previous = token.Kind
		s := symbol{line: line}
		switch {
		case token.Kind == lexer.Name && language.ID != "": // in an unknown language it may be a keyword
			if at, used := lastUse[text]; used {
				s.back = int32(len(symbols) - at)
			}
			lastUse[text] = len(symbols)
		case token.Kind == lexer.Type, token.Kind == lexer.String:
			s.hash = uint64(token.Kind) << 32
		default:
			s.hash = hashText(text)
		}
		symbols = append(symbols, s)
	}
	return symbols
}

func startsImport(keyword string) bool {
	return keyword == "import" || keyword == "package" || keyword == "using" || keyword == "use"
}

// isNoise reports whether the token can be added or dropped without changing what a program does.
func isNoise(token lexer.Token, source string) bool {
	text := source[token.Start:token.End]
	switch text {
	case "{", "}", ";", "std", "::", "const", "let", "var", "final", "static", "inline", "public", "private":
		return true
	}
	docstring := token.Kind == lexer.String && (strings.HasPrefix(text, `"""`) || strings.HasPrefix(text, "'''"))
	return token.Kind == lexer.Comment || token.Kind == lexer.Directive || docstring
}

func hashText(text string) uint64 {
	h := uint64(hashStart)
	for i := range len(text) {
		h = (h ^ uint64(text[i])) * hashPrime
	}
	return h
}

// winnow keeps the least hash of each window, and returns them as a sorted set.
func winnow(runs []run) []fingerprint {
	fingerprints := make([]fingerprint, 0, len(runs)/2)
	for ; len(runs) >= window; runs = runs[1:] {
		least := runs[0].hash
		for _, r := range runs[1:window] {
			least = min(least, r.hash)
		}
		if len(fingerprints) == 0 || fingerprints[len(fingerprints)-1] != least {
			fingerprints = append(fingerprints, least)
		}
	}
	slices.Sort(fingerprints)
	return slices.Compact(fingerprints)
}
