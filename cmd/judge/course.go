package main

import (
	"github.com/urfave/cli/v2"
)

func courseCommand() *cli.Command {
	return &cli.Command{
		Name:  "course",
		Usage: "write a course folder, add to one, or print its grades",
		Subcommands: []*cli.Command{
			courseInitCommand(),
			courseAddCommand(),
			courseBackupCommand(),
			courseSlipsCommand(),
			courseGradesCommand(),
		},
	}
}
