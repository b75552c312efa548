package main

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/urfave/cli/v2"

	"github.com/onlinejudge/onlinejudge/internal/authoring/scaffold"
	"github.com/onlinejudge/onlinejudge/internal/text/escape"
)

func newCommand() *cli.Command {
	return &cli.Command{
		Name:        "new",
		Usage:       "start a problem that runs as it stands",
		ArgsUsage:   "ID",
		Description: describeKinds(),
		Flags: []cli.Flag{
			&cli.StringFlag{Name: "kind", Usage: "start a problem of this `KIND` (default: stdio)"},
			&cli.StringFlag{Name: "language", Usage: "write its programs in `LANGUAGE` (default: the kind's first)"},
			boolFlag("checker", "give a contest problem a checker program"),
			boolFlag("validator", "give a contest problem an input validator"),
			boolFlag("generator", "give a contest problem a generator, and two tests from it"),
			&cli.StringFlag{Name: "problems", Usage: "add to the catalogue at `PATH` (default: ./problems.yaml)"},
			encodingFlag(),
		},
		Action: newProblem,
	}
}

func describeKinds() string {
	text := "The kinds, and their languages:\n"
	for _, kind := range scaffold.Kinds {
		text += fmt.Sprintf("\n%-9s %s (%s)", kind.Name, kind.Summary, strings.Join(kind.Languages, ", "))
	}
	return text + "\n\nWith --checker, --validator, --generator or --language cpp, the default kind is contest."
}

const assignmentSteps = `Added %[1]s to %[2]s. It runs as it stands. Try it on a wrong submission:

  %[3]s

Then make it yours:

  1. Write the statement in %[4]s
  2. Write the reference in %[5]s
  3. Replace the tests in %[6]s
  4. Replace or delete the wrong submission, and check it all with "judge verify"
`

const nextSteps = `Added %[1]s to %[2]s. It asks for the sum of two integers, and runs as it stands:

  %[3]s

Then make it yours:

  1. Write the statement in %[4]s
  2. Write the reference in %[5]s
  3. Replace the tests in %[6]s: NAME.in, with NAME.ans if you have it
  4. Set the title, limits, input format and sample in %[2]s
  5. Check it with "judge verify", and find the bugs that its tests miss with "judge strengthen"
`

func newProblem(c *cli.Context) error {
	id := c.Args().First()
	flag := c.String("problems")
	catalogue := cmp.Or(flag, ".")
	if info, err := os.Stat(catalogue); err == nil && info.IsDir() {
		catalogue = catalogueIn(catalogue)
	}
	tools := scaffold.Tools{Checker: c.Bool("checker"), Validator: c.Bool("validator"), Generator: c.Bool("generator")}
	template, err := scaffold.FindTemplate(c.String("kind"), c.String("language"), tools)
	if err != nil {
		return invalid(err)
	}
	paths, err := template.Create(catalogue, id)
	if err != nil {
		return invalid(err)
	}
	if filepath.Clean(catalogue) == catalogueIn(".") && slices.Contains(builtinIDs(), id) {
		warn(fmt.Sprintf("in this folder, %s hides the built-in problem of that name; change its id in %s to have both",
			id, catalogue))
	}
	steps, try := nextSteps, "judge run "+id
	if paths.Wrong != "" {
		steps = assignmentSteps
		try += " " + shellQuote(paths.Wrong)
	}
	if flag != "" {
		try += fmt.Sprintf(" --problems %q", flag)
	}
	text := fmt.Sprintf(steps, id, catalogue, try, paths.Statement, paths.Reference, cmp.Or(paths.Tests, catalogue))
	if paths.Tools != nil {
		text += "\nThese are written for the sum too, so change them with the task:\n\n  " +
			strings.Join(paths.Tools, "\n  ") + "\n"
	}
	return printText(escape.Text(text))
}
