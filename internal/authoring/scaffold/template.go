package scaffold

import (
	_ "embed"
	"fmt"
	"io/fs"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"gopkg.in/yaml.v3"

	"github.com/onlinejudge/onlinejudge/examples"
	"github.com/onlinejudge/onlinejudge/internal/text/suggest"
)

// A Template is the problem that a new one starts as.
type Template struct {
	// entry is the problem's item in a catalogue. It and the paths have {id} for the id.
	entry string
	// files maps paths, from the catalogue's folder, to contents.
	files map[string]string
	paths Paths
}

var (
	//go:embed template/statement.md
	sumStatement string
	//go:embed template/main.go.txt
	sumReference string
	//go:embed template/entry.yaml.txt
	sumEntry string
)

const (
	statementPath = "problems/{id}/statement.md"
	solutionsPath = "solutions/{id}"
)

// sum is the default: a contest problem, in Go.
var sum = Template{
	entry: sumEntry,
	files: map[string]string{
		statementPath:                      sumStatement,
		solutionsPath + "/main.go":         sumReference,
		"problems/{id}/tests/largest.in":   "1000000000 1000000000\n",
		"problems/{id}/tests/negative.in":  "-7 3\n",
		"problems/{id}/tests/negative.ans": "-4\n",
	},
	paths: Paths{Statement: statementPath, Reference: solutionsPath + "/main.go", Tests: "problems/{id}/tests"},
}

// A Kind of assignment has a folder of its name in package examples.
type Kind struct {
	Name, Summary string
	// Languages start with the default.
	Languages []string
}

// Kinds start with the default.
var Kinds = []Kind{
	{"stdio", "standard input and output", []string{"go", "python3", "java", "c"}},
	{"pytest", "unit tests for pytest or unittest", []string{"python3"}},
	{"junit", "unit tests for JUnit", []string{"java"}},
	{"calls", "calls of a function, and the values it returns", []string{"python3"}},
	{"files", "arguments, files and exit codes", []string{"python3", "java", "c"}},
	{"make", "a program that a Makefile builds", []string{"c"}},
	{"memcheck", "leaks and invalid accesses", []string{"c"}},
}

var sourceExtensions = map[string]string{"python3": ".py", "java": ".java", "c": ".c"}

// FindTemplate returns the template of a kind in a language. An empty name means the default.
func FindTemplate(kindName, language string) (Template, error) {
	i := slices.IndexFunc(Kinds, func(k Kind) bool { return kindName == "" || strings.EqualFold(k.Name, kindName) })
	if i < 0 {
		names := KindNames()
		return Template{}, fmt.Errorf("unknown kind %q%s; choose from %s",
			kindName, suggest.Hint(kindName, names), strings.Join(names, ", "))
	}
	kind := Kinds[i]
	switch language = strings.ToLower(language); language {
	case "":
		language = kind.Languages[0]
	case "python":
		language = "python3"
	}
	if !slices.Contains(kind.Languages, language) {
		remedy := "choose --language " + strings.Join(kind.Languages, " or ")
		if others := kindNames(func(k Kind) bool { return slices.Contains(k.Languages, language) }); others != nil {
			remedy += ", or --kind " + strings.Join(others, " or ")
		}
		return Template{}, fmt.Errorf("the kind %s has no scaffold in %q: %s", kind.Name, language, remedy)
	}
	if language == "go" {
		return sum, nil
	}
	return fromExample(kind.Name, sourceExtensions[language])
}

// KindNames returns the names of all kinds.
func KindNames() []string { return kindNames(func(Kind) bool { return true }) }

func kindNames(keep func(Kind) bool) (names []string) {
	for _, kind := range Kinds {
		if keep(kind) {
			names = append(names, kind.Name)
		}
	}
	return names
}

// fromExample makes a template of an example, with only those solutions that have the extension or are folders.
func fromExample(kind, extension string) (Template, error) {
	t := Template{files: map[string]string{}, paths: Paths{Statement: statementPath}}
	move := strings.NewReplacer(kind+"/problem/", "problems/{id}/", kind+"/solutions/", solutionsPath+"/").Replace
	var catalogue string
	err := fs.WalkDir(examples.Assignments, kind, func(name string, entry fs.DirEntry, err error) error {
		if err != nil {
			return err
		}
		target := move(name)
		if isSolution := path.Dir(path.Dir(target)) == solutionsPath; isSolution {
			switch {
			case !entry.IsDir() && path.Ext(name) != extension:
				return nil
			case path.Base(path.Dir(name)) == "accepted":
				t.paths.Reference = target
			default:
				t.paths.Wrong = target
			}
		}
		if entry.IsDir() {
			return nil
		}
		data, err := examples.Assignments.ReadFile(name)
		if name == kind+"/problems.yaml" {
			catalogue = string(data)
		} else {
			t.files[target] = string(data)
		}
		return err
	})
	t.entry = exampleEntry(catalogue, t.paths.Reference)
	if match := suiteFile.FindStringSubmatch(t.entry); match != nil {
		t.paths.Tests = match[1]
	}
	return t, err
}

var (
	ownLine   = regexp.MustCompile(`(?m)^(- id|  reference|  solutions): .*`)
	suiteFile = regexp.MustCompile(`- (?:pytest|junit): (\S+)`)
)

// exampleEntry cuts the problem out of an example's catalogue, comments included, and gives it a template's paths.
func exampleEntry(catalogue, reference string) string {
	_, entry, _ := strings.Cut(catalogue, "\nproblems:\n  ")
	entry = strings.NewReplacer("\n  ", "\n", "problem/", "problems/{id}/").Replace(entry)
	values := map[string]string{"- id": "{quoted}", "  reference": reference, "  solutions": solutionsPath}
	return ownLine.ReplaceAllStringFunc(entry, func(line string) string {
		key, _, _ := strings.Cut(line, ":")
		return key + ": " + values[key]
	})
}

// entryFor quotes an id that YAML would take for a number or the like.
func (t Template) entryFor(id string) string {
	quoted := id
	var node yaml.Node
	if yaml.Unmarshal([]byte(id), &node) != nil || node.Content[0].Tag != "!!str" {
		quoted = strconv.Quote(id)
	}
	return strings.NewReplacer("{quoted}", quoted, "{id}", id).Replace(t.entry)
}
