// Package terminal renders problems, reports and progress for a terminal.
//
// Whatever comes from a user passes through package escape on its way out, and
// everything reads as well without colour as with it.
package terminal

import (
	"os"

	"golang.org/x/term"

	"github.com/onlinejudge/onlinejudge/problems"
)

const defaultWidth = 80

// Style describes what an output stream can display. The zero Style is plain text in 80 columns.
type Style struct {
	Colour bool
	Width  int
}

// StyleOf uses colour only on a terminal, and never with NO_COLOR or TERM=dumb.
func StyleOf(f *os.File) Style {
	if !isTerminal(f) {
		return Style{}
	}
	width, _, _ := term.GetSize(int(f.Fd())) // On failure the width is 0, which means the default.
	return Style{Colour: os.Getenv("NO_COLOR") == "", Width: width}
}

func isTerminal(f *os.File) bool {
	return term.IsTerminal(int(f.Fd())) && os.Getenv("TERM") != "dumb"
}

func (s Style) width() int {
	if s.Width <= 0 {
		return defaultWidth
	}
	return s.Width
}

// textAttribute is a colour or weight, as the parameter of an ANSI SGR escape sequence.
type textAttribute string

const (
	bold         textAttribute = "1"
	faint        textAttribute = "2"
	red          textAttribute = "31"
	green        textAttribute = "32"
	yellow       textAttribute = "33"
	magenta      textAttribute = "35"
	cyan         textAttribute = "36"
	reverseRed   textAttribute = "7;31"
	reverseGreen textAttribute = "7;32"
)

func (s Style) paint(i textAttribute, text string) string {
	if !s.Colour || text == "" {
		return text
	}
	return "\x1b[" + string(i) + "m" + text + "\x1b[0m"
}

func verdictColour(v problems.Verdict) textAttribute {
	switch v {
	case problems.AC:
		return green
	case problems.TLE, problems.MLE, problems.OLE:
		return yellow
	case problems.JE:
		return magenta
	default:
		return red
	}
}
