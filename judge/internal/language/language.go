// Package language knows how the programs of each language are recognised, laid
// out for the compiler, and turned into commands. It runs none of them.
package language

import (
	"strconv"
	"strings"

	"github.com/onlinejudge/onlinejudge/internal/text/lazyregexp"
	"github.com/onlinejudge/onlinejudge/problems"
)

// Executable is the id of the language of ready programs and scripts.
const Executable = "executable"

// Language is one entry of a languages file.
type Language struct {
	ID           string      `yaml:"id,required"`
	Name         string      `yaml:"name"`
	VariantOf    string      `yaml:"variant_of"`
	Extensions   []string    `yaml:"extensions"`
	Interpreters []string    `yaml:"interpreters"`
	Conventions  Conventions `yaml:"conventions"`
	Entry        string      `yaml:"entry"`
	Locate       []string    `yaml:"locate"`
	Compile      []string    `yaml:"compile"`
	Fallbacks    []Fallback  `yaml:"fallbacks"`
	Run          []string    `yaml:"run"`
	Env          []string    `yaml:"env"`
	RunEnv       []string    `yaml:"run_env"`
	Read         []string    `yaml:"read"`
	Speedup      Speedup     `yaml:"speedup"`
	OutOfMemory  []string    `yaml:"out_of_memory"`
	Install      string      `yaml:"install"`
	Hello        string      `yaml:"hello"`
}

// Fallback is another try at a program that did not compile.
type Fallback struct {
	// Flags are added to the compiler's command.
	Flags []string `yaml:"flags,required"`
	// When is a regular expression that the errors of the try before must match.
	When string `yaml:"when"`
}

// Conventions names the rules for file names and entry points that data cannot state.
type Conventions string

// The conventions.
const (
	GoConventions     Conventions = "go"
	JavaConventions   Conventions = "java"
	KotlinConventions Conventions = "kotlin"
)

// Speedup names something that is built once and shortens every compile.
type Speedup string

// The speed-ups.
const (
	NoSpeedup         Speedup = "none"
	PrecompiledHeader Speedup = "precompiled_header"
	GoLibrary         Speedup = "go_library"
	ClassSharing      Speedup = "class_sharing"
)

// SourcesWord is the placeholder that stands for several arguments.
const SourcesWord = "{sources}"

var (
	placeholder  = lazyregexp.New(`\{[a-z_]+\}`)
	placeholders = []string{
		SourcesWord, "{main}", "{class}", "{dir}", "{memory_mb}", "{heap_mb}", "{young_mb}", "{stack_kb}",
	}
)

// Expand fills in the placeholders of a command for a program that lives in dir
// and may use so many bytes of memory.
func (l Layout) Expand(words []string, dir string, memory int64) []string {
	expanded := make([]string, 0, len(words))
	for _, word := range words {
		switch {
		case word == SourcesWord:
			expanded = append(expanded, l.Sources...)
		case strings.Contains(word, "{"):
			expanded = append(expanded, placeholder.ReplaceAllStringFunc(word, func(name string) string {
				return l.value(name, dir, max(memory>>20, 1))
			}))
		default:
			expanded = append(expanded, word)
		}
	}
	return expanded
}

func (l Layout) value(name, dir string, mebibytes int64) string {
	const (
		runtimeMiB  = 32 // what a virtual machine needs beside its heap
		maxStackMiB = 1024
	)
	switch name {
	case "{main}":
		return l.Main
	case "{class}":
		return l.Class
	case "{dir}":
		return dir
	case "{heap_mb}":
		return strconv.FormatInt(max(mebibytes-runtimeMiB-mebibytes/64, mebibytes/2, 4), 10)
	case "{young_mb}":
		return strconv.FormatInt(min(max(mebibytes/16, 1), 64), 10)
	case "{stack_kb}":
		return strconv.FormatInt(min(mebibytes, maxStackMiB)<<10-256, 10)
	}
	return strconv.FormatInt(mebibytes, 10)
}

// HelloProgram is a program that is known to compile and to print "hello".
func (l *Language) HelloProgram() problems.Program {
	name := "hello" + l.Extensions[0]
	return problems.Program{
		Name: name, Language: l.ID, Files: []problems.File{{Name: name, Data: []byte(l.Hello + "\n")}},
	}
}
