package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"time"

	"github.com/onlinejudge/onlinejudge/internal/cli/terminal"
	"github.com/onlinejudge/onlinejudge/internal/cluster"
	"github.com/onlinejudge/onlinejudge/internal/course/download"
	"github.com/onlinejudge/onlinejudge/internal/course/gradebook"
	"github.com/onlinejudge/onlinejudge/internal/course/marks"
	"github.com/onlinejudge/onlinejudge/internal/grade"
	"github.com/onlinejudge/onlinejudge/internal/judging/intake"
	"github.com/onlinejudge/onlinejudge/judge"
	"github.com/onlinejudge/onlinejudge/problems"
	"github.com/urfave/cli/v2"
)

// languageTimeout is how long a job waits while there are workers, but none with its language.
const languageTimeout = 30 * time.Second

func gradeCommand() *cli.Command {
	return &cli.Command{
		Name:      "grade",
		Usage:     "grade a class: a download in, gradebook and feedback out",
		ArgsUsage: "SUBMISSIONS [PROBLEM...]",
		Description: `SUBMISSIONS is a zip or a folder: from Canvas, Moodle, Blackboard,
Brightspace or a course's server, or with a file, folder or zip for each
student. Grading again does only what has changed.

   judge grade submissions.zip --problem flood --out results`,
		Flags: slices.Concat(
			[]cli.Flag{
				&cli.StringSliceFlag{Name: "problem", Usage: "grade this `PROBLEM`; give it once for each"},
				&cli.StringFlag{Name: "out", Usage: "write the results to `DIR`"},
				&cli.StringFlag{
					Name:  "assignment",
					Usage: "take problems, points, the deadline and adjustments from the YAML `FILE`",
				},
				&cli.StringFlag{Name: "roster", Usage: "name those who sent nothing from the CSV or xlsx `FILE`"},
				&cli.StringFlag{
					Name:  "gradebook",
					Usage: "fill in a copy of the Canvas export or Moodle worksheet at `FILE`",
				},
				&cli.StringFlag{Name: "column", Usage: "the `NAME` of the assignment in a Canvas gradebook"},
				&cli.StringFlag{Name: "marks", Usage: "take the rubric's hand marks from the CSV or xlsx `FILE`"},
				&cli.StringFlag{Name: "starter", Usage: "leave the code at `PATH` out of the similarity check"},
				boolFlag("reveal", "show students the hidden tests that they failed, for after the deadline"),
				boolFlag("dry-run", "show who was found with what, and grade nothing"),
				boolFlag("gradescope", "take SUBMISSIONS for one student's files, and write Gradescope's results.json"),
				boolFlag("no-counterexamples", "give failing students no small failing input"),
				promptsFlag(),
				allowNoIsolationFlag(),
				problemsFlag(),
				jsonFlag(),
			},
			limitFlags(), engineFlags(), clusterFlags()),
		Action: gradeClass,
	}
}

// gradeRequest is what "judge grade" is asked to do.
type gradeRequest struct {
	grade.Session
	cluster cluster.Options
	book    *gradebook.Book
	starter []problems.File
	// upload is the path of the gradebook that was filled in.
	upload string
}

func gradeClass(c *cli.Context) (err error) {
	g := &gradeRequest{}
	if g.cluster, err = clusterOptions(c); err != nil {
		return err
	}
	err = g.read(c)
	if g.Download != nil {
		defer g.Download.Close()
	}
	if err != nil {
		return invalid(err)
	}
	return withEngine(c, func(engine *judge.Engine) error {
		g.Engine = engine
		if c.Bool("dry-run") {
			return g.dryRun(c.Bool("json"))
		}
		if err := requireIsolation(c, engine); err != nil {
			return err
		}
		out, err := grade.OpenFolder(c.String("out"))
		if err != nil {
			return invalid(err)
		}
		defer out.Close()
		if hasWorkers(c) {
			workers, err := g.startWorkers(c)
			if err != nil {
				return err
			}
			defer workers.Close()
			g.Workers = workers
		}
		document, err := g.run(c.Context, c, out)
		if err != nil {
			return err
		}
		return g.printResult(c, document)
	})
}

// openDownload opens a class's submissions. Those from a course's server add its rulings to the assignment.
func (g *gradeRequest) openDownload(path string) (*intake.Download, error) {
	opened, manifest, err := download.Open(path)
	if err != nil || manifest == nil {
		return opened, err
	}
	var ids []string
	for _, problem := range g.Problems {
		ids = append(ids, problem.ID)
	}
	g.Assignment, err = manifest.Apply(g.Assignment, ids)
	return opened, err
}

func (g *gradeRequest) startWorkers(c *cli.Context) (*cluster.Cluster, error) {
	g.cluster.Engine = g.Engine
	g.cluster.Dir = c.String("out")
	g.cluster.LanguageTimeout = languageTimeout
	workers, err := cluster.Start(c.Context, g.cluster)
	if err == nil {
		fmt.Fprint(os.Stderr, joinInstructions(g.cluster))
	}
	return workers, err
}

func (g *gradeRequest) run(ctx context.Context, c *cli.Context, out *grade.Folder) (grade.Document, error) {
	progress := terminal.NewProgress(os.Stderr)
	defer progress.Close()
	g.OnProgress = func(stage grade.Stage, done, total int) {
		if total > 0 {
			stage += grade.Stage(fmt.Sprintf(" %d/%d", done, total))
		}
		progress.SetStatus(fraction(float64(done), float64(total)), string(stage))
	}
	class, err := g.Mark(ctx, out)
	if err == nil {
		err = out.WriteMarks(class)
	}
	if err == nil && g.book != nil {
		g.upload, err = out.WriteBook(class, g.book, filepath.Ext(c.String("gradebook")))
	} else if err == nil {
		class.Warnings = append(class.Warnings, out.StaleBooks()...)
	}
	// The search for counterexamples runs the students' code on this machine.
	wantsCounterexamples := !c.Bool("no-counterexamples") && g.Assignment.WantsCounterexamples()
	if err == nil && judgesLocally(c) && wantsCounterexamples {
		err = g.Explain(ctx, class)
	}
	if err == nil && c.Bool("gradescope") {
		err = out.WriteGradescope(class)
	}
	if err != nil {
		return grade.Document{}, err
	}
	return g.WriteReports(ctx, out, class, g.starter)
}

func (g *gradeRequest) printResult(c *cli.Context, document grade.Document) (err error) {
	if c.Bool("json") {
		err = printJSON(document)
	} else {
		err = printText(style().Grades(document, c.String("out"), g.upload))
	}
	needsAttention := func(s marks.Student) bool { return s.Status == marks.NeedsAttention }
	switch {
	case err != nil:
		return err
	case document.JudgeFailures > 0:
		return errors.New("the judge failed on some programs, which have no mark; mend the cause and run this again")
	case slices.ContainsFunc(document.Students, needsAttention):
		return errFailed
	}
	return nil
}

// dryRunDocument is the JSON of "judge grade --dry-run".
type dryRunDocument struct {
	Version int `json:"version"`
	grade.Survey
}

func (g *gradeRequest) dryRun(asJSON bool) error {
	if asJSON {
		return printJSON(dryRunDocument{jsonVersion, g.Survey()})
	}
	return printText(style().Survey(g.Survey()))
}
