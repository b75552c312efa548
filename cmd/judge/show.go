package main

import (
	"fmt"
	"io"
	"slices"

	"github.com/urfave/cli/v2"

	"github.com/onlinejudge/onlinejudge/internal/cli/terminal"
	"github.com/onlinejudge/onlinejudge/internal/text/units"
	"github.com/onlinejudge/onlinejudge/judge"
	"github.com/onlinejudge/onlinejudge/problems"
)

// maxSample is the size of the largest input or answer that is shown.
const maxSample = 1 << 20

func showCommand() *cli.Command {
	return &cli.Command{
		Name:      "show",
		Usage:     "print a problem's statement and samples",
		ArgsUsage: "PROBLEM",
		Flags:     append([]cli.Flag{problemsFlag(), jsonFlag()}, engineFlags()...),
		Action:    show,
	}
}

// showDocument is the JSON of "judge show".
type showDocument struct {
	Version int `json:"version"`
	problemSummary
	Statement string            `json:"statement"`
	Samples   []terminal.Sample `json:"samples"`
}

func show(c *cli.Context) error {
	problem, err := loadPartialProblem(c, c.Args().First())
	if err != nil {
		return err
	}
	samples, err := loadSamples(c, *problem)
	if err != nil {
		return err
	}
	if c.Bool("json") {
		return printJSON(showDocument{jsonVersion, summarise(problem), problem.Statement, samples})
	}
	return printText(style().Problem(problem, samples))
}

// loadSamples starts an engine only when a sample has to be computed.
func loadSamples(c *cli.Context, p problems.Problem) (samples []terminal.Sample, err error) {
	p.Tests = slices.DeleteFunc(slices.Clone(p.Tests), func(t problems.Test) bool {
		return !t.Sample || t.Procedure.Suite != "" // Unit tests have no input or answer to show.
	})
	if !slices.ContainsFunc(p.Tests, func(t problems.Test) bool { return t.Input == nil || t.Answer == nil }) {
		samples, err = readSamples(p.Tests)
		return samples, invalid(err)
	}
	err = withEngine(c, func(engine *judge.Engine) error {
		p.Limits = withPlaceholderTime(p.Limits)
		job, err := prepare(c.Context, engine, &p)
		if err != nil {
			return err
		}
		for i, test := range job.Tests {
			p.Tests[i].Input = blobData{engine, test.Input}
			p.Tests[i].Answer = blobData{engine, test.Answer}
		}
		samples, err = readSamples(p.Tests)
		return err
	})
	return samples, err
}

// blobData is prepared data as [problems.Data].
type blobData struct {
	engine *judge.Engine
	blob   judge.Blob
}

func (d blobData) Open() (io.ReadCloser, error) {
	r, err := d.engine.Open(d.blob)
	return io.NopCloser(r), err
}

func readSamples(tests []problems.Test) ([]terminal.Sample, error) {
	samples := []terminal.Sample{}
	for _, test := range tests {
		input, err := readSample(test.Input)
		if err != nil {
			return nil, fmt.Errorf("the input of %s: %w", test.Name, err)
		}
		answer, err := readSample(test.Answer)
		if err != nil {
			return nil, fmt.Errorf("the answer of %s: %w", test.Name, err)
		}
		if max(len(input), len(answer)) > maxSample {
			warn(fmt.Sprintf("the sample %s is larger than %s, and is not shown",
				test.Name, units.FormatSize(maxSample)))
			continue
		}
		own := test.Procedure // Not all of it is for students: of a test's checker, only the kind is.
		shown := problems.Procedure{
			Args: own.Args, Files: own.Files, ExpectFiles: own.ExpectFiles, ExitCode: own.ExitCode,
			IgnoreOutput: own.IgnoreOutput, Call: own.Call, Suite: own.Suite,
		}
		if own.Checker != nil {
			shown.Checker = &problems.Checker{Kind: own.Checker.Kind}
		}
		samples = append(samples, terminal.Sample{Name: test.Name, Input: input, Answer: answer, Procedure: shown})
	}
	return samples, nil
}

func readSample(data problems.Data) (string, error) {
	r, err := data.Open()
	if err != nil {
		return "", err
	}
	defer r.Close()
	text, err := io.ReadAll(io.LimitReader(r, maxSample+1))
	return string(text), err
}
