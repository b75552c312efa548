package main

import (
	"regexp"
	"strings"

	"github.com/urfave/cli/v2"
)

var plainWord = regexp.MustCompile(`^[\w./:=+@,-]+$`)

// shellQuote makes text one word for a shell.
func shellQuote(text string) string {
	if plainWord.MatchString(text) {
		return text
	}
	return "'" + strings.ReplaceAll(text, "'", `'\''`) + "'"
}

// repeatCommand returns a shell command that repeats this run: its arguments, the flags that affect the
// result, and then more.
func repeatCommand(c *cli.Context, more ...string) string {
	words := []string{"judge", c.Command.Name}
	for _, arg := range c.Args().Slice() {
		if strings.HasPrefix(arg, "-") {
			arg = "./" + arg
		}
		words = append(words, arg)
	}
	flags := []string{
		"problems", "reference", "generator", "args", "validator", "format", "group", "tolerance",
		"time", "memory", "language", "languages", "encoding", "shrink-time",
	}
	for _, flag := range flags {
		if c.IsSet(flag) {
			words = append(words, "--"+flag, c.String(flag))
		}
	}
	words = append(words, more...)
	for i, word := range words {
		words[i] = shellQuote(word)
	}
	return strings.Join(words, " ")
}
