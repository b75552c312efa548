// Package transcript reads a sample dialogue between the judge and a program, as in an .interaction file.
package transcript

import (
	"errors"
	"fmt"
	"strings"
)

// Turn is what one side writes before the other does.
type Turn struct {
	FromProgram bool
	// Text is one or more lines, each with its line end.
	Text string
}

// Pass is the dialogue of one run of the program.
type Pass []Turn

// Parse reads lines that start with "<" (from the judge) or ">" (from the program), and "---" between passes.
// Blank lines are skipped. Any other line is an error, and is kept in the turn before it, so that the result can
// still be shown.
func Parse(text string) (passes []Pass, err error) {
	var pass Pass
	var turn strings.Builder
	fromProgram := false
	endTurn := func() {
		if turn.Len() > 0 {
			pass = append(pass, Turn{fromProgram, turn.String()})
			turn.Reset()
		}
	}
	endPass := func() {
		endTurn()
		if len(pass) > 0 {
			passes = append(passes, pass)
			pass = nil
		}
	}
	for i, line := range strings.Split(text, "\n") {
		switch trimmed := strings.TrimSpace(line); {
		case trimmed == "":
			continue
		case trimmed == "---":
			endPass()
			continue
		case line[0] == '<' || line[0] == '>':
			if next := line[0] == '>'; next != fromProgram {
				endTurn()
				fromProgram = next
			}
			line = line[1:]
		case err == nil:
			err = fmt.Errorf(`line %d of the dialogue is %.40q: start it with "<" if the judge writes it, `+
				`or with ">" if the program does`, i+1, line)
		}
		turn.WriteString(line + "\n")
	}
	endPass()
	return passes, err
}

// Check returns an error if a dialogue is badly written, or empty.
func Check(text string) error {
	passes, err := Parse(text)
	if len(passes) == 0 {
		return errors.New(`the dialogue is empty: write its lines, each starting with "<" or ">"`)
	}
	return err
}
