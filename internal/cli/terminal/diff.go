package terminal

import (
	"strings"

	"github.com/onlinejudge/onlinejudge/internal/text/textdiff"
)

// diff compares two short escaped excerpts line by line, and with colour
// picks out what differs within a line.
func (s Style) diff(answer, output, margin string) string {
	var b strings.Builder
	for _, line := range textdiff.Lines(answer, output) {
		switch line.Side {
		case textdiff.Both:
			b.WriteString(strings.TrimRight(margin+"  "+line.Pieces[0].Text, " "))
		case textdiff.Answer:
			b.WriteString(margin + s.changed(line, "-", green, reverseGreen))
		case textdiff.Output:
			b.WriteString(margin + s.changed(line, "+", red, reverseRed))
		}
		b.WriteByte('\n')
	}
	return b.String()
}

func (s Style) changed(line textdiff.Line, sign string, plain, highlight textAttribute) string {
	text := s.paint(plain, sign) + " "
	for _, piece := range line.Pieces {
		if piece.Differs {
			text += s.paint(highlight, piece.Text)
		} else {
			text += s.paint(plain, piece.Text)
		}
	}
	return text
}
