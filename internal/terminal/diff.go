package terminal

import (
	"slices"
	"strings"

	"github.com/sergi/go-diff/diffmatchpatch"
)

var (
	showSpace = strings.NewReplacer(" ", "·", "\t", "→", "\n", "↵")
	hideSpace = strings.NewReplacer("\t", " ", "\n", "")
)

// diff compares two short escaped excerpts line by line, and with colour
// picks out what differs within a line.
func (s Style) diff(answer, output, margin string) string {
	answer, output = endLine(answer), endLine(output)
	differ := diffmatchpatch.New()
	a, o, lines := differ.DiffLinesToRunes(answer, output)
	var b strings.Builder
	var removed, added string
	flush := func() {
		b.WriteString(s.change(removed, added, margin))
		removed, added = "", ""
	}
	for _, d := range differ.DiffCharsToLines(differ.DiffMainRunes(a, o, false), lines) {
		switch d.Type {
		case diffmatchpatch.DiffDelete:
			removed += d.Text
		case diffmatchpatch.DiffInsert:
			added += d.Text
		case diffmatchpatch.DiffEqual:
			flush()
			for line := range strings.Lines(d.Text) {
				b.WriteString(strings.TrimRight(margin+"  "+hideSpace.Replace(line), " ") + "\n")
			}
		}
	}
	flush()
	return b.String()
}

// endLine supplies the last newline, which no checker asks for.
func endLine(s string) string {
	if s == "" || strings.HasSuffix(s, "\n") {
		return s
	}
	return s + "\n"
}

// change shows the lines of the answer, and those that the output has in their place.
func (s Style) change(removed, added, margin string) string {
	spell := hideSpace
	if spaceComesFirst(removed, added) {
		spell = showSpace
	}
	differ := diffmatchpatch.New()
	pieces := differ.DiffCleanupSemantic(differ.DiffMain(removed, added, false))
	side := func(own diffmatchpatch.Operation, sign string, plain, marked ink) string {
		var b strings.Builder
		lineOpen := false
		for _, piece := range pieces {
			i := plain
			if piece.Type == own {
				i = marked
			} else if piece.Type != diffmatchpatch.DiffEqual {
				continue
			}
			for part := range strings.Lines(piece.Text) {
				if !lineOpen {
					b.WriteString(margin + s.paint(plain, sign) + " ")
				}
				b.WriteString(s.paint(i, spell.Replace(part)))
				if lineOpen = !strings.HasSuffix(part, "\n"); !lineOpen {
					b.WriteByte('\n')
				}
			}
		}
		return b.String()
	}
	return side(diffmatchpatch.DiffDelete, "-", green, reverseGreen) + side(diffmatchpatch.DiffInsert, "+", red, reverseRed)
}

// spaceComesFirst reports whether two texts first differ in white space, which
// cannot be seen unless it is drawn.
func spaceComesFirst(a, b string) bool {
	a, b = strings.ReplaceAll(a, `\r`, " "), strings.ReplaceAll(b, `\r`, " ")
	if slices.Equal(strings.Fields(a), strings.Fields(b)) {
		return true
	}
	n := 0
	for n < len(a) && n < len(b) && a[n] == b[n] {
		n++
	}
	gap := func(s string, i int) bool { return i < 0 || i < len(s) && strings.IndexByte(" \t\n", s[i]) >= 0 }
	return gap(a, n) && gap(b, n) || gap(a, n-1) && (gap(a, n) || gap(b, n))
}
