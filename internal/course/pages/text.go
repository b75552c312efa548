package pages

import (
	"fmt"
	"strings"
	"unicode/utf8"

	"github.com/onlinejudge/onlinejudge/internal/course/marks"
	"github.com/onlinejudge/onlinejudge/internal/text/escape"
)

// budget is how much more text may be shown.
type budget struct{ bytes, lines int }

var (
	lineBudget  = budget{bytes: 1000, lines: 10}
	blockBudget = budget{bytes: 8 << 10, lines: 80}
)

// take returns as much of the start of text as fits, and subtracts that from the budget.
func (r *budget) take(text string) string {
	end := 0
	for l := range strings.Lines(text[:min(len(text), r.bytes)]) {
		if r.lines == 0 {
			break
		}
		end += len(l)
		r.lines--
	}
	r.bytes -= end
	// Do not cut a character in two.
	for back := 0; back < utf8.UTFMax-1 && 0 < end && end < len(text) && !utf8.RuneStart(text[end]); back++ {
		end--
	}
	return text[:end]
}

// shorten cuts text to fit the budget, and appends the note if it cut anything.
func shorten(text string, r budget, note string) string {
	if kept := r.take(text); len(kept) < len(text) {
		return strings.TrimSuffix(kept, "\n") + note
	}
	return text
}

// line shortens and escapes a name or a sentence.
func line(text string) string { return escape.Line(shorten(text, lineBudget, "…")) }

// block shortens and escapes text whose line breaks are kept.
func block(text string) string { return blockWithin(text, blockBudget) }

func blockWithin(text string, r budget) string {
	text = strings.ReplaceAll(text, "\r\n", "\n")
	return escape.Text(shorten(text, r, "\n… (the rest is not shown)"))
}

func lines(texts []string) []string {
	prepared := make([]string, len(texts))
	for i, text := range texts {
		prepared[i] = line(text)
	}
	return prepared
}

// capped is the start of a list, and the number of items left out.
type capped[T any] struct {
	Items []T
	More  int
}

func capList[T any](most int, items []T) capped[T] {
	n := min(most, len(items))
	return capped[T]{items[:n], len(items) - n}
}

// Total is the length of the whole list.
func (c capped[T]) Total() int { return len(c.Items) + c.More }

func signed(n float64) string {
	switch {
	case n < 0:
		return "−" + marks.Format(-n)
	case n > 0:
		return "+" + marks.Format(n)
	}
	return "0"
}

func outOf(score, maximum float64) string {
	if maximum == 0 {
		return marks.Format(score)
	}
	return marks.Format(score) + " / " + marks.Format(maximum)
}

func count(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", n, noun)
}
