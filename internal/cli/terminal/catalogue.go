package terminal

import (
	"cmp"
	"errors"
	"slices"
	"strconv"

	"github.com/onlinejudge/onlinejudge/internal/text/escape"
	"github.com/onlinejudge/onlinejudge/internal/text/units"
	"github.com/onlinejudge/onlinejudge/problems"
)

// Listed is a line of [Style.Catalogue]. If Err is set, Problem holds only what is known.
type Listed struct {
	*problems.Problem
	Err error
}

// Catalogue lists the problems, one on each line. It shows labels and colours if any problem has one.
func (s Style) Catalogue(all []Listed) string {
	hasLabels := slices.ContainsFunc(all, func(p Listed) bool { return p.Label != "" })
	hasColors := slices.ContainsFunc(all, func(p Listed) bool { return p.Color+p.ColorName != "" })
	line := func(label, color string, cells ...string) []string {
		if hasLabels {
			cells = slices.Insert(cells, 0, label)
		}
		if hasColors {
			cells = append(cells, color)
		}
		return cells
	}
	var body [][]string
	for _, p := range all {
		time, memory, tests := p.figures()
		body = append(body, line(escape.Line(p.Label), escape.Line(cmp.Or(p.ColorName, p.Color)),
			s.paint(bold, escape.Line(p.ID)), escape.Line(p.Title), time, memory, tests))
	}
	return renderTable(line("label", "colour", "id", "title", "time", "memory", "tests"), body, nil)
}

func (p Listed) figures() (time, memory, tests string) {
	if p.Limits.Memory != 0 {
		time = timeLimit(p.Limits, "derived")
		memory = units.FormatSize(p.Limits.Memory)
	}
	switch {
	case errors.Is(p.Err, problems.ErrIncomplete):
		return time, memory, "incomplete"
	case p.Err != nil:
		return time, memory, "does not load"
	}
	return time, memory, strconv.Itoa(len(p.Tests))
}
