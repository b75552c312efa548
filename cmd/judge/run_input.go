package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"sync"

	"github.com/urfave/cli/v2"

	"github.com/onlinejudge/onlinejudge/internal/authoring/trial"
	"github.com/onlinejudge/onlinejudge/internal/judging/interactive"
	"github.com/onlinejudge/onlinejudge/internal/text/units"
	"github.com/onlinejudge/onlinejudge/judge"
	"github.com/onlinejudge/onlinejudge/problems"
)

const maxInputSize = 256 << 20

// inputDocument is the JSON of "judge run --input".
type inputDocument struct {
	Version int            `json:"version"`
	Results []judge.Report `json:"results"`
	// Outputs are in the order of Results.
	Outputs   []programOutput        `json:"outputs"`
	Checked   bool                   `json:"checked"`
	Reason    string                 `json:"reason,omitempty"`
	Answer    string                 `json:"answer,omitempty"`
	Dialogues []interactive.Dialogue `json:"dialogues,omitempty"`
}

type programOutput struct {
	Stdout string `json:"stdout"`
	Stderr string `json:"stderr"`
}

// standardInput is read once, however often --watch runs the programs.
var standardInput = sync.OnceValues(func() ([]byte, error) { return readAtMost(os.Stdin) })

func readInput(path string) ([]byte, error) {
	if path == "-" {
		return standardInput()
	}
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	return readAtMost(file)
}

func readAtMost(file *os.File) ([]byte, error) {
	data, err := io.ReadAll(io.LimitReader(file, maxInputSize+1))
	if len(data) > maxInputSize {
		return nil, fmt.Errorf("%s is over %s", file.Name(), units.FormatSize(maxInputSize))
	}
	return data, err
}

// awaitInput is readInput that gives way to Ctrl-C, as someone may be typing the input.
func awaitInput(ctx context.Context, path string) ([]byte, error) {
	var data []byte
	done := make(chan error, 1)
	go func() {
		var err error
		data, err = readInput(path)
		done <- err
	}()
	select {
	case <-ctx.Done():
		return nil, ctx.Err()
	case err := <-done:
		if err != nil {
			return nil, invalidf(`--input: %w; name a file that holds one input, or "-" for standard input`, err)
		}
		return data, nil
	}
}

// runOnInput runs the files, or else the reference, on the input that --input names.
func (r *runRequest) runOnInput(c *cli.Context) error {
	input, err := awaitInput(c.Context, c.String("input"))
	if err != nil {
		return err
	}
	return withEngine(c, func(engine *judge.Engine) error {
		notes, err := r.chooseFiles(engine)
		if err != nil {
			return err
		}
		r.problem = withUsableReference(c.Context, engine, r.problem)
		problem := *r.problem
		problem.Limits = r.limits
		t, err := trial.New(c.Context, engine, &problem, input, len(r.files) > 0)
		if errors.Is(err, trial.ErrNoInput) {
			return invalidf("%w; leave out --input", err)
		} else if err != nil {
			return err
		}
		runs := make([]trial.Run, max(len(r.files), 1))
		errs := make([]error, len(runs))
		for i := range runs {
			runs[i], errs[i] = t.Run(c.Context, r.programs()[i])
		}
		for i := range notes {
			runs[i].Report.Notes = slices.Concat(notes[i], runs[i].Report.Notes)
		}
		if err = joinDistinct(errs); c.Err() != nil || isInvalid(err) {
			return err
		}
		if err := errors.Join(err, printTrial(c.Bool("json"), t, runs)); err != nil {
			return err
		}
		fails := func(run trial.Run) bool { return t.HasVerdict(run) && run.Report.Verdict != problems.AC }
		if slices.ContainsFunc(runs, fails) {
			return errFailed
		}
		return nil
	})
}

func printTrial(asJSON bool, t *trial.Trial, runs []trial.Run) error {
	if !asJSON {
		return printText(style().Trial(t, runs))
	}
	document := inputDocument{
		Version: jsonVersion, Checked: t.Unchecked == "", Reason: t.Unchecked, Answer: string(t.Answer),
	}
	for _, run := range runs {
		document.Results = append(document.Results, run.Report)
		document.Outputs = append(document.Outputs, programOutput{string(run.Output), run.Stderr})
		if run.Dialogue != nil {
			document.Dialogues = append(document.Dialogues, *run.Dialogue)
		}
	}
	return printJSON(document)
}
