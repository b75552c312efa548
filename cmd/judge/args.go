package main

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/urfave/cli/v2"

	"github.com/onlinejudge/onlinejudge/internal/text/suggest"
)

// commandLine is the words after the program's name, split into command, flags and arguments.
type commandLine struct {
	// path names the command, starting with the program.
	path      []string
	command   *cli.Command
	flags     []typedFlag
	arguments []string
	// help is set by the command "help".
	help bool
	// literal is set by "--", after which no word is a flag.
	literal bool
}

// typedFlag is a flag as it was typed.
type typedFlag struct {
	dashed, value string
	hasValue      bool
}

func (u typedFlag) name() string { return strings.TrimLeft(u.dashed, "-") }

// normalise rewrites args as program, command, flags, "--", arguments: the only
// order that the library understands. It refuses what the command cannot take.
func normalise(root *cli.Command, args []string) ([]string, error) {
	line := parseCommandLine(root, args)
	if len(line.command.Subcommands) > 0 && len(line.arguments) > 0 {
		name := line.arguments[0]
		return nil, invalidf("unknown command %q%s; %s",
			name, suggest.Hint(name, commandNames(line.command)), line.seeHelp())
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

func parseCommandLine(root *cli.Command, args []string) commandLine {
	line := commandLine{path: []string{root.Name}, command: root}
	for i := 0; i < len(args); i++ {
		switch word := args[i]; {
		case line.literal || len(word) < 2 || word[0] != '-':
			line.addWord(word)
		case word == "--":
			line.literal = true
		default:
			use := parseFlag(word)
			if !use.hasValue && i+1 < len(args) && takesValue(findFlagRecursively(line.command, use.name())) {
				i++
				use.value = args[i]
				use.hasValue = true
			}
			line.flags = append(line.flags, use)
			_, isList := findFlagRecursively(line.command, use.name()).(yamlFilesFlag)
			for isList && i+1 < len(args) && line.continuesList(args[i+1]) {
				i++
				line.flags = append(line.flags, typedFlag{use.dashed, args[i], true})
			}
		}
	}
	return line
}

// yamlFilesFlag is a flag that may be followed by several YAML files, as the shell makes them of a pattern.
type yamlFilesFlag struct{ *cli.StringSliceFlag }

// continuesList reports whether word is one more file of a [yamlFilesFlag], and not the command's only argument.
func (l *commandLine) continuesList(word string) bool {
	isYAML := slices.Contains([]string{".yaml", ".yml"}, strings.ToLower(filepath.Ext(word)))
	return !strings.HasPrefix(word, "-") && (isYAML || len(l.arguments) > 0)
}

func (l *commandLine) addWord(word string) {
	expectsCommand := len(l.arguments) == 0 && len(l.command.Subcommands) > 0
	next := l.command.Command(word)
	switch {
	case expectsCommand && next != nil:
		l.command = next
		l.path = append(l.path, next.Name)
	case expectsCommand && (word == "help" || word == "h"):
		l.help = true
	default:
		l.arguments = append(l.arguments, word)
	}
}

// parseFlag reads --name, --name=value, and a letter with a number such as -j4.
func parseFlag(word string) typedFlag {
	if len(word) > 2 && word[1] != '-' && '0' <= word[2] && word[2] <= '9' {
		return typedFlag{word[:2], word[2:], true}
	}
	dashed, value, hasValue := strings.Cut(word, "=")
	return typedFlag{dashed, value, hasValue}
}

func (l *commandLine) has(f cli.Flag) bool {
	return slices.ContainsFunc(l.flags, func(u typedFlag) bool { return slices.Contains(f.Names(), u.name()) })
}

func (l *commandLine) canonical(use typedFlag) (string, error) {
	f := flagOf(l.command, use.name())
	switch {
	case f == nil:
		return "", invalidf("unknown flag %s%s; %s",
			use.dashed, suggest.Hint(use.dashed, flagNames(l.command)), l.seeHelp())
	case takesValue(f) && use.value == "":
		return "", invalidf("%s needs a value; %s", use.dashed, l.seeHelp())
	case use.hasValue:
		return "--" + f.Names()[0] + "=" + use.value, nil
	}
	return "--" + f.Names()[0], nil
}

// checkArguments checks the number of arguments against the command's usage, such as "PROBLEM [FILE...]".
func (l *commandLine) checkArguments() error {
	placeholders := strings.Fields(l.command.ArgsUsage)
	usage := strings.Join(slices.Concat(l.path, []string{"[flags]"}, placeholders), " ")
	switch n := len(l.arguments); {
	case n < len(placeholders) && !strings.HasPrefix(placeholders[n], "["):
		return invalidf("missing %s; usage: %s", placeholders[n], usage)
	case n > len(placeholders) && placeholderAt(l.command, n-1) == "":
		return invalidf("unexpected argument %q; usage: %s", l.arguments[len(placeholders)], usage)
	}
	return nil
}

// placeholderAt returns the placeholder of an argument, or "" when the command takes fewer.
func placeholderAt(c *cli.Command, index int) string {
	placeholders := strings.Fields(c.ArgsUsage)
	if last := len(placeholders) - 1; index > last {
		if last < 0 || !strings.Contains(placeholders[last], "...") {
			return ""
		}
		index = last
	}
	return strings.Trim(placeholders[index], "[.]")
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

// findFlagRecursively looks for a flag in c and its subcommands, as a flag may be typed before its command.
func findFlagRecursively(c *cli.Command, name string) cli.Flag {
	f := flagOf(c, name)
	for i := 0; f == nil && i < len(c.Subcommands); i++ {
		f = findFlagRecursively(c.Subcommands[i], name)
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
