package main

import (
	"github.com/urfave/cli/v2"

	"github.com/onlinejudge/onlinejudge/internal/server/course"
	"github.com/onlinejudge/onlinejudge/internal/server/folder"
	"github.com/onlinejudge/onlinejudge/internal/text/escape"
)

func courseSlipsCommand() *cli.Command {
	return &cli.Command{
		Name:      "slips",
		Usage:     "write the password slips again, with the passwords that are valid",
		ArgsUsage: "[DIR]",
		Action:    writeCourseSlips,
		Flags:     []cli.Flag{urlFlag(), encodingFlag()},
	}
}

func writeCourseSlips(c *cli.Context) error {
	dir := dirFrom(c)
	config, err := folder.ReadCourse(dir)
	if err != nil {
		return invalid(err)
	}
	slips, err := course.ReadSlips(c.Context, dir, config)
	if err != nil {
		return invalid(err)
	}
	path, err := saveSlips(c, slips, config.URL, dir, dir)
	if err != nil {
		return err
	}
	return printText("Wrote " + escape.Line(path) + ".\n")
}
