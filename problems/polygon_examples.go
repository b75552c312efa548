package problems

import (
	"path"
	"slices"
)

// readExamples takes the samples as the statement has them, where those are not the tests' own files. Polygon
// writes them beside the statement, as example.01 and example.01.a. English is preferred.
func (l *polygonLoader) readExamples() {
	languages := []string{"english"}
	for _, name := range l.spec.Names {
		languages = append(languages, name.Language)
	}
	for _, test := range slices.Clone(l.p.Tests) {
		if !test.Sample {
			continue
		}
		input, answer := l.findExample(languages, "example."+test.Name)
		example := Example{Name: test.Name, Input: input, Answer: answer, InputDownload: input, AnswerDownload: answer}
		if input != nil && (l.p.Interactor != nil || !example.repeats(test)) {
			l.p.addExample(example)
		}
	}
}

func (l *polygonLoader) findExample(languages []string, name string) (input, answer Data) {
	for _, language := range languages {
		for _, folder := range []string{"statement-sections", "statements"} {
			inputFile, hasInput := l.statementFile(path.Join(folder, language, name))
			answerFile, hasAnswer := l.statementFile(path.Join(folder, language, name+".a"))
			if hasInput && hasAnswer {
				return fileData{inputFile}, fileData{answerFile}
			}
		}
	}
	return nil, nil
}
