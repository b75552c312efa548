package main

import (
	"github.com/urfave/cli/v2"

	"github.com/onlinejudge/onlinejudge/internal/cli/doctor"
	"github.com/onlinejudge/onlinejudge/judge"
)

func doctorCommand() *cli.Command {
	return &cli.Command{
		Name:  "doctor",
		Usage: "try each limit and language, and say how to mend what is missing",
		Description: `Exits with 1 when something that should work does not.
A missing language or a weaker level of isolation is reported, and is no failure.`,
		Flags:  append([]cli.Flag{jsonFlag()}, hostFlags()...),
		Action: runDoctor,
	}
}

// doctorDocument is the JSON of "judge doctor".
type doctorDocument struct {
	Version int  `json:"version"`
	OK      bool `json:"ok"`
	doctor.Findings
}

func runDoctor(c *cli.Context) error {
	var findings doctor.Findings
	err := withEngine(c, func(engine *judge.Engine) (err error) {
		findings, err = doctor.Examine(c.Context, engine)
		return err
	})
	switch {
	case err != nil:
	case c.Bool("json"):
		err = printJSON(doctorDocument{jsonVersion, findings.Healthy(), findings})
	default:
		err = printText(style().Findings(findings))
	}
	if err == nil && !findings.Healthy() {
		return errFailed
	}
	return err
}
