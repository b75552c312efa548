package scaffold

import (
	"embed"
	"strings"
)

//go:embed template
var contestFiles embed.FS

// Tools says which programs a contest problem starts with, besides its reference.
type Tools struct{ Checker, Validator, Generator bool }

// generatedTests follow the other tests of a problem that has a generator.
const generatedTests = `    - {name: small, generate: [1, 2]} # the generator's arguments: SEED SIZE
    - {name: large, generate: [2, 100]}
`

// contestProblem returns the template that asks for the sum of two integers, with sources of that extension.
func contestProblem(extension string, tools Tools) Template {
	read := func(name string) string {
		data, _ := contestFiles.ReadFile("template/" + name) // The tests scaffold every language with every tool.
		return string(data)
	}
	reference := solutionsPath + "/main" + extension
	t := Template{
		files: map[string]string{
			statementPath:                      read("statement.md"),
			reference:                          read("main" + extension + ".txt"),
			"problems/{id}/tests/largest.in":   "1000000000 1000000000\n",
			"problems/{id}/tests/negative.in":  "-7 3\n",
			"problems/{id}/tests/negative.ans": "-4\n",
		},
		paths: Paths{Statement: statementPath, Reference: reference, Tests: "problems/{id}/tests"},
	}
	addTool := func(name string) string {
		path := "problems/{id}/" + name + extension
		if extension == ".go" {
			path = "problems/{id}/" + name + "/main.go" // Go's tools allow one program in a folder.
		}
		t.files[path] = read(name + extension + ".txt")
		t.paths.Tools = append(t.paths.Tools, path)
		return path
	}
	keys, tests := "checker: tokens", ""
	if tools.Checker {
		keys = "checker: " + addTool("check")
	}
	if tools.Validator {
		keys += "\n  validators:\n    - " + addTool("validate")
	}
	if tools.Generator {
		keys += "\n  generator: " + addTool("generate")
		tests = generatedTests
	}
	t.entry = strings.NewReplacer("{reference}", reference, "{tools}", keys).Replace(read("entry.yaml.txt")) + tests
	return t
}
