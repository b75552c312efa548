package scaffold

import (
	"cmp"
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

const (
	statementPath = "problems/{id}/statement.md"
	solutionsPath = "solutions/{id}"
)

const contestKind = "contest"

// A Kind of problem. Each but the contest problem has a folder of its name in package examples.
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
	{contestKind, "a contest problem", []string{"go", "cpp", "python3"}},
}

var sourceExtensions = map[string]string{"python3": ".py", "java": ".java", "c": ".c", "cpp": ".cpp", "go": ".go"}

// languageAliases are the other names that people give a language.
var languageAliases = map[string]string{"python": "python3", "py": "python3", "c++": "cpp"}

// FindTemplate returns the template of a kind in a language. An empty name means the default.
func FindTemplate(kindName, language string, tools Tools) (Template, error) {
	language = strings.ToLower(language)
	language = cmp.Or(languageAliases[language], language)
	if kindName == "" && (tools != Tools{} || language == "cpp") {
		kindName = contestKind
	}
	i := slices.IndexFunc(Kinds, func(k Kind) bool { return kindName == "" || strings.EqualFold(k.Name, kindName) })
	if i < 0 {
		names := KindNames()
		return Template{}, fmt.Errorf("unknown kind %q%s; choose from %s",
			kindName, suggest.Hint(kindName, names), strings.Join(names, ", "))
	}
	kind := Kinds[i]
	language = cmp.Or(language, kind.Languages[0])
	if !slices.Contains(kind.Languages, language) {
		remedy := "choose --language " + strings.Join(kind.Languages, " or ")
		others := kindNames(func(k Kind) bool { return slices.Contains(k.Languages, language) })
		if others != nil && tools == (Tools{}) {
			remedy += ", or --kind " + strings.Join(others, " or ")
		}
		return Template{}, fmt.Errorf("the kind %s has no scaffold in %q: %s", kind.Name, language, remedy)
	}
	switch {
	case !kind.IsExample(language):
		return contestProblem(sourceExtensions[language], tools), nil
	case tools != Tools{}:
		return Template{}, fmt.Errorf("the kind %s has no checker, validator or generator: choose --kind %s",
			kind.Name, contestKind)
	}
	return fromExample(kind.Name, sourceExtensions[language])
}

// IsExample reports whether the kind's template in the language is an assignment from package examples, and not the
// contest problem.
func (k Kind) IsExample(language string) bool { return k.Name != contestKind && language != "go" }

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
