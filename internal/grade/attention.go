package grade

// This file withholds the marks of programs whose failure is likely not their authors'.

import (
	"fmt"

	"github.com/onlinejudge/onlinejudge/internal/course/marks"
	"github.com/onlinejudge/onlinejudge/internal/judging/outcome"
	"github.com/onlinejudge/onlinejudge/judge"
	"github.com/onlinejudge/onlinejudge/problems"
)

const orSetMark = `, or give a mark with "set" under "adjustments" in the assignment file`

// diagnose withholds the work's mark if the platform is the likely cause of its failure, and notes how it
// started, for flagSetUpFaults. stored is its report with the standard error of every test.
func (s *Session) diagnose(work *marks.Work, program problems.Program, stored judge.Report) {
	if cause := outcome.PlatformCause(program, stored); cause != "" {
		withhold(work, cause+orSetMark)
	}
	start := outcome.StartOf(stored)
	s.mu.Lock()
	defer s.mu.Unlock()
	s.starts[work.Report] = start
}

// withhold leaves judged work without a mark until the teacher acts. The work keeps its report.
func withhold(work *marks.Work, reason string) {
	work.Status = marks.NeedsAttention
	work.Points = nil
	work.Reason = reason
}

// flagSetUpFaults withholds the marks of the programs that share a failure with most of the class, on the
// problem with that index. It returns a warning for each such failure. A group's program counts once.
func (s *Session) flagSetUpFaults(p *part, students []marks.Student, index int) (warnings []string) {
	var starts []*outcome.Start
	var shared [][]*marks.Work // for each start, the work of all who handed that program in together
	byGroup := map[string]int{}
	for _, student := range students {
		work := &student.Work[index]
		start := s.starts[work.Report]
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
	for _, fault := range outcome.SetUpFaults(starts, p.job.Include) {
		warnings = append(warnings, fmt.Sprintf("the set-up of %s is the likely cause of a failure: %s; "+
			"check its included files, its tests and the software on this host, then grade again", p.ID, fault.Summary))
		for _, i := range fault.Programs {
			for _, work := range shared[i] {
				if work.Status == marks.Graded {
					withhold(work, "the set-up is the likely cause: "+fault.Summary+"; mend it"+orSetMark)
				}
			}
		}
	}
	return warnings
}
