// Package textdiff compares an answer with an output, for a terminal or a page to show.
package textdiff

import (
	"slices"
	"strings"

	"github.com/sergi/go-diff/diffmatchpatch"
)

// Side says which of the two texts has a line.
type Side uint8

// The sides.
const (
	Both Side = iota
	Answer
	Output
)

// Line is one line of a comparison, without its newline.
type Line struct {
	Side Side
	// Pieces has a single item when Side is Both.
	Pieces []Piece
}

// Piece is a part of a line. White space is drawn, as ·, → and ↵, where it is what differs.
type Piece struct {
	Text    string
	Differs bool
}

var (
	showSpace = strings.NewReplacer(" ", "·", "\t", "→", "\n", "↵")
	hideSpace = strings.NewReplacer("\t", " ", "\n", "")
)

// Lines compares two texts line by line, and picks out what differs within a line.
// They must be short and escaped: the search is slow on long texts, and takes
// all invalid bytes for the same. A missing last newline is shown only if nothing else differs.
func Lines(answer, output string) []Line {
	if EndLine(answer) != EndLine(output) {
		answer = EndLine(answer)
		output = EndLine(output)
	}
	differ := diffmatchpatch.New()
	answerRunes, outputRunes, lineTexts := differ.DiffLinesToRunes(answer, output)
	var lines []Line
	var removed, added string
	flush := func() {
		lines = append(lines, changedLines(removed, added)...)
		removed, added = "", ""
	}
	for _, d := range differ.DiffCharsToLines(differ.DiffMainRunes(answerRunes, outputRunes, false), lineTexts) {
		switch d.Type {
		case diffmatchpatch.DiffDelete:
			removed += d.Text
		case diffmatchpatch.DiffInsert:
			added += d.Text
		case diffmatchpatch.DiffEqual:
			flush()
			for line := range strings.Lines(d.Text) {
				lines = append(lines, Line{Both, []Piece{{Text: hideSpace.Replace(line)}}})
			}
		}
	}
	flush()
	return lines
}

// EndLine adds a last newline if s lacks one.
func EndLine(s string) string {
	if s == "" || strings.HasSuffix(s, "\n") {
		return s
	}
	return s + "\n"
}

// changedLines returns the lines of the answer, and then those that the output has in their place.
func changedLines(removed, added string) []Line {
	spaces := hideSpace
	if firstDifferInSpace(removed, added) {
		spaces = showSpace
	}
	differ := diffmatchpatch.New()
	diffs := differ.DiffCleanupSemantic(differ.DiffMain(removed, added, false))
	var lines []Line
	collect := func(side Side, own diffmatchpatch.Operation) {
		var pieces []Piece
		for _, d := range diffs {
			if d.Type != own && d.Type != diffmatchpatch.DiffEqual {
				continue
			}
			for part := range strings.Lines(d.Text) {
				pieces = append(pieces, Piece{spaces.Replace(part), d.Type == own})
				if strings.HasSuffix(part, "\n") {
					lines = append(lines, Line{side, pieces})
					pieces = nil
				}
			}
		}
		if pieces != nil {
			lines = append(lines, Line{side, pieces})
		}
	}
	collect(Answer, diffmatchpatch.DiffDelete)
	collect(Output, diffmatchpatch.DiffInsert)
	return lines
}

// firstDifferInSpace reports whether two texts first differ in white space, which
// cannot be seen unless it is drawn.
func firstDifferInSpace(a, b string) bool {
	a, b = strings.ReplaceAll(a, `\r`, " "), strings.ReplaceAll(b, `\r`, " ")
	if slices.Equal(strings.Fields(a), strings.Fields(b)) {
		return true
	}
	n := 0
	for n < len(a) && n < len(b) && a[n] == b[n] {
		n++
	}
	isSpace := func(s string, i int) bool { return i < 0 || i < len(s) && strings.IndexByte(" \t\n", s[i]) >= 0 }
	return isSpace(a, n) && isSpace(b, n) || isSpace(a, n-1) && (isSpace(a, n) || isSpace(b, n))
}
