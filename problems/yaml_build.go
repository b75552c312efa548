package problems

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/onlinejudge/onlinejudge/internal/text/strictyaml"
	"github.com/onlinejudge/onlinejudge/problems/internal/yamlspec"
)

// addBuildRules reads the keys that say how a submission is compiled.
func addBuildRules(p *Problem, spec yamlspec.Problem) error {
	if build := spec.Build; build != nil {
		for _, command := range []strictyaml.At[[]string]{build.Command, build.Run} {
			if err := checkCommand(command); err != nil {
				return err
			}
		}
		p.Build = &Build{Command: build.Command.Value, Run: build.Run.Value}
	}
	for _, language := range slices.Sorted(maps.Keys(spec.Flags)) {
		flags := spec.Flags[language]
		if err := checkLanguageID(language); err != nil {
			return flags.Pos.Wrap(err)
		}
		if p.Build != nil && language != "c" && language != "cpp" {
			return flags.Pos.Errorf(`with "build", only c and cpp take flags: put these in the build's own files`)
		}
		if err := checkFlags(flags.Value); err != nil {
			return flags.Pos.Wrap(err)
		}
		if p.Flags == nil {
			p.Flags = map[string][]string{}
		}
		p.Flags[language] = flags.Value
	}
	return nil
}

func checkCommand(command strictyaml.At[[]string]) error {
	if len(command.Value) == 0 || command.Value[0] == "" {
		return command.Pos.Errorf("the command is empty: list a program and its arguments, as in [make] or [./prog]")
	}
	if words := strings.Fields(command.Value[0]); len(words) > 1 {
		return command.Pos.Errorf("%.80q is several words: write [%.80s]", command.Value[0], strings.Join(words, ", "))
	}
	return command.Pos.Wrap(checkArguments(command.Value))
}

func checkFlags(flags []string) error {
	for _, flag := range flags {
		if strings.TrimSpace(flag) == "" {
			return errors.New("a flag is blank: remove it")
		}
		if strings.Contains(flag, " -") && !strings.Contains(strings.Fields(flag)[0], "flags=") {
			return fmt.Errorf("%.80q is several flags: write [%.80s]", flag, strings.Join(strings.Fields(flag), ", "))
		}
	}
	return checkArguments(flags)
}
