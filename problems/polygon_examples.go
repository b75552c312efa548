package problems

import (
	"path"
	"slices"
	"strings"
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
		if test.Answer == nil && l.hasOneAnswer() {
			test.Answer = answer
		}
		if input != nil && (l.p.Interactor != nil || !example.repeats(test)) {
			l.p.addExample(example)
		}
	}
}

// hasOneAnswer reports whether the checker only compares, so that the statement's output can hide no other answer.
func (l *polygonLoader) hasOneAnswer() bool {
	checker := l.spec.Assets.Checker
	return checker != nil && strings.HasPrefix(checker.Name, "std::")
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
