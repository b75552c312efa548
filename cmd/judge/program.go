package main

import (
	"strings"

	"github.com/onlinejudge/onlinejudge/internal/judging/upload"
	"github.com/onlinejudge/onlinejudge/judge"
	"github.com/onlinejudge/onlinejudge/problems"
)

// chooseProgram finds the program in a file or folder that the user named, and warns of what it leaves out.
func chooseProgram(named problems.Program, problemID string, languages []judge.Language) (problems.Program, error) {
	choices, ignored := upload.Choose(upload.InMemory(named.Files), upload.Request{
		Problems:     []string{problemID},
		Languages:    languages,
		Language:     named.Language,
		IsOneProgram: true,
	})
	if len(ignored) > 0 {
		warn(named.Name + ": left out, as the program does not use them: " + strings.Join(ignored, ", "))
	}
	program, err := choices[0].Program()
	program.Name = named.Name
	return program, err
}
