package main

import (
	"cmp"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/urfave/cli/v2"

	"github.com/onlinejudge/onlinejudge/internal/server/backup"
	"github.com/onlinejudge/onlinejudge/internal/server/core"
	"github.com/onlinejudge/onlinejudge/internal/server/folder"
	"github.com/onlinejudge/onlinejudge/internal/text/escape"
	"github.com/onlinejudge/onlinejudge/internal/text/textenc"
	"github.com/onlinejudge/onlinejudge/problems"
)

// restoreFile is written into a backup that needs flags to be served, or that lacks something.
const restoreFile = "RESTORE.txt"

func backupCommand() *cli.Command {
	return &cli.Command{
		Name:      "backup",
		Usage:     "copy a contest with its problems to a new folder, even while it is served",
		ArgsUsage: "DIR COPY",
		Action:    backUp,
		Flags: []cli.Flag{
			&cli.StringFlag{Name: "problems", Usage: "the catalogue at `PATH` (default: as it was last served)"},
			servedLanguagesFlag(),
			encodingFlag(),
		},
	}
}

func servedLanguagesFlag() cli.Flag {
	return &cli.StringFlag{Name: "languages", Usage: "the languages `FILE` (default: as it was last served)"}
}

// backUp copies a contest or a course, whichever the folder holds.
func backUp(c *cli.Context) error {
	dir := dirFrom(c)
	event := "contest"
	if folder.IsCourse(dir) {
		event = "course"
	}
	if event == "course" && c.IsSet("problems") {
		return invalidf("a course names its catalogues in %s; leave out --problems", folder.CourseFile)
	}
	to := c.Args().Get(1)
	flags, err := readServedFlags(dir)
	if err != nil {
		return err
	}
	flags.Problems = cmp.Or(absolute(c.String("problems")), flags.Problems)
	flags.Languages = cmp.Or(absolute(c.String("languages")), flags.Languages)
	flags.Encoding = cmp.Or(c.String("encoding"), flags.Encoding)
	if err := textenc.Configure(textenc.Setting{Encoding: flags.Encoding, Warn: func(string) {}}); err != nil {
		return invalid(err)
	}
	var result backup.Result
	err = core.Backup(c.Context, event, dir, to, func(draft string) (err error) {
		result, err = backup.Complete(c.Context, absolute(draft), backup.Options{
			Dir:   absolute(dir),
			Flags: backup.Flags{Problems: flags.Problems, Languages: flags.Languages},
			Source: func(dir string, config folder.Config, flag string) backup.Source {
				return contestSourceIn(dir, config, flag)
			},
			Locate: locateInCourse,
		})
		if err != nil {
			return err
		}
		flags.Problems = result.Flags.Problems
		flags.Languages = result.Flags.Languages
		return writeRestoreFile(draft, flags, result)
	})
	if err != nil {
		return err
	}
	return reportBackup(event, to, flags, result)
}

func reportBackup(event, to string, flags servedFlags, result backup.Result) error {
	warn(slices.Concat(result.Skipped, result.Missing)...)
	text := "Copied the " + event + "."
	if len(result.Missing) > 0 {
		text = "Copied the submissions, but not all that the " + event + " needs."
	}
	if result.Mirror != "" {
		text += " The files from elsewhere are in " + filepath.Join(to, result.Mirror) + "."
	}
	err := printText(escape.Line(text+" To carry on from the copy: "+serveCommandFor(to, flags)) + "\n")
	if err == nil && len(result.Missing) > 0 {
		return errFailed
	}
	return err
}

// serveCommandFor returns the command that serves dir. The paths in flags are from dir.
func serveCommandFor(dir string, flags servedFlags) string {
	command := "judge serve " + shellQuote(dir)
	if flags.Problems != "" {
		command += " --problems " + shellQuote(filepath.Join(dir, flags.Problems))
	}
	if flags.Languages != "" {
		command += " --languages " + shellQuote(filepath.Join(dir, flags.Languages))
	}
	if flags.Python != "" {
		command += " --python " + shellQuote(flags.Python)
	}
	if flags.Encoding != "" {
		command += " --encoding " + shellQuote(flags.Encoding)
	}
	return command
}

// writeRestoreFile keeps what the command prints with the copy, for whoever restores it on another machine.
func writeRestoreFile(draft string, flags servedFlags, result backup.Result) error {
	path := filepath.Join(draft, restoreFile)
	if err := os.RemoveAll(path); err != nil { // The original may itself be a backup.
		return err
	}
	command := serveCommandFor(".", flags)
	notes := slices.Concat(result.Missing, result.Skipped)
	if len(notes) == 0 && command == serveCommandFor(".", servedFlags{}) {
		return nil
	}
	lines := slices.Concat([]string{"To carry on from this backup, run in this folder: " + command}, notes)
	return os.WriteFile(path, []byte(strings.Join(lines, "\n")+"\n"), 0o600)
}

// contestSource implements [backup.Source].
type contestSource struct{ problemSource }

// contestSourceIn returns where the server of dir looks for problems. flag is the value of --problems.
func contestSourceIn(dir string, config folder.Config, flag string) contestSource {
	source := sourceIn(dir, flag)
	if named := config.Catalogue.Value; named != "" {
		source.local = source.pathOf(named)
	}
	return contestSource{source}
}

// pathOf returns the path that a name in the contest's file stands for.
func (s problemSource) pathOf(name string) string {
	if filepath.IsAbs(name) {
		return name
	}
	return filepath.Join(s.dir, name)
}

func (s contestSource) Load(name string) (*problems.Problem, error) {
	return loadForContest(s.problemSource, name)
}

func (s contestSource) Catalogue() string { return cmp.Or(s.flag, s.local) }

func (s contestSource) Place(name string) string {
	place := s.pathOf(name)
	if isWrittenAsPath(name) {
		return place
	}
	if !exists(place) {
		return ""
	}
	for _, path := range s.searchOrder() {
		catalogue, _ := listCatalogue(path) // One that does not load has no ids.
		if _, found := entryBeforeFolder(catalogue, name, place); found {
			return ""
		}
	}
	return place
}
