package main

import (
	"sync"

	"github.com/urfave/cli/v2"

	"github.com/onlinejudge/onlinejudge/internal/text/textenc"
)

func encodingFlag() cli.Flag {
	return &cli.StringFlag{
		Name:  "encoding",
		Usage: "the encoding `NAME` of files that are not Unicode (default: guessed)",
	}
}

// applyEncoding runs before every command, and makes --encoding hold for all that the command reads.
func applyEncoding(c *cli.Context) error {
	return invalid(textenc.Configure(textenc.Setting{
		Encoding: c.String("encoding"),
		Warn:     func(warning string) { warnOnce(warning) },
	}))
}

var warned sync.Map

// warnOnce is [warn] for warnings that a file gives each time it is read.
func warnOnce(warnings ...string) {
	for _, warning := range warnings {
		if _, repeated := warned.LoadOrStore(warning, true); !repeated {
			warn(warning)
		}
	}
}
