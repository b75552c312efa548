package main

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/urfave/cli/v2"

	"github.com/onlinejudge/onlinejudge/internal/judging/sample"
	"github.com/onlinejudge/onlinejudge/internal/render/handout"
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
		Flags:     append([]cli.Flag{problemsFlag(), statementLanguageFlag(), jsonFlag()}, engineFlags()...),
		Action:    show,
	}
}

func statementLanguageFlag() cli.Flag {
	return &cli.StringFlag{
		Name:  "statement-language",
		Usage: "take the statements in the language `TAG`, such as fr (default: English, else the first)",
	}
}

// showDocument is the JSON of "judge show".
type showDocument struct {
	Version int `json:"version"`
	problemSummary
	Statement          string        `json:"statement"`
	StatementLanguage  string        `json:"statement_language,omitempty"`
	StatementLanguages []string      `json:"statement_languages,omitempty"`
	Samples            []shownSample `json:"samples"`
	Attachments        []string      `json:"attachments,omitempty"`
}

type shownSample struct {
	Name        string `json:"name"`
	Input       string `json:"input"`
	Answer      string `json:"answer"`
	Interaction string `json:"interaction,omitempty"`
	// Procedure holds the sample's arguments, files and exit code.
	Procedure problems.Procedure `json:"procedure,omitzero"`
}

func show(c *cli.Context) error {
	problem, err := loadPartialProblem(c, c.Args().First())
	if err != nil {
		return err
	}
	samples, err := loadSamples(c, problem)
	if err != nil {
		return err
	}
	written := problem.StatementIn(chooseLanguage(c, problem))
	shown := *problem
	shown.Statement = written.Text
	shown.StatementPDF = written.PDF
	if c.IsSet("statement-language") {
		shown.Title = written.Title
	}
	if !c.Bool("json") {
		return printText(style().Problem(&shown, samples))
	}
	document := showDocument{
		Version: jsonVersion, problemSummary: summarise(&shown), Statement: written.Text,
		StatementLanguage: written.Language, StatementLanguages: languagesOf(problem),
		Samples: []shownSample{}, Attachments: slices.Sorted(maps.Keys(problem.Attachments)),
	}
	for _, s := range samples {
		document.Samples = append(document.Samples, shownSample{
			Name: s.Name, Input: s.Text(sample.Input) + s.Text(sample.InteractorInput), Answer: s.Text(sample.Answer),
			Interaction: s.Text(sample.Interaction), Procedure: s.Procedure,
		})
	}
	return printJSON(document)
}

// chooseLanguage applies [statementLanguageFlag]. It warns of a problem that lacks the language.
func chooseLanguage(c *cli.Context, p *problems.Problem) string {
	wanted := c.String("statement-language")
	tag, found := handout.Language(p, wanted)
	if wanted != "" && !found {
		has := "names no language"
		if tags := languagesOf(p); len(tags) > 0 {
			has = "has only " + strings.Join(tags, ", ")
		}
		warn(fmt.Sprintf("problem %s has no statement in %.40q: it %s, and its default statement is used", p.ID, wanted, has))
	}
	return tag
}

func languagesOf(p *problems.Problem) (tags []string) {
	for _, written := range p.Statements() {
		if written.Language != "" {
			tags = append(tags, written.Language)
		}
	}
	return tags
}

// loadSamples starts an engine only when a sample has to be computed.
func loadSamples(c *cli.Context, p *problems.Problem) (samples []sample.Sample, err error) {
	if len(sample.ToCompute(p)) == 0 {
		samples, err = readSamples(p)
		return samples, invalid(err)
	}
	err = withEngine(c, func(engine *judge.Engine) error {
		if p, err = computeSamples(c.Context, engine, p); err == nil {
			samples, err = readSamples(p)
		}
		return err
	})
	return samples, err
}

// computeSamples runs the generators and the reference for the samples that need them, and for no other test.
func computeSamples(ctx context.Context, engine *judge.Engine, p *problems.Problem) (*problems.Problem, error) {
	part := *p
	part.Tests = sample.ToCompute(p)
	if len(part.Tests) == 0 && len(p.Languages.TimeMultipliers) == 0 { // Preparing also checks their languages.
		return p, nil
	}
	part.Limits = withPlaceholderTime(p.Limits)
	job, err := prepare(ctx, engine, &part)
	return sample.Prepared(p, engine, job), err
}

func readSamples(p *problems.Problem) ([]sample.Sample, error) {
	samples, err := sample.Read(p, sample.Limit{Bytes: maxSample})
	return slices.DeleteFunc(samples, func(s sample.Sample) bool {
		if s.IsCut() {
			warn(fmt.Sprintf("the sample %s is larger than %s, and is not shown", s.Name, units.FormatSize(maxSample)))
		}
		return s.IsCut()
	}), err
}
