package judge

import (
	"context"
	"io"
	"strings"

	"github.com/onlinejudge/onlinejudge/judge/internal/fault"
	"github.com/onlinejudge/onlinejudge/judge/internal/tool"
	"github.com/onlinejudge/onlinejudge/problems"
)

// Inspection is all that a submission did on one test. It gives the test away, so it is for those who may see that.
type Inspection struct {
	Report Report
	// Output is what the submission wrote, up to 64 MiB. In an interactive problem it is the file that a testlib
	// interactor wrote for the checker.
	Output []byte
	// Stderr is the start and the end of what the submission wrote there.
	Stderr string
	// Dialogue is the start and the end of what the submission and the interactor wrote to each other.
	Dialogue []DialogueLine
}

// DialogueLine is what one side wrote up to a line end, or until the other side wrote.
type DialogueLine struct {
	// Number counts from 1, over both sides. A gap stands for lines that are left out.
	Number int64 `json:"number"`
	// From is "program" or "interactor".
	From string `json:"from"`
	// Text includes the line end, if there was one. It is valid UTF-8, but must be escaped for wherever it is shown.
	Text string `json:"text"`
	// LeftOut is how many bytes were cut from the end of a long line.
	LeftOut int64 `json:"left_out_bytes,omitempty"`
}

// Inspect judges a job of one test, and keeps what the submission wrote.
//
// Recording a dialogue slows both sides. So take the verdict of an interactive problem from [Engine.Judge].
func (e *Engine) Inspect(ctx context.Context, job Job) (Inspection, error) {
	return e.inspect(ctx, job, &inspection{maxOutput: defaultRunOutput, records: true})
}

// JudgeWithOutput judges a job of one test, and also returns what the submission
// wrote in the run that the report describes. The output is cut at twice the size
// of the answer plus 64 KiB, and is empty for an interactive problem.
func (e *Engine) JudgeWithOutput(ctx context.Context, job Job) (Report, []byte, error) {
	wanted := &inspection{maxOutput: 64 << 10}
	for _, test := range job.Tests {
		wanted.maxOutput += 2 * test.Answer.Size
	}
	result, err := e.inspect(ctx, job, wanted)
	return result.Report, result.Output, err
}

// inspection is an [Inspection] that is being filled in. A nil one keeps nothing.
type inspection struct {
	Inspection
	maxOutput int64
	// records asks for the dialogue of an interactive test.
	records bool
}

func (e *Engine) inspect(ctx context.Context, job Job, i *inspection) (_ Inspection, err error) {
	if len(job.Tests) != 1 {
		err := fault.Invalidf("problem %s: the job must have one test, not %d", job.Problem, len(job.Tests))
		return Inspection{Report: Report{Verdict: problems.JE, Message: err.Error()}}, err
	}
	i.Report, err = e.report(ctx, job, nil, i)
	return i.Inspection, err
}

func (i *inspection) keep(output *io.SectionReader, stderr string) (err error) {
	if i != nil {
		i.Stderr = stderr
		i.Output, err = io.ReadAll(io.NewSectionReader(output, 0, i.maxOutput))
	}
	return err
}

// newRecorder returns nil unless the dialogue is wanted.
func (i *inspection) newRecorder() *tool.Recorder {
	if i == nil || !i.records {
		return nil
	}
	return &tool.Recorder{}
}

func (i *inspection) keepInteraction(recorder *tool.Recorder, testDir *tool.TestDir, stderr string) error {
	if recorder == nil {
		return nil
	}
	i.Dialogue = nil
	for _, line := range recorder.Lines() {
		from := "program"
		if line.Interactor {
			from = "interactor"
		}
		i.Dialogue = append(i.Dialogue, DialogueLine{
			Number: line.Number, From: from, Text: strings.ToValidUTF8(string(line.Text), "\uFFFD"),
			LeftOut: line.Size - int64(len(line.Text)),
		})
	}
	output, done, err := testDir.InteractorOutput()
	if err != nil {
		return err
	}
	defer done()
	return i.keep(output, stderr)
}
