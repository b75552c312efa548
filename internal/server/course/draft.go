package course

// This file checks an upload, and divides its files among an assignment's problems.

import (
	"crypto/rand"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"slices"
	"strings"

	"github.com/onlinejudge/onlinejudge/internal/course/marking"
	"github.com/onlinejudge/onlinejudge/internal/judging/upload"
	"github.com/onlinejudge/onlinejudge/internal/server/refusal"
	"github.com/onlinejudge/onlinejudge/internal/server/store"
	"github.com/onlinejudge/onlinejudge/problems"
)

// draft is a hand-in that is ready to store. It has no Programs yet.
type draft struct {
	store.HandIn
	files []problems.File
	// programs are those that were sent.
	programs []newProgram
}

type newProgram struct {
	store.Program
	files    []problems.File
	language string
}

func (c *Course) newDraft(s *State, a *Assignment, student store.Account, sent Upload) (*draft, error) {
	files, err := c.Uploads().Unpack(sent.Files)
	if err == nil {
		err = c.Uploads().CheckFiles(files)
	}
	if err != nil {
		return nil, err
	}
	const receiptLength = 10
	d := &draft{files: files, HandIn: store.HandIn{
		ID: strings.ToLower(rand.Text()[:receiptLength]), Assignment: a.ID, Student: student.Username, At: sent.At,
	}}
	for _, file := range files {
		sum := sha256.Sum256(file.Data)
		d.Files = append(d.Files, store.SentFile{
			Name: file.Name, Size: int64(len(file.Data)), SHA256: hex.EncodeToString(sum[:]),
		})
	}
	sources, err := a.sourcesFor(sent.Problem)
	if err != nil {
		return nil, err
	}
	request := marking.RequestFor(c.Engine.Languages(), a.Rules, sources)
	choices, ignored := upload.Choose(upload.InMemory(files), request)
	d.Ignored = ignored
	for i, choice := range choices {
		if choice.IsMissing() {
			continue
		}
		program, err := c.newProgram(s, sources[i], choice)
		if err != nil {
			return nil, refusal.Newf(refusal.Invalid, "for %s: %s", sources[i].ID, c.wording().Reword(err.Error()))
		}
		d.programs = append(d.programs, program)
	}
	if len(d.programs) == 0 {
		return nil, refusal.Newf(refusal.Invalid, "none of the files is a program for %s; send source files, "+
			"and name each program's file or folder after its problem", strings.Join(request.Problems, " or "))
	}
	return d, nil
}

// sourcesFor returns the problem with the id, or all of them for "".
func (a *Assignment) sourcesFor(problemID string) ([]*problems.Problem, error) {
	if problemID == "" {
		return a.sources(), nil
	}
	if part := a.Part(problemID); part != nil {
		return []*problems.Problem{part.Source}, nil
	}
	var ids []string
	for _, part := range a.Parts {
		ids = append(ids, part.ID)
	}
	return nil, refusal.Newf(refusal.Invalid, "%s has no problem %.40q; choose one of %s",
		a.ID, problemID, strings.Join(ids, ", "))
}

// newProgram reads the chosen files, and finds their language. One that this host lacks is no cause to refuse them.
func (c *Course) newProgram(s *State, source *problems.Problem, choice upload.Choice) (newProgram, error) {
	program, err := choice.Program()
	if err != nil {
		return newProgram{}, err
	}
	language, err := c.Engine.Identify(upload.AsBuilt(program, source))
	if err != nil {
		return newProgram{}, err
	}
	var allowed []string
	for _, entry := range s.Config.Languages {
		allowed = append(allowed, entry.Value)
	}
	if len(allowed) > 0 && source.Build == nil && !slices.Contains(allowed, language) {
		return newProgram{}, fmt.Errorf("this course does not take the language %s; use %s",
			language, strings.Join(allowed, " or "))
	}
	return newProgram{
		Program: store.Program{
			Problem: source.ID, Files: namesOf(program.Files), Notes: choice.Notes,
			Digest: marking.KeyOf(program.Files, ""),
		},
		files:    program.Files,
		language: language,
	}, nil
}
