package problems

import (
	"encoding/json"
	"io/fs"
	"maps"
	"os"
	"reflect"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/santhosh-tekuri/jsonschema/v6"
	"gopkg.in/yaml.v3"

	"github.com/onlinejudge/onlinejudge/problems/internal/yamlspec"
)

const schemaPath = "../docs/problems.schema.json"

func readText(t *testing.T, path string) string {
	t.Helper()
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

// agree checks that the schema and the loader both accept text, or both refuse it.
func agree(t *testing.T, text string, fsys fs.FS, valid bool) {
	t.Helper()
	schema, err := jsonschema.NewCompiler().Compile(schemaPath)
	if err != nil {
		t.Fatal(err)
	}
	var document any
	if err := yaml.Unmarshal([]byte(text), &document); err != nil {
		t.Fatal(err)
	}
	schemaErr := schema.Validate(document)
	_, loadErr := LoadCatalogueFS(fsys, catalogueName)
	if (schemaErr == nil) != valid || (loadErr == nil) != valid {
		t.Errorf("%s\nschema: %v\nloader: %v", text, schemaErr, loadErr)
	}
}

func withFiles(text string, names ...string) fs.FS {
	fsys := fstest.MapFS{catalogueName: {Data: []byte(text)}}
	for _, name := range names {
		fsys[name] = &fstest.MapFile{}
	}
	return fsys
}

func TestTheBuiltInCatalogueFitsTheSchema(t *testing.T) {
	agree(t, readText(t, "../problems.yaml"), os.DirFS(".."), true)
}

func TestTheDocumentedExamplesLoadAndFitTheSchema(t *testing.T) {
	for _, rest := range strings.Split(readText(t, "../docs/problems.md"), "```yaml\n")[1:] {
		example, _, _ := strings.Cut(rest, "```")
		agree(t, example, withFiles(example,
			"mean/statement.md", "mean/solutions/main.go", "mean/generate.py", "mean/tests/1.in", "check.cpp", "validate.py",
			"interact.py", "grader.cpp", "lib.h", "route.cpp", "samples/1.in", "small/1.in", "large/1.in"), true)
	}
}

func TestSchemaAndLoaderAgreeOnValues(t *testing.T) {
	for keys, valid := range map[string]bool{
		"limits: {time: 1.5 s, memory: 1G, output: 64 kb}":                                          true,
		"limits: {time: 1m30s}":                                                                     true,
		"checker: {ignore_case: true}":                                                              true,
		"generator: {path: g, language: c}":                                                         true,
		"tests: [{generate: [1, a], generator: g, answer: 1.5}]":                                    true,
		"checker: {kind: icpc, args: [float_tolerance, 1e-6]}":                                      true,
		"checker: {program: {path: g, entry: g}, protocol: testlib, args: [1], time: 1s}":           true,
		"interactor: g, validators: [g, {program: g}], include: {cpp: [g]}":                         true,
		"groups: [{name: 1, points: 2.5, score: sum}], tests: [{dir: t, group: 1}]":                 true,
		"checker: {program: g, kind: exact}":                                                        false,
		"checker: {kind: icpc, ignore_case: true}":                                                  false,
		"checker: {args: [a]}":                                                                      false,
		"checker: {protocol: icpc}":                                                                 false,
		"interactor: {program: g, protocol: cms}":                                                   false,
		"validators: [{args: [a]}]":                                                                 false,
		"include: {cpp: g}":                                                                         false,
		"groups: [{name: a}], tests: [{dir: t, group: a}]":                                          false,
		"groups: [{name: a, points: -1}], tests: [{dir: t, group: a}]":                              false,
		"format: [line: {N: 1..9}], reference: g, tests: [random: {seed: 1, size: 0.5}]":            true,
		"format: [line: {N: 1..9}], reference: g, tests: [random: {seed: 1, size: 2}]":              false,
		"format: [line: {N: 1..9}], reference: g, tests: [random: {seed: 1..3, size: 0..1, N: 5}]":  true,
		"format: [line: {N: 1..9}], reference: g, tests: [random: {seed: 1-3}]":                     false,
		"format: [polygon: {points: 3, values: 0..9}], reference: g, tests: [random: {seed: 1}]":    true,
		"reference: g, generator: g, tests: [{generate: [], seeds: 1..3}]":                          true,
		"tests: [{input: a, answer: b, seeds: 1..3}]":                                               false,
		"format: [line: {N: 1..9}], reference: g, tests: [random: {size: 1}]":                       false,
		"format: [line: {N: 1..9}], reference: g, tests: [{random: {seed: 1, size: 1}, answer: 1}]": false,
		"format: [lime: {N: 1..9}]":                                                                 false,
		"format: [{repeat: 2}]":                                                                     false,
		"id: -a":                                                                                    false,
		"author: x":                                                                                 false,
		"limits: {time: 2}":                                                                         false,
		"limits: {memory: 2 s}":                                                                     false,
		"checker: differ":                                                                           false,
		"checker: {absolute: -1}":                                                                   false,
		"checker: {kind: exact, absolute: 1}":                                                       false,
		"reference: {language: c}":                                                                  false,
		"tests: []":                                                                                 false,
		"tests: [{name: a}]":                                                                        false,
		"tests: [{dir: t, input: a}]":                                                               false,
		"tests: [{dir: t, name: a}]":                                                                false,
		"tests: [{input: a, answer: b, generator: g}]":                                              false,
		"tests: [{input: a, answer: b, generate: [], generator: g}]":                                false,
	} {
		text := "problems: [{<<: {id: a, tests: [dir: t]}, " + keys + "}]"
		agree(t, text, withFiles(text, "g", "t/1.in", "t/1.ans"), valid)
	}
}

func TestSchemaAndLoaderHaveTheSameKeys(t *testing.T) {
	type object struct {
		Properties map[string]json.RawMessage `json:"properties"`
	}
	var schema struct {
		object
		Definitions map[string]object `json:"definitions"`
	}
	if err := json.Unmarshal([]byte(readText(t, schemaPath)), &schema); err != nil {
		t.Fatal(err)
	}
	for spec, described := range map[reflect.Type]object{
		reflect.TypeFor[yamlspec.Catalogue](): schema.object,
		reflect.TypeFor[yamlspec.Problem]():   schema.Definitions["problem"],
		reflect.TypeFor[yamlspec.Limits]():    schema.Definitions["limits"],
		reflect.TypeFor[yamlspec.Checker]():   schema.Definitions["checker"],
		reflect.TypeFor[yamlspec.Program]():   schema.Definitions["program"],
		reflect.TypeFor[yamlspec.Test]():      schema.Definitions["test"],
		reflect.TypeFor[yamlspec.Tool]():      schema.Definitions["tool"],
		reflect.TypeFor[yamlspec.Group]():     schema.Definitions["group"],
		reflect.TypeFor[yamlspec.Solution]():  schema.Definitions["solution"],
	} {
		var keys []string
		for field := range spec.Fields() {
			if field.IsExported() {
				keys = append(keys, strings.TrimSuffix(field.Tag.Get("yaml"), ",required"))
			}
		}
		slices.Sort(keys)
		if got := slices.Sorted(maps.Keys(described.Properties)); !slices.Equal(got, keys) {
			t.Errorf("%s has %v, but the schema has %v", spec, keys, got)
		}
	}
}
