package sample

import (
	"bytes"
	"fmt"
	"io"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/onlinejudge/onlinejudge/internal/text/transcript"
	"github.com/onlinejudge/onlinejudge/problems"
)

// Sample is all that contestants are given of one sample.
type Sample struct {
	Name string
	// Number counts from 1.
	Number    int
	Procedure problems.Procedure
	// Blocks are the texts to show, in order.
	Blocks []Block
	// Files are to download. Their data may differ from what is shown.
	Files []File
}

// Text returns that of the block with a role, or "".
func (s Sample) Text(role Role) string {
	if i := slices.IndexFunc(s.Blocks, func(b Block) bool { return b.Role == role }); i >= 0 {
		return s.Blocks[i].Text
	}
	return ""
}

// IsCut reports whether some text is not whole.
func (s Sample) IsCut() bool {
	return slices.ContainsFunc(s.Blocks, func(b Block) bool { return b.Cut })
}

// Role says what a block holds.
type Role string

// The roles. Their values are titles.
const (
	Input       Role = "Input"
	Answer      Role = "Answer"
	Interaction Role = "Interaction"
	// InteractorInput is the input of an interactive test that is marked as a sample. It is of use only to someone
	// who has the interactor, so it is no part of a statement.
	InteractorInput Role = "The interactor's input"
	// Other is a command line, a file or an exit code.
	Other Role = "Other"
)

// Block is one text of a sample.
type Block struct {
	Role  Role
	Title string
	// Note is words to append to the title.
	Note string
	Text string
	// Cut says that Text is only the start.
	Cut    bool
	Binary bool
	// File is the name under which to download the block, or empty.
	File string
}

// Passes returns the dialogue of an [Interaction] block. The loader has warned of lines that are badly written.
func (b Block) Passes() []transcript.Pass {
	passes, _ := transcript.Parse(b.Text)
	return passes
}

// File is a file of a sample, under a relative name that is unique within the problem.
type File struct {
	Name string
	Data problems.Data
}

// Read returns the whole file.
func (f File) Read() ([]byte, error) {
	text, err := readStart(f.Data, math.MaxInt)
	return []byte(text), err
}

// Limit bounds each block. Lines is 0 for any number of them.
type Limit struct{ Bytes, Lines int }

// Read returns the samples of a problem that has none left [ToCompute].
func Read(p *problems.Problem, limit Limit) (samples []Sample, err error) {
	for _, e := range entries(p) {
		s := Sample{Name: e.Name, Number: len(samples) + 1, Procedure: e.procedure}
		if err := s.read(p, e, limit); err != nil {
			return nil, fmt.Errorf("the sample %s: %w", e.Name, err)
		}
		if len(s.Blocks)+len(s.Files) > 0 {
			samples = append(samples, s)
		}
	}
	return samples, nil
}

func (s *Sample) read(p *problems.Problem, e entry, limit Limit) error {
	number := strconv.Itoa(s.Number)
	addParts := func(parts []Part) {
		for _, part := range parts {
			block := Block{Role: Other, Title: part.Title, Binary: part.Binary, File: number + "/" + part.Path}
			if block.Text = string(part.Data); !part.Binary {
				block.Text, block.Cut = limit.cut(block.Text)
			}
			s.Blocks = append(s.Blocks, block)
			s.Files = append(s.Files, File{block.File, bytesData(part.Data)})
		}
	}
	addParts(Given(e.procedure))
	for _, stream := range []struct {
		role            Role
		note, ending    string
		shown, download problems.Data
	}{
		{InteractorInput, "", "", e.interactorInput, nil},
		{Interaction, "", ".interaction", e.Interaction, e.Interaction},
		{Input, InputNote(e.procedure, p.IO), ".in", e.Input, e.InputDownload},
		{Answer, AnswerNote(e.procedure, p), ".ans", e.Answer, e.AnswerDownload},
	} {
		text, err := readStart(stream.shown, limit.Bytes+1)
		if err != nil {
			return err
		}
		if stream.role == Input && stream.shown != nil && !HasInput(e.procedure, int64(len(text))) ||
			stream.role == Answer && !HasAnswer(e.procedure) {
			continue
		}
		block := Block{Role: stream.role, Title: string(stream.role), Note: stream.note}
		block.Text, block.Cut = limit.cut(text)
		if stream.download != nil {
			block.File = number + stream.ending
			s.Files = append(s.Files, File{block.File, stream.download})
		}
		if stream.shown != nil {
			s.Blocks = append(s.Blocks, block)
		}
	}
	addParts(Expected(e.procedure))
	return nil
}

// readStart returns "" for nil data.
func readStart(data problems.Data, size int) (string, error) {
	if data == nil {
		return "", nil
	}
	r, err := data.Open()
	if err != nil {
		return "", err
	}
	defer r.Close()
	text, err := io.ReadAll(io.LimitReader(r, int64(size)))
	return string(text), err
}

// cut returns the start of a text that is past the limit. It ends with a whole line, if that loses at most half.
func (l Limit) cut(text string) (start string, isCut bool) {
	start = text
	if len(start) > l.Bytes {
		start = start[:l.Bytes]
		if end := strings.LastIndexByte(start, '\n'); end >= l.Bytes/2 {
			start = start[:end+1]
		}
		start = strings.ToValidUTF8(start, "")
	}
	if lines := strings.SplitAfterN(start, "\n", l.Lines+1); l.Lines > 0 && len(lines) > l.Lines {
		start = strings.Join(lines[:l.Lines], "")
	}
	return start, len(start) < len(text)
}

type bytesData []byte

func (d bytesData) Open() (io.ReadCloser, error) { return io.NopCloser(bytes.NewReader(d)), nil }
