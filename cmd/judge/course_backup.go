package main

import (
	"slices"

	"github.com/urfave/cli/v2"

	"github.com/onlinejudge/onlinejudge/internal/course/assignment"
	"github.com/onlinejudge/onlinejudge/internal/server/backup"
	"github.com/onlinejudge/onlinejudge/internal/server/folder"
	"github.com/onlinejudge/onlinejudge/problems"
)

func courseBackupCommand() *cli.Command {
	return &cli.Command{
		Name:      "backup",
		Usage:     "copy a course with its assignments and problems to a new folder, even while it is served",
		ArgsUsage: "DIR COPY",
		Action:    backUpCourse,
		Flags:     []cli.Flag{servedLanguagesFlag(), encodingFlag()},
	}
}

func backUpCourse(c *cli.Context) error {
	if dir := dirFrom(c); !folder.IsCourse(dir) {
		return invalidf(`%s has no %s; name the folder of a course, or for a contest use "judge contest backup"`,
			dir, folder.CourseFile)
	}
	return backUp(c)
}

// locateInCourse is a [backup.Locator].
func locateInCourse(config folder.Course, entry folder.CourseAssignment, a *assignment.Assignment, name string) (
	backup.Origin, assignment.Loader, error,
) {
	sources, err := sourcesOfCourse(config, entry)
	if err != nil {
		return 0, nil, err
	}
	chosen := sources.choose(name)
	load := func(name string) (*problems.Problem, error) { return problemSources{chosen}.loadForClass(name, a) }
	// These are in the order of the sources, which lack the first unless the entry has a catalogue.
	origins := []backup.Origin{backup.EntryCatalogue, backup.AssignmentFile, backup.CourseCatalogue}
	origins = origins[len(origins)-len(sources):]
	if isWrittenAsPath(name) {
		return backup.AssignmentFile, load, nil
	}
	return origins[slices.Index(sources, chosen)], load, nil
}
