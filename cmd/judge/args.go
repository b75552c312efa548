package main

import (
	"fmt"
	"slices"
	"strings"

	"github.com/urfave/cli/v2"

	"github.com/onlinejudge/onlinejudge/internal/text/suggest"
)

// commandLine is the words after the program's name, sorted by what they are.
type commandLine struct {
	// path names the command, starting with the program.
	path      []string
	command   *cli.Command
	flags     []flagUse
	arguments []string
	// help is set by the command "help".
	help bool
	// literal is set by "--", after which no word is a flag.
	literal bool
}

// flagUse is a flag as it was typed.
type flagUse struct {
	dashed, value string
	hasValue      bool
}

func (u flagUse) name() string { return strings.TrimLeft(u.dashed, "-") }

// normalise rewrites args as program, command, flags, "--", arguments: the only
// order that the library understands. It refuses what the command cannot take.
func normalise(root *cli.Command, args []string) ([]string, error) {
	line := split(root, args)
	if len(line.command.Subcommands) > 0 && len(line.arguments) > 0 {
		name := line.arguments[0]
		return nil, invalidf("unknown command %q%s; %s", name, suggest.Hint(name, commandNames(line.command)), line.seeHelp())
	}
	if line.help || line.has(cli.HelpFlag) {
		return append(line.path, "--help"), nil
	}
	if line.has(cli.VersionFlag) {
		return []string{root.Name, "--version"}, nil
	}
	if len(line.command.Subcommands) > 0 {
		return nil, invalidf("name a command: %s; %s", strings.Join(commandNames(line.command), ", "), line.seeHelp())
	}
	words := slices.Clone(line.path)
	for _, use := range line.flags {
		word, err := line.canonical(use)
		if err != nil {
			return nil, err
		}
		words = append(words, word)
	}
	return slices.Concat(words, []string{"--"}, line.arguments), line.checkArguments()
}

func split(root *cli.Command, args []string) commandLine {
	line := commandLine{path: []string{root.Name}, command: root}
	for i := 0; i < len(args); i++ {
		switch word := args[i]; {
		case line.literal || len(word) < 2 || word[0] != '-':
			line.addWord(word)
		case word == "--":
			line.literal = true
		default:
			use := parseFlag(word)
			if !use.hasValue && i+1 < len(args) && takesValue(flagBelow(line.command, use.name())) {
				i++
				use.value, use.hasValue = args[i], true
			}
			line.flags = append(line.flags, use)
		}
	}
	return line
}

func (l *commandLine) addWord(word string) {
	expectsCommand := len(l.arguments) == 0 && len(l.command.Subcommands) > 0
	switch next := l.command.Command(word); {
	case expectsCommand && next != nil:
		l.command, l.path = next, append(l.path, next.Name)
	case expectsCommand && (word == "help" || word == "h"):
		l.help = true
	default:
		l.arguments = append(l.arguments, word)
	}
}

// parseFlag reads --name, --name=value, and a letter with a number such as -j4.
func parseFlag(word string) flagUse {
	if len(word) > 2 && word[1] != '-' && '0' <= word[2] && word[2] <= '9' {
		return flagUse{word[:2], word[2:], true}
	}
	dashed, value, hasValue := strings.Cut(word, "=")
	return flagUse{dashed, value, hasValue}
}

func (l *commandLine) has(f cli.Flag) bool {
	return slices.ContainsFunc(l.flags, func(u flagUse) bool { return slices.Contains(f.Names(), u.name()) })
}

func (l *commandLine) canonical(use flagUse) (string, error) {
	f := flagOf(l.command, use.name())
	switch {
	case f == nil:
		return "", invalidf("unknown flag %s%s; %s", use.dashed, suggest.Hint(use.dashed, flagNames(l.command)), l.seeHelp())
	case takesValue(f) && use.value == "":
		return "", invalidf("%s needs a value; %s", use.dashed, l.seeHelp())
	case use.hasValue:
		return "--" + f.Names()[0] + "=" + use.value, nil
	}
	return "--" + f.Names()[0], nil
}

// checkArguments holds the arguments to a usage such as "PROBLEM [FILE...]".
func (l *commandLine) checkArguments() error {
	slots := strings.Fields(l.command.ArgsUsage)
	usage := strings.Join(slices.Concat(l.path, []string{"[flags]"}, slots), " ")
	switch n := len(l.arguments); {
	case n < len(slots) && !strings.HasPrefix(slots[n], "["):
		return invalidf("missing %s; usage: %s", slots[n], usage)
	case n > len(slots) && slotAt(l.command, n-1) == "":
		return invalidf("unexpected argument %q; usage: %s", l.arguments[len(slots)], usage)
	}
	return nil
}

// slotAt returns the placeholder of an argument, or "" when the command takes fewer.
func slotAt(c *cli.Command, index int) string {
	slots := strings.Fields(c.ArgsUsage)
	if last := len(slots) - 1; index > last {
		if last < 0 || !strings.Contains(slots[last], "...") {
			return ""
		}
		index = last
	}
	return strings.Trim(slots[index], "[.]")
}

func (l *commandLine) seeHelp() string {
	return fmt.Sprintf("see %q", strings.Join(l.path, " ")+" --help")
}

func flagOf(c *cli.Command, name string) cli.Flag {
	for _, f := range c.Flags {
		if slices.Contains(f.Names(), name) {
			return f
		}
	}
	return nil
}

// flagBelow also finds a flag that is typed before the name of its command.
func flagBelow(c *cli.Command, name string) cli.Flag {
	f := flagOf(c, name)
	for i := 0; f == nil && i < len(c.Subcommands); i++ {
		f = flagBelow(c.Subcommands[i], name)
	}
	return f
}

func takesValue(f cli.Flag) bool {
	described, ok := f.(cli.DocGenerationFlag)
	return ok && described.TakesValue()
}

func flagNames(c *cli.Command) []string {
	var names []string
	for _, f := range c.VisibleFlags() {
		names = append(names, "--"+f.Names()[0])
	}
	return append(names, "--help")
}

func commandNames(c *cli.Command) []string {
	var names []string
	for _, sub := range c.VisibleCommands() {
		names = append(names, sub.Name)
	}
	return names
}
