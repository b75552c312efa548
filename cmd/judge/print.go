package main

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/urfave/cli/v2"

	"github.com/onlinejudge/onlinejudge/internal/files/atomicfile"
	"github.com/onlinejudge/onlinejudge/internal/files/juryfolder"
	"github.com/onlinejudge/onlinejudge/internal/render/chromium"
	"github.com/onlinejudge/onlinejudge/internal/render/handout"
	"github.com/onlinejudge/onlinejudge/internal/render/statement"
	"github.com/onlinejudge/onlinejudge/internal/text/units"
	"github.com/onlinejudge/onlinejudge/judge"
	"github.com/onlinejudge/onlinejudge/problems"
)

func printCommand() *cli.Command {
	return &cli.Command{
		Name:      "print",
		Usage:     "write a problem set, as a PDF or as one HTML file",
		ArgsUsage: "[PROBLEM...]",
		Description: `With no PROBLEM it prints this folder's contest, or else the catalogue.
A PDF needs Chromium or Chrome, on the PATH or in $` + chromium.Setting + `.`,
		Flags: append([]cli.Flag{
			&cli.StringFlag{Name: "out", Usage: "write to `FILE`, whose name ends in .pdf or .html"},
			&cli.StringFlag{Name: "paper", Usage: "the `SIZE` of the paper: a4 or letter (default: a4)"},
			&cli.StringFlag{Name: "title", Usage: "the `TEXT` of the cover's title (default: the contest's)"},
			statementLanguageFlag(), problemsFlag(), jsonFlag(),
		}, engineFlags()...),
		Action: printSet,
	}
}

// printDocument is the JSON of "judge print".
type printDocument struct {
	Version  int      `json:"version"`
	File     string   `json:"file"`
	Problems []string `json:"problems"`
	// Warnings are those about what is printed. They are on stderr too.
	Warnings []string `json:"warnings"`
}

// printing is one run of "judge print".
type printing struct {
	printDocument
	set handout.Set
	// all are the problems to print.
	all []statement.Neighbour
	// printer is nil for HTML.
	printer *chromium.Browser
}

func printSet(c *cli.Context) (err error) {
	p := &printing{printDocument: printDocument{Version: jsonVersion, File: c.String("out"), Warnings: []string{}}}
	if p.set.Paper, err = handout.ParsePaper(c.String("paper")); err != nil {
		return invalidf("--paper: %w", err)
	}
	if err := p.checkTarget(); err != nil {
		return err
	}
	all, err := problemsToPrint(c)
	if err != nil {
		return err
	}
	if p.set.Cover, err = coverFor(c, len(all)); err != nil {
		return err
	}
	for _, problem := range all {
		p.all = append(p.all, statement.Neighbour{Label: problem.label, Problem: problem.Problem})
	}
	var document *handout.Document
	err = withEngine(c, func(engine *judge.Engine) (err error) {
		for _, problem := range all {
			if err := p.add(c, engine, problem); err != nil {
				return err
			}
		}
		document, err = p.set.Render(c.Context, engine)
		return invalid(err)
	})
	if err == nil {
		err = p.write(c, document)
	}
	if err != nil {
		return err
	}
	if c.Bool("json") {
		return printJSON(p.printDocument)
	}
	return printText(style().Printed(len(all), p.File))
}

// checkTarget refuses what would otherwise fail only after all the work.
func (p *printing) checkTarget() error {
	ending := strings.ToLower(filepath.Ext(p.File))
	if !slices.Contains([]string{".pdf", ".html", ".htm"}, ending) {
		return invalidf("give --out a file whose name ends in .pdf or .html, as in: judge print --out problems.pdf")
	}
	if info, err := os.Stat(filepath.Dir(p.File)); err != nil || !info.IsDir() {
		return invalidf("--out: there is no folder %s; make it, or name another", filepath.Dir(p.File))
	}
	if info, err := os.Stat(p.File); err == nil && !info.Mode().IsRegular() {
		return invalidf("--out: %s is not a regular file; name another", p.File)
	}
	if ending != ".pdf" {
		return nil
	}
	printer, err := chromium.Find()
	if err != nil {
		return fmt.Errorf("%w; or write an .html file, and print that from any browser", err)
	}
	p.printer = &printer
	return nil
}

// coverFor gives one named problem no cover, unless there is a title for it.
func coverFor(c *cli.Context, count int) (cover juryfolder.Cover, err error) {
	if count == 1 && c.Args().Present() && !c.IsSet("title") {
		return cover, nil
	}
	if cover, err = juryfolder.ReadCover(contestDir(c)); err != nil {
		return cover, invalid(err)
	}
	cover.Title = cmp.Or(juryfolder.OneLine(c.String("title")), cover.Title, "Problem set")
	return cover, nil
}

func (p *printing) add(c *cli.Context, engine *judge.Engine, listed printedProblem) error {
	problem, err := computeSamples(c.Context, engine, listed.Problem)
	if err == nil && problem.Limits.Time == 0 && !problem.OutputOnly {
		err = p.deriveTimeLimit(c, engine, problem, listed.partial)
	}
	if err != nil {
		return err
	}
	loaded, err := handout.Load(c.Context, engine, problem, listed.label, chooseLanguage(c, problem), p.all...)
	if err != nil {
		return invalid(err)
	}
	for _, warning := range loaded.Statement.Warnings {
		p.warn("problem " + problem.ID + ": " + warning)
	}
	p.set.Problems = append(p.set.Problems, loaded)
	p.Problems = append(p.Problems, problem.ID)
	return nil
}

// deriveTimeLimit sets the problem's time limit. One that cannot be found is left out, rather than printed wrong.
func (p *printing) deriveTimeLimit(c *cli.Context, engine *judge.Engine, problem *problems.Problem, partial bool) error {
	const remedy = "put the seconds in a file named .timelimit in its folder"
	if partial {
		p.warn(fmt.Sprintf("problem %s is printed with no time limit, as it states none and lacks the tests to "+
			"derive one from; %s", problem.ID, remedy))
		return nil
	}
	job, err := prepare(c.Context, engine, problem)
	if errors.Is(err, judge.ErrInvalid) || errors.Is(err, judge.ErrNoToolchain) {
		p.warn(fmt.Sprintf("problem %s is printed with no time limit: %v", problem.ID, err))
		return nil
	}
	if err == nil {
		problem.Limits.Time = job.Limits.Time
		p.warn(fmt.Sprintf("problem %s states no time limit, and %s was derived on this machine; "+
			"so that the server has the same, %s", problem.ID, units.FormatDuration(job.Limits.Time), remedy))
	}
	return err
}

func (p *printing) write(c *cli.Context, document *handout.Document) (err error) {
	data := document.HTML
	if p.printer != nil {
		if data, err = document.PDF(c.Context, *p.printer); err != nil {
			return err
		}
		p.warn(chromium.FontWarnings(c.Context, document.HTML)...)
	}
	p.warn(document.Warnings...)
	return atomicfile.File{Path: p.File, Mode: 0o666, KeepMode: true, Durable: true}.WriteBytes(data)
}

func (p *printing) warn(warnings ...string) {
	warn(warnings...)
	p.Warnings = append(p.Warnings, warnings...)
}
