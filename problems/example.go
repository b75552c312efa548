package problems

import (
	"bytes"
	"io"
	"slices"

	"github.com/onlinejudge/onlinejudge/problems/internal/filetree"
)

// Example is a sample that is written for contestants to read, and is not judged. Any of its data may be nil.
//
// If a test has the same name, contestants are given the example in its place. That test is not marked as a Sample,
// since its own input or answer is secret.
type Example struct {
	Name string
	// Input and Answer are shown in the statement.
	Input, Answer Data
	// Interaction is shown in their place. Its lines start with "<" if the judge writes them, and with ">" if the
	// submission does. A line "---" separates two passes.
	Interaction Data
	// InputDownload and AnswerDownload are the files that contestants download.
	InputDownload, AnswerDownload Data
	// Output is an output that the checker must accept on the test, as an ICPC package's .out file is.
	Output Data
}

// addExample adds an example, and hides the data of the test that it stands for.
func (p *Problem) addExample(example Example) {
	p.Examples = append(p.Examples, example)
	if i := slices.IndexFunc(p.Tests, func(test Test) bool { return test.Name == example.Name }); i >= 0 {
		p.Tests[i].Sample = false
		p.Tests[i].Feedback.Show = ShowName
	}
}

// addAttachment reports false, and adds nothing, if the name is taken.
func (p *Problem) addAttachment(name string, file filetree.Path) bool {
	name = filetree.Printable(name)
	if p.Attachments[name] != nil {
		return false
	}
	if p.Attachments == nil {
		p.Attachments = map[string]Data{}
	}
	p.Attachments[name] = rawData{file}
	return true
}

// repeats reports whether an example only repeats a test, and so hides nothing of it.
func (e Example) repeats(test Test) bool {
	return e.Interaction == nil && sameText(e.Input, test.Input) && sameText(e.InputDownload, test.Input) &&
		sameText(e.Answer, test.Answer) && sameText(e.AnswerDownload, test.Answer)
}

// sameText is false for data that is absent, unreadable or large.
func sameText(a, b Data) bool {
	const limit = 1 << 20
	var texts [2][]byte
	for i, data := range []Data{a, b} {
		if data == nil {
			return false
		}
		r, err := data.Open()
		if err != nil {
			return false
		}
		texts[i], err = io.ReadAll(io.LimitReader(r, limit))
		_ = r.Close()
		if err != nil || len(texts[i]) == limit {
			return false
		}
	}
	return bytes.Equal(texts[0], texts[1])
}
