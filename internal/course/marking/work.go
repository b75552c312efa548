package marking

// This file marks a program, and withholds the marks of those whose failure is likely not their authors'.

import (
	"fmt"
	"slices"

	"github.com/onlinejudge/onlinejudge/internal/course/marks"
	"github.com/onlinejudge/onlinejudge/internal/judging/outcome"
	"github.com/onlinejudge/onlinejudge/judge"
	"github.com/onlinejudge/onlinejudge/problems"
)

// Mark returns the work of a program that was judged, without its Source. stored has the standard error of every
// test, and notes are those on the choice of the program's files.
func (p *Part) Mark(program problems.Program, notes []string, stored judge.Report) marks.Work {
	work := marks.Work{
		Problem: p.ID,
		Status:  marks.Graded,
		Points:  new(p.rules.Points(p.Source, stored)),
		Report:  WithoutHiddenData(stored, p.Tests),
		Start:   outcome.StartOf(stored),
		Cause:   outcome.Cause(stored),
	}
	work.Report.Notes = slices.Concat(notes, work.Report.Notes)
	if cause := outcome.PlatformCause(program, stored); cause != "" {
		withhold(&work, cause+", or "+p.Remedy)
	}
	return work
}

// withhold leaves judged work without a mark until the teacher acts. The work keeps its report.
func withhold(work *marks.Work, reason string) {
	work.Status = marks.NeedsAttention
	work.Points = nil
	work.Reason = reason
}

// FlagSetUpFaults withholds the marks of the programs that share a failure with most of the class, on the
// problem with that index. It returns a warning for each such failure. A group's program counts once.
func (p *Part) FlagSetUpFaults(students []marks.Student, index int) (warnings []string) {
	var starts []*outcome.Start
	var shared [][]*marks.Work // for each start, the work of all who handed that program in together
	byGroup := map[string]int{}
	for _, student := range students {
		work := &student.Work[index]
		start := work.Start
		if start == nil {
			continue
		}
		if i, seen := byGroup[student.Group]; seen && student.Group != "" && *starts[i] == *start {
			shared[i] = append(shared[i], work)
			continue
		}
		byGroup[student.Group] = len(starts)
		starts = append(starts, start)
		shared = append(shared, []*marks.Work{work})
	}
	for _, fault := range outcome.SetUpFaults(starts, p.Source.Include) {
		warnings = append(warnings, fmt.Sprintf("the set-up of %s is the likely cause of a failure: %s; "+
			"check its included files, its tests and the software on this host, then grade again", p.ID, fault.Summary))
		for _, i := range fault.Programs {
			for _, work := range shared[i] {
				if work.Status == marks.Graded {
					withhold(work, "the set-up is the likely cause: "+fault.Summary+"; mend it, or "+p.Remedy)
				}
			}
		}
	}
	return warnings
}
