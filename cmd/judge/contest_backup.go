package main

import (
	"fmt"
	"path/filepath"

	"github.com/urfave/cli/v2"

	"github.com/onlinejudge/onlinejudge/internal/server/contest"
	"github.com/onlinejudge/onlinejudge/internal/server/folder"
	"github.com/onlinejudge/onlinejudge/internal/text/escape"
)

func backupCommand() *cli.Command {
	return &cli.Command{
		Name:      "backup",
		Usage:     "copy a contest folder to a new one, even while it is served",
		ArgsUsage: "DIR COPY",
		Action:    backUp,
		Flags:     []cli.Flag{encodingFlag()},
	}
}

func backUp(c *cli.Context) error {
	to := c.Args().Get(1)
	if err := contest.Backup(c.Context, dirFrom(c), to); err != nil {
		return err
	}
	if config, err := folder.ReadConfig(to); err == nil {
		for _, entry := range append(config.Problems, folder.Problem{At: config.Catalogue}) {
			if entry.Value != "" && !filepath.IsLocal(entry.Value) {
				warn(fmt.Sprintf("%s: %s is outside the folder and was not copied; "+
					"see that this path holds before you serve the copy",
					entry.Pos, entry.Value))
			}
		}
	}
	return printText("Copied the contest. To carry on from the copy: judge serve " + escape.Line(shellQuote(to)) + "\n")
}
