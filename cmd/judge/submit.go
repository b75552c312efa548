package main

import (
	"cmp"
	"errors"
	"fmt"
	"net/http"
	"os"
	"slices"
	"strings"

	"github.com/urfave/cli/v2"
	"golang.org/x/term"

	"github.com/onlinejudge/onlinejudge/internal/judging/outcome"
	"github.com/onlinejudge/onlinejudge/internal/judging/upload"
	"github.com/onlinejudge/onlinejudge/internal/server/clics"
	"github.com/onlinejudge/onlinejudge/internal/server/contest"
	"github.com/onlinejudge/onlinejudge/internal/server/courseapi"
	"github.com/onlinejudge/onlinejudge/internal/text/escape"
	"github.com/onlinejudge/onlinejudge/judge"
	"github.com/onlinejudge/onlinejudge/problems"
)

func submitCommand() *cli.Command {
	return &cli.Command{
		Name:      "submit",
		Usage:     "submit to a contest or hand in to a course, and wait for the results",
		ArgsUsage: "PROBLEM FILE...",
		Description: `PROBLEM is a label such as A, or an id. The files, or those of a folder or an
archive, make one submission.
For a course, give an assignment's id in place of PROBLEM, and name each file or
folder after its problem. ASSIGNMENT/PROBLEM sends all the files for one problem.
The password is taken from $JUDGE_PASSWORD, or asked for.`,
		Flags: []cli.Flag{
			&cli.StringFlag{
				Name:    "url",
				EnvVars: []string{"JUDGE_URL"},
				Usage:   "the server's `ADDRESS` (default: http://" + defaultAddress + ")",
			},
			&cli.StringFlag{Name: "user", EnvVars: []string{"JUDGE_USER"}, Usage: "the team's or the student's `USERNAME`"},
			boolFlag("no-wait", "return once the server has the submission"),
			boolFlag("practice", "submit after the end, off the board"),
			boolFlag("replace-on-time", "in a course, let late work count in place of work that was in time"),
			languageFlag(),
			jsonFlag(),
		},
		Action: submit,
	}
}

// submitDocument is the JSON of "judge submit". With --no-wait it has no report.
type submitDocument struct {
	Version int    `json:"version"`
	ID      string `json:"id"`
	*judge.Report
}

func submit(c *cli.Context) error {
	posted, err := readSubmission(c)
	if err != nil {
		return err
	}
	login, err := readServerLogin(c)
	if err != nil {
		return err
	}
	isCourse, err := courseapi.IsCourse(c.Context, login.address)
	switch {
	case err != nil:
		return unreachable(err)
	case isCourse:
		return submitToCourse(c, courseapi.NewClient(login.address, login.username, login.password))
	}
	return submitToContest(c, login, posted)
}

func submitToContest(c *cli.Context, login serverLogin, posted clics.NewSubmission) error {
	client, err := clics.Connect(c.Context, login.address, login.username, login.password)
	if err != nil {
		return refusalAsInvalid(unreachable(err))
	}
	posted.ProblemID, err = problemID(c, client)
	if err != nil {
		return refusalAsInvalid(err)
	}
	submission, err := client.Submit(c.Context, posted)
	if _, replied := errors.AsType[*clics.Failure](err); err != nil && !replied {
		return fmt.Errorf("%w; the submission may have been stored, "+
			"so look on the contest's pages before you send it again",
			err)
	}
	if failure, refused := errors.AsType[*clics.Failure](err); refused && failure.Message == contest.PracticeOffer {
		err = fmt.Errorf("%w, with --practice", err)
	}
	if err != nil {
		return refusalAsInvalid(err)
	}
	document := submitDocument{Version: jsonVersion, ID: submission.ID}
	if !c.Bool("json") {
		receipt := escape.Line("as number " + submission.ID + ", to " + submission.ProblemID + ".")
		if posted.Practice {
			receipt = "for practice " + receipt
		}
		if err := printText("Submitted " + receipt + "\n"); err != nil {
			return err
		}
	}
	if !c.Bool("no-wait") {
		if document.Report, err = awaitReport(c, client, submission.ID); err != nil {
			return fmt.Errorf("submission %s is stored, but its verdict did not come: %w; "+
				"look for it on the contest's pages",
				submission.ID, err)
		}
	}
	return document.printResult(c, client)
}

func readSubmission(c *cli.Context) (posted clics.NewSubmission, err error) {
	var files []problems.File
	for _, path := range c.Args().Tail() {
		program, err := upload.Read(path)
		if first := c.Args().First(); err != nil && isFile(first) {
			return posted, invalidf("%s is no file; the problem comes first, as in: judge submit A %s", path, first)
		}
		if err != nil {
			return posted, invalid(err)
		}
		// Only the server knows the problem and the languages, so it chooses among the files.
		files = append(files, program.Files...)
	}
	zip, err := contest.Zip(files)
	return clics.NewSubmission{
		LanguageID: c.String("language"),
		Practice:   c.Bool("practice"),
		Files:      []clics.File{{Mime: "application/zip", Data: zip}},
	}, err
}

// serverLogin is where to submit, and as whom.
type serverLogin struct{ address, username, password string }

func readServerLogin(c *cli.Context) (login serverLogin, err error) {
	login = serverLogin{
		address:  cmp.Or(c.String("url"), defaultAddress),
		username: c.String("user"),
		password: os.Getenv("JUDGE_PASSWORD"),
	}
	if !strings.Contains(login.address, "://") {
		login.address = "http://" + login.address
	}
	if login.username == "" {
		return login, invalidf("name the team with --user or $JUDGE_USER; in a course, give your student id")
	}
	if login.password == "" {
		login.password, err = askPassword(c, login.username)
	}
	return login, err
}

// unreachable adds advice to an error of the first request, unless it is the server's reply.
func unreachable(err error) error {
	if _, refused := errors.AsType[*clics.Failure](err); refused {
		return err
	}
	return fmt.Errorf("%w; check --url, and that the server is running", err)
}

// askPassword reads a password without echo. It restores the terminal even after Ctrl-C.
func askPassword(c *cli.Context, user string) (string, error) {
	fd := int(os.Stdin.Fd())
	state, err := term.GetState(fd)
	if err != nil {
		return "", invalidf("there is no terminal to ask for the password; set $JUDGE_PASSWORD")
	}
	fmt.Fprintf(os.Stderr, "Password of %s: ", escape.Line(user))
	defer fmt.Fprintln(os.Stderr)
	typed := make(chan []byte, 1)
	go func() {
		password, _ := term.ReadPassword(fd) // The server refuses an empty one.
		typed <- password
	}()
	select {
	case password := <-typed:
		return string(password), nil
	case <-c.Done():
		return "", errors.Join(c.Err(), term.Restore(fd, state))
	}
}

func problemID(c *cli.Context, client *clics.Client) (string, error) {
	name := c.Args().First()
	list, err := clics.Get[[]clics.Problem](c.Context, client, "/problems")
	if err != nil || len(list) == 0 || slices.ContainsFunc(list, func(p clics.Problem) bool { return p.ID == name }) {
		return name, err
	}
	var choices []string
	for _, p := range list {
		if strings.EqualFold(p.Label, name) {
			return p.ID, nil
		}
		choices = append(choices, p.Label+" ("+p.ID+")")
	}
	return "", invalidf("the contest has no problem %q; name one of %s", name, strings.Join(choices, ", "))
}

// refusalAsInvalid marks a 4xx reply as the user's error.
func refusalAsInvalid(err error) error {
	failure, refused := errors.AsType[*clics.Failure](err)
	if refused && failure.Code < http.StatusInternalServerError {
		return invalidf("not submitted: %w", err)
	}
	return err
}

// awaitReport waits for the verdict. If the server gives no report, the result holds only the verdict.
func awaitReport(c *cli.Context, client *clics.Client, id string) (*judge.Report, error) {
	if c.Bool("practice") {
		report, err := client.AwaitReport(c.Context, id)
		report.Verdict = problems.Verdict(escape.Line(string(report.Verdict)))
		return &report, err
	}
	judgement, err := client.Await(c.Context, id)
	if err != nil {
		return nil, err
	}
	report, _ := clics.Get[judge.Report](c.Context, client, "/submissions/"+id+"/report")
	report.Verdict = problems.Verdict(escape.Line(judgement.JudgementTypeID))
	return &report, nil
}

// subtasksOf returns the rows of a submission's page. They are an extra, so a failure to get them is no error.
func subtasksOf(c *cli.Context, client *clics.Client, id string) []judge.GroupResult {
	type report struct {
		Subtasks []judge.GroupResult `json:"subtasks"`
	}
	got, _ := clics.Get[report](c.Context, client, "/submissions/"+id+"/report")
	return got.Subtasks
}

func (d submitDocument) printResult(c *cli.Context, client *clics.Client) (err error) {
	if c.Bool("json") {
		err = printJSON(d)
	} else if d.Report != nil {
		name := strings.Join(c.Args().Tail(), " ")
		err = printText(style().Submission(name, *d.Report, subtasksOf(c, client, d.ID)))
	}
	switch {
	case err != nil || d.Report == nil:
		return err
	case d.Verdict == problems.JE && c.Bool("practice"):
		return errors.New("the judge failed, which says nothing of your program; submit it again, or tell the jury")
	case d.Verdict == problems.JE:
		return errors.New("the judge failed, which costs you nothing; the jury can see this, " +
			"and will have it judged again")
	case d.Verdict != problems.AC || !outcome.IsFullScore(d.Score, d.MaxScore):
		return errFailed
	}
	return nil
}
