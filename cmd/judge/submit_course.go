package main

// This file is "judge submit" for a server that has a course.

import (
	"bufio"
	"cmp"
	"errors"
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"strings"

	"github.com/urfave/cli/v2"
	"golang.org/x/term"

	"github.com/onlinejudge/onlinejudge/internal/judging/outcome"
	"github.com/onlinejudge/onlinejudge/internal/judging/upload"
	"github.com/onlinejudge/onlinejudge/internal/server/clics"
	"github.com/onlinejudge/onlinejudge/internal/server/courseapi"
	"github.com/onlinejudge/onlinejudge/problems"
)

// handInDocument is the JSON of "judge submit" for a course. With --no-wait it has no results.
type handInDocument struct {
	Version int `json:"version"`
	courseapi.HandIn
}

func submitToCourse(c *cli.Context, client courseapi.Client) error {
	sent, err := readHandIn(c)
	if err != nil {
		return err
	}
	receipt, err := sendHandIn(c, client, sent)
	if err != nil {
		return err
	}
	document := handInDocument{Version: jsonVersion, HandIn: courseapi.HandIn{Receipt: receipt}}
	if !c.Bool("json") {
		if err := printText(style().Receipt(receipt)); err != nil {
			return err
		}
	}
	if !c.Bool("no-wait") {
		if document.HandIn, err = client.Await(c.Context, receipt.ID); err != nil {
			return fmt.Errorf("the hand-in %s is stored, but its results did not come: %w; "+
				"look for them on the course's pages", receipt.ID, err)
		}
		document.Repeated = receipt.Repeated
	}
	if c.Bool("json") {
		err = printJSON(document)
	} else {
		err = printText(style().HandInResults(document.HandIn))
	}
	return cmp.Or(err, handInOutcome(document.HandIn))
}

func readHandIn(c *cli.Context) (sent courseapi.Upload, err error) {
	switch {
	case c.Bool("practice"):
		return sent, invalidf("this server has a course, which has no practice; leave out --practice")
	case c.String("language") != "":
		return sent, invalidf("a course tells the language by the files' names; leave out --language")
	}
	sent.Assignment, sent.Problem, _ = strings.Cut(c.Args().First(), "/")
	if strings.Trim(sent.Assignment, ".") == "" {
		return sent, invalidf("%s is no assignment; that comes first, as in: judge submit hw1 main.py", c.Args().First())
	}
	sent.Files, err = readHandInFiles(c.Args().Tail())
	return sent, err
}

// readHandInFiles keeps the names that may tell a file's problem: that of a folder or an archive, and that of the
// folder around a file whose own name is used twice.
func readHandInFiles(paths []string) (files []problems.File, err error) {
	uses := map[string]int{}
	for _, name := range paths {
		uses[filepath.Base(name)]++
	}
	for _, name := range paths {
		program, err := upload.Read(name)
		if err != nil {
			return nil, invalid(err)
		}
		base := filepath.Base(name)
		isPlainFile := isFile(name) && len(program.Files) == 1 && program.Files[0].Name == base
		folder := ""
		switch {
		case isPlainFile && uses[base] > 1:
			folder = filepath.Base(filepath.Dir(name))
		case isPlainFile:
		case !isFile(name):
			folder = base
		default:
			folder = upload.Stem(base)
		}
		for _, file := range program.Files {
			if strings.Trim(folder, `./\`) != "" && !strings.HasPrefix(file.Name, folder+"/") {
				file.Name = folder + "/" + file.Name
			}
			files = append(files, file)
		}
	}
	return files, nil
}

// sendHandIn asks a user at a terminal before late work replaces work that was in time. A script needs a flag.
func sendHandIn(c *cli.Context, client courseapi.Client, sent courseapi.Upload) (courseapi.Receipt, error) {
	wasRetried := false
	onRetry := func(err error) {
		if !wasRetried {
			warn(fmt.Sprintf("%v; sending it again, which costs no second attempt", err))
		}
		wasRetried = true
	}
	sent.KeepsOnTime = !c.Bool("replace-on-time")
	canAsk := term.IsTerminal(int(os.Stdin.Fd()))
	receipt, err := client.HandIn(c.Context, sent, onRetry)
	failure, replied := errors.AsType[*clics.Failure](err)
	if replied && failure.Code == http.StatusConflict && canAsk && agrees(c, failure.Message) {
		sent.KeepsOnTime = false
		receipt, err = client.HandIn(c.Context, sent, onRetry)
		failure, replied = errors.AsType[*clics.Failure](err)
	}
	switch {
	case err == nil:
		return receipt, nil
	case replied && failure.Code == http.StatusConflict:
		return receipt, invalidf("not handed in: %w; give --replace-on-time if you want that (this cost no attempt)", err)
	case replied && sent.Problem == "" && strings.Contains(failure.Message, "named after"):
		return receipt, invalidf("not handed in: %w; or name the problem, as in %s/PROBLEM (this cost no attempt)",
			err, sent.Assignment)
	case replied && failure.Code < http.StatusInternalServerError:
		return receipt, invalidf("not handed in: %w (this cost no attempt)", err)
	}
	return receipt, fmt.Errorf("%w; the hand-in may have been stored, and sending the same files again is safe", err)
}

// agrees shows a warning, and asks whether to hand in all the same.
func agrees(c *cli.Context, warning string) bool {
	warn(warning)
	fmt.Fprint(os.Stderr, "Hand in all the same? [y/N] ")
	typed := make(chan string, 1)
	go func() {
		line, _ := bufio.NewReader(os.Stdin).ReadString('\n') // No answer is a no.
		typed <- strings.ToLower(strings.TrimSpace(line))
	}()
	select {
	case answer := <-typed:
		return answer == "y" || answer == "yes"
	case <-c.Done():
		return false
	}
}

// handInOutcome gives the exit code. It goes by the programs that were sent, and not by those that were kept.
func handInOutcome(h courseapi.HandIn) (err error) {
	for i, result := range h.Results {
		switch {
		case result.Status == courseapi.Missing || i < len(h.Programs) && h.Programs[i].Kept:
		case result.Status == courseapi.JudgeFailed:
			return errors.New("the judge failed, which says nothing of your program and costs no attempt; " +
				"the teacher can see this, and will have it judged again")
		case result.Points == nil || !outcome.IsFullScore(*result.Points, result.MaxPoints),
			result.MaxPoints == 0 && result.Verdict != problems.AC:
			err = errFailed
		}
	}
	return err
}
