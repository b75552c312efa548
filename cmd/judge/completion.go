package main

import (
	"slices"
	"strings"

	"github.com/urfave/cli/v2"

	"github.com/onlinejudge/onlinejudge/internal/authoring/scaffold"
)

// completeCommand is what the scripts call, with the words up to the cursor.
// It prints a candidate a line; with none, the shell completes a file name.
const completeCommand = "__complete"

var completionScripts = map[string]string{
	"bash": `_judge() {
	local word
	COMPREPLY=()
	while IFS= read -r word; do
		COMPREPLY+=("$word")
	done < <("${COMP_WORDS[0]}" __complete "${COMP_WORDS[@]:1:COMP_CWORD}" 2>/dev/null)
}
complete -o default -F _judge judge
`,
	"zsh": `#compdef judge
_judge() {
	local -a found
	found=(${(f)"$(${words[1]} __complete "${(@)words[2,CURRENT]}" 2>/dev/null)"})
	if (( $#found )); then compadd -a found; else _files; fi
}
if [[ $funcstack[1] == _judge ]]; then _judge "$@"; else compdef _judge judge; fi
`,
	"fish": `function __judge_complete
	set -l words (commandline -opc)
	set -l current (commandline -ct)
	set -l found ($words[1] __complete $words[2..] "$current" 2>/dev/null)
	if set -q found[1]
		printf '%s\n' $found
	else
		__fish_complete_path "$current"
	end
end
complete -c judge -f -a '(__judge_complete)'
`,
}

func completionCommand() *cli.Command {
	return &cli.Command{
		Name:      "completion",
		Usage:     "print a script that completes commands, flags and problem ids",
		ArgsUsage: "bash|zsh|fish",
		Description: `bash, in ~/.bashrc:               eval "$(judge completion bash)"
zsh, in ~/.zshrc after compinit:  eval "$(judge completion zsh)"
fish, in config.fish:             judge completion fish | source`,
		Action: func(c *cli.Context) error {
			script, ok := completionScripts[c.Args().First()]
			if !ok {
				return invalidf("no completion for the shell %q; choose bash, zsh or fish", c.Args().First())
			}
			return printText(script)
		},
	}
}

func complete(root *cli.Command, words []string) error {
	// Bash hands over --flag=value as three words.
	words = slices.Clone(words)
	if len(words) == 0 || words[len(words)-1] == "=" {
		words = append(words, "")
	}
	words = slices.DeleteFunc(words, func(word string) bool { return word == "=" })
	current := words[len(words)-1]
	line := parseCommandLine(root, words[:len(words)-1])
	var b strings.Builder
	for _, candidate := range line.candidates(current) {
		if strings.HasPrefix(candidate, current) {
			b.WriteString(candidate + "\n")
		}
	}
	return printText(b.String())
}

// candidates lists what may follow the line.
func (l *commandLine) candidates(current string) []string {
	if n := len(l.flags); n > 0 && !l.flags[n-1].hasValue &&
		takesValue(findFlagRecursively(l.command, l.flags[n-1].name())) {
		switch l.flags[n-1].name() {
		case "isolation":
			return isolationLevels
		case "kind":
			return scaffold.KindNames()
		}
		return nil
	}
	switch placeholder := placeholderAt(l.command, len(l.arguments)); {
	case strings.HasPrefix(current, "-") && !l.literal:
		return flagNames(l.command)
	case len(l.command.Subcommands) > 0:
		return commandNames(l.command)
	case placeholder == "PROBLEM":
		return l.problemIDs()
	case strings.Contains(placeholder, "|"):
		return strings.Split(placeholder, "|")
	}
	return nil
}

func (l *commandLine) problemIDs() []string {
	var flag string
	for _, use := range l.flags {
		if use.name() == "problems" {
			flag = use.value
		}
	}
	var ids []string
	for _, path := range sourceIn(".", flag).searchOrder() {
		// The middle of a command line is no place to report a broken catalogue.
		if catalogue, err := listCatalogue(path); err == nil {
			ids = append(ids, idsOf(catalogue)...)
		}
	}
	slices.Sort(ids)
	return slices.Compact(ids)
}
