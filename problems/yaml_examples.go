package problems

// This file reads the keys "interactions" and "attachments".

import (
	"fmt"
	"slices"

	"github.com/onlinejudge/onlinejudge/internal/text/strictyaml"
	"github.com/onlinejudge/onlinejudge/internal/text/transcript"
	"github.com/onlinejudge/onlinejudge/problems/internal/filetree"
)

// addInteractions must be called once the problem has its tests.
func addInteractions(p *Problem, dialogues []strictyaml.At[string]) error {
	for i, dialogue := range dialogues {
		if err := transcript.Check(dialogue.Value); err != nil {
			return dialogue.Pos.Wrap(err)
		}
		name := fmt.Sprintf("interaction-%d", i+1)
		if slices.ContainsFunc(p.Tests, func(test Test) bool { return test.Name == name }) {
			return dialogue.Pos.Errorf("this dialogue is named %q, and so is a test: rename the test", name)
		}
		p.addExample(Example{Name: name, Interaction: textData(dialogue.Value)})
	}
	return nil
}

func (l yamlLoader) addAttachments(p *Problem, paths []strictyaml.At[string]) error {
	for _, written := range paths {
		file, err := l.resolve(written)
		if err != nil {
			return err
		}
		add := func(file filetree.Entry) error {
			if err := file.CheckFile(); err != nil {
				return err
			}
			if !p.addAttachment(file.Name, file.Path) {
				return fmt.Errorf("two attachments are named %q: rename one of them", file.Name)
			}
			return nil
		}
		if file.IsFolder() {
			err = filetree.Walker{Confined: true, Visit: add}.Walk(file)
		} else {
			err = add(filetree.Entry{Path: file, Name: file.Base()})
		}
		if err != nil {
			return written.Pos.Wrap(err)
		}
	}
	return nil
}
