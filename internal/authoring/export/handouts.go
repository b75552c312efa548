package export

// This file writes what contestants get beside the statement and the sample tests.
//
// Both judges publish the .in and .ans of data/sample, and know no files that take their place. So a test that an
// example stands for stays in data/secret, the example goes into the statement, and its files become attachments.

import (
	"bytes"
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/onlinejudge/onlinejudge/problems"
)

// addHandouts adds the dialogues and the attachments.
func (p *plan) addHandouts() error {
	// Neither judge allows a folder among the attachments.
	taken := nameSet{}
	for _, name := range slices.Sorted(maps.Keys(p.problem.Attachments)) {
		flat := taken.add(safeName(name))
		if flat != name {
			p.note("the attachment %q is named %s, as the format allows no folders and few characters", name, flat)
		}
		data, err := readAll(p.problem.Attachments[name])
		if err != nil {
			return err
		}
		p.addText("attachments/"+flat, string(data))
		p.files[len(p.files)-1].runnable = bytes.HasPrefix(data, []byte("#!"))
	}
	for i, example := range p.problem.Examples {
		stem := testStem(example.Name)
		if p.isDialogue(example) {
			p.addFile(fmt.Sprintf("data/sample/dialogue-%02d.interaction", i+1), example.Interaction)
		}
		if example.InputDownload != nil {
			p.addFile("attachments/"+taken.add("sample-"+stem+".in"), example.InputDownload)
		}
		if example.AnswerDownload != nil {
			p.addFile("attachments/"+taken.add("sample-"+stem+".ans"), example.AnswerDownload)
		}
		if !p.isDialogue(example) {
			p.note("the sample %s is given in the statement and as attachments, since the format would publish "+
				"its test's own files", example.Name)
		}
	}
	return nil
}

// isDialogue reports whether an example can be a .interaction file, which Kattis refuses in other problems.
func (p *plan) isDialogue(example problems.Example) bool {
	return example.Interaction != nil && (p.job.Interactor != nil || p.job.Passes > 0)
}

// testStem is the name of a test's files, without their extension.
func testStem(name string) string { return strings.ReplaceAll(safeName(path.Base(name)), ".", "_") }

// examplesInLaTeX returns the examples that data/sample cannot hold, to end a statement with.
func (p *plan) examplesInLaTeX() (text string, err error) {
	for i, example := range p.problem.Examples {
		for _, part := range []struct {
			heading string
			data    problems.Data
		}{{"Input", example.Input}, {"Output", example.Answer}, {"Interaction", example.Interaction}} {
			if part.data == nil || p.isDialogue(example) {
				continue
			}
			data, err := readAll(part.data)
			if err != nil {
				return "", err
			}
			text += fmt.Sprintf("\n\\subsection*{Example %d: %s}\n%s", i+1, part.heading, verbatim(string(data)))
		}
	}
	return text, nil
}
