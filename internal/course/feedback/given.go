package feedback

import (
	"bytes"
	"slices"
	"strings"

	"github.com/onlinejudge/onlinejudge/internal/judging/sample"
	"github.com/onlinejudge/onlinejudge/internal/text/units"
	"github.com/onlinejudge/onlinejudge/judge"
	"github.com/onlinejudge/onlinejudge/problems"
)

// MaxGiven is the size of the largest input or file that is shown.
const MaxGiven = 16 << 10

// Given is one part of a test, such as its command line or a file.
type Given struct {
	Title string `json:"title"`
	Text  string `json:"text"`
}

// givenTo describes how a test is run, apart from an input that is small enough to show.
func givenTo(test judge.Test, streams problems.IO) (given []Given) {
	for _, part := range slices.Concat(sample.Given(test.Procedure), sample.Expected(test.Procedure)) {
		given = append(given, Given{part.Title, textOf(part.Data, int64(len(part.Data)))})
	}
	if streams.Output != "" {
		given = append(given, Given{"The output goes in", streams.Output})
	}
	return given
}

// inputOf returns a test's input, under a title that says how the program gets it.
func inputOf(test judge.Test, streams problems.IO) Given {
	input := Given{Title: "Input" + sample.InputNote(test.Procedure, streams)}
	if test.Procedure.Call {
		input.Title = "Call"
	}
	if test.Input.Size > 0 {
		input.Text = textOf(test.Input.Data, test.Input.Size)
	}
	return input
}

// textOf returns data of that size, or says why it is not shown. A job holds none of the data of a large input.
func textOf(data []byte, size int64) string {
	switch {
	case size == 0:
		return "(empty)"
	case size > MaxGiven || size > int64(len(data)):
		return "(" + units.FormatSize(size) + ", which is too large to show)"
	case bytes.IndexByte(data, 0) >= 0:
		return "(" + units.FormatSize(size) + ", which is not text)"
	}
	return strings.ToValidUTF8(string(data), "\uFFFD")
}
