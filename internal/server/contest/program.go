package contest

import (
	"fmt"

	"github.com/onlinejudge/onlinejudge/internal/judging/upload"
	"github.com/onlinejudge/onlinejudge/problems"
)

// programOf chooses the program among a submission's files. The contest stores all files as they were sent.
func (c *Contest) programOf(
	problem *Problem, language, entry string, files []problems.File,
) (program problems.Program, notes []string, err error) {
	sent := problems.Program{Language: language, Entry: entry, Files: files}
	program, notes, err = upload.ChooseProgram(sent, problem.Source, c.Engine.Languages())
	program.Name = fmt.Sprintf("the %d files", len(program.Files))
	if len(program.Files) == 1 {
		program.Name = program.Files[0].Name
	}
	return program, notes, err
}
