package main

import (
	"reflect"
	"slices"
	"testing"

	"github.com/urfave/cli/v2"

	"github.com/onlinejudge/onlinejudge/internal/grade"
	"github.com/onlinejudge/onlinejudge/internal/server/clics"
	"github.com/onlinejudge/onlinejudge/internal/testkit/compat"
)

// documents has what each command prints with --json.
var documents = map[string]reflect.Type{
	"contest init":       reflect.TypeFor[initDocument](),
	"contest standings":  reflect.TypeFor[clics.Scoreboard](),
	"course add":         reflect.TypeFor[courseDocument](),
	"course grades":      reflect.TypeFor[gradesDocument](),
	"course init":        reflect.TypeFor[courseDocument](),
	"doctor":             reflect.TypeFor[doctorDocument](),
	"export":             reflect.TypeFor[exportDocument](),
	"grade":              reflect.TypeFor[grade.Document](),
	"grade --dry-run":    reflect.TypeFor[dryRunDocument](),
	"list":               reflect.TypeFor[listDocument](),
	"print":              reflect.TypeFor[printDocument](),
	"run":                reflect.TypeFor[runDocument](),
	"run --input":        reflect.TypeFor[inputDocument](),
	"serve":              reflect.TypeFor[serveDocument](),
	"show":               reflect.TypeFor[showDocument](),
	"strengthen":         reflect.TypeFor[strengthenDocument](),
	"stress":             reflect.TypeFor[stressDocument](),
	"submit":             reflect.TypeFor[submitDocument](),
	"submit to a course": reflect.TypeFor[handInDocument](),
	"verify":             reflect.TypeFor[verifyDocument](),
}

func TestReleasedJSONFieldsAreKept(t *testing.T) {
	var lines []string
	for command, document := range documents {
		lines = append(lines, compat.JSONFields(command+" ", document)...)
	}
	compat.CheckKept(t, "testdata/release/json.txt", lines)
}

func TestDocumentsListsExactlyWhatIsPrinted(t *testing.T) {
	t.Parallel()
	listed := map[string]bool{}
	for _, document := range documents {
		listed[document.String()] = true
	}
	printed := compat.Load(t, ".").ArgumentTypes("printJSON")
	for _, name := range printed {
		if !listed[name] {
			t.Errorf("printJSON is given a %s; add it to documents, so that its fields are kept", name)
		}
	}
	for name := range listed {
		if !slices.Contains(printed, name) {
			t.Errorf("documents has %s, which no command prints", name)
		}
	}
}

func TestReleasedCommandsAndFlagsAreKept(t *testing.T) {
	compat.CheckKept(t, "testdata/release/flags.txt", describeCommands("judge", commands()))
}

// describeCommands describes a command once for each of its names, so that a name may become an alias.
func describeCommands(parent string, commands []*cli.Command) (lines []string) {
	for _, command := range commands {
		for _, name := range command.Names() {
			path := parent + " " + name
			lines = append(lines, path)
			lines = append(lines, describeCommands(path, command.Subcommands)...)
			for _, flag := range command.Flags {
				lines = append(lines, describeFlag(path, flag)...)
			}
		}
	}
	return lines
}

func describeFlag(command string, flag cli.Flag) (lines []string) {
	details := flag.(cli.DocGenerationFlag)
	facts := []string{"takes no value"}
	if details.TakesValue() {
		facts = []string{"takes a value"}
	}
	if list, isList := flag.(cli.DocGenerationSliceFlag); isList && list.IsSliceFlag() {
		facts = append(facts, "may be repeated")
	}
	for _, variable := range details.GetEnvVars() {
		facts = append(facts, "reads $"+variable)
	}
	for _, name := range flag.Names() {
		dashes := "--"
		if len(name) == 1 {
			dashes = "-"
		}
		for _, fact := range facts {
			lines = append(lines, command+" "+dashes+name+": "+fact)
		}
	}
	return lines
}
