package contest

import (
	"context"
)

// printer sends printouts to the print command.
type printer struct{}

func newPrinter() *printer { return &printer{} }

func (c *Contest) runPrinter(context.Context) {}
