package pages

import (
	"fmt"
	"strings"
	"unicode/utf8"

	"github.com/onlinejudge/onlinejudge/internal/course/marks"
	"github.com/onlinejudge/onlinejudge/internal/judging/outcome"
	"github.com/onlinejudge/onlinejudge/internal/text/escape"
	"github.com/onlinejudge/onlinejudge/problems"
)

// room is how much text may yet be shown.
type room struct{ bytes, lines int }

var (
	lineRoom  = room{bytes: 1000, lines: 10}
	blockRoom = room{bytes: 8 << 10, lines: 80}
)

// take returns as much of the start of text as fits, and uses that room up.
func (r *room) take(text string) string {
	end := 0
	for l := range strings.Lines(text[:min(len(text), r.bytes)]) {
		if r.lines == 0 {
			break
		}
		end += len(l)
		r.lines--
	}
	r.bytes -= end
	for back := 0; back < utf8.UTFMax-1 && 0 < end && end < len(text) && !utf8.RuneStart(text[end]); back++ {
		end--
	}
	return text[:end]
}

// shorten leaves the room as it was.
func shorten(text string, r room, note string) string {
	if kept := r.take(text); len(kept) < len(text) {
		return strings.TrimSuffix(kept, "\n") + note
	}
	return text
}

// line prepares a name or a sentence.
func line(text string) string { return escape.Line(shorten(text, lineRoom, "…")) }

// block prepares text whose line breaks are kept.
func block(text string) string {
	return escape.Text(shorten(strings.ReplaceAll(text, "\r\n", "\n"), blockRoom, "\n… (the rest is not shown)"))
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

func first[T any](most int, items []T) capped[T] {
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

// verdict is how a verdict is shown. Its sign and name say all that its colour does.
type verdict struct {
	// Letter stands for it in the grid.
	Letter, Class, Sign, Name string
	// Advice is for a student.
	Advice string
}

var (
	passed = verdict{".", "pass", "✓", "Passed", ""}
	notRun = verdict{"-", "none", "–", "Not run", ""}
)

// verdicts has plainer words than the usual names for AC, CE and JE, as students read it.
var verdicts = map[problems.Verdict]verdict{
	problems.AC:  passed,
	problems.WA:  {"W", "fail", "✗", outcome.Name(problems.WA), "The program ran to its end, but did not print what was expected."},
	problems.TLE: {"T", "limit", "✗", outcome.Name(problems.TLE), "Look for a loop that never ends, or for a faster method."},
	problems.MLE: {"M", "limit", "✗", outcome.Name(problems.MLE), "Look for very large arrays, or a collection or recursion that keeps growing."},
	problems.OLE: {"O", "limit", "✗", outcome.Name(problems.OLE), "Look for a loop that keeps printing, or for debugging output."},
	problems.RTE: {"R", "crash", "✗", outcome.Name(problems.RTE), "The program crashed or ended with an error. Look for an index out of range or a division by zero."},
	problems.CE:  {"C", "crash", "✗", "Did not compile", ""},
	problems.JE:  {"J", "none", "?", "Not judged", ""},
}

func show(v problems.Verdict) verdict {
	if shown, ok := verdicts[v]; ok {
		return shown
	}
	return notRun
}

// failed is true of what the program did wrong, and so not of the judge's own failure.
func failed(v problems.Verdict) bool { return v != "" && v != problems.AC && v != problems.JE }
