package main

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/urfave/cli/v2"

	"github.com/onlinejudge/onlinejudge/internal/cli/terminal"
	"github.com/onlinejudge/onlinejudge/internal/course/assignment"
	"github.com/onlinejudge/onlinejudge/internal/server/course"
	"github.com/onlinejudge/onlinejudge/internal/server/folder"
	"github.com/onlinejudge/onlinejudge/internal/server/store"
)

func courseAddCommand() *cli.Command {
	return &cli.Command{
		Name:      "add",
		Usage:     "add students or assignments to a course, even while it is served",
		ArgsUsage: "[DIR]",
		Description: `The students and assignments that the course has already stay as they are,
so the whole roster may be given again. Nobody is removed.`,
		Action: addToCourse,
		Flags:  additionFlags(),
	}
}

// additionFlags are those of [applyAdditions].
func additionFlags() []cli.Flag {
	return []cli.Flag{
		&cli.StringFlag{Name: "roster", Usage: "take the students from the CSV or xlsx `FILE`"},
		yamlFilesFlag{&cli.StringSliceFlag{Name: "assignment", Usage: "set the assignment in each YAML `FILE`"}},
		problemsFlag(),
		encodingFlag(),
		jsonFlag(),
	}
}

// courseDocument is the JSON of "judge course init" and "judge course add". Its lists have only what is new.
type courseDocument struct {
	Version     int                         `json:"version"`
	Dir         string                      `json:"dir"`
	TimeZone    string                      `json:"time_zone"`
	Logins      []folder.Login              `json:"logins"`
	Assignments []terminal.CourseAssignment `json:"assignments"`
}

func addToCourse(c *cli.Context) error {
	if !c.IsSet("roster") && !c.IsSet("assignment") {
		return invalidf("name what to add, with --roster FILE or --assignment FILE")
	}
	draft, err := folder.OpenCourseDraft(dirFrom(c))
	if err != nil {
		return invalid(err)
	}
	defer draft.Close()
	document, err := applyAdditions(c, draft)
	if err != nil {
		return invalid(err)
	}
	if c.Bool("json") {
		return printJSON(document)
	}
	return printText(style().AddedToCourse(draft, document.Assignments))
}

// applyAdditions adds what the flags name, and saves the draft if all of it is sound.
func applyAdditions(c *cli.Context, draft *folder.CourseDraft) (courseDocument, error) {
	accounts, err := accountsOf(c, draft)
	if err != nil {
		return courseDocument{}, err
	}
	if c.IsSet("roster") {
		students, warnings, err := folder.NewStudents(c.String("roster"), accounts)
		if err == nil && len(students) > 0 {
			err = draft.AddLogins(students)
		}
		if err != nil {
			return courseDocument{}, err
		}
		warn(warnings...)
		accounts = append(accounts, students...)
	}
	var usernames []string
	for _, account := range accounts {
		usernames = append(usernames, account.Username)
	}
	document := courseDocument{
		Version: jsonVersion, Dir: draft.Course.Dir, TimeZone: draft.Course.Zone.String(),
		Logins: append([]folder.Login{}, draft.NewLogins...), Assignments: []terminal.CourseAssignment{},
	}
	files, err := newAssignmentFiles(c.StringSlice("assignment"), draft.Course)
	if err != nil {
		return courseDocument{}, err
	}
	for _, file := range files {
		entry, err := listAssignment(draft, file, files, c.String("problems"))
		if err != nil {
			return courseDocument{}, err
		}
		summary, err := checkAssignment(draft.Course, entry, usernames)
		if err != nil {
			return courseDocument{}, err
		}
		document.Assignments = append(document.Assignments, summary)
	}
	return document, draft.Save()
}

// accountsOf returns the accounts of the draft, and those that only the course's database has.
func accountsOf(c *cli.Context, draft *folder.CourseDraft) ([]folder.Login, error) {
	records, err := store.Snapshot(c.Context, folder.DataIn(draft.Course.Dir))
	if err != nil {
		return nil, err
	}
	accounts := slices.Clone(draft.Logins)
	listed := map[string]bool{}
	for _, login := range accounts {
		listed[strings.ToLower(login.Username)] = true
	}
	for _, account := range records.Accounts {
		// One that came from the file is removed when the file no longer lists it.
		stays := !account.Removed && (account.FileHash == "" || len(draft.Logins) == 0)
		if stays && !listed[strings.ToLower(account.Username)] {
			login := folder.Login{Username: account.Username, Role: account.Role, Name: account.Name}
			accounts = append(accounts, login)
		}
	}
	return accounts, nil
}

// newAssignmentFiles leaves out repeats, the files that the course lists, and others that a pattern such as *.yaml
// brings in.
func newAssignmentFiles(named []string, config folder.Course) (files []string, err error) {
	others := []string{catalogueName, folder.CourseFile, folder.AccountsFile}
	for _, file := range named {
		isFile := func(path string) bool { return isSameFile(path, file) }
		listed := slices.IndexFunc(config.Assignments, func(a folder.CourseAssignment) bool { return isFile(a.Path) })
		isOther := slices.Contains(others, filepath.Base(file))
		switch {
		case !exists(file):
			return nil, fmt.Errorf("--assignment: %s does not exist; check the path", file)
		case isOther && len(named) == 1:
			return nil, fmt.Errorf(`--assignment: %s is no assignment; write a file that lists problems by id, `+
				`such as "problems: [flood]"`, file)
		case isOther:
			warn("passing over " + file + ", which is no assignment")
		case listed >= 0:
			warn(file + " is in the course already, as " + config.Assignments[listed].ID)
		case !slices.ContainsFunc(files, isFile):
			files = append(files, file)
		}
	}
	return files, nil
}

// listAssignment adds one of the files to the draft. flag is the value of --problems.
func listAssignment(
	draft *folder.CourseDraft, file string, files []string, flag string,
) (entry folder.CourseAssignment, err error) {
	rules, err := assignment.Load(file)
	if err != nil {
		return entry, err
	}
	id, err := draft.NewAssignmentID(file, files)
	if err != nil {
		return entry, err
	}
	for _, problem := range rules.Problems {
		warnOnce(sourcesOfGrade(flag, rules).shadowWarnings(problem.Value.ID)...)
	}
	dir := draft.Course.Dir
	catalogue := catalogueToRecord(draft.Course, rules, flag)
	if catalogue != "" {
		catalogue = pathFrom(dir, catalogue)
	}
	if err := draft.AddAssignment(id, pathFrom(dir, file), catalogue); err != nil {
		return entry, err
	}
	entry = draft.NewAssignments[len(draft.NewAssignments)-1]
	entry.Path = file // Messages then name it as it was typed.
	return entry, nil
}

// checkAssignment loads an assignment as the server does, and prints its warnings.
func checkAssignment(
	config folder.Course, entry folder.CourseAssignment, usernames []string,
) (summary terminal.CourseAssignment, err error) {
	a, err := course.LoadAssignment(config, entry, courseLoader, usernames)
	if err != nil {
		return summary, err
	}
	summary = summariseAssignment(a, config.Zone)
	for _, part := range a.Parts {
		warnOnce(part.Warnings...)
	}
	if warning := a.Rules.LateWarning(); warning != "" {
		warn(entry.Path + ": " + warning + `; give one, or give "closes"`)
	}
	if course.IsPast(time.Now(), summary.Deadline) {
		warn(entry.Path + ": the deadline has passed, so all work will be late")
	}
	return summary, nil
}

func summariseAssignment(a *course.Assignment, zone *time.Location) terminal.CourseAssignment {
	summary := terminal.CourseAssignment{
		ID: a.ID, File: a.Path, Title: a.Title, MaxTotal: a.MaxTotal,
		Opens:    assignment.Moment(a.Rules.Opening(), zone),
		Deadline: assignment.Moment(a.Rules.DeadlineOf(""), zone),
		Closes:   assignment.Moment(a.Rules.ClosingOf(""), zone),
	}
	for _, part := range a.Parts {
		summary.Problems = append(summary.Problems, part.ID)
	}
	return summary
}
