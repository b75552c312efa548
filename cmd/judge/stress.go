package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/urfave/cli/v2"

	"github.com/onlinejudge/onlinejudge/internal/authoring/scaffold"
	"github.com/onlinejudge/onlinejudge/internal/authoring/stress"
	"github.com/onlinejudge/onlinejudge/internal/cli/terminal"
	"github.com/onlinejudge/onlinejudge/judge"
	"github.com/onlinejudge/onlinejudge/problems"
)

const (
	defaultStressTime = time.Minute
	defaultShrinkTime = 30 * time.Second
)

func stressCommand() *cli.Command {
	return &cli.Command{
		Name:      "stress",
		Usage:     "find an input on which a program is wrong, and shrink it",
		ArgsUsage: "PROBLEM [FILE]",
		Description: `FILE is run against the reference. With no FILE, the reference is run against
the brute force and the other accepted solutions. Inputs come from the problem's
format, or from --generator. Three loose files need no problem:

   judge stress fast.cpp --reference slow.py --generator gen.py`,
		Flags: slices.Concat(
			[]cli.Flag{
				problemsFlag(), jsonFlag(), languageFlag(),
				&cli.StringFlag{Name: "duration", Usage: "search for this `TIME` (default: 1m, or no limit with --runs)"},
				&cli.StringFlag{Name: "runs", Usage: "try at most `N` cases"},
				&cli.StringFlag{Name: "shrink-time", Usage: "shrink for at most this `TIME` (default: 30s)"},
			},
			searchFlags(), limitFlags(), engineFlags()),
		Action: stressTest,
	}
}

// stressDocument is the JSON of "judge stress".
type stressDocument struct {
	Version int    `json:"version"`
	Found   bool   `json:"found"`
	Runs    int    `json:"runs"`
	Seed    uint64 `json:"seed"`
	// Seconds is the time of the search, without compiling and shrinking.
	Seconds float64 `json:"seconds"`
	TooSlow int     `json:"too_slow,omitempty"`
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
	Unfinished bool             `json:"shrinking_cut_short,omitempty"`
	Command    string           `json:"command"`
	Saved      string           `json:"saved,omitempty"`
}

// hunt is what "judge stress" is asked to do.
type hunt struct {
	stress.Search
	problem *problems.Problem
	file    *problems.Program
	shelf   *scaffold.TestSaver
}

func stressTest(c *cli.Context) error {
	h, err := readHunt(c)
	if err != nil {
		return err
	}
	var result stress.Result
	err = withEngine(c, func(engine *judge.Engine) (err error) {
		if err = h.equip(c, engine); err == nil {
			result, err = h.run(c.Context)
		}
		return err
	})
	if err != nil && result.Failure == nil && (c.Err() == nil || result.Runs == 0) {
		return err
	}
	var saved string
	if f := result.Failure; h.shelf != nil && h.isDispute(f) {
		warn("nothing was saved, as the right answer is not known; to trust the reference, name " + f.Program.Name + " as FILE")
	} else if h.shelf != nil && f != nil && f.Kind == stress.Wrong {
		var saveErr error
		saved, saveErr = h.shelf.Add("stress", f.Input, f.Answer)
		err = errors.Join(err, saveErr)
	}
	if err := errors.Join(err, h.print(c, result, saved)); err != nil {
		return err
	}
	switch {
	case h.found(result):
		return errFailed
	case result.Failure != nil && result.Failure.Kind == stress.InvalidInput:
		return invalidf("the generator made an invalid input; correct it, or its --args")
	case result.Failure != nil:
		return invalidf("the reference cannot be relied on, so nothing is known of %s; mend the reference first", h.file.Name)
	}
	return nil
}

// isDispute reports that two of the problem's own programs differ, so that either may be wrong.
func (h *hunt) isDispute(f *stress.Failure) bool {
	return h.file == nil && h.problem.Interactor == nil && f != nil && f.Kind == stress.Wrong && f.Test.Verdict == problems.WA
}

// found reports a fault in a program under test, which with no FILE the reference is.
func (h *hunt) found(result stress.Result) bool {
	f := result.Failure
	return f != nil && f.Kind != stress.InvalidInput && (h.file == nil || f.Kind == stress.Wrong || f.Kind == stress.Flaky && f.Program.Name == h.file.Name)
}

func readHunt(c *cli.Context) (h *hunt, err error) {
	h = &hunt{}
	name, file := c.Args().First(), c.Args().Get(1)
	if isLoose(c, name) {
		if file == "" {
			file = name
		}
		name = ""
	}
	if h.problem, err = searchedProblem(c, name); err != nil {
		return nil, err
	}
	if file != "" {
		program, err := problems.ReadProgram(file)
		if err != nil {
			return nil, invalid(err)
		}
		program.Language, h.file = c.String("language"), &program
	}
	if h.shelf, err = findShelf(c, h.problem); err != nil {
		return nil, err
	}
	if h.Seed, err = seedFrom(c); err != nil {
		return nil, err
	}
	if h.Runs, err = runsFrom(c, 0); err != nil {
		return nil, err
	}
	searchTime := defaultStressTime
	if h.Runs > 0 {
		searchTime = 0
	}
	if h.Duration, err = durationFrom(c, "duration", searchTime); err != nil {
		return nil, err
	}
	h.ShrinkTime, err = durationFrom(c, "shrink-time", defaultShrinkTime)
	return h, err
}

// isLoose reports that the first argument is a program, or a folder of programs, and no problem.
func isLoose(c *cli.Context, name string) bool {
	info, err := os.Stat(name)
	if err != nil || !c.IsSet("reference") {
		return false
	}
	if !info.IsDir() {
		return !slices.ContainsFunc([]string{".zip", ".yaml", ".yml"}, func(ext string) bool { return strings.HasSuffix(strings.ToLower(name), ext) })
	}
	_, err = findProblem(c.String("problems"), name)
	return err != nil && !slices.ContainsFunc([]string{catalogueName, "problem.yaml", "problem.xml"}, func(mark string) bool { return exists(name + "/" + mark) })
}

func (h *hunt) equip(c *cli.Context, engine *judge.Engine) (err error) {
	if h.Tester, h.Source, err = equipSearch(c, engine, h.problem); err != nil {
		return err
	}
	if h.Source == nil {
		return invalidf("%s has no format to make inputs from; give it one, or use --format FILE or --generator FILE", h.problem.ID)
	}
	h.Workers = engine.Jobs()
	if h.file != nil {
		h.Tester.Candidates = []stress.Candidate{{Program: *h.file}}
		return nil
	}
	for _, rival := range stress.CandidatesOf(h.problem) {
		_, unknown := engine.Identify(rival.Program)
		if err := h.Tester.Builds(c.Context, rival.Program); err == nil {
			h.Tester.Candidates = append(h.Tester.Candidates, rival)
		} else if unknown != nil || errors.Is(err, judge.ErrNoToolchain) {
			warn("skipped " + rival.Program.Name + ": " + err.Error())
		} else {
			return err
		}
	}
	if len(h.Tester.Candidates) == 0 {
		return invalidf("%s has no brute force or other accepted solution to set against the reference; name a FILE", h.problem.ID)
	}
	return nil
}

func (h *hunt) run(ctx context.Context) (stress.Result, error) {
	progress, start := terminal.NewProgress(os.Stderr), time.Now()
	defer progress.Close()
	progress.Say(0, "compiling")
	var shown time.Time
	h.OnProgress = func(p stress.Progress) {
		switch {
		case p.Smallest >= 0:
			progress.Say(1, fmt.Sprintf("shrinking case %d: %d bytes", p.Runs, p.Smallest))
		case time.Since(shown) > 50*time.Millisecond:
			shown = time.Now()
			progress.Say(max(share(float64(p.Runs), float64(h.Runs)), share(time.Since(start).Seconds(), h.Duration.Seconds())), fmt.Sprintf("%d cases", p.Runs))
		}
	}
	return h.Run(ctx)
}

func share(part, whole float64) float64 {
	if whole == 0 {
		return 0
	}
	return part / whole
}

func (h *hunt) print(c *cli.Context, result stress.Result, saved string) error {
	command := repeatCommand(c, "--seed", strconv.FormatUint(h.Seed, 10), "--runs", strconv.Itoa(result.Runs))
	if f := result.Failure; h.isDispute(f) {
		f.Test.Message += fmt.Sprintf("\n%s and the reference %s disagree, and either may be the wrong one.", f.Program.Name, h.problem.Reference.Name)
	}
	if !c.Bool("json") {
		return printText(style().Stress(result, h.Seed, command, saved))
	}
	document := stressDocument{jsonVersion, h.found(result), result.Runs, h.Seed, result.Elapsed.Seconds(), result.TooSlow, nil}
	if f := result.Failure; f != nil {
		document.failureDocument = &failureDocument{
			f.Kind, f.Program.Name, f.Test.Verdict, f.Test.Message, string(f.Input), string(f.Answer), string(f.Output),
			result.Unfinished, command, saved,
		}
	}
	return printJSON(document)
}
