package judge

import (
	"slices"

	"github.com/onlinejudge/onlinejudge/problems"
)

// Language is one of the languages that an engine knows, installed or not.
type Language struct {
	ID, Name   string
	Extensions []string
	// Hello prints the line "hello". It has no files if the language offers none.
	Hello problems.Program
}

// Languages lists the built-in languages and the user's.
func (e *Engine) Languages() []Language {
	var list []Language
	for _, l := range e.builder.Languages {
		item := Language{ID: l.ID, Name: l.Name, Extensions: slices.Clone(l.Extensions)}
		if l.Hello != "" {
			item.Hello = l.HelloProgram()
		}
		list = append(list, item)
	}
	return list
}

// Installed returns nil if the language's programs are on this machine, and
// else an [ErrNoToolchain] that says how to get them.
func (e *Engine) Installed(language string) error { return e.builder.Installed(language) }

// Identify returns the id of the program's language, or an [ErrInvalid] that
// says why the program cannot be judged.
func (e *Engine) Identify(program problems.Program) (string, error) {
	if program.Language == problems.Outputs {
		return problems.Outputs, nil
	}
	l, err := e.builder.Languages.Identify(program)
	if err != nil {
		return "", err
	}
	_, err = l.Arrange(program, e.builder.Encoding)
	return l.ID, err
}

// Fingerprint changes with anything that decides what the program does: its
// files, its language's flags and the installed toolchain. It compiles nothing.
func (e *Engine) Fingerprint(program problems.Program) (string, error) {
	key, err := e.builder.Key(program)
	return string(key), err
}
