package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"strings"
	"unicode"
	"unicode/utf16"

	"github.com/onlinejudge/onlinejudge/internal/cli/terminal"
)

// jsonVersion is in every JSON document. Adding a field does not change it.
const jsonVersion = 1

var errStdout = errors.New("cannot print the result")

// style is the style of stdout.
func style() terminal.Style { return terminal.StyleOf(os.Stdout) }

// printText prints text that is already escaped.
func printText(text string) error {
	if _, err := os.Stdout.WriteString(text); err != nil {
		return fmt.Errorf("%w: %w", errStdout, err)
	}
	return nil
}

// printJSON also escapes the control characters that JSON lets through, as the
// document may be going to a terminal.
func printJSON(document any) error {
	data, err := json.MarshalIndent(document, "", "  ")
	if err != nil {
		return err
	}
	var b strings.Builder
	for _, r := range string(data) {
		if r == '\n' || unicode.IsPrint(r) {
			b.WriteRune(r)
			continue
		}
		for _, unit := range utf16.AppendRune(nil, r) {
			fmt.Fprintf(&b, `\u%04x`, unit)
		}
	}
	return printText(b.String() + "\n")
}

func warn(warnings ...string) {
	for _, text := range warnings {
		fmt.Fprint(os.Stderr, terminal.StyleOf(os.Stderr).Warning(text))
	}
}
