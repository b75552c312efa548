package main

import (
	"fmt"
	"strconv"

	"github.com/urfave/cli/v2"

	"github.com/onlinejudge/onlinejudge/internal/authoring/stress"
	"github.com/onlinejudge/onlinejudge/internal/cli/terminal"
	"github.com/onlinejudge/onlinejudge/internal/judging/interactive"
	"github.com/onlinejudge/onlinejudge/problems"
)

// stressDocument is the JSON of "judge stress".
type stressDocument struct {
	Version int    `json:"version"`
	Found   bool   `json:"found"`
	Runs    int    `json:"runs"`
	Seed    uint64 `json:"seed"`
	// Seconds is the time of the search, without compiling and shrinking.
	Seconds float64 `json:"seconds"`
	TooSlow int     `json:"too_slow,omitempty"`
	// Skipped counts, by cause, the cases on which no program was judged.
	Skipped   map[stress.SkipCause]int `json:"skipped,omitempty"`
	Exhausted bool                     `json:"exhausted,omitempty"`
	// Inferred says that the input, or with no failure every case, was inferred from the tests and that nothing
	// could validate it.
	Inferred    bool     `json:"inferred,omitempty"`
	Assumptions []string `json:"assumptions,omitempty"`
	*failureDocument
}

type failureDocument struct {
	Kind       stress.Kind      `json:"kind"`
	Program    string           `json:"program,omitempty"`
	Verdict    problems.Verdict `json:"verdict,omitempty"`
	Message    string           `json:"message"`
	Input      string           `json:"input"`
	Answer     string           `json:"answer"`
	Output     string           `json:"output"`
	Test       string           `json:"test,omitempty"`
	Unfinished bool             `json:"shrinking_cut_short,omitempty"`
	Command    string           `json:"command"`
	Saved      string           `json:"saved,omitempty"`

	Dialogue *interactive.Dialogue `json:"dialogue,omitempty"`
}

func (r *stressRequest) print(c *cli.Context, result stress.Result, saved string) error {
	command := repeatCommand(c, "--seed", strconv.FormatUint(r.Seed, 10), "--runs", strconv.Itoa(max(result.Runs, 1)))
	report := terminal.StressReport{Result: result, Seed: r.Seed, Command: command, Saved: saved}
	switch source := r.Source.(type) {
	case *stress.TestSource:
		report.Assumptions = source.Assumptions(result.Failure)
	case *stress.Generator:
		report.Unrepeatable = source.Unrepeatable
	}
	if f := result.Failure; r.isDisagreement(f) {
		f.Test.Message += fmt.Sprintf("\n%s and the reference %s disagree, and either may be the wrong one.",
			f.Program.Name, r.problem.Reference.Name)
	}
	if !c.Bool("json") {
		return printText(style().Stress(report))
	}
	document := stressDocument{
		Version: jsonVersion,
		Found:   r.found(result),
		Runs:    result.Runs,
		Seed:    r.Seed,
		Seconds: result.Elapsed.Seconds(),
		TooSlow: result.TooSlow,
		Skipped: map[stress.SkipCause]int{},

		Exhausted:   result.Exhausted,
		Inferred:    report.Assumptions != nil,
		Assumptions: report.Assumptions,
	}
	for cause, skipped := range result.Skipped {
		document.Skipped[cause] = skipped.Count
	}
	if f := result.Failure; f != nil {
		document.failureDocument = &failureDocument{
			Kind:       f.Kind,
			Program:    f.Program.Name,
			Verdict:    f.Test.Verdict,
			Message:    f.Test.Message,
			Input:      string(f.Input),
			Answer:     string(f.Answer),
			Output:     string(f.Output),
			Test:       result.Example,
			Unfinished: result.Unfinished,
			Command:    command,
			Saved:      saved,
			Dialogue:   f.Dialogue,
		}
	}
	return printJSON(document)
}
