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

// Style is what a destination can show. The zero Style is plain text in 80 columns.
type Style struct {
	Colour bool
	Width  int
}

// StyleOf uses colour only on a terminal, and never with NO_COLOR or TERM=dumb.
func StyleOf(f *os.File) Style {
	if !interactive(f) {
		return Style{}
	}
	width, _, _ := term.GetSize(int(f.Fd())) // On failure the width is 0, which means the default.
	return Style{Colour: os.Getenv("NO_COLOR") == "", Width: width}
}

func interactive(f *os.File) bool {
	return term.IsTerminal(int(f.Fd())) && os.Getenv("TERM") != "dumb"
}

func (s Style) width() int {
	if s.Width <= 0 {
		return defaultWidth
	}
	return s.Width
}

// ink is the parameter of an SGR sequence.
type ink string

const (
	bold         ink = "1"
	faint        ink = "2"
	red          ink = "31"
	green        ink = "32"
	yellow       ink = "33"
	magenta      ink = "35"
	cyan         ink = "36"
	reverseRed   ink = "7;31"
	reverseGreen ink = "7;32"
)

func (s Style) paint(i ink, text string) string {
	if !s.Colour || text == "" {
		return text
	}
	return "\x1b[" + string(i) + "m" + text + "\x1b[0m"
}

func inkOf(v problems.Verdict) ink {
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
