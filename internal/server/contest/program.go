package contest

import (
	"fmt"

	"github.com/onlinejudge/onlinejudge/internal/judging/upload"
	"github.com/onlinejudge/onlinejudge/problems"
)

// programOf chooses the program among a submission's files. The contest stores all files as they were sent.
func (c *Contest) programOf(problemID, language, entry string, files []problems.File) (problems.Program, error) {
	choices, _ := upload.Choose(upload.InMemory(files), upload.Request{
		Problems:     []string{problemID},
		Languages:    c.Engine.Languages(),
		Language:     language,
		Entry:        entry,
		IsOneProgram: true,
	})
	program, err := choices[0].Program()
	if len(program.Files) > 1 {
		program.Name = fmt.Sprintf("the %d files", len(program.Files))
	}
	return program, err
}
