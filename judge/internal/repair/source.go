// Package repair mends, in a copy of a program, what works only on its author's computer: mostly habits from
// Windows. A repair either cannot change what a correct program does, or is tried only after the program has
// failed to compile. Each comes with a note, and none moves a line.
package repair

import (
	"slices"
	"strings"

	"github.com/onlinejudge/onlinejudge/internal/text/lexer"
	"github.com/onlinejudge/onlinejudge/problems"
)

// source is a file as tokens, without its comments. A repair changes the text of tokens.
type source struct {
	name     string
	original string
	tokens   []token
}

type token struct {
	lexer.Token
	text string
}

func parse(file problems.File) *source {
	s := &source{name: file.Name, original: string(file.Data)}
	for t := range lexer.ForFile(file.Name).Tokens(s.original) {
		if t.Kind != lexer.Comment {
			s.tokens = append(s.tokens, token{t, s.original[t.Start:t.End]})
		}
	}
	return s
}

// text returns the text of token i, or "" if there is no such token.
func (s *source) text(i int) string {
	if i < 0 || i >= len(s.tokens) {
		return ""
	}
	return s.tokens[i].text
}

// matches reports whether the tokens from i on have these texts.
func (s *source) matches(i int, texts ...string) bool {
	for n, text := range texts {
		if s.text(i+n) != text {
			return false
		}
	}
	return true
}

// contains reports whether the source has these tokens in a row.
func (s *source) contains(texts ...string) bool {
	for i := range s.tokens {
		if s.matches(i, texts...) {
			return true
		}
	}
	return false
}

// closer returns the index of the bracket that closes the one at i, or the number of tokens if none does.
func (s *source) closer(i int, opening, closing string) int {
	for depth := 0; i < len(s.tokens); i++ {
		switch s.text(i) {
		case opening:
			depth++
		case closing:
			depth--
		}
		if depth == 0 {
			break
		}
	}
	return i
}

// bytes returns the file with its changed tokens.
func (s *source) bytes() (data []byte) {
	end := 0
	for _, t := range s.tokens {
		data = append(data, s.original[end:t.Start]...)
		data = append(data, t.text...)
		end = t.End
	}
	return append(data, s.original[end:]...)
}

// findFile returns the index of the file that a path most likely means on Windows, or -1. Letter case and the
// kind of slash do not count. A whole name comes before one that only ends in the path, which must be unique.
func findFile(files []problems.File, path string) int {
	want := strings.ToLower(strings.ReplaceAll(path, `\`, "/"))
	want = strings.TrimPrefix(want, "./")
	if i := slices.IndexFunc(files, func(f problems.File) bool { return strings.ToLower(f.Name) == want }); i >= 0 {
		return i
	}
	endsInPath := func(f problems.File) bool { return strings.HasSuffix(strings.ToLower(f.Name), "/"+want) }
	i := slices.IndexFunc(files, endsInPath)
	if slices.ContainsFunc(files[i+1:], endsInPath) {
		return -1
	}
	return i
}
